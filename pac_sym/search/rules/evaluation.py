"""Rewriting a mean, a probability, a sum or a product into simpler ones that are equal to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import by_arguments
from pac_sym.search.facts import holding, mentions
from pac_sym.search.goal import Goal
from pac_sym.search.operators import operators, outside
from pac_sym.search.rule import OPERATORS, Attempts, rule
from pac_sym.search.rules.independence import independence
from pac_sym.search.rules.iterated import averaged, value_of
from pac_sym.search.rules.laws import equal_means, with_same_law
from pac_sym.search.rules.moments import square_of_a_sum
from pac_sym.shapes import EITHER, SMALLER, atoms, is_atom, is_parameter, is_random, linear_parts, replace
from pac_sym.terms import (
    EVERY,
    ONE,
    Sort,
    Template,
    Term,
    bind,
    conjuncts,
    eq,
    expect,
    iff,
    node,
    pr,
    shared,
)
from pac_sym.theories.almost_sure import event_of, is_certainty
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import axiom_over, by_logic, family

_MAX_LINEAR_PARTS = 12


@dataclass(frozen=True)
class Rewrite:
    value: Term
    facts: tuple[Theorem, ...]  # from which algebra gives atom = value


@rule("expect integrable pr sum prod card", 20.5, forward=True)
def one_step(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("expect", "integrable", "pr", "sum", "prod", "card"):
        subject = expect(atom.args[0], atom.data) if atom.op == "integrable" else atom
        rewritten = _mean if atom.op == "integrable" else _rewritten  # a known value does not show existence
        rewrite = rewritten(goal, subject) if goal.first_time("evaluate", atom) else None
        if rewrite and rewritten is _rewritten and _is_a_label(goal, rewrite.value):
            goal.view.add(*rewrite.facts)
            rewrite = _taken_apart(goal, atom) or rewrite
        if rewrite:
            goal.view.add(*rewrite.facts[:-1])
            if atom.op != "integrable":
                goal.aim_at(rewrite.value, signs)
            yield rewrite.facts[-1]


def _is_a_label(goal: Goal, value: Term) -> bool:
    """Whether the value is a name that one fact alone has, as the head of a calculation is."""
    if not is_parameter(value) or value.symbols <= goal.statement.symbols:
        return False
    return sum(value.symbols <= fact.symbols for fact in goal.context.by_statement) == 1


@rule(f"{OPERATORS} symbol at member", 18, forward=True)
def through_definitions(goal: Goal) -> Attempts:
    """Work also on what the defined symbols of the goal, and of what is supposed, stand for."""
    supposed = [atom for fact in goal.context.local for atom in atoms(fact.statement)]
    for atom, signs in [*goal.aimed("symbol"), *((atom, EITHER) for atom in supposed)]:
        if (meaning := goal.context.meaning(atom)) is not None:
            goal.aim_at(meaning, signs)
        elif atom.op in ("expect", "sum"):
            goal.aim_at(atom, signs)
    yield from ()


@rule("expect", 45, forward=True)
def known_variances(goal: Goal) -> Attempts:
    """Once the goal has come down to E[X²], multiply out what the facts say of E[(X − μ)²] too."""
    squares = {mean.args[0].args[0] for mean, _ in goal.aimed("expect") if mean.args[0].op == "pow"}
    for mean in goal.view.known_atoms("expect") if squares else ():
        base = mean.args[0].args[0] if mean.args[0].op == "pow" else ONE
        is_apt = base.op in ("add", "sub") and not squares.isdisjoint(base.args) and mean not in goal.targets
        if is_apt and goal.first_time("multiplied out", mean) and (rewrite := _mean(goal, mean)):
            goal.view.add(*rewrite.facts[:-1])
            goal.aim_at(rewrite.value, EITHER)
            yield rewrite.facts[-1]


def simplified(goal: Goal, term: Term) -> Rewrite:
    """Rewrite every atom for as long as that is possible."""
    if is_atom(term):
        rewrite = _rewritten(goal, term)
        if rewrite is None:
            return Rewrite(term, ())
        goal.view.add(*rewrite.facts)
        rest = simplified(goal, rewrite.value)
        return Rewrite(rest.value, rewrite.facts + rest.facts)
    if any(arg.sort is not Sort.NUMBER for arg in term.args):
        return Rewrite(term, ())
    inner = [simplified(goal, arg) for arg in term.args]
    value = term.with_args(*(rewrite.value for rewrite in inner))
    facts = tuple(fact for rewrite in inner for fact in rewrite.facts)
    return Rewrite(value, (*facts, kernel.congruence(term, value)) if facts else ())


def _rewritten(goal: Goal, atom: Term) -> Rewrite | None:
    if atom.op in ("pr", "expect", "sum", "prod") and (known := known_value(goal, atom)):
        return _reading(known)
    return _taken_apart(goal, atom)


def _taken_apart(goal: Goal, atom: Term) -> Rewrite | None:
    if atom.op in ("pr", "expect") and atom.data != EVERY and not atom.sources:
        return _reading(kernel.rescope(atom, EVERY))
    match atom.op:
        case "expect":
            return _mean(goal, atom)
        case "pr":
            return _probability(goal, atom)
        case "sum" | "prod":
            return _indexed(goal, atom)
        case "card" if atom.args[0].op == "range":
            first, last = atom.args[0].args
            size = goal.use(axiom("range_size", a=first, b=last))
            return _reading((size and first == ONE and goal.algebra(eq(atom, last), [size])) or size)
        case "symbol" if atom.sources and (meaning := goal.context.meaning(atom)) is not None:
            return _reading(goal.side(eq(atom, meaning)))
    return None


def known_value(goal: Goal, atom: Term) -> Theorem | None:
    """atom = v for a v without operators, from a fact."""
    near = goal if atom in goal.view.seen else goal.at(eq(atom, atom), goal.context)

    def values_in(statement: Term) -> list[Term]:
        """A random name would be unfolded again."""
        sides = statement.args if statement.op == "eq" and atom in statement.args else ()
        return [side for side in sides if side != atom and not operators(side) and not side.sources]

    stated = (
        fact for fact in (*near.view.facts.values(), *near.view.detached()) if values_in(fact.statement)
    )
    is_indexed = any(part.op == "symbol" and part.args and part.sources for part in atom.args)
    for fact in chain(stated, holding(near, lambda each: bool(values_in(each))) if is_indexed else ()):
        return by_logic(eq(atom, values_in(fact.statement)[0]), [fact])
    if atom.op == "expect" and (constant := _of_constant_given(goal, near, atom)):
        return constant
    return _of_two_values(goal, atom) if atom.op == "expect" else None


def _of_constant_given(goal: Goal, near: Goal, mean: Term) -> Theorem | None:
    """E[X] = c, if a conditional mean of X is c with probability 1."""
    over = mean.data

    def is_apt(statement: Term) -> bool:
        if (
            not is_certainty(statement)
            or statement.args[0].data != over
            or statement.args[0].args[0].op != "eq"
        ):
            return False
        given, value = statement.args[0].args[0].args
        is_given = (given.op, given.data) == ("expect_given", over) and given.args[0] == mean.args[0]
        return is_given and not is_random(over, value)

    if not mentions(goal, "expect_given") or (fact := next(holding(near, is_apt), None)) is None:
        return None
    given, value = event_of(fact).args
    tower = goal.use(axiom_over("tower", over, X=mean.args[0], Y=given.args[1]))
    laws = [
        axiom_over("expect_almost_equal", over, X=given, Y=value),
        axiom_over("expect_constant", over, a=value),
    ]
    return tower and by_logic(eq(mean, value), [tower, fact, *laws])


def _of_two_values(goal: Goal, mean: Term) -> Theorem | None:
    """E[f(X)] = f(a) + (f(b) − f(a))·Pr[X = b], if X is a or b and that chance is known."""
    (body,), over = mean.args, mean.data
    variables = [t for t in body.subterms() if t.op == "symbol" and is_random(over, t)]
    if (
        len(variables) != 1
        or variables[0].loose
        or variables[0].sort is not Sort.NUMBER
        or not any(part.op == "or" for f in goal.context.by_statement for part in f.subterms())
    ):
        return None
    x = variables[0]
    near = goal.at(eq(x, x), goal.context.at_every_outcome(over))
    for a, b in _two_values(near, x):
        if pr(eq(x, b), over) in near.view.seen:
            low, high = (replace(body, {x: end}) for end in (a, b))
            return goal.side(eq(mean, low + (high - low) * pr(eq(x, b), over)))
    return None


def _two_values(goal: Goal, x: Term) -> Iterator[tuple[Term, Term]]:
    for choice in (fact.statement for fact in (*goal.view.facts.values(), *goal.view.detached())):
        if choice.op == "or" and all(case.op == "eq" and case.args[0] == x for case in choice.args):
            a, b = (case.args[1] for case in choice.args)
            yield from ((a, b), (b, a))


def _reading(theorem: Theorem | None) -> Rewrite | None:
    """The rewrite that a theorem ending in `atom = value` gives."""
    return theorem and Rewrite(conjuncts(theorem.statement)[-1].args[1], (theorem,))


def _mean(goal: Goal, atom: Term) -> Rewrite | None:
    (value,), over = atom.args, atom.data
    varies = partial(is_random, over)
    if not varies(value):
        return _reading(axiom_over("expect_constant", over, a=value))
    if value.op == "indicator":
        return _reading(axiom_over("expect_indicator", over, A=value.args[0]))
    if value.op in ("sum", "prod") and not varies(value.args[0]):
        name = "expect_sum" if value.op == "sum" else "independent_product"
        return _reading(goal.use(axiom_over(name, over, I=value.args[0], X=family(value))))
    if (meaning := goal.context.meaning(value)) is not None:
        return _reading(goal.use(axiom_over("expect_equal", over, X=value, Y=meaning)))
    if value.op == "expect_given" and value.data == over:
        return _reading(goal.use(axiom_over("tower", over, X=value.args[0], Y=value.args[1])))
    if value.op in ("expect", "pr"):
        return _reading(averaged(goal, value, over))
    if square := square_of_a_sum(goal, value, over):
        return _reading(square)
    parts = linear_parts(value, varies)
    if parts != [(ONE, value)]:
        return _by_linearity(
            goal,
            atom,
            parts,
            scale=lambda a, x: axiom_over("expect_scale", over, a=a, X=x),
            add=lambda x, y: axiom_over("expect_add", over, X=x, Y=y),
            equal=lambda x: axiom_over("expect_equal", over, X=value, Y=x),
        )
    unfolded = goal.context.unfolded(value)
    if value.op in ("pow", "mul") and unfolded != value:
        return _reading(goal.use(axiom_over("expect_equal", over, X=value, Y=unfolded)))
    if copy := _of_a_copy(goal, atom):
        return copy
    if value.op == "mul" and (apart := independence(goal, value.args[0], value.args[1], over=over)):
        law = axiom_over("independent_of_product", over, X=value.args[0], Y=value.args[1])
        return _reading(goal.use(law, apart))
    return None


def _of_a_copy(goal: Goal, atom: Term) -> Rewrite | None:
    """The mean or the probability for other variables with the same law, over their own sources."""
    law = with_same_law(goal, value_of(atom), atom.data)
    if (
        law is None
        or law.statement.args[1] == value_of(atom)
        or not (equal := equal_means(goal, law, atom.op))
    ):
        return None
    if law.statement.data == atom.data:
        return _reading(equal)
    copy = conjuncts(equal.statement)[-1].args[1]
    narrowed = kernel.rescope(copy, shared(copy.args[0].sources, copy.data))
    moved = [
        kernel.rescope(term, copy.data) for term in (atom, node("integrable", value_of(atom), over=atom.data))
    ]
    return Rewrite(narrowed.statement.args[1], (equal, *moved, narrowed))


def _probability(goal: Goal, atom: Term) -> Rewrite | None:
    (event,), over = atom.args, atom.data
    if not shared(event.sources, over):
        return None
    if event.op == "forall" and not shared(event.args[0].sources, over):
        return _reading(goal.use(axiom_over("independent_events", over, I=event.args[0], A=family(event))))
    tops = operators(event, "sup") if event.op in ("le", "lt") and goal.context.has_independence else {}
    if list(tops.values()) == [SMALLER] and (top := next(iter(tops))).args[0].op == "range":
        index, body, _ = goal.inside(top)
        each = pr(bind("forall", index, top.args[0], outside(event, {top: body})), over)
        return _reading(by_arguments(goal, atom, each, lambda inner, a, b: inner.prove(iff(a, b))))
    indicators = [node("indicator", part) for part in event.args] if event.op == "and" else []
    if indicators and (apart := independence(goal, indicators[0], indicators[1], over=over)):
        law = axiom_over("independent_of_events", over, A=event.args[0], B=event.args[1])
        return _reading(kernel.modus_ponens(law, apart))
    return _of_a_copy(goal, atom)


def _indexed(goal: Goal, atom: Term) -> Rewrite | None:
    domain, is_sum = atom.args[0], atom.op == "sum"
    if not atom.args[1].loose:
        return _reading(
            goal.use(axiom("sum_constant" if is_sum else "product_constant", I=domain, a=atom.args[1]))
        )
    index, body, context = goal.inside(atom)
    inner = goal.at(body, context)

    def of(term: Term) -> Template:
        return Template((index,), term)

    def equal(term: Term) -> Theorem:
        return axiom("sum_equal" if is_sum else "product_equal", I=domain, f=of(term), g=of(body))

    simpler = simplified(inner, body)
    if simpler.facts and (same := inner.algebra(eq(simpler.value, body), simpler.facts)):
        each = kernel.generalise(same, index, domain)
        law = equal(simpler.value)
        exists = goal.side(law.statement.args[0].args[0])
        if exists:
            theorem = kernel.modus_ponens(law, kernel.regroup(law.statement.args[0], exists, each))
            return Rewrite(bind(atom.op, index, domain, simpler.value), (theorem,))
    if not is_sum:
        return (
            _reading(goal.use(axiom("product_exp", I=domain, f=of(body.args[0]))))
            if body.op == "exp"
            else None
        )
    parts = linear_parts(body, lambda term: index in term.symbols)
    if parts == [(ONE, body)]:
        return None
    return _by_linearity(
        goal,
        atom,
        parts,
        scale=lambda a, x: axiom("sum_scale", I=domain, a=a, f=of(x)),
        add=lambda x, y: axiom("sum_add", I=domain, f=of(x), g=of(y)),
        equal=equal,
    )


def _by_linearity(
    goal: Goal,
    atom: Term,
    parts: list[tuple[Term, Term]],
    scale: Callable[[Term, Term], Theorem],
    add: Callable[[Term, Term], Theorem],
    equal: Callable[[Term], Theorem],
) -> Rewrite | None:
    """A sum or a mean of Σ aₖxₖ is Σ aₖ times the sum or the mean of xₖ."""
    if len(parts) > _MAX_LINEAR_PARTS:
        return None
    facts: list[Theorem] = []
    body: Term | None = None
    value: Term | None = None
    for coefficient, core in parts:
        scaled = goal.use(scale(coefficient, core))
        if scaled is None:
            return None
        piece, worth = coefficient * core, conjuncts(scaled.statement)[-1].args[1]
        facts += [scaled] if body is None else [scaled, add(body, piece)]
        body, value = (piece, worth) if body is None or value is None else (body + piece, value + worth)
    if body is None or value is None:
        return None
    law = equal(body)
    (pointwise,) = (part for part in conjuncts(law.statement.args[0]) if part.op in ("always", "forall"))
    same = goal.side(pointwise)
    existence = conjuncts(law.statement.args[1])[0]
    return _reading(same and goal.algebra(existence & eq(atom, value), [*facts, law, same]))
