"""Each compiled theorem as a rule: its bound on a probability, a mean or a sum, for one in the goal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice, product

from pac_sym import kernel
from pac_sym.budget import Exhausted
from pac_sym.kernel import Theorem
from pac_sym.models.sifting import needed
from pac_sym.search.context import Context
from pac_sym.search.fractions import cancelled
from pac_sym.search.goal import Goal, Remainder
from pac_sym.search.matching import MARK, Match, matches
from pac_sym.search.operators import operators, outside
from pac_sym.search.renamings import instance_of
from pac_sym.search.rule import Attempts, Rule
from pac_sym.search.rules.bounds import guess_range
from pac_sym.search.rules.evaluation import simplified
from pac_sym.search.rules.functions import unfoldings
from pac_sym.search.rules.laws import range_by_law, with_same_law
from pac_sym.shapes import SMALLER, Signs, atoms, fingerprint, has_functions, operators_in
from pac_sym.terms import (
    BINDERS,
    EVERY,
    PROBABILISTIC,
    ZERO,
    DependenceError,
    Sources,
    Symbol,
    Template,
    Term,
    TermError,
    conjuncts,
    eq,
    member,
    open_binder,
    shared,
    substitute,
)
from pac_sym.theories.almost_sure import event_of, is_certainty
from pac_sym.theories.compiled import Compiled, Part
from pac_sym.theories.logic import as_template, by_logic, cut
from pac_sym.theories.sources import Instance

_SUBJECTS = ("pr", "expect", "sum")
_STATED = frozenset({"independent", "same_law"})  # only a fact can give a hypothesis of these kinds
_COST, _MAX_MATCHES, _FOR_A_MESSAGE = 8, 2, 40


def rule_of(theorem: Compiled) -> Rule:
    """Of two theorems, the one that rests on fewer is the more general, and is tried first."""
    cost = _COST + len(theorem.uses) / 100
    return Rule(
        theorem.name,
        partial(_apply, theorem),
        frozenset(_SUBJECTS),
        cost,
        is_theorem=True,
        idea=theorem.title,
    )


@dataclass(frozen=True)
class _Pattern:
    """A part of a theorem, in symbols of its own: under the conditions, `bound` bounds `subject`."""

    part: Part
    renaming: dict[Symbol, Term | Template]  # from the theorem's symbols
    names: frozenset[Symbol]
    conditions: list[Term]
    subject: Term
    signs: Signs
    bound: Term


@cache
def _patterns(theorem: Compiled) -> list[_Pattern]:
    """Each part that bounds one operator: with its defined names, and with those written out."""
    found = []
    for part in theorem.conclusions:
        symbols = frozenset().union(*(term.symbols for term in (part.statement, *part.hypotheses)))
        own: dict[Symbol, Term | Template] = {
            s: as_template(s, replace(s, name=MARK + s.name)) for s in symbols
        }
        definitions = Context().knowing(*map(kernel.assume, theorem.definitions)).definitions
        names = frozenset(replace(s, name=MARK + s.name) for s in definitions if s in symbols)
        variants = [(own, names)] if names else []
        written = dict(own)
        for symbol, meaning in definitions.items():
            written[symbol] = Template(meaning.parameters, _meaning(meaning, written))
        for renaming, kept in [*variants, (written, frozenset())]:
            renaming = {symbol: value for symbol, value in renaming.items() if symbol in symbols}
            try:
                statement, *conditions = (
                    substitute(term, renaming) for term in (part.statement, *part.hypotheses)
                )
            except DependenceError:  # a risk cannot be written out at a learned hypothesis
                continue
            while statement.op == "implies":
                conditions, statement = [*conditions, *conjuncts(statement.args[0])], statement.args[1]
            statement = statement.args[0].args[0] if is_certainty(statement) else statement
            for subject, bound in (
                (statement.args, statement.args[::-1]) if statement.op in ("le", "lt") else ()
            ):
                if subject.op in (*_SUBJECTS, "expect_given"):
                    signs = atoms(statement)[subject]
                    found.append(_Pattern(part, renaming, kept, conditions, subject, signs, bound))
                    break
    return found


def _meaning(definition: Template, renaming: dict[Symbol, Term | Template]) -> Term:
    return substitute(definition.body, {s: v for s, v in renaming.items() if s not in definition.parameters})


def _apply(theorem: Compiled, goal: Goal) -> Attempts:
    for atom, signs in operators(goal.statement, *_SUBJECTS).items():
        for pattern in _patterns(theorem):
            if pattern.subject.op == atom.op and pattern.signs == signs and _is_apt(goal, atom, pattern):
                yield from _with_pattern(goal, atom, pattern)
    if "expect_given" in operators_in(goal.statement) and goal.level >= 0:
        yield from _almost_surely(theorem, goal)


def _almost_surely(theorem: Compiled, goal: Goal) -> Attempts:
    """A bound on a conditional mean, anywhere in the goal, becomes one more fact."""
    means = [part for part in goal.statement.subterms() if part.op == "expect_given" and not part.loose]
    for pattern, atom in product(_patterns(theorem), dict.fromkeys(means)):
        if pattern.subject.op != "expect_given" or pattern.subject.args[0].op != atom.args[0].op:
            continue
        if any(is_certainty(f.statement) and atom in event_of(f).args for f in goal.context.facts):
            continue
        for match in islice(matches(pattern.subject, atom, Match(over=atom.data)), 1):
            whole = _completed(goal, atom, pattern, match)
            if whole and (bound := instance_of(goal, pattern.part, _values(pattern, whole), atom.data)):
                yield goal.search.in_a_case(goal.statement, goal.context.knowing(bound), goal.level)


def _is_apt(goal: Goal, atom: Term, pattern: _Pattern) -> bool:
    """Whether the facts could give the hypotheses, and the goal asks for a bound of this kind."""
    if (
        not _STATED & {op for condition in pattern.conditions for op in operators_in(condition)}
        <= goal.context.operators
    ):
        return False
    is_uniform = atom.op == "pr" and pattern.subject.args[0].op == "forall"
    if is_uniform and atom.args[0].op not in ("forall", "not") and goal.guesses < 2:
        return False  # one case of a uniform bound is costly to look for
    rest = outside(goal.statement, {atom: Symbol(MARK)()})
    if any(signs != pattern.signs for signs in operators(rest, "pr").values()):
        return False
    # A bound such as δ or 1 − δ/2 may stand for anything.
    others = outside(rest, dict.fromkeys(operators(rest, "pr"), ZERO))
    if not operators(others) and operators_in(others).isdisjoint({"mul", "pow"}) and not has_functions(rest):
        return goal.guesses > 0 or has_functions(pattern.bound) or "pow" not in operators_in(pattern.bound)
    return has_functions(pattern.bound) == has_functions(rest)


def _with_pattern(goal: Goal, atom: Term, pattern: _Pattern) -> Attempts:
    target = goal.context.unfolded(atom) if "sum" in operators_in(pattern.subject) else atom
    goal.search.spend(0.1)
    tried = []
    for match in islice(
        matches(pattern.subject, target, Match(names=pattern.names, over=atom.data or EVERY)), _MAX_MATCHES
    ):
        goal.search.spend(0.5)
        if any(operators_in(condition) & _STATED for condition in pattern.conditions) and goal.first_time(
            "fits"
        ):
            goal.note_progress()
        for start in (*_from_a_plain_bound(goal, atom, pattern, match), match):
            whole = _completed(goal, atom, pattern, start)
            if whole is not None and whole.values not in tried:
                tried.append(whole.values)
                yield _used(goal, atom, pattern, whole)


def _from_a_plain_bound(goal: Goal, atom: Term, pattern: _Pattern, match: Match) -> Iterator[Match]:
    """The δ of 1 − δ is more easily read off the bound than out of the event."""
    unknowns = match.unknowns(pattern.bound)
    is_plain = len(unknowns) == 1 and not has_functions(pattern.bound) and not operators(pattern.bound)
    if is_plain and unknowns <= pattern.subject.symbols and atom in goal.statement.args:
        other = goal.statement.args[goal.statement.args[0] == atom]
        found = replace(match, equations=((pattern.bound, other),)).solving(lambda term: term)
        yield replace(found, equations=match.equations)


def _completed(goal: Goal, atom: Term, pattern: _Pattern, match: Match) -> Match | None:
    """The other symbols: from the equations, from facts that look like the conditions, and from the bound."""
    over = atom.data or EVERY
    valued = partial(_valued, goal)
    deepest_first = sorted(pattern.conditions, key=lambda condition: -condition.depth)
    for condition in deepest_first:
        if (
            match.unknowns(condition) - match.unknowns(pattern.subject)
            or match.unknowns(condition) & match.names
        ):
            match = _from_facts(goal, condition, match) or match
    match = match.solving(valued)
    for condition in pattern.conditions:
        if match.unknowns(condition):
            match = _from_ranges(goal, condition, goal.context, match, over) or match
    if match.unknowns(pattern.bound) and atom in goal.statement.args:
        other = goal.context.unfolded(goal.statement.args[goal.statement.args[0] == atom])
        means = set(map(fingerprint, operators(other, "expect")))
        is_guess = any(match.unknowns(c) and "expect" in operators_in(c) for c in pattern.conditions)
        if (is_guess and goal.guesses < 2) or len(means) != len(operators(pattern.bound, "expect")):
            return None
        match = match.equating(pattern.bound, other).solving(lambda term: term)
        if means != set(map(fingerprint, operators(match.of(pattern.bound), "expect"))):
            return None
    for condition in deepest_first if not match.unknowns(pattern.bound) else ():
        if match.unknowns(condition):
            match = _from_the_same_fact(goal, condition, match) or match
    return None if any(map(match.unknowns, [pattern.subject, pattern.bound, *pattern.conditions])) else match


def _valued(goal: Goal, term: Term) -> Term:
    """With the values of its means and sums. Names for means are written out, so that they cancel."""
    if not operators(term):
        return term
    meanings = {name: goal.context.meaning(name) for name in atoms(term)}
    table = {name: m for name, m in meanings.items() if m is not None and m.op in ("expect", "pr")}
    return simplified(goal, outside(term, table)).value


def _may_suffice(goal: Goal, atom: Term, bound: Term) -> bool:
    """Unless some values of the parameters show that the theorem's bound is too weak."""
    if atom.op == "sum" and not {*map(fingerprint, operators(bound))} <= {
        *map(fingerprint, operators(goal.statement))
    }:
        return False  # nearly any sum has the form of such a theorem
    if not has_functions(bound):
        return True
    rest = outside(
        goal.statement, {atom: bound if operators(goal.statement).keys() - {atom} else _valued(goal, bound)}
    )
    if operators(rest):
        return True
    view = goal.view.with_lemmas(kernel.assume(eq(bound, bound)))
    return needed(rest, [fact.statement for fact in view.all_facts()], goal.search.budget) is not None


def _from_facts(goal: Goal, condition: Term, match: Match) -> Match | None:
    if not (shown := operators_in(condition) & (BINDERS | PROBABILISTIC)):
        return None
    for fact in goal.context.by_statement:
        if fact.op in ("le", "lt") and not shown <= operators_in(fact):
            continue  # any two inequalities between fixed terms would match
        if fact.op == condition.op and operators_in(fact) & _STATED == operators_in(condition) & _STATED:
            for found in islice(matches(condition, fact, replace(match, equations=())), 1):
                if len((found := found.solving(lambda term: term)).values) > len(match.values):
                    return replace(found, equations=match.equations)
    return None


def _from_the_same_fact(goal: Goal, condition: Term, match: Match) -> Match | None:
    """For a symbol that only the hypotheses have, such as the η′ of η ≤ η′: a fact that says just that."""
    for fact in goal.context.by_statement:
        for found in islice(matches(condition, fact, replace(match, equations=())), fact.op == condition.op):
            if fingerprint((found := found.solving(lambda term: term)).of(condition)) == fingerprint(fact):
                return found
    return None


def _from_ranges(goal: Goal, condition: Term, context: Context, match: Match, over: Sources) -> Match | None:
    """a and b in a ≤ X ≤ b or in X ≤ b, from what bounds X or a variable with its law."""
    if condition.op == "forall" and not match.unknowns(condition.args[0]):
        index, body = open_binder(condition, context.symbols | goal.statement.symbols)
        inside = context.supposing(member(index(), match.of(condition.args[0])))
        return _from_ranges(goal, body, inside, match, over)
    if condition.op == "and" and {part.op for part in condition.args} == {"le"}:
        (low, value), (same, high) = (part.args for part in condition.args)
        is_long = high.op == "add" and low in high.args  # as in a ≤ X ≤ a + c
        high = high.args[high.args[0] == low] if is_long else high
        if (
            value == same
            and not match.unknowns(value)
            and all(end.data in match.unknowns(end) for end in (low, high))
        ):
            inner = goal.at(value := match.of(value), context)
            law = None if guess_range(inner, value, over) else with_same_law(inner, value, over)
            ends = guess_range(inner, law.statement.args[1] if law else value, over)
            if (ends := ends or range_by_law(inner, value, over)) is None:
                return None
            ends = (ends[0], cancelled(ends[1] - ends[0])) if is_long else ends
            for symbol, end in zip((low, high), ends, strict=True):
                match = match.with_value(symbol.data, end, *(arg.data for arg in symbol.args))
            return match
    if condition.op == "le" and (end := condition.args[1]).data in match.unknowns(end) and not end.args:
        value = match.of(condition.args[0])
        if value.op == "symbol" and value.sources and not match.unknowns(value):
            ends = guess_range(goal.at(value, context), value, over)
            return ends and match.with_value(end.data, ends[1])
    inner_parts = () if condition.op in BINDERS else condition.args
    return next(filter(None, (_from_ranges(goal, part, context, match, over) for part in inner_parts)), None)


def _used(goal: Goal, atom: Term, pattern: _Pattern, match: Match) -> Theorem | None:
    """The conditions come first: replaying the theorem's proof takes longer than failing on them."""
    part = pattern.part
    values = _values(pattern, match)
    try:
        instance = Instance([part.statement, *part.hypotheses], values, atom.data or EVERY)
        statement, *hypotheses = map(instance.of, [part.statement, *part.hypotheses])
    except TermError:
        return None
    if instance.clash:
        return None
    conclusion = statement
    conditions: list[Term] = []
    while conclusion.op == "implies":
        conditions, conclusion = [*conditions, conclusion.args[0]], conclusion.args[1]
    subject, bound = conclusion.args if pattern.signs == SMALLER else conclusion.args[::-1]
    if not _may_suffice(goal, atom, bound):
        return None
    met: dict[Term, Theorem] = {}
    for condition in sorted([*hypotheses, *conditions], key=lambda term: not operators_in(term) & _STATED):
        if condition.op == "lt" and not operators(condition) and not goal.side(condition):
            edge = eq(*condition.args)
            if (weak := goal.side(condition | edge)) and (
                at_edge := goal.at(goal.statement, goal.context.supposing(edge)).close()
            ):
                # A tail bound is stated for t > 0, and says nothing new at t = 0.
                inside = _used(
                    goal.at(goal.statement, goal.context.supposing(condition)), atom, pattern, match
                )
                return inside and by_logic(
                    goal.statement,
                    [weak, kernel.discharge(edge, at_edge), kernel.discharge(condition, inside)],
                )
        if (proof := goal.search.attempt(condition, goal.context, 0)) is None:
            left = goal.search.remainder
            if (
                met
                and left
                and not goal.guesses
                and (subject == atom or _is_linked(goal, atom, subject, pattern.signs))
            ):
                goal.remainder = Remainder(left.statement, left.context, part.whole.title)
            return None
        met[condition] = proof
    link = [] if subject == atom else [_link(goal, atom, subject, pattern.signs)]
    rest = (
        None
        if None in link
        else goal.via(outside(goal.statement, {atom: bound}), kernel.assume(conclusion), *filter(None, link))
    )
    if rest is None or conclusion not in rest.hypotheses:
        return rest
    theorem = instance.theorem(part.theorem)
    for hypothesis in theorem.hypotheses & met.keys():
        theorem = cut(theorem, met[hypothesis]) if met[hypothesis].hypotheses != {hypothesis} else theorem
    for condition in conditions:
        theorem = kernel.modus_ponens(theorem, met[condition])
    return cut(rest, theorem)


def _values(pattern: _Pattern, match: Match) -> dict[Symbol, Template]:
    values = {}
    for symbol, template in pattern.renaming.items():
        assert isinstance(template, Template)
        values[symbol] = Template(template.parameters, match.of(template.body))
    return values


def _is_linked(goal: Goal, atom: Term, subject: Term, signs: Signs) -> bool:
    """This only decides what a refusal says, so it gets little work."""
    whole = goal.search.budget
    goal.search.budget = whole.share(_FOR_A_MESSAGE)
    try:
        return _link(goal, atom, subject, signs) is not None
    except Exhausted:
        return False
    finally:
        goal.search.budget = whole


def _link(goal: Goal, atom: Term, subject: Term, signs: Signs) -> Theorem | None:
    """That the goal's operator is no worse than the theorem's, given the values of the means in that."""
    inside = subject.args[-1]
    means = (
        []
        if inside.loose
        else [m for m in operators(inside, "expect", "pr") if not shared(m.sources, atom.data)]
    )
    context = goal.context.knowing(*(fact for mean in means for fact in _valuation(goal, mean)))
    claim = eq(atom, subject) if atom.op != "pr" else atom <= subject if signs == SMALLER else subject <= atom
    if goal.context.unfolded(atom) == subject and (names := list(unfoldings(goal, atom))):
        return by_logic(claim, names) if names[-1].statement.args[1] == subject else None
    return goal.prove(claim, context)


def _valuation(goal: Goal, mean: Term) -> list[Theorem]:
    rewrite = simplified(goal, mean)
    return list(filter(None, [goal.algebra(eq(mean, rewrite.value), rewrite.facts)])) if rewrite.facts else []
