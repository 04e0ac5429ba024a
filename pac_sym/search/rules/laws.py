"""One function of variables with the same law has the same law: copies, exchanges and random signs."""

from collections.abc import Iterator

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments, sameness
from pac_sym.search.facts import can_rescope, has, in_scope, mentions
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.bounds import Range, guess_range
from pac_sym.search.rules.functions import abstracted, as_function, occurrences, paired, unfoldings
from pac_sym.search.rules.independence import independence, independent_family
from pac_sym.search.rules.iterated import as_one_mean, averaged, scoped, value_of
from pac_sym.search.rules.spelling import same
from pac_sym.search.sample_renamings import (
    Renaming,
    domain_of_sample,
    entry_of,
    like,
    renamed,
    renamings,
    together,
)
from pac_sym.shapes import atoms, fingerprint, is_random
from pac_sym.terms import (
    BINDERS,
    EVERY,
    ONE,
    Sort,
    Sources,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    eq,
    expect,
    fresh,
    node,
    shared,
)
from pac_sym.theories.almost_sure import almost, event_of, is_certainty, surely
from pac_sym.theories.lemma import deduce
from pac_sym.theories.logic import applied, axiom_over, by_logic, family, parts
from pac_sym.theories.means import either_law, fair_sign
from pac_sym.theories.rewriting import by_equals, restated

_IDEA = "identical distribution"
_MAX_VARIABLES = 4


def with_same_law(goal: Goal, value: Term, over: Sources) -> Theorem | None:
    """That `value` has the law of the same function of other variables, such as of the test point.

    The theorem also ranges over the sources of those, if the value has nothing to do with them.
    """
    for known in goal.view.known_atoms("same_law"):
        scope = over if over == EVERY else over | known.args[1].sources
        if can_rescope(expect(value, over), scope) and (law := _copy(goal, known, value, scope)):
            return law
    return None


def range_by_law(goal: Goal, value: Term, over: Sources) -> Range | None:
    """A guess at its bounds, from those of the variables whose copies it is made of."""
    laws = {x: with_same_law(goal.at(x), x, over) for x in atoms(value) if is_random(over, x)}
    twin = outside(value, {x: law.statement.args[1] for x, law in laws.items() if law})
    return guess_range(goal.at(twin), twin, over)


@rule("pr", 8.5)
def ranges_of_copies(goal: Goal) -> Attempts:
    """Copies of bounded variables, from different samples, are all within their bounds almost surely."""
    if not is_certainty(goal.statement) or not mentions(goal, "same_law"):
        return
    (event,), over = goal.statement.args[0].args, goal.statement.args[0].data
    copies = [x for x in atoms(event) if x.op == "symbol" and x.args and is_random(over, x)]
    ranges = {x: range_by_law(goal, x, over) for x in copies} if len(copies) > 1 else {}
    each = [goal.side(almost((ends[0] <= x) & (x <= ends[1]), over)) for x, ends in ranges.items() if ends]
    if known := list(filter(None, each)):
        inside = goal.context.at_every_outcome(over).supposing(*map(event_of, known))
        yield (proof := goal.side(event, inside)) and surely(proof, known, over)


def _copy(goal: Goal, known: Term, value: Term, over: Sources, backwards: bool = False) -> Theorem | None:
    ours, theirs = known.args[::-1] if backwards else known.args
    if (ours.op == "pair") != (theirs.op == "pair") or (function := abstracted(value, ours, over)) is None:
        return None
    law = in_scope(goal, known, over)
    return law and _mapped(_reversed(law) if backwards else law, function)


def _mapped(law: Theorem, function: Template) -> Theorem:
    (ours, theirs), over = law.statement.args, law.statement.data
    if len(function.parameters) == 1:
        return applied(axiom_over("same_law_map", over, X=ours, Y=theirs, f=function), law)
    (x, y), (z, w) = ours.args, theirs.args
    return applied(axiom_over("same_law_pairs", over, X=x, Y=y, Z=z, W=w, u=function), law)


def _itself(value: Term, over: Sources) -> Theorem:
    return parts(axiom_over("same_law_equivalence", over, X=value))[0]


def _joined(first: Theorem, second: Theorem) -> Theorem:
    """X ~ Z and Y ~ Z  ⟹  X ~ Y"""
    (x, z), y = first.statement.args, second.statement.args[0]
    return applied(
        parts(axiom_over("same_law_equivalence", first.statement.data, X=x, Y=y, Z=z))[1], first, second
    )


def _reversed(law: Theorem) -> Theorem:
    return _joined(_itself(law.statement.args[1], law.statement.data), law)


def equal_means(goal: Goal, law: Theorem, op: str) -> Theorem | None:
    """What a common law gives two means, or the probabilities of two events if it is that of indicators."""
    (x, y), over = law.statement.args, law.statement.data
    if op == "pr":
        return applied(axiom_over("same_law_events", over, A=x.args[0], B=y.args[0]), law)
    exists = goal.side(node("integrable", y, over=over)) or goal.side(node("integrable", x, over=over))
    means = axiom_over("same_law_mean", over, X=x, Y=y)
    return exists and by_logic(means.statement.args[1], [means, law, exists])


@rule("integrable expect", 52, forward=True)
def integrable_copies(goal: Goal) -> Attempts:
    """A variable has a mean if another with the same law does."""
    for known in goal.view.known_atoms("same_law") if goal.aimed("integrable", "expect") else ():
        if known.args[0].op != "pair" and goal.first_time("same mean", known):
            yield axiom_over("same_law_mean", known.data, X=known.args[0], Y=known.args[1])


@rule("same_law", 1, forward=True)
def same_law(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("same_law"):
        if 1 in signs and goal.first_time("same law", atom):
            yield _one_law(goal, *atom.args, over=atom.data) or _renamed_law(goal, *atom.args, over=atom.data)


@rule("expect pr integrable", 15, _IDEA, forward=True)
def equal_laws(goal: Goal) -> Attempts:
    """Two means that differ in which samples or variables they are of."""
    for atom, other in _rivals(goal, "renamed"):
        if len(_variables(goal, value_of(atom), atom.data)) > 1 or _has_a_sample(goal, atom):
            first, second = sorted(map(value_of, (atom, other)), key=lambda value: len(value.symbols))
            law = _renamed_law(goal, first, second, over=atom.data)
            yield law and equal_means(goal, law, atom.op)


@rule("expect pr", 14, "symmetry", forward=True)
def random_signs(goal: Goal) -> Attempts:
    """A sign from a source of its own, which exchanges variables that have one law either way."""
    for pair in _rivals(goal, "signs"):
        for signed, plain in (pair, pair[::-1]) if pair[0].op != "integrable" else ():
            if signed.args[0].sources > plain.args[0].sources:
                yield _without_signs(goal, signed, plain)


@rule("expect", 12.9, "symmetry")
def signs_first(goal: Goal) -> Attempts:
    """Two means of suprema that differ at a sample of signs. They are not equal outcome by outcome."""
    means = list(operators(goal.statement, "expect")) if goal.statement.op == "eq" else []
    if len(means) != 2 or not all(has(mean, "sup") for mean in means) or not mentions(goal, "independent"):
        return
    flat = [as_one_mean(goal, mean) for mean in means]
    first, second = (same.statement.args[1] if same else mean for same, mean in zip(flat, means, strict=True))
    if None in flat or first.data != second.data:
        return
    signed, plain = sorted((first, second), key=lambda mean: -len(mean.args[0].sources))
    if signed.args[0].sources > plain.args[0].sources:
        yield goal.close(*flat, _without_signs(goal, signed, plain))
    elif len(sources := sorted(shared(first.args[0].sources, first.data))) > 1:
        for source in sources:
            yield goal.close(*flat, _with_the_rest_held(goal, first, second, frozenset({source})))


def _with_the_rest_held(goal: Goal, first: Term, second: Term, over: Sources) -> Theorem | None:
    """Two means are equal if, for any values of the other sources, their variables have one law."""
    ours, theirs = scoped(first, over), scoped(second, over)
    held = goal.at(eq(ours, theirs), goal.context.at_every_outcome(first.data))
    law = _renamed_law(held, ours.args[0], theirs.args[0], over=over) or _renamed_law(
        held, theirs.args[0], ours.args[0], over=over
    )
    inner = law and equal_means(held, law, "expect")
    outer = [averaged(goal, mean, first.data) for mean in (ours, theirs)] if inner else []
    if not inner or None in outer:
        return None
    both = by_equals(expect(ours, first.data), expect(theirs, first.data), inner)
    return by_logic(eq(first, second), [both, *filter(None, outer)])


def _rivals(goal: Goal, purpose: str) -> Iterator[tuple[Term, Term]]:
    if not mentions(goal, "same_law", "independent"):
        return
    for atom, _ in goal.aimed("expect", "pr", "integrable"):
        aimed = [other for other, _ in goal.aimed(atom.op)]
        for other in dict.fromkeys([*aimed, *goal.view.known_atoms(atom.op)]):
            is_rival = other != atom and other.data == atom.data
            if is_rival and goal.first_time(purpose, frozenset({atom, other})):
                yield atom, other


def _has_a_sample(goal: Goal, mean: Term) -> bool:
    return any(variable.op == "tuple" for variable in _variables(goal, value_of(mean), mean.data))


def _variables(goal: Goal, term: Term, over: Sources) -> list[Term]:
    """The single variables and the samples of which the term is made, if it is that simple."""
    found: dict[Term, None] = {}
    for leaf, bound in occurrences(goal.context.unfolded(term), over, goal.context.symbols):
        if len(bound) > 1 or (bound and leaf.sort is not Sort.NUMBER):
            return []
        found[bind("tuple", bound[0][0], bound[0][1], leaf) if bound else leaf] = None
    return list(found) if len(found) <= _MAX_VARIABLES else []


def _renamed_law(goal: Goal, first: Term, second: Term, *, over: Sources) -> Theorem | None:
    ours, theirs = (_variables(goal, term, over) for term in (first, second))
    term, target = map(goal.context.unfolded, (first, second))
    index = fresh("i", goal.context.symbols | term.symbols | target.symbols)
    for renaming in renamings(term, ours, target, theirs):
        if all(old == new for old, new in renaming.items()):
            return None
        goal = goal.at(node("same_law", first, second, over=over), goal.context.at_every_outcome(over))
        joint = _one_law(goal, *together(ours, renaming, index), over=over)
        law = joint and _carried(goal, joint, term, renamed(term, renaming))
        if law and (spelling := same(goal, law.statement.args[1], target)):
            return restated(
                law, goal.statement, spelling, *unfoldings(goal, first), *unfoldings(goal, second)
            )
    return None


def _carried(goal: Goal, joint: Theorem, term: Term, image: Term) -> Theorem | None:
    """From the law of the variables to that of a function of them."""
    (ours, theirs), over = joint.statement.args, joint.statement.data
    f, g = as_function(goal, term, ours, over), as_function(goal, image, theirs, over)
    if (
        not f
        or not g
        or (law := _mapped(joint, f.template)).statement.args[1] != g.equation.statement.args[1]
    ):
        return None
    return restated(law, law.statement.with_args(term, image), f.equation, g.equation)


def _one_law(goal: Goal, first: Term, second: Term, *, over: Sources) -> Theorem | None:
    """By the facts, or member by member where the members are independent."""
    claim = node("same_law", first, second, over=over)
    if first == second:
        return _itself(first, over)
    near = goal.at(node("pair", first, second))
    known = [atom for atom in near.view.known_atoms("same_law") if atom != goal.statement]
    for backwards in (False, True):
        ours, theirs = (
            [_itself(term, over), *filter(None, (_copy(near, atom, term, over, backwards) for atom in known))]
            for term in (first, second)
        )
        for left, right in ((left, right) for left in ours for right in theirs):
            x, y = left.statement.args[1], right.statement.args[1]
            if fingerprint(x) == fingerprint(y) and (spelling := same(near, x, y)):
                return _joined(restated(left, left.statement.with_args(first, y), spelling), right)
    if second == -first and (fair := goal.use(fair_sign(over, X=first))):
        return fair
    if first == -second and (fair := goal.use(fair_sign(over, X=second))):
        return _reversed(fair)
    if second.op == "mul" and second.args[0] == first and not is_random(over, second.args[1]):
        return _either_sign(goal, first, second.args[1], over)
    if first.op == second.op == "pair":
        proofs = [independence(goal, *pair.args, over=over) for pair in (first, second)]
        proofs += [
            _one_law(goal, a, b, over=over)
            for a, b in zip(first.args, second.args, strict=True)
            if all(proofs)
        ]
        (x, y), (z, w) = first.args, second.args
        if all(proofs):
            return applied(axiom_over("same_law_joint", over, X=x, Y=y, Z=z, W=w), *filter(None, proofs))
    elif first.op == second.op == "tuple" and first.args[0] == second.args[0]:
        index, body, context = goal.at(claim).inside(first)
        each = _one_law(goal.at(body, context), body, body_at(second, index()), over=over)
        return each and _samples(goal, index, first.args[0], each)
    if over != EVERY and can_rescope(claim, EVERY) and (wider := _one_law(goal, first, second, over=EVERY)):
        return by_logic(claim, [wider, kernel.rescope(claim, EVERY)])
    return None


def _either_sign(goal: Goal, sign: Term, factor: Term, over: Sources) -> Theorem | None:
    """A fair sign has the law of its product with a fixed ±1."""
    listed = goal.side(eq(factor, 1) | eq(factor, -1))
    fair = listed and goal.use(fair_sign(over, X=sign))
    if not (listed and fair):
        return None
    claim, cases = node("same_law", sign, sign * factor, over=over), []
    for value, law in ((1, _itself(sign, over)), (-1, fair)):
        case = eq(factor, value)
        spelling = deduce(eq(law.statement.args[1], sign * factor), [kernel.assume(case)])
        cases.append(kernel.discharge(case, restated(law, claim, spelling)))
    return by_logic(claim, [listed, *cases])


def _samples(goal: Goal, index: Symbol, domain: Term, each: Theorem) -> Theorem | None:
    """Two independent samples have one law if their members do."""
    over = each.statement.data
    x, y = (bind("independent", index, domain, member, over) for member in each.statement.args)
    first = independent_family(goal, x)
    second = first and independent_family(goal, y)
    law = axiom_over("same_law_samples", over, I=domain, X=family(x), Y=family(y))
    return first and second and goal.use(law, first, second, kernel.generalise(each, index, domain))


def _without_signs(goal: Goal, signed: Term, plain: Term) -> Theorem | None:
    """Hold the signs fixed. Each keeps its variables or exchanges them, and the law stays either way."""
    whole, (ours, theirs) = signed.data, map(value_of, (signed, plain))
    term, target = map(goal.context.unfolded, (ours, theirs))
    over = shared(target.sources, whole)
    variables = _variables(goal, target, over)
    signs = [variable for variable in _variables(goal, term, whole) if not is_random(over, variable)]
    if (
        len(signs) != 1
        or len(set(map(domain_of_sample, variables))) != 1
        or domain_of_sample(signs[0]) not in (None, domain_of_sample(variables[0]))
    ):
        return None
    index = fresh("i", goal.context.symbols | term.symbols | target.symbols)
    kept, flipped = (renamed(term, {signs[0]: like(signs[0], index, value)}) for value in (ONE, -ONE))
    if fingerprint(flipped) == fingerprint(target):
        kept, flipped, is_kept = flipped, kept, eq(entry_of(signs[0], index), -1)
    else:
        is_kept = eq(entry_of(signs[0], index), 1)
    exchanges = (
        renamings(target, variables, flipped, variables) if fingerprint(kept) == fingerprint(target) else ()
    )
    goal = goal.at(eq(signed, plain), goal.context.at_every_outcome(whole))
    for exchange in exchanges:
        weight = node("indicator", is_kept)
        mixture = {
            old: like(old, index, weight * entry_of(old, index) + (1 - weight) * entry_of(new, index))
            for old, new in exchange.items()
        }
        joint = _mixture_law(goal, exchange, mixture, is_kept, index, over)
        law = joint and _carried(goal, _reversed(joint), target, renamed(target, mixture))
        if law and (by_cases := _equal_by_cases(goal, term, law.statement.args[1])):
            definitions = (*unfoldings(goal, ours), *unfoldings(goal, theirs))
            claim = law.statement.with_args(theirs, ours)
            inner = equal_means(goal, restated(law, claim, by_cases, *definitions), signed.op)
            outer = [averaged(goal, scoped(mean, over), whole) for mean in (signed, plain)]
            if inner and all(outer):
                both = by_equals(
                    expect(scoped(signed, over), whole), expect(scoped(plain, over), whole), inner
                )
                return by_logic(goal.statement, [both, *filter(None, outer)])
    return None


def _mixture_law(
    goal: Goal, exchange: Renaming, mixture: Renaming, is_kept: Term, index: Symbol, over: Sources
) -> Theorem | None:
    old, new, mixed = (
        [entry_of(v, index) for v in group] for group in (exchange, exchange.values(), mixture.values())
    )
    domain = domain_of_sample(next(iter(exchange)))
    inner = (
        goal if domain is None else goal.at(is_kept, goal.context.supposing(node("member", index(), domain)))
    )
    if (swapped := _one_law(inner, paired(new), paired(old), over=over)) is None:
        return None
    cases = []
    for case, entries in ((is_kept, old), (~is_kept, new)):
        steps = [kernel.congruence(paired(mixed[:k]), paired(entries[:k])) for k in range(2, len(old) + 1)]
        equal = deduce(eq(paired(mixed), paired(entries)), [kernel.assume(case), *steps])
        cases.append(kernel.discharge(case, kernel.at_every_outcome(equal, over)))
    law = either_law(over, X=paired(old), Y=paired(new), Z=paired(mixed))
    each = by_logic(law.statement.args[1], [law, swapped, *cases])
    return each if domain is None else _samples(goal, index, domain, each)


def _equal_by_cases(goal: Goal, first: Term, second: Term) -> Theorem | None:
    """Go in as far as the two terms have the same form, where the sign is 1 or −1."""
    if first == second:
        return by_logic(sameness(first, second))
    is_alike = (first.op, first.data) == (second.op, second.data) and first.args
    inside = by_arguments(goal, first, second, _equal_by_cases) if is_alike and has(first, *BINDERS) else None
    return inside or goal.side(sameness(first, second))
