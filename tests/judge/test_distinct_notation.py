"""Notation that looks like arithmetic, or like another piece of notation, and is neither."""

import pytest
from judged_texts import status


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $u = t^3$.", r"du = t^2\,dt"),
        ("Let $u = t^2$.", r"\Delta u = t\,\Delta t"),
        (r"Suppose $\Pr_{H_0}(T > c) = 0.1$.", r"\Pr_{H_1}(T \le c) = 0.9"),
        (r"Suppose $\mathbb{E}_0[Y] = 0$.", r"\mathbb{E}_1[Y + 1] = 1"),
        (r"Suppose $\mathbb{E}[Y] = 0$.", r"\mathbb{E}^*[Y + 1] = 1"),
        ("", "q_{0j} = q_{0i}"),
        ("", r"\sum_{i=1}^k c_{[i]} = \sum_{i=1}^k c_i"),
        ("Let $[x]$ be the integer part.", "[u] + [v] = [u + v]"),
        ("", "I(U; V, W) - I(U, V; W) = 0"),
        ("Let $M_{ij} > 0$.", "M^{-1}_{ij} M_{ij} = 1"),
        ("Let $z = u + iv$.", "|z|^2 = z^2"),
        ("", r"k^{\underline{2}} = k^2"),
        (
            r"Let $Y$ be integrable.",
            r"\mathbb{E}[Y + \theta_{\mathrm{MAP}}] = \mathbb{E}[Y] + \theta_{\mathrm{MAP}}",
        ),
        (r"Let $G$ be a group and $u, v \in G$.", "uv = vu"),
    ],
)
def test_it_is_not_proved_as_the_other(words, step):
    assert status(words, step) != "proved"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("Let $u = t^3$.", r"du = 3t^2\,dt"),
        ("", r"6^{\underline{2}} = 30"),
        ("", r"\sum_{1 \le k < 9/2} k = 10"),
        ("", r"\log 100 = 2"),
        (r"We work in $\mathbb{Z}_7$.", r"3 \cdot 5 = 1"),
    ],
)
def test_it_is_not_refuted_as_the_other(words, step):
    assert status(words, step) not in ("refuted", "doubtful")


def test_a_dimension_is_still_a_factor():
    assert status("Let $d > 0$.", r"d\,t + d\,u = d(t + u)") == "proved"
