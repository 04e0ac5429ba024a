"""Notation with two senses is read in one, as a guess; and two looks of a letter may be two names."""

import pytest
from judged_texts import step_after


@pytest.mark.parametrize(
    ("words", "step", "need"),
    [
        ("", "Q^3_{jk} = (Q_{jk})^3", "not of the matrix"),
        ("", "K^2(u, v) = K(u, v) K(u, v)", "does not iterate"),
        (r"Write $g \circ g$.", "g^2(t) = g(t)^2", "does not iterate"),
        ("", "|1 + 2i|^2 = (1 + 2i)^2", "i is real"),
        ("", "G(t + 0) - G(t - 0) = 0", "one side"),
        ("", r"C_7^3 \cdot C_7^2 = C_7^5", "no choices"),
        ("", "3[m/3] = m", "no part of a number"),
        ("", r"\llbracket u + v \rrbracket = v + u", "double brackets"),
        ("", r"\lg 8 = 3", "base 2"),
        ("", r"u \wedge v = v \wedge u", "the smaller"),
        ("", r"f * g = f g", "convolution"),
        ("", r"{\sum_{j=1}^2}' b_j = b_1 + b_2", "mark on its operator"),
        ("", r"D(p \| q) - D(p, q) = 0", "one function"),
        (r"The cost $c$ takes values in $[0, \infty]$.", "c < c + 2", "usual meaning"),
        ("We work in affine arithmetic.", "u - u = 0", "usual meaning"),
        ("Numerals are to base seven.", "6 + 6 = 12", "usual meaning"),
        ("Let $a, b$ be photon states.", r"\langle a, b \rangle = \langle b, a \rangle", "real coordinates"),
        (r"Let $r_j = 3^{-j} r_0$.", "r_k + r_{k-1} = 4 r_k", "for every j"),
        ("", r"\sum_i^n (u_i + 2) = \sum_i^n u_i + 2n", "i runs from 1 to n"),
    ],
)
def test_a_proof_needs_the_usual_sense(words, step, need):
    found = step_after(f"{words} Then", step)
    assert found.status == "conditional"
    assert any(need in text for text in found.needs)


@pytest.mark.parametrize(
    "step",
    [
        "[7/2] + [9/2] = 7",
        r"\lg 4 + \lg 25 = 2",
        "(1 - i)^2 = -2i",
        r"(t + 2)^2 \stackrel{+c}{=} t^2 + 4t",
        r"0.1(6) = \frac16",
        "1 : 8 = 0.125",
        r"\left(\!\!\binom{4}{2}\!\!\right) = 10",
    ],
)
def test_the_other_sense_is_no_slip(step):
    assert step_after("Then", step).status not in ("refuted", "doubtful")


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("", "w_* - w^* = 0"),
        ("Let $w_* = 2$.", "w^* + 1 = 3"),
        ("", r"w^\star - w^* = 0"),
        ("", r"|\mathscr{G}| - |\mathcal{G}| = 0"),
        ("", r"\mathsf{Y} - Y = 0"),
        ("", r"n_{\uparrow} - n_{\downarrow} = 0"),
        ("", r"r_{\pm} - r_{\mp} = 0"),
        (r"Let $u, v \in W_3$.", "uv = vu"),
        (r"Let $Y$ be integrable and $\mu \mid Y \sim N(Y, 4)$.", r"\mathbb{E}[\mu Y] = \mu \mathbb{E}[Y]"),
        (r"Let \[ b_k = 3k, \quad k \text{ even}. \]", "b_1 = 3"),
    ],
)
def test_what_is_written_apart_stays_apart(words, step):
    assert step_after(f"{words} Then", step).status != "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $w_* = 2$.", "w_* + 1 = 3"),
        (r"Let $w^\star = 2$.", "w^* + 1 = 3"),
        ("", "[u + v] + [w - v] = u + w"),
        ("", "Q^2_{jk} + Q^2_{jk} = 2 Q^2_{jk}"),
        ("", "A_{jk}^2 = A_{jk} A_{jk}"),
        ("Let $i > 0$.", "(i + 1)^2 > i^2"),
        ("", "f^2(t) = f(t) f(t)"),
        ("", "2 * u + u = 3 * u"),
        (r"Let $u, v \in W$.", "u + v - u = v"),
    ],
)
def test_plain_uses_are_still_proved(words, step):
    assert step_after(f"{words} Then", step).status == "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $b$ be a flag, off or on.", "b^3 = b"),
        ("Let $t$ lie to the left of zero.", r"\sqrt{t^2} = -t"),
        (r"Let $|\cdot|$ be the $3$-adic size.", r"|u + v| \le \max(|u|, |v|)"),
    ],
)
def test_unread_words_may_be_the_reason_for_a_small_step(words, step):
    assert step_after(f"{words} Then", step).status == "unknown"


def test_a_conclusion_about_events_defines_none():
    step = step_after("Let $A$ and $B$ be disjoint events, so", r"\Pr[A \cup B] = \Pr[A] + \Pr[B]")
    assert step.status == "proved"


def test_a_plain_p_of_a_disjunction_is_a_probability():
    assert step_after("Then", r"P(B_1 \vee \dots \vee B_k) \le \sum_{j=1}^k P(B_j)").status == "proved"


@pytest.mark.parametrize("letter", "ij")
def test_a_count_is_no_imaginary_unit(letter):
    step = rf"{letter} \binom{{m}}{{{letter}}} = m \binom{{m}}{{{letter} - 1}}"
    assert step_after("We have", step).status == "doubtful"
