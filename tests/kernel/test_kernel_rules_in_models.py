"""What the rules of calculus and of randomness give for random terms is never false in a model."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from finite_random_terms import (
    INDEX_SET,
    SCOPES,
    VALUES,
    RandomTerms,
    S,
    T,
    X,
    Y,
    Z,
    a,
    f,
    on_random_generators,
    random_model,
)
from sample_proofs import copies, supposing

from pac_sym import kernel
from pac_sym.kernel import Refusal
from pac_sym.kernel.numbers import Undecided
from pac_sym.models.finite import Interpretation, Model
from pac_sym.models.values import LazyTable
from pac_sym.terms import (
    AT_A_POINT,
    BINDERS,
    EVERY,
    FIXED,
    ONE,
    PROBABILISTIC,
    REALS,
    TRUE,
    Sort,
    Symbol,
    Term,
    bind,
    conjunction,
    eq,
    exp,
    expect,
    forall,
    lift,
    log,
    moved,
    node,
    sqrt,
    substitute,
)
from pac_sym.terms.term import SIGNATURES

OUTCOMES = [{"S": s, "T": t} for s in (0, 1) for t in (0, 1)]


def verdicts(make, per_generator=60):
    """Of the conclusions, in those models in which the conditions hold."""
    found = []

    @on_random_generators(5)
    def check(random):
        for _ in range(per_generator):
            condition, conclusion = make(random).args
            reading, outcome = Interpretation(random_model(random)), random.choice(OUTCOMES)
            if reading.truth(condition, outcome):
                found.append(reading.truth(conclusion, outcome))

    check()
    return found


def look_alikes(random, op):
    """Two applications of the operator, to terms that agree at some indices or outcomes, or at all."""
    terms, sorts = RandomTerms(random, algebra_only=op in AT_A_POINT or "integral" in op), SIGNATURES[op][0]
    places = [a() <= 1, a() >= 0, TRUE, TRUE] + ([] if terms.algebra_only else [X() >= 0, Y() <= 1])

    def twins(sort):
        place = random.choice(places)
        if sort is Sort.TRUTH:
            return (first := terms.statement(1)), first & place
        first = terms.number(2) + (a() if op in BINDERS else random.choice([X, Y, Z])())
        return first, first + node("indicator", ~place) * random.choice([a(), ONE])

    over = random.choice(SCOPES)
    if op not in BINDERS:
        return [node(op, *side, over=over) for side in zip(*map(twins, sorts), strict=True)]
    domain = lift(-1) if op in AT_A_POINT else node("interval", 0, 2) if "integral" in op else INDEX_SET()
    other = random.choice(
        [domain, domain, lift(2) if op in AT_A_POINT else bind("setof", a, domain, a() <= 1)]
    )
    return [bind(op, a, *side, over) for side in zip((domain, other), twins(sorts[1]), strict=True)]


@pytest.mark.parametrize("op", sorted(BINDERS | PROBABILISTIC))
def test_extensionality(op):
    found = verdicts(lambda random: kernel.extensionality(*look_alikes(random, op)).statement, 20)
    assert False not in found
    assert found.count(True) >= 10


@pytest.mark.parametrize("op", ["sum", "tuple", "integral", "derivative", "expect", "expect_given", "pr"])
def test_extensionality_without_its_conditions_is_caught(op):
    assert False in verdicts(lambda random: TRUE >> eq(*look_alikes(random, op)), 20)


def mean_in_turn(random):
    inner, over = random.choice([(S, S | T), (T, S | T), (S, EVERY), (T, EVERY), (S, S), (FIXED, T)])
    value = RandomTerms(random).number(3) + X() * Y() * Z()
    return kernel.fubini(value, inner, over).statement


@pytest.mark.parametrize("part", [0, 1])
def test_fubini(part):
    found = verdicts(lambda random: mean_in_turn(random).args[part])
    assert set(found) == {True}
    assert len(found) >= 40


def test_an_inner_mean_over_other_sources_is_caught():
    assert False in verdicts(lambda _: TRUE >> eq(expect(expect(X() * Y(), S), T), expect(X() * Y(), T)))


def elementary(random, depth):
    if depth == 0:
        return random.choice([a(), a(), a(), lift(random.randint(-2, 3))])
    u, v = elementary(random, depth - 1), elementary(random, random.randrange(depth))
    return random.choice(
        [u + v, u - v, u * v, u / v, -u, u ** random.randint(-2, 3), u**v, exp(u), log(u), sqrt(u), f(u)]
    )


def slopes(change):
    """The kernel's derivative, against a difference quotient, and against the evaluator's own derivative."""
    found = []

    @on_random_generators(5)
    def check(random):
        for _ in range(80):
            function, point = elementary(random, 3), random.choice([*VALUES, Fraction(3, 2)])
            conditions, (exists, (own, slope)) = parts_of(kernel.derivative(function, a).statement)
            reading, step = with_cubic(point), Fraction(1, 10**12)
            if reading.truth(conditions):
                try:
                    rise = with_cubic(point + step).value(function) - with_cubic(point - step).value(function)
                    claimed = reading.value(change(slope))
                    others = (rise * 5 * 10**11, reading.value(own))
                except Undecided:  # a part without the variable has no value
                    continue
                agree = all(abs(claimed - other) * 10**9 < 1 + abs(claimed) for other in others)
                found.append(agree and reading.truth(exists))

    check()
    return found


def parts_of(statement):
    conditions, conclusion = statement.args
    return conditions, (conclusion.args[0], conclusion.args[1].args)


def with_cubic(point):
    model = Model(meanings={a: {(): point}})
    model.definitions.add(forall(a, REALS, eq(f(a()), a() ** 3 - a() + 1)))
    return Interpretation(model)


def test_derivative():
    found = slopes(lambda slope: slope)
    assert set(found) == {True}
    assert len(found) >= 150


def test_a_derivative_with_a_wrong_sign_is_caught():
    def careless(term):
        return Term("add" if term.op == "sub" else term.op, tuple(map(careless, term.args)), term.data)

    assert False in slopes(careless)


def about_two_sources(random):
    terms = RandomTerms(random)
    first, second = (moved(terms.number(2), {"*": source, "S": source, "T": source}) for source in (S, T))
    first, second = first + X(), second + Y()
    over = random.choice(SCOPES)
    theorems = [
        kernel.separate_sources(first, second, over),
        kernel.fubini(first * second, S, random.choice([S | T, EVERY])),
        kernel.fubini(first * Z(), T),
        kernel.axiom(random.choice(["tower", "expect_add", "given_add", "pr_additive", "markov"]), over),
    ]
    return random.choice(theorems)


def after_moving(move):
    found, names = [], "PQR"

    @on_random_generators(5)
    def check(random):
        for _ in range(80):
            images = {source: frozenset(random.sample(names, random.randint(0, 2))) for source in "ST"}
            if random.random() < 0.4:
                images["*"] = frozenset(random.sample(names, random.randint(2, 3)))
            try:
                statement = move(about_two_sources(random), images)
            except Refusal:
                continue
            meanings = {symbol: table(random, symbol.sort) for symbol in sorted(statement.symbols, key=repr)}
            model = Model(dict.fromkeys(names, (Fraction(1, 3), Fraction(2, 3))), meanings)
            found.append(
                Interpretation(model).truth(statement, {name: random.randrange(2) for name in names})
            )

    check()
    return found


def table(random, sort):
    values = {Sort.NUMBER: VALUES, Sort.TRUTH: [False, True], Sort.SET: [frozenset({0, 1})]}[sort]
    return LazyTable(lambda: random.choice(values))


def test_move_sources():
    found = after_moving(lambda theorem, images: kernel.move_sources(theorem, images).statement)
    assert False not in found
    assert found.count(True) >= 100


def test_moving_sources_without_the_guards_is_caught():
    assert False in after_moving(lambda theorem, images: moved(theorem.statement, images))


def redrawn(model, sample, point):
    """The model in which T is two copies of S, and the sample reads the point off each."""
    weights, reading = model.sources["S"], Interpretation(model)
    values = [reading.value(point, {"S": s, "T": 0}) for s in (0, 1)]
    pairs = list(product((0, 1), repeat=2))
    sources = {"S": weights, "T": [prod(weights[s] for s in pair) for pair in pairs]}
    return Model(sources, {**model.meanings, sample: lambda t, i: values[pairs[t][i - 1]]})


def after_dropping(drop):
    """Whether a model of the hypotheses that are left, once the sample is drawn, meets all of them.

    The statement is one of them, so this also shows that drawing the sample keeps its value.
    """
    found, sample, domain = [], Symbol("W", arity=1, sources=T), node("range", 1, 2)

    @on_random_generators(5)
    def check(random):
        for _ in range(150):
            terms, model, outcome = RandomTerms(random), random_model(random), random.choice(OUTCOMES)
            off_t = {old: new() for old, new in ((Y, a), (Z, X)) if random.random() < 0.7}
            parts = terms.number(1) + X(), terms.statement(2), terms.statement(2)
            point, condition, statement = (substitute(part, off_t) for part in parts)
            premise = supposing(statement, condition, *copies(sample, domain, point))
            try:
                hypotheses = drop(premise, sample, domain, point)
                before, after = Interpretation(model), Interpretation(redrawn(model, sample, point))
            except (Refusal, Undecided):
                continue
            if before.truth(conjunction(sorted(hypotheses, key=repr)), outcome):
                found.append(after.truth(conjunction(sorted(premise.hypotheses, key=repr)), outcome))

    check()
    return found


def test_drop_sample():
    found = after_dropping(lambda *arguments: kernel.drop_sample(*arguments).hypotheses)
    assert False not in found
    assert found.count(True) >= 30


def test_dropping_a_sample_without_the_guards_is_caught():
    assert False in after_dropping(lambda premise, *sample: premise.hypotheses - {*copies(*sample)})
