"""Laws of conditional means. Each holds with probability 1."""

from functools import partial

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume, at_every_outcome
from pac_sym.terms import (
    EVERY,
    REALS,
    Symbol,
    Template,
    Term,
    always,
    body_at,
    eq,
    expect,
    forall,
    is_integer,
    node,
    variable,
)
from pac_sym.theories.almost_sure import almost, jointly, surely
from pac_sym.theories.induction import induction_between
from pac_sym.theories.lemma import axiom, lemma
from pac_sym.theories.logic import applied, by_logic, granted, now, parts
from pac_sym.theories.pairs import component, components
from pac_sym.theories.rewriting import by_equals

a, s, t = map(variable, "ast")
g, u = Symbol("g", arity=1), Symbol("u", arity=2)
X, Y, Z = (Symbol(name, sources=EVERY)() for name in "XYZ")
integrable, given, function_of = (partial(node, op) for op in ("integrable", "expect_given", "function_of"))


def _known(value: Term, function: Term, variable: Term = Y) -> Theorem:
    """That the value, which is the function with the variable for t, is known from the variable."""
    law = axiom("function_of", X=value, Y=variable, f=Template((t.data,), function))
    return applied(law, at_every_outcome(by_logic(eq(value, value))))


@lemma("a history determines all earlier ones")
def earlier_history() -> Theorem:
    past, i, b = Symbol("F", arity=1, sources=EVERY), variable("i"), variable("b")
    grows = forall(
        i.data, REALS, (is_integer(i) & (a <= i) & (i + 1 <= b)) >> function_of(past(i), past(i + 1))
    )
    law = induction_between(P=Template((i.data,), function_of(past(a), past(i))))
    steps = law.statement.args[0].args[1]
    joined = axiom("function_of_function", X=past(a), Y=past(i), Z=past(i + 1))
    each = by_logic(body_at(steps, i), [kernel.specialise(assume(grows), i), joined])
    claim = (is_integer(a) & is_integer(b) & (a <= b) & grows) >> function_of(past(a), past(b))
    onwards = kernel.discharge(grows, kernel.generalise(each, i.data, REALS))
    return by_logic(claim, [law, onwards, _known(past(a), t, past(a))])


@lemma("an event of probability 0 does not change a conditional mean")
def given_equal() -> Theorem:
    conditions = integrable(X) & integrable(Z) & almost(eq(X, Z))
    *exist, same = granted(conditions)
    ordered = [
        applied(axiom("given_monotone", X=low, Z=high), *exist, jointly(almost(low <= high), [same]))
        for low, high in ((X, Z), (Z, X))
    ]
    return kernel.discharge(conditions, jointly(almost(eq(given(X, Y), given(Z, Y))), ordered))


def _bound(is_upper: bool) -> Theorem:
    low, high = (X, a) if is_upper else (a, X)
    conditions = integrable(X) & always(low <= high)
    exists, ordered = granted(conditions)
    constant = parts(axiom("expect_constant"))[0]
    steps = [
        applied(axiom("given_monotone", X=low, Z=high), exists, constant, surely(now(ordered), [])),
        applied(axiom("given_constant", X=a), constant, _known(a, a)),
    ]
    claim = given(X, Y) <= a if is_upper else a <= given(X, Y)
    return kernel.discharge(conditions, jointly(almost(claim), steps))


@lemma("a bound on a variable bounds its conditional mean")
def given_bounds() -> Theorem:
    lower, upper = _bound(False), _bound(True)
    return kernel.regroup(lower.statement & upper.statement, lower, upper)


@lemma("giving an independent variable does not change a mean")
def given_nothing() -> Theorem:
    law = axiom("given_independent", u=Template((s.data, t.data), s), g=Template((t.data,), expect(X)))
    each = kernel.generalise(by_logic(integrable(X) >> eq(expect(X), expect(X))), t.data, REALS)
    conditions = node("independent_of", X, Y) & integrable(X)
    return kernel.discharge(conditions, applied(law, assume(conditions), each))


@lemma("what is known may be held fixed in a conditional mean")
def given_frozen() -> Theorem:
    """Give the known Z along with Y, so that it can be read off, and then take the tower rule back to Y."""
    value, both, first = u(X, Z), node("pair", Z, Y), component(0, t)
    means = forall(t.data, REALS, integrable(u(X, t)) >> eq(expect(u(X, t)), g(t)))
    conditions = node("independent_of", X, Y) & function_of(Z, Y) & integrable(value) & means
    apart, known, exists, each = granted(conditions)
    pairing = axiom("function_of_both", X=Z, Z=Y, u=Template((s.data, t.data), node("pair", s, t)))
    wider = axiom("independent_of_functions", Z=X, W=both)
    apart = applied(wider, apart, _known(X, t, X), applied(pairing, known, _known(Y, t)))
    law = axiom(
        "given_independent",
        Y=both,
        u=Template((s.data, t.data), u(s, first)),
        g=Template((t.data,), g(first)),
    )
    read, reading = component(0, both), parts(components(a=Z, b=Y))[0]
    same = applied(kernel.congruence(u(X, read), value), reading)
    at_first = kernel.specialise(each, first)
    each = kernel.generalise(by_logic(at_first.statement.args[1], [at_first]), t.data, REALS)
    exists_read = by_logic(
        integrable(u(X, read)), [exists, by_equals(integrable(value), integrable(u(X, read)), same)]
    )
    finer = given(value, both)
    frozen = jointly(
        almost(eq(g(Z), finer)),
        [
            applied(law, apart, exists_read, each),
            by_equals(given(u(X, read), both), finer, same),
            applied(kernel.congruence(g(read), g(Z)), reading),
        ],
    )
    has_mean = applied(axiom("tower", X=value, Y=both), exists)
    has_value = applied(axiom("expect_almost_equal", X=g(Z), Y=finer), frozen, has_mean)
    is_known = applied(axiom("function_of_function", X=g(Z), Y=Z, Z=Y), _known(g(Z), g(t), Z), known)
    steps = [
        applied(axiom("tower_nested", X=value, Y=both, Z=Y), exists, axiom("function_of_pair", X=Z)),
        applied(given_equal(X=g(Z), Z=finer), has_value, has_mean, frozen),
        applied(axiom("given_constant", X=g(Z)), has_value, is_known),
    ]
    return kernel.discharge(conditions, jointly(almost(eq(given(value, Y), g(Z))), steps))
