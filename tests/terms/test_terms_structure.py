import pickle

import pytest

from pac_sym.terms import (
    EVERY,
    FIXED,
    MAX_DEPTH,
    REALS,
    TRUE,
    Sort,
    Symbol,
    Term,
    TermError,
    bind,
    expect,
    forall,
    lift,
    node,
    pr,
    variable,
)

S, T = frozenset({"S"}), frozenset({"T"})
a, b = variable("a"), variable("b")
X, Y, Z = Symbol("X", sources=S)(), Symbol("Y", sources=T)(), Symbol("Z", sources=EVERY)()


def test_equality_ignores_spelling_and_bound_names():
    assert (a >= b) == (b <= a)
    assert len({forall(a.data, REALS, a > 0), forall(b.data, REALS, b > 0)}) == 1


def test_equality_sees_scopes_and_sources():
    assert expect(X, S) != expect(X, T)
    assert variable("X") != X


@pytest.mark.parametrize(
    ("term", "sources"),
    [
        (a + 1, FIXED),
        (X * Y, S | T),
        (expect(X * Y, S), T),
        (pr(Z > 0), FIXED),
        (expect(Z, S), EVERY),
        (bind("independent", a.data, node("range", 1, X), Y), S),
    ],
)
def test_the_sources_of_a_term(term, sources):
    assert term.sources == sources


@pytest.mark.parametrize(
    "build",
    [
        lambda: a + TRUE,
        lambda: node("exp", a, b),
        lambda: node("sine", a),
        lambda: lift(0.5),
        lambda: lift(True),
        lambda: Term("num", (), -1),
        lambda: Term("pr", (TRUE,), {"S"}),
        lambda: Symbol("f", arity=1)(),
        lambda: Symbol("p", 1),
        lambda: Symbol("f", Sort.NUMBER, -1),
        lambda: Symbol("X", sources={"S"}),
        lambda: forall(X.data, REALS, X > 0),
    ],
)
def test_an_ill_formed_term_cannot_be_built(build):
    with pytest.raises(TermError):
        build()


def test_depth_is_limited():
    term = a
    for _ in range(MAX_DEPTH - 1):
        term = -term
    with pytest.raises(TermError, match="nested"):
        node("neg", term)


def test_a_term_is_immutable_and_has_no_python_truth():
    with pytest.raises(AttributeError):
        a.op = "num"
    with pytest.raises(AttributeError):
        del a.sources
    with pytest.raises(TypeError):
        bool(a > 0)


def test_a_term_survives_pickling_with_its_spelling():
    copy = pickle.loads(pickle.dumps(expect(X, S) >= a))
    assert (copy, copy.style) == (a <= expect(X, S), "reversed")


def test_a_very_long_numeral_can_be_described():
    assert repr(lift(2**20_000)) == "<a numeral of 20001 bits>"
