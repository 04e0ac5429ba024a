"""Small kernel proofs, for the tests of certificates."""

from fractions import Fraction

from pac_sym import kernel
from pac_sym.terms import (
    EVERY,
    REALS,
    Symbol,
    Template,
    bind,
    definedness,
    eq,
    exp,
    expect,
    forall,
    lift,
    member,
    ne,
    node,
    variable,
)


def copies(sample, domain, point, over=EVERY):
    """The two statements that make the sample i.i.d. copies of the point."""
    index = Symbol("index")
    draw = sample(index())
    return [
        bind("independent", index, domain, draw, over),
        forall(index, domain, node("same_law", draw, point, over=over)),
    ]


def supposing(statement, *hypotheses):
    """The statement, under itself and the hypotheses."""
    return kernel.regroup(statement, *map(kernel.assume, (statement, *hypotheses)))


def one_proof_by_each_rule():
    a, x, y = map(variable, "axy")
    X = Symbol("X", sources=frozenset({"sample", "signs", "noise"}))()
    Y = Symbol("Y", sources=frozenset({"test"}))()
    positive, below = kernel.assume(x > 0), kernel.assume(x < y)
    tangent = kernel.instantiate(kernel.axiom("exp_tangent"), {a.data: x})
    above_one = kernel.arithmetic(exp(x) > 1, [positive, tangent], "linear")
    implication = kernel.discharge(x > 0, above_one)
    general = kernel.generalise(implication, x.data, REALS)
    inverse = kernel.arithmetic(1 / x > 0, [positive], "nlsat")
    square = {Symbol("f", arity=1): Template((y.data,), y**2)}
    ghost = Symbol("W", arity=1, sources=frozenset({"ghost"})), node("range", 1, a), Y
    return [
        positive,
        above_one,
        implication,
        general,
        kernel.modus_ponens(kernel.specialise(general, y), kernel.arithmetic(member(y, REALS))),
        kernel.specialise(general, lift(2)),
        kernel.regroup((x < y) & (x > 0), positive, below),
        kernel.instantiate(kernel.axiom("finite_summable"), square),
        kernel.congruence(exp(x), exp(y)),
        kernel.at_every_outcome(kernel.arithmetic(X * X >= 0, strategy="nlsat"), X.sources),
        kernel.rescope(expect(X, X.sources), EVERY),
        kernel.separate_sources(X, Y),
        kernel.drop_sample(supposing(x > 0, *copies(*ghost)), *ghost),
        kernel.extensionality(expect(X + X), expect(2 * X)),
        kernel.fubini(X * Y, Y.sources),
        kernel.derivative(Symbol("f", arity=1)(x**2), x.data),
        kernel.move_sources(kernel.assume(expect(Y) > 0), {"test": X.sources}),
        kernel.mean_value(exp(x), x.data, lift(0), a),
        kernel.axiom("pr_complement", Y.sources),
        kernel.arithmetic(eq(x * y / x, y), [kernel.assume(ne(x, 0))], "field"),
        kernel.interval(exp(x) < 2, {x: (Fraction(-1, 2), Fraction(1, 2))}, 64),
        kernel.well_defined(inverse, kernel.arithmetic(definedness(inverse.statement), [positive])),
    ]


def reportable(theorem):
    """The theorem, marked as well defined on the assumption that it is."""
    return kernel.well_defined(theorem, kernel.assume(definedness(theorem.statement)))
