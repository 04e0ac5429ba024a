"""Lines with rounded numbers, read from LaTeX and judged."""

import pytest
from readings import read_formulas

from pac_sym.budget import Budget
from pac_sym.judge.rounding import has_decimals, rounded
from pac_sym.reading import read_document
from pac_sym.search import Context, Search
from pac_sym.terms import eq

RIGHT = [
    r"\ln 3 = 1.0986",
    r"\ln 3 = 1.098",
    r"\ln 3 = 1.10",
    r"\sqrt{2} = 1.41\ldots",
    r"0.37 = e^{-1}",
    r"\ln\frac{1}{7} = -1.95",
    r"1/8 = 0.13",
    r"0.6931 = 0.69",
    r"2/3 = 67\%",
    r"2/3 = 66.6\%",
    r"e^{-12} = 6.1 \times 10^{-6}",
    r"e^{-12} = 6 \cdot 10^{-6}",
    r"e^{-12} = 6.14e-6",
    r"e^{-12} = 0.00",
    r"2 \cdot 0.35 = 0.69",
    r"1.10 + 0.69 + 0.69 = 2.49",
    r"3 \cdot 0.333 = 1",
    r"3 \cdot 0.666\ldots = 2",
    r"\ln 6 = 0.693 + 1.099",
    r"\frac{\ln 5}{0.2} = \frac{1.61}{0.2}",
    r"\sum_{k=1}^{4} 1/k = 2.08",
    r"\sqrt{3} \approx 1.73",
    r"\pi \approx 22/7",
    r"e^8 \approx 3000",
    r"e^8 \approx 2981",
    r"2^{20} \approx 10^6",
    r"1000 \approx 1024",
    r"\ln 20 \approx 3",
    r"1/2 \approx 0.5",
    r"0.31 \approx 30\%",
]
WRONG = [
    r"\ln 3 = 1.0968",
    r"\ln 3 = 1.11",
    r"\ln 3 = -1.10",
    r"1/4 = 0.26",
    r"0.25 = 0.26",
    r"2/3 = 0.60",
    r"2/3 = 68\%",
    r"1/4 = 26\%",
    r"e^{-12} = 6.1 \times 10^{-5}",
    r"e^{-12} = 0.1",
    r"2 \cdot 0.25 = 0.6",
    r"2 \cdot 0.25 = 0.52",
    r"1/0.05 = 21.0",
    r"0.1 \cdot 0.1 = 1",
    r"0.1 \cdot 300 = 31",
    r"2^{1.5} = 2.85",
    r"0.1 \cdot (3 + 2) = 0.3 + 0.3",
    r"0.25 \cdot (100 + 1) = 0.25 \cdot 100 + 0.25 \cdot 2",
    r"\ln 6 = 0.693 + 1.199",
    r"\ln 3 \le 1.05",
    r"0.5 \cdot 3 \le 1",
    r"\sum_{k=1}^{4} 1/k = 2.18",
    r"\sqrt{3} \approx 1.37",
    r"e^8 \approx 300",
    r"e^8 \approx 2891",
    r"2^{20} \approx 10^3",
    r"\pi \approx 1/3",
    r"e^3 \approx 0",
    r"e^3 \approx 0 \cdot \pi",
]
UNCLEAR = [
    r"e^4 = 54",
    r"e^4 = 55",
    r"2000/7 = 286",
    r"2^{10} = 10^3",
    r"1/3 = 0.4",
    r"\ln 3 \le 1.098",
    r"\ln 3 \ge 1.10",
    r"0.95^{10} = 0.62",
    r"0.99^{100} = 1/2",
    r"1.44/1.6^2 = 0.5725",
    r"3.0/0.1 = 29.96",
    r"e^{-0.667} = 0.5134",
    r"\ln 2 + 1 = 0.7 + 1",
    r"\ln(20)/0.1 = 3/0.1",
    r"0.1 + 0.2 = 0.30000000000000004",
    r"e^8 \approx 2000",
    r"e^8 \approx 2990 + 500",
    r"2^{21} \approx 10^6",
    r"0.4 \approx 1/3",
    r"e^{-9} \approx 0",
]
EXACT = [
    "1/4 = 0.25",
    "7/2 = 4",
    "1/3 = 33/100",
    "2 + 2 = 5",
    "e^4 = 60",
    r"\sqrt{2}^2 = 2",
    r"\ln 3 \le 1.1",
    r"\ln 3 \le 1",
    r"0.35 \le 0.3",
    "1/2 < 0.5",
    "x = 0.5",
    "1/0.0 = 0.5",
    r"\sum_{k=1}^{10^9} 1/k = 21.3",
]


def link_of(latex):
    document = read_document("line.tex", text=f"$0.5$ ${latex}$".encode())
    return list(read_formulas(document).values())[-1].statements[0].links[0]


def judged(latex):
    link = link_of(latex)
    is_about = link.sign == "about"
    return rounded(eq(link.left, link.right) if is_about else link.claim, is_about)


@pytest.mark.parametrize("latex", RIGHT)
def test_a_right_line_means_something_that_the_kernel_proves(latex):
    found = judged(latex)
    assert found.verdict == "right"
    assert Search().prove(found.statement, Context(), Budget(3000, 30)).statement == found.statement


@pytest.mark.parametrize("latex", WRONG)
def test_a_wrong_digit_is_a_slip(latex):
    assert judged(latex).verdict == "wrong"


@pytest.mark.parametrize("latex", UNCLEAR)
def test_what_an_author_might_mean_is_not_wrong(latex):
    assert judged(latex).verdict == "unclear"


@pytest.mark.parametrize("latex", EXACT)
def test_nothing_is_said_of_exact_claims(latex):
    assert judged(latex) is None


@pytest.mark.parametrize(
    ("latex", "side", "value"),
    [
        (r"\ln 3 = 1.2", "left", "1.0986"),
        (r"1.2 = \ln 3", "right", "1.0986"),
        (r"\ln 3 \ge 1.2", "left", "1.0986"),
        (r"e^{-20} = 0.1", "left", "2.061 × 10^-9"),
        ("1/0.05 = 21.0", "left", "20"),
    ],
)
def test_the_true_value_is_given(latex, side, value):
    found = judged(latex)
    assert (found.side, found.value) == (side, value)


@pytest.mark.parametrize(
    ("latex", "expected"), [("x = 5/10 + 0.5", True), (r"x = 5\%", True), ("x = 5/10 + 1,000", False)]
)
def test_has_decimals(latex, expected):
    assert has_decimals(link_of(latex).claim) == expected
