"""AM–GM, Hölder and Cauchy–Schwarz are found in many spellings, by name, and prove no false neighbour."""

from random import Random

import pytest
from flint import fmpq
from real_claims import NO_HURRY, proof_of, proves, stated

import pac_sym
from pac_sym import kernel
from pac_sym.arithmetic import prove_real
from pac_sym.budget import Budget
from pac_sym.claims.explain import ingredients
from pac_sym.kernel import numbers
from pac_sym.terms import definedness
from pac_sym.theories import inequalities

AM_GM, HOLDER, CAUCHY_SCHWARZ = "AM–GM", "Hölder’s inequality", "Cauchy–Schwarz inequality"
ABC, XYZ = r"a \ge 0; b \ge 0; c \ge 0", r"x \ge 0; y \ge 0; z \ge 0"
CONJUGATE = "p > 1; q > 1; 1/p + 1/q = 1"

# The inequality, a claim, and the edit that makes it false.
CLAIMS = [
    (AM_GM, rf"{ABC} ⊢ \sqrt[3]{{abc}} \le (a + b + c)/3", ("/3", "/4")),
    (AM_GM, rf"{ABC} ⊢ a + 2b + 3c - 3\sqrt[3]{{6abc}} \ge 0", ("6", "7")),
    (AM_GM, r"4abcd \le a^4 + b^4 + c^4 + d^4", ("4abcd", "5abcd")),
    (AM_GM, r"a > 0; b > 0; c > 0 ⊢ 3/(1/a + 1/b + 1/c) \le (abc)^{1/3}", ("3/(", "4/(")),
    (AM_GM, r"a > 0; b > 0; c > 0 ⊢ (\ln a + \ln b + \ln c)/3 \le \ln((a + b + c)/3)", ("c)/3 ", "c)/2 ")),
    (AM_GM, rf"{ABC} ⊢ ((a + b)(b + c)(c + a))^{{1/3}} \le 2(a + b + c)/3", ("2(", "(")),
    (
        AM_GM,
        r"x > 0; y > 0; z > 0; s \ge 0; t \ge 0; s + t \le 1 ⊢ x^s y^t z^{1-s-t} \le sx + ty + (1 - s - t)z",
        ("sx + ty", "tx + sy"),
    ),
    (AM_GM, rf"{CONJUGATE} ⊢ |ab| \le |a|^p/p + |b|^q/q", ("^p/p", "^p/q")),
    (
        AM_GM,
        rf"{ABC}; p > 1; q > 1; r > 1; 1/p + 1/q + 1/r = 1 ⊢ abc \le a^p/p + b^q/q + c^r/r",
        ("c^r/r", "c^r/(2r)"),
    ),
    (CAUCHY_SCHWARZ, r"(ax - by + cz)^2 \le (a^2 + b^2 + c^2)(z^2 + y^2 + x^2)", ("- by", "- 2by")),
    (CAUCHY_SCHWARZ, r"a + 2b + 3c + 4d \le \sqrt{30(a^2 + b^2 + c^2 + d^2)}", ("30", "29")),
    (
        CAUCHY_SCHWARZ,
        r"x > 0; y > 0; z > 0 ⊢ (a + b + c)^2/(x + y + z) \le a^2/x + b^2/y + c^2/z",
        ("⊢", "⊢ 2"),
    ),
    (
        CAUCHY_SCHWARZ,
        r"a^2 + b^2 + c^2 + d^2 \le 1; x^2 + y^2 + z^2 + w^2 \le 4 ⊢ ax + by + cz + dw \le 2",
        (r"\le 2", "< 2"),
    ),
    (
        HOLDER,
        rf"{ABC}; {XYZ}; {CONJUGATE} ⊢ ax + by + cz \le (a^p + b^p + c^p)^{{1/p}} (x^q + y^q + z^q)^{{1/q}}",
        ("ax +", "2ax +"),
    ),
    (HOLDER, r"ax + by \le (a^4 + b^4)^{1/4} (|x|^{4/3} + |y|^{4/3})^{3/4}", ("{3/4}", "{1/4}")),
    (HOLDER, rf"{ABC}; {XYZ} ⊢ (ax + by + cz)^3 \le 3(a^3 + b^3 + c^3)(x^3 + y^3 + z^3)", (" 3(", " 2(")),
    (HOLDER, rf"{ABC}; p > 1 ⊢ (a + b + c)^p \le 3^{{p - 1}}(a^p + b^p + c^p)", ("3^", "2^")),
]
LEMMAS = [*inequalities.AM_GM.values(), *inequalities.HOLDER.values(), inequalities.cauchy_schwarz_step]


@pytest.mark.parametrize(("title", "claim", "edit"), CLAIMS)
def test_spelling(title, claim, edit):
    theorem = next(filter(None, (proof_of(*stated(claim), effort=effort) for effort in range(3))))
    assert title in {item.title for item in ingredients(theorem)}
    assert not proves(claim.replace(*edit), work=250)


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.name)
def test_lemma_is_unconditional_and_its_conditions_can_be_met(lemma):
    assert lemma.theorem.hypotheses == frozenset()
    conditions, conclusion = lemma.theorem.statement.args
    symbols, random = sorted(conditions.symbols, key=lambda symbol: symbol.name), Random(0)
    weights = {symbol(): fmpq(random.randint(1, 9)) for symbol in symbols if symbol.name[0] == "w"}
    point = {symbol(): fmpq(1 if symbol.name in "xy" else random.randint(2, 99)) for symbol in symbols}
    point |= {weight: size / sum(weights.values()) for weight, size in weights.items()}
    assert numbers.truth(conditions & conclusion, point, 128)


def work_for(text):
    goal, facts = stated(text)
    budget, known = Budget(500, NO_HURRY), [*facts, *map(definedness, facts)]
    assert prove_real(definedness(goal) & goal, list(map(kernel.assume, known)), budget)
    return 500 - budget.work


@pytest.mark.parametrize("claim", [r"x \ge 0; y \ge x ⊢ ROOT_x \le ROOT_y", r"x > 0 ⊢ ROOT_x \le (x + 2)/3"])
def test_an_odd_root_of_known_sign_costs_no_more_than_a_power(claim):
    roots, powers = (
        claim.replace("ROOT_x", form % "x").replace("ROOT_y", form % "y")
        for form in (r"\sqrt[3]{%s}", "%s^{1/3}")
    )
    assert work_for(roots) <= work_for(powers) + 1


def test_an_odd_root_keeps_its_sign_and_has_no_conditions_to_list():
    assert proves(r"x < 0 ⊢ \sqrt[5]{x} < 0")
    assert not proves(r"x \le 0 ⊢ \sqrt[5]{x} < 0", work=100)
    reason = pac_sym.prove(r"\sqrt[3]{x}/x > 0", given=["x > 0"], timeout=60).reason
    assert "checked x ≠ 0" in reason and "max" not in reason
