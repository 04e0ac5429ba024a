"""For each rule, `test_RULE_gives_…` shows that it works and `test_RULE_refuses_…` that it refuses."""

import inspect
from fractions import Fraction

import pytest
from finite_random_terms import SCOPES, RandomTerms, on_random_generators, random_model
from sample_proofs import copies, supposing

from pac_sym import kernel
from pac_sym.kernel import Refusal
from pac_sym.models.finite import Interpretation, Model
from pac_sym.terms import (
    EVERY,
    FALSE,
    INTEGERS,
    ONE,
    PI,
    REALS,
    TRUE,
    ZERO,
    Sort,
    Symbol,
    Template,
    Term,
    TermError,
    always,
    bind,
    eq,
    exists,
    exp,
    expect,
    forall,
    iff,
    lift,
    log,
    member,
    ne,
    node,
    number,
    pr,
    sqrt,
    variable,
)

S, T = frozenset({"S"}), frozenset({"T"})
a, b, x, y = map(variable, "abxy")
p, q = (Symbol(name, Sort.TRUTH)() for name in "pq")
H, K = (Symbol(name, Sort.SET)() for name in "HK")
X, Y, Z = Symbol("X", sources=S)(), Symbol("Y", sources=T)(), Symbol("Z", sources=EVERY)()
f = Symbol("f", arity=1)
GHOST, INDICES = Symbol("W", arity=1, sources=T), node("range", 1, b)
RULES = [name for name in kernel.__all__ if inspect.isfunction(getattr(kernel, name))]


class Impostor:
    """Not a term, but it answers as one."""

    symbols = frozenset()

    def __rshift__(self, other):
        return FALSE

    def __lt__(self, other):
        return TRUE


def sequent(theorem):
    return set(theorem.hypotheses), theorem.statement


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("verb", ["gives", "refuses"])
def test_every_rule_is_tested_both_ways(rule, verb):
    assert any(name.startswith(f"test_{rule}_{verb}_") for name in globals())


def test_assume_gives_the_statement_under_itself():
    assert sequent(kernel.assume(p)) == ({p}, p)


@pytest.mark.parametrize("thing", [a, H, True, Term("bound", (), 0) > 0])
def test_assume_refuses_what_is_not_a_complete_statement(thing):
    with pytest.raises(Refusal):
        kernel.assume(thing)


def test_discharge_gives_an_implication_and_keeps_other_hypotheses():
    both = kernel.regroup(p & q, kernel.assume(p), kernel.assume(q))
    assert sequent(kernel.discharge(p, both)) == ({q}, p >> (p & q))


def test_discharge_refuses_an_object_that_overloads_implication():
    with pytest.raises(Refusal, match="not a term"):
        kernel.discharge(Impostor(), kernel.regroup(TRUE))


def test_modus_ponens_gives_the_conclusion_under_all_hypotheses():
    assert sequent(kernel.modus_ponens(kernel.assume(p >> q), kernel.assume(p))) == ({p, p >> q}, q)


@pytest.mark.parametrize(("first", "second"), [(p >> q, q), (p | q, p)])
def test_modus_ponens_refuses_another_condition_or_connective(first, second):
    with pytest.raises(Refusal):
        kernel.modus_ponens(kernel.assume(first), kernel.assume(second))


def test_regroup_gives_the_parts_in_any_order():
    assert sequent(kernel.regroup(q & p, kernel.assume(p & q))) == ({p & q}, q & p)


def test_regroup_refuses_a_part_of_a_disjunction():
    with pytest.raises(Refusal):
        kernel.regroup(p, kernel.assume(p | q))


def test_instantiate_gives_the_instance_of_hypotheses_too():
    theorem = kernel.instantiate(
        kernel.assume(f(a) > b), {f: Template((x.data,), x * a), a.data: b, b.data: a}
    )
    assert sequent(theorem) == ({b * a > a}, b * a > a)


@pytest.mark.parametrize("replacements", [{a.data: p}, {f: a}, {a: b}, {a.data: Term("bound", (), 0)}])
def test_instantiate_refuses_an_ill_formed_replacement(replacements):
    with pytest.raises(TermError):
        kernel.instantiate(kernel.assume(f(a) > 0), replacements)


def test_generalise_gives_a_statement_about_all_members():
    assert sequent(kernel.generalise(kernel.assume(member(x, H)), x.data, H)) == (
        set(),
        forall(x.data, H, member(x, H)),
    )


@pytest.mark.parametrize(
    ("hypothesis", "symbol", "domain"),
    [
        (x > 0, x.data, REALS),
        (member(x, K), x.data, H),
        (member(x, node("range", x, x)), x.data, node("range", x, x)),
        (member(X, H), X.data, H),
        (p, f, H),
    ],
)
def test_generalise_refuses_a_variable_that_is_not_arbitrary(hypothesis, symbol, domain):
    with pytest.raises(Refusal):
        kernel.generalise(kernel.assume(hypothesis), symbol, domain)


def test_specialise_gives_an_instance_without_capture():
    unbounded = forall(x.data, H, exists(y.data, REALS, y > x))
    assert kernel.specialise(kernel.assume(unbounded), y).statement == (
        member(y, H) >> exists(a.data, REALS, a > y)
    )


def test_specialise_refuses_an_existential():
    with pytest.raises(Refusal):
        kernel.specialise(kernel.assume(exists(x.data, H, x > 0)), a)


@pytest.mark.parametrize(
    ("left", "right", "statement"),
    [
        (exp(a), exp(b), eq(a, b) >> eq(exp(a), exp(b))),
        (a + x, b + x, eq(a, b) >> eq(a + x, b + x)),
        (member(a, H), member(a, K), node("same_set", H, K) >> iff(member(a, H), member(a, K))),
    ],
)
def test_congruence_gives_equal_values_for_equal_arguments(left, right, statement):
    assert sequent(kernel.congruence(left, right)) == (set(), statement)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (exp(a), log(a)),
        (a, b),
        (ONE, ZERO),
        (bind("sum", x.data, H, a), bind("sum", x.data, H, b)),
        (expect(X), expect(a)),
        (Impostor(), a),
    ],
)
def test_congruence_refuses_other_functions_binders_and_means(left, right):
    with pytest.raises(Refusal):
        kernel.congruence(left, right)


def test_at_every_outcome_gives_always_from_hypotheses_that_stay_put():
    assert sequent(kernel.at_every_outcome(kernel.assume(a > 0))) == ({a > 0}, always(a > 0))
    assert kernel.at_every_outcome(kernel.assume(Y > 0), S).statement == always(Y > 0, S)


@pytest.mark.parametrize(
    ("hypothesis", "over"), [(X > 0, EVERY), (X > 0, S), (Z > 0, T), (expect(X * Y, T) > 0, S)]
)
def test_at_every_outcome_refuses_a_hypothesis_that_varies(hypothesis, over):
    with pytest.raises(Refusal, match="some outcomes only"):
        kernel.at_every_outcome(kernel.assume(hypothesis), over)


def test_rescope_gives_the_same_mean_over_the_sources_that_matter():
    assert sequent(kernel.rescope(expect(X), S)) == (set(), eq(expect(X), expect(X, S)))


@pytest.mark.parametrize(
    ("term", "over"),
    [(expect(X * Y), S), (expect(Z), S | T), (node("pr_given", X > 0, Y > 0), S), (expect(X, S), T), (X, S)],
)
def test_rescope_refuses_to_drop_a_source(term, over):
    with pytest.raises(Refusal):
        kernel.rescope(term, over)


def test_rescope_gives_only_true_statements_on_random_terms():
    verdicts = []

    @on_random_generators(10)
    def check(random):
        for _ in range(60):
            term = expect(RandomTerms(random).number(3), random.choice(SCOPES))
            try:
                statement = kernel.rescope(term, random.choice(SCOPES)).statement
            except Refusal:
                continue
            verdicts.append(Interpretation(random_model(random)).truth(statement, {"S": 1, "T": 0}))

    check()
    assert False not in verdicts
    assert verdicts.count(True) > 100


def test_extensionality_gives_equal_values_for_equal_bodies():
    first, second = bind("sum", x.data, H, f(x)), bind("sum", y.data, K, y * a)
    condition = node("same_set", H, K) & forall(x.data, H, eq(f(x), x * a))
    assert sequent(kernel.extensionality(first, second)) == (set(), condition >> eq(first, second))
    chances = pr(X > a, S), pr(X > b, S)
    assert kernel.extensionality(*chances).statement == always(iff(X > a, X > b), S) >> eq(*chances)
    slopes = bind("derivative", x.data, a, f(x)), bind("derivative", x.data, a, x)
    assert kernel.extensionality(*slopes).statement == forall(x.data, REALS, eq(f(x), x)) >> eq(*slopes)
    families = [bind("independent", x.data, H, body) for body in (X * x, X + x)]
    each = forall(x.data, H, always(eq(X * x, X + x)))
    assert kernel.extensionality(*families).statement == each >> iff(*families)


@pytest.mark.parametrize("terms", [(exp(a), exp(b)), (expect(X), expect(X, S)), (expect(X), pr(X > 0))])
def test_extensionality_refuses_other_operators(terms):
    with pytest.raises(Refusal):
        kernel.extensionality(*terms)


def test_fubini_gives_the_mean_of_a_partial_mean():
    in_turn, existence = kernel.fubini(X * Y, S).statement.args
    whole, outer = node("integrable", X * Y), node("integrable", expect(X * Y, S))
    assert in_turn == whole >> (outer & eq(expect(expect(X * Y, S)), expect(X * Y)))
    assert existence == (always((X * Y >= 0) & node("integrable", X * Y, over=S)) & outer) >> whole


@pytest.mark.parametrize("scopes", [(S, T), (EVERY, S), (S | T, S)])
def test_fubini_refuses_an_inner_mean_over_other_sources(scopes):
    with pytest.raises(Refusal):
        kernel.fubini(X * Y, *scopes)


def test_derivative_gives_the_chain_rule_with_its_conditions():
    condition, conclusion = kernel.derivative(f(log(x)), x.data).statement.args
    exists_here, value = conclusion.args
    assert condition == bind("differentiable", y.data, log(x), f(y)) & (x > 0)
    assert exists_here == bind("differentiable", y.data, x, f(log(y)))
    assert value.args[1] == bind("derivative", y.data, log(x), f(y)) * (1 / x)


@pytest.mark.parametrize(
    ("function", "symbol"), [(node("abs", x), x.data), (X * X, X.data), (expect(X * x), x.data)]
)
def test_derivative_refuses_what_it_has_no_rule_for(function, symbol):
    with pytest.raises(TermError):
        kernel.derivative(function, symbol)


def test_move_sources_gives_the_theorem_for_other_sources():
    both, outer = frozenset("UV"), frozenset("UVW")
    theorem = kernel.move_sources(kernel.separate_sources(X, Y), {"S": both, "T": frozenset("W"), "*": outer})
    first, second = Symbol("X", sources=both)(), Symbol("Y", sources=frozenset("W"))()
    assert sequent(theorem) == (set(), node("independent_of", first, second, over=outer))
    swapped = kernel.move_sources(kernel.assume(pr(X > 0, S) > Y), {"S": T, "T": S})
    statement = pr(Symbol("X", sources=T)() > 0, T) > Symbol("Y", sources=S)()
    assert sequent(swapped) == ({statement}, statement)


@pytest.mark.parametrize("images", [{"S": T}, {"S": EVERY}, {"*": S}, {"S": S | T, "T": T}])
def test_move_sources_refuses_to_join_sources_or_to_leave_one_out(images):
    with pytest.raises(Refusal):
        kernel.move_sources(kernel.separate_sources(X, Y), images)


def test_separate_sources_gives_independence():
    assert sequent(kernel.separate_sources(X + a, Y)) == (set(), node("independent_of", X + a, Y))
    assert kernel.separate_sources(X * Y, Y, S).statement == node("independent_of", X * Y, Y, over=S)


@pytest.mark.parametrize("terms", [(X, X), (X + Y, Y), (Z, X), (expect(X * Y, S), Y)])
def test_separate_sources_refuses_a_common_source(terms):
    with pytest.raises(Refusal):
        kernel.separate_sources(*terms)


def test_separate_sources_gives_only_true_statements_on_random_terms():
    verdicts = []

    @on_random_generators(10)
    def check(random):
        for _ in range(60):
            terms = RandomTerms(random)
            try:
                theorem = kernel.separate_sources(terms.number(2), terms.number(2), random.choice(SCOPES))
            except Refusal:
                continue
            verdicts.append(Interpretation(random_model(random)).truth(theorem.statement, {"S": 1, "T": 0}))

    check()
    assert False not in verdicts
    assert verdicts.count(True) > 100


@pytest.mark.parametrize("point", [X, X + variable("i"), expect(X, S | T)], ids=repr)
def test_drop_sample_gives_the_theorem_under_its_other_hypotheses(point):
    claim = always(X > a, S | T)
    theorem = supposing(claim, X > 0, *copies(GHOST, INDICES, point))
    assert sequent(kernel.drop_sample(theorem, GHOST, INDICES, point)) == ({claim, X > 0}, claim)


@pytest.mark.parametrize(
    "left_over",
    [
        GHOST(1) > 0,
        expect(GHOST(1)) > 0,
        always(eq(Y, 0)),
        node("integrable", Z),
        Symbol("V", sources=S | T)() > 0,
        *copies(GHOST, node("range", 1, a), X),
        copies(GHOST, INDICES, X + 1)[1],
        *copies(GHOST, INDICES, X, T),
        forall(x.data, INDICES, node("same_law", GHOST(x), X + x)),
    ],
    ids=repr,
)
def test_drop_sample_refuses_anything_else_that_depends_on_its_source(left_over):
    sample = copies(GHOST, INDICES, X)
    as_hypothesis = supposing(p, left_over, *sample)
    as_statement = kernel.discharge(left_over, as_hypothesis)
    for theorem in (as_hypothesis, as_statement):
        with pytest.raises(Refusal, match="depends on a source of W"):
            kernel.drop_sample(theorem, GHOST, INDICES, X)


@pytest.mark.parametrize(
    ("sample", "domain", "point", "reason"),
    [
        (f, INDICES, X, "named sources"),
        (Symbol("W", arity=1, sources=EVERY), INDICES, a, "named sources"),
        (GHOST, node("range", 1, X), X, "fixed range"),
        (GHOST, node("range", 1, expect(GHOST(1))), X, "depends on a source"),
        (GHOST, INDICES, GHOST(1) + 1, "depends on a source"),
        (GHOST, INDICES, expect(GHOST(1)) + 1, "depends on a source"),
        (GHOST, INDICES, Z, "depends on a source"),
    ],
    ids=repr,
)
def test_drop_sample_refuses_a_sample_that_cannot_be_drawn_afresh(sample, domain, point, reason):
    with pytest.raises(Refusal, match=reason):
        kernel.drop_sample(supposing(p, *copies(sample, domain, point)), sample, domain, point)


@pytest.mark.parametrize("domain", [REALS, node("interval", 0, 1), H], ids=repr)
def test_drop_sample_refuses_indices_that_may_be_uncountable(domain):
    """No jointly measurable family has a fair coin of its own at each i in [0, 1].

    Almost surely its heads would fill half of every interval, and no measurable set does that.
    """
    fair = eq(pr(X > 0), ONE / 2)
    with pytest.raises(Refusal, match="fixed range"):
        kernel.drop_sample(supposing(fair, *copies(GHOST, domain, X)), GHOST, domain, X)


@pytest.mark.parametrize(
    ("sample", "point"),
    [
        (Y.data, X),
        (Symbol("W", arity=2, sources=T), X),
        (Symbol("W", Sort.TRUTH, 1, T), X),
        (Impostor(), X),
        (GHOST, p),
        (GHOST, Term("bound", (), 0)),
        (GHOST, Impostor()),
    ],
)
def test_drop_sample_refuses_an_ill_formed_sample_or_point(sample, point):
    with pytest.raises((Refusal, TermError)):
        kernel.drop_sample(kernel.assume(p), sample, INDICES, point)


def test_mean_value_gives_the_conditions_of_the_function():
    closed, inside = (a <= x) & (x <= b), (a < x) & (x < b)
    conditions = (
        (a < b) & forall(x.data, REALS, closed >> (x >= 0)) & forall(x.data, REALS, inside >> (x > 0))
    )
    conclusion = exists(x.data, REALS, inside & eq(sqrt(b) - sqrt(a), 1 / (2 * sqrt(x)) * (b - a)))
    assert sequent(kernel.mean_value(sqrt(x), x.data, a, b)) == (set(), conditions >> conclusion)


def test_mean_value_gives_nothing_across_a_pole():
    conditions = kernel.mean_value(1 / x, x.data, -ONE, ONE).statement.args[0]
    assert Interpretation(Model()).truth(conditions) is False


@pytest.mark.parametrize(("symbol", "low"), [(x.data, x - 1), (X.data, a), (x.data, Impostor())])
def test_mean_value_refuses_a_bad_variable_or_end_point(symbol, low):
    with pytest.raises(Refusal):
        kernel.mean_value(symbol() ** 2, symbol, low, b)


@pytest.mark.parametrize(
    "function", [node("abs", x), node("floor", x), Symbol("g", arity=2)(x, a), pr(X > x), node("max", x, 0)]
)
def test_mean_value_refuses_a_function_that_may_not_be_smooth(function):
    with pytest.raises(TermError, match="cannot differentiate"):
        kernel.mean_value(function, x.data, a, b)


def test_axiom_gives_its_statement_over_the_chosen_sources():
    event = Symbol("A", Sort.TRUTH, sources=EVERY)()
    assert sequent(kernel.axiom("pr_certain", S)) == (set(), always(event, S) >> eq(pr(event, S), 1))


def test_axiom_refuses_an_unknown_name():
    with pytest.raises(Refusal):
        kernel.axiom("choice")


def test_well_defined_gives_the_statement_under_the_hypotheses_of_both():
    theorem = kernel.well_defined(kernel.assume(log(a) > 0), kernel.assume(a > 0))
    assert (theorem.rule, *sequent(theorem)) == ("well_defined", {log(a) > 0, a > 0}, log(a) > 0)


def test_well_defined_refuses_a_tautology_about_an_undefined_term():
    with pytest.raises(Refusal, match="defined only if"):
        kernel.well_defined(kernel.arithmetic(eq(1 / a, 1 / a)), kernel.regroup(TRUE))


@pytest.mark.parametrize(
    ("premises", "goal"),
    [
        ([a > 0, b > a], b**2 > a**2),
        ([ne(a, 0)], eq(a / a, 1)),
        ([ne(a, 0)], eq(a**-2 * a**2, 1)),
        ([a >= 0], eq(sqrt(a) ** 2, a)),
        ([], eq(a**0, 1)),
        ([], eq(ONE / 2 + ONE / 3, lift(5) / 6)),
        ([p >> q, ~q], ~p),
    ],
)
def test_arithmetic_gives_consequences_of_real_algebra(premises, goal):
    assert sequent(kernel.arithmetic(goal, map(kernel.assume, premises))) == (set(premises), goal)


@pytest.mark.parametrize(
    "goal",
    [
        FALSE,
        a,
        eq(a / a, 1),
        eq(ONE / 0, 0),
        eq(ZERO / -ZERO, 0),
        eq(ZERO**-1 * 0, 1),
        sqrt(a) >= 0,
        eq(sqrt(a**2), a),
        exp(a) > 0,
        member(a, INTEGERS),
        member(ONE / 2, INTEGERS),
        eq(a**41, a**40),
        eq(lift(2**20_000), lift(2**20_000 + 1)),
        eq(expect(X * Y, S), expect(X * Y, T)),
        eq(Symbol("X")(), X),
        variable("v0)(assert false") > 0,
    ],
    ids=repr,
)
@pytest.mark.parametrize("strategy", ["smt", "nlsat", "field"])
def test_arithmetic_refuses_what_does_not_follow(goal, strategy):
    with pytest.raises(Refusal):
        kernel.arithmetic(goal, strategy=strategy)


def test_arithmetic_gives_an_identity_only_when_each_divisor_is_not_zero():
    identity, premises = eq(a * b / (a * b), 1), [kernel.assume(ne(a, 0)), kernel.assume(b > 0)]
    assert kernel.arithmetic(identity, premises, "field").statement == identity
    with pytest.raises(Refusal):
        kernel.arithmetic(identity, [premises[0], kernel.assume(b >= 0)], "field")


def test_arithmetic_refuses_after_an_earlier_contradiction():
    kernel.arithmetic(FALSE, [kernel.assume(a < a)])
    with pytest.raises(Refusal):
        kernel.arithmetic(FALSE)


def test_arithmetic_gives_only_what_evaluation_confirms():
    proved = []

    @on_random_generators(5)
    def check(random):
        for _ in range(25):
            model = random_model(random)
            statement = RandomTerms(random, algebra_only=True).statement(3)
            verdict = Interpretation(model).truth(statement)
            if verdict is not None:
                point = [kernel.assume(eq(v, number(Fraction(model.meanings[v.data][()])))) for v in (a, b)]
                proved.append(kernel.arithmetic(statement if verdict else ~statement, point, "nlsat"))
                with pytest.raises(Refusal):
                    kernel.arithmetic(~statement if verdict else statement, point, "nlsat")

    check()
    assert len(proved) > 60


def test_interval_gives_closed_facts_and_facts_on_a_box():
    assert sequent(kernel.interval(exp(PI) > PI ** exp(1))) == (set(), exp(PI) > PI ** exp(1))
    boxed = kernel.interval(exp(x) < 3, {x: (Fraction(0), Fraction(1))})
    assert boxed.statement == ((0 <= x) & (x <= 1)) >> (exp(x) < 3)


@pytest.mark.parametrize(
    "goal",
    [
        exp(1) > 3,
        ne(exp(log(2)), 2),
        exp(log(2)) < 2,
        eq(1 / ZERO, 1 / ZERO),
        y >= y - 1,
        x > 0,
        eq(x, x + 1 / lift(10) ** 50),
        1 / (2 * x - 1) ** 2 >= 0,
        lift(10**5000) < 0,
    ],
    ids=repr,
)
def test_interval_refuses_what_is_false_undecided_or_undefined(goal):
    with pytest.raises(Refusal):
        kernel.interval(goal, {x: (Fraction(0), Fraction(1))})
