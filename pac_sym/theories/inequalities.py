"""AM–GM with weights, from the tangents of exp, and from it Hölder's inequality; also Cauchy–Schwarz."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.terms import Term, conjunction, conjuncts, eq, exp, log, node, variable
from pac_sym.theories.exponential import exp_above_tangent, exp_log
from pac_sym.theories.lemma import Lemma, axiom, deduce, instance, lemma
from pac_sym.theories.powers import power_as_exp, power_degenerate, power_nonnegative, power_of_quotient

a, b, c, d, x, y = map(variable, "abcdxy")


def added(terms: Iterable[Term]) -> Term:
    return reduce(Term.__add__, terms)


def geometric_mean(values: Sequence[Term], weights: Sequence[Term]) -> Term:
    return reduce(Term.__mul__, map(Term.__pow__, values, weights))


def arithmetic_mean(values: Sequence[Term], weights: Sequence[Term]) -> Term:
    return added(map(Term.__mul__, weights, values))


def numbered(**families: Sequence[Term]) -> dict[str, Term]:
    """Values for the symbols a0, a1, … of a lemma below."""
    return {f"{name}{i}": value for name, values in families.items() for i, value in enumerate(values)}


def _family(name: str, size: int) -> list[Term]:
    return [variable(f"{name}{i}") for i in range(size)]


def _given(weights: Sequence[Term], *values: Term) -> list[Term]:
    return [*[0 <= value for value in values], *[0 < weight for weight in weights], eq(added(weights), 1)]


def _under(conditions: Sequence[Term], theorem: Theorem) -> Theorem:
    """The theorem's hypotheses, which are among the conditions, as the left side of an implication."""
    whole = kernel.assume(conjunction(conditions))
    for condition in [part for part in conjuncts(whole.statement) if part in theorem.hypotheses]:
        theorem = kernel.modus_ponens(kernel.discharge(condition, theorem), kernel.regroup(condition, whole))
    return kernel.discharge(whole.statement, theorem)


def _multiplied_out(left: Term, right: Term, *equations: Theorem) -> Theorem:
    return kernel.arithmetic(eq(left, right), equations, "field")


def _zero_factors(values: Sequence[Term], weights: Sequence[Term]) -> list[Theorem]:
    """That the geometric mean is 0 if one of the values is."""
    steps = []
    for value, weight in zip(values, weights, strict=True):
        zero = eq(value**weight, 0)
        vanishes = _multiplied_out(geometric_mean(values, weights), zero.args[1], kernel.assume(zero))
        steps += [power_degenerate(a=value, b=weight), kernel.discharge(zero, vanishes)]
    return steps


def _am_gm(size: int) -> Theorem:
    """Add up eᵐ(1 + ln uᵢ − m) ≤ uᵢ with the weights, where m is the weighted mean of the logarithms."""
    values, weights = _family("u", size), _family("w", size)
    conditions = _given(weights, *values)
    logs = [weight * log(value) for value, weight in zip(values, weights, strict=True)]
    m, whole = added(logs), added(weights)
    scaled = deduce(((0 < c) & (a <= b)) >> (c * a <= c * b))
    nonnegative = deduce(((0 < c) & (0 <= a)) >> (0 <= c * a))
    equal = deduce((eq(a, c) & eq(b, d)) >> eq(a * b, c * d))
    steps = [*map(kernel.assume, conditions), *_zero_factors(values, weights)]
    tangents = [exp(m) * (1 + log(value) - m) for value in values]
    for i, (value, weight) in enumerate(zip(values, weights, strict=True)):
        steps += [exp_above_tangent(a=m, b=log(value)), exp_log(a=value), power_as_exp(a=value, b=weight)]
        steps += [
            instance(scaled, a=tangents[i], b=value, c=weight),
            instance(nonnegative, a=value, c=weight),
        ]
        if i:
            before, exponent = geometric_mean(values[:i], weights[:i]), added(logs[:i])
            steps.append(instance(equal, a=before, b=value**weight, c=exp(exponent), d=exp(logs[i])))
            steps.append(axiom("exp_add", a=exponent, b=logs[i]))
    collected = exp(m) * (whole + m - whole * m)
    steps.append(_multiplied_out(arithmetic_mean(tangents, weights), collected))
    steps.append(_multiplied_out(collected, exp(m), kernel.assume(eq(whole, 1))))
    claim = geometric_mean(values, weights) <= arithmetic_mean(values, weights)
    return _under(conditions, deduce(claim, steps))


def _holder(size: int) -> Theorem:
    """Add AM–GM for the shares aᵢ/(aᵢ + bᵢ) to AM–GM for the shares bᵢ/(aᵢ + bᵢ)."""
    firsts, seconds, weights = _family("a", size), _family("b", size), _family("w", size)
    sums = list(map(Term.__add__, firsts, seconds))
    bound, positive = geometric_mean(sums, weights), [0 < total for total in sums]
    conditions = _given(weights, *firsts, *seconds)
    conditions += [node("abs", x) <= geometric_mean(firsts, weights)]
    conditions += [node("abs", y) <= geometric_mean(seconds, weights)]
    known = list(map(kernel.assume, [*conditions, *positive]))
    nonnegative = deduce(((0 <= a) & (0 < b)) >> (0 <= a / b))
    product = deduce(((0 <= a) & (0 <= b)) >> (0 <= a * b))
    signs = [power_nonnegative(a=total, b=weight) for total, weight in zip(sums, weights, strict=True)]
    signs += [
        instance(product, a=geometric_mean(sums[:i], weights[:i]), b=sums[i] ** weights[i])
        for i in range(1, size)
    ]
    steps, zeros, means, averages = [*known, *signs], [], [], []
    for parts in (firsts, seconds):
        shares = list(map(Term.__truediv__, parts, sums))
        splits = []
        for part, total, weight in zip(parts, sums, weights, strict=True):
            law = power_of_quotient(a=part, b=total, c=weight)
            splits.append(kernel.modus_ponens(law, deduce(law.statement.args[0], known)))
            steps.append(instance(nonnegative, a=part, b=total))
        means.append(geometric_mean(shares, weights))
        averages.append(arithmetic_mean(shares, weights))
        steps.append(_multiplied_out(geometric_mean(parts, weights), means[-1] * bound, *splits))
        steps.append(AM_GM[size](**numbered(u=shares, w=weights)))
        zeros += _zero_factors(parts, weights)
    steps.append(_multiplied_out(added(averages), added(weights), *map(kernel.assume, positive)))
    shrinks = deduce(((a + b <= 1) & (0 <= c)) >> (a * c + b * c <= c))
    steps.append(instance(shrinks, a=means[0], b=means[1], c=bound))
    claim = node("abs", x + y) <= bound
    usual = _under(positive, deduce(claim, steps))
    return _under(conditions, deduce(claim, [usual, *map(kernel.assume, conditions), *signs, *zeros]))


def _by_size(name: str, title: str, proof: Callable[[int], Theorem], largest: int) -> dict[int, Lemma]:
    def of_size(size: int) -> Lemma:
        def sized() -> Theorem:
            return proof(size)

        sized.__name__ = f"{name}_{size}"
        return lemma(title, is_idea=True)(sized)

    return {size: of_size(size) for size in range(2, largest + 1)}


# Π uᵢ^wᵢ ≤ Σ wᵢuᵢ, by the number of terms.
AM_GM = _by_size("am_gm", "AM–GM", _am_gm, 8)
# |x| ≤ Π aᵢ^wᵢ and |y| ≤ Π bᵢ^wᵢ give |x + y| ≤ Π (aᵢ + bᵢ)^wᵢ, by the number of factors.
# Longer sums are built up term by term.
HOLDER = _by_size("holder", "Hölder’s inequality", _holder, 4)


@lemma("Cauchy–Schwarz inequality", is_idea=True)
def cauchy_schwarz_step() -> Theorem:
    """In the form of Hölder's above, but with squares in the place of roots."""
    (a0, a1), (b0, b1) = _family("a", 2), _family("b", 2)
    conditions = [0 <= a0, 0 <= a1, 0 <= b0, 0 <= b1, x**2 <= a0 * a1, y**2 <= b0 * b1]
    product = deduce(((0 <= a) & (0 <= b)) >> (0 <= a * b))
    squares = deduce(((x**2 <= a) & (y**2 <= b)) >> ((x * y) ** 2 <= a * b))
    cross = deduce(((0 <= a) & (0 <= b) & (x**2 <= a * b)) >> (2 * x <= a + b))
    steps = [*map(kernel.assume, conditions), instance(product, a=a0, b=b1), instance(product, a=b0, b=a1)]
    steps += [instance(squares, a=a0 * a1, b=b0 * b1), instance(cross, a=a0 * b1, b=b0 * a1, x=x * y)]
    steps.append(_multiplied_out((a0 * a1) * (b0 * b1), (a0 * b1) * (b0 * a1)))
    steps.append(_multiplied_out((x + y) ** 2, x**2 + 2 * (x * y) + y**2))
    steps.append(_multiplied_out((a0 + b0) * (a1 + b1), a0 * a1 + a0 * b1 + b0 * a1 + b0 * b1))
    return _under(conditions, deduce((x + y) ** 2 <= (a0 + b0) * (a1 + b1), steps))
