"""Documents: their order and references, their lines, and that no formula is printed unread."""

import re

import pytest
from derivation_files import NAMES, edited, write
from typesetting import compiled, document, handout, hosted, needs_tex

import pac_sym
from pac_sym.latex import ReadBackError, abbreviations
from pac_sym.render import alignment
from pac_sym.render.options import EXERCISES, FORMATS, SOLUTIONS


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    body = """
        many = sum(x * y for x, y in zip(symbols("u_1:16", positive=True), symbols("v_1:16", positive=True)))
        X = RandomVariable("X")
        proof.assume(X > many)
        proof.say("Take", sqrt(many), "and", "x" * 150, "as they come.", "It goes on and on. " * 120)
        proof.chain(many).le(many + eps, "it goes on and on " * 9).lt(many + 2 * eps)
        proof.have(exp(many) > many)
        proof.todo(sqrt(many) / (many + 1) < t)
        proof.conclude(Pr(X > 2 * many + t) <= 1)
        """
    return write(tmp_path_factory.mktemp("wide"), body)


def titles(text):
    return re.findall(r"^Theorem \d+ \((.*)\)", text, re.MULTILINE)


def test_a_broken_implication_is_broken_at_its_arrow(tmp_path):
    body = """
        u, v = (sum(symbols(f"{letter}_1:10", positive=True)) for letter in "uv")
        proof.have(Implies(a > b + t, (a + u > b + t) & (a + v > b + t)))
        proof.conclude(a < exp(a))
        """
    lines = document([write(tmp_path, body)], "latex").splitlines()
    (broken,) = (k for k, line in enumerate(lines) if r"\qquad {}\land" in line)
    assert lines[broken - 1].lstrip(" &").startswith(r"\quad {}\implies")


@needs_tex
def test_a_heading_is_never_alone_at_the_foot_of_a_page(tmp_path):
    fragment = document(["chebyshev"], "fragment")
    pages = (
        rf"\clearpage\null\vspace{{\dimexpr\textheight-{k}pt}}\par {fragment}" for k in range(20, 90, 10)
    )
    for page in compiled(tmp_path, hosted("\n".join(pages))).split("\f"):
        assert ("(Chebyshev" in page) == ("be a random" in " ".join(page.split()))


def test_a_theorem_follows_those_that_it_uses():
    text = document(["conjunctions", "noisy-labels", "consistent-finite", "hoeffding-risk"], "text")
    order = ["consistent-finite", "conjunctions", "hoeffding-risk", "noisy-labels"]
    assert titles(text) == [pac_sym.load(name).title for name in order]
    assert re.findall(r"By Theorem (\d\(.\))", " ".join(text.split())) == ["1(a)", "3(b)", "3(a)"]


def test_dependence_goes_through_a_theorem_that_is_not_listed(tmp_path):
    write(tmp_path, "proof._title = 'First'\nproof.conclude(1 + a <= exp(a))", "first.py")
    write(tmp_path, "proof.conclude(proof.have(a < exp(a), using=proof.apply('first.py')))", "second.py")
    last = write(tmp_path, "proof.conclude(proof.apply('second.py', a=b))")
    text = document([last, tmp_path / "first.py"], "text")
    assert titles(text) == ["First", "A test"] and "By the theorem “A test”" in text


def test_a_namesake_is_not_taken_for_the_theorem_that_was_used(tmp_path):
    path, _ = edited(
        tmp_path, "hoeffding-risk", ("proof.conclude(upper, lower, both)", "proof.conclude(upper)")
    )
    assert "By the theorem “The empirical risk concentrates”" in document([path, "single-hypothesis"], "text")


@needs_tex
def test_references_follow_the_numbers_of_the_host(tmp_path):
    fragment = document(["conjunctions", "consistent-finite"], "fragment")
    text = compiled(tmp_path, hosted("\\newtheorem{theorem}{Satz}\\setcounter{theorem}{6}\n" + fragment))
    assert "Satz 7 (Consistent" in text and "By Theorem 7(a)" in text


def test_the_table_of_notation(tmp_path):
    body = "proof.assume(a > 2)\nu = proof.define('u', a + 1)\nproof.conclude(log(u) + m > 0)"
    table = document(["conjunctions", "consistent-finite", write(tmp_path, body)], "markdown")
    assert "| $n$ | the number of Boolean variables | [2](#theorem-2) |" in table
    assert "| $m$ | the number of examples in the sample | [1](#theorem-1), [2](#theorem-2) |" in table
    assert "| $m$ | a positive integer | [3](#theorem-3) |" in table
    assert "| $u$ | defined as $1 + a$ |" in table and "the natural logarithm" in table


def test_each_part_is_named_where_it_is_reached():
    text = document(["hoeffding-risk"], "text")
    assert re.findall(r"e\^\(−2mε²\).*\nThis is part (\(.\))", text) == ["(a)", "(b)", "(c)"]


def test_a_proof_in_parts_ends_with_what_it_takes_for_granted(tmp_path):
    path = write(tmp_path, "proof.todo(a > b)\nproof.conclude(a + 1 > b, a + 2 > b)")
    assert "This is part (b). This proves the theorem, given (U1)." in document([path], "text")


def test_a_citation_is_not_repeated_at_once(tmp_path):
    body = "proof.cite(a > b, 'a book')\nproof.have(a + 1 > b)\n"
    body += "proof.cite(a > t, 'a paper')\nproof.conclude(a + 1 > t)"
    text = document([write(tmp_path, body)], "text")
    assert (text.count("a book"), text.count("a paper")) == (1, 2)


def test_the_table_shows_a_symbol_with_its_own_index_and_explains_a_partial_mean():
    text = document(["vc-bound", "occam"], "text")
    assert re.search(r"v_h +the vector", text) and re.search(r"p\(h\) +the weight", text)
    assert re.search(r"E_σ\[X\] +the mean of X, over the source σ alone", text)


def test_levels_of_detail():
    brief, normal, full = (
        document(["consistent-finite"], "text", detail=d) for d in ("brief", "normal", "full")
    )
    assert "Pr[R̂(h) = 0] ≤ e^(−mε)" in brief and "(1 − ε)^m" not in brief and "≤ (1 − ε)^m" in normal
    assert "Side conditions" not in normal and "ε ≠ 0" in full and "ln(ab) = ln a + ln b" in full


def test_a_brief_proof_still_tells_what_is_unproved(tmp_path):
    body = "proof.todo(a < b)\nproof.conclude(proof.chain(a - 1).lt(a).lt(b).lt(b + 1))"
    assert "a − 1 < 1 + b   [unproved (U1)]" in document([write(tmp_path, body)], "text", detail="brief")


@pytest.mark.parametrize("layout", [layout for layout in FORMATS if layout != "json"])
def test_an_exercise_hides_the_steps_that_its_solution_shows(layout):
    posed, solved = (
        document(["consistent-finite"], layout, sheets=(kind,)) for kind in (EXERCISES, SOLUTIONS)
    )
    posed, solved = (re.sub("&#91;|{\\[}", "[", re.sub("&#93;|{]}", "]", text)) for text in (posed, solved))
    assert not re.search("∏|prod", posed.split("What this")[0]) and re.search("∏|prod", solved)
    assert "Why?" in posed and "Why?" not in solved and "BLANK" not in posed
    marks = re.compile(r"(?<!label})(?<!ref})\[(\d+)\]")
    assert marks.findall(posed) == marks.findall(solved) == [str(k) for k in range(1, 15)]


@needs_tex
def test_slides_uncover_one_step_at_a_time(tmp_path):
    body = "proof.conclude(proof.chain(a).lt(a + 11).lt(a + 22).lt(a + 33))"
    slides = document([write(tmp_path, body)], "beamer")
    pages = [page for page in compiled(tmp_path, slides).split("\f") if "Proof" in page]
    assert [re.findall("11|22|33", page) for page in pages] == [
        ["11"],
        ["11", "22"],
        ["11", "22", "33"],
        ["11", "22", "33"],
    ]


@needs_tex
@pytest.mark.parametrize("layout", ["latex", "fragment", "beamer"])
def test_long_formulas_brackets_words_and_reasons_are_broken(tmp_path, wide, layout):
    source = document([wide], layout, detail="full")
    assert "goes on" in compiled(tmp_path, hosted(source) if layout == "fragment" else handout(source))


@pytest.mark.parametrize("layout", FORMATS)
def test_a_misprinted_formula_is_never_emitted(monkeypatch, layout):
    bound, numeral = pac_sym.load("hoeffding-risk"), abbreviations.numeral
    monkeypatch.setattr(abbreviations, "numeral", lambda term: numeral(term).replace("2", "3"))
    with pytest.raises(ReadBackError):
        bound.document(layout)


def test_a_line_that_is_laid_out_wrongly_is_never_emitted(monkeypatch, wide):
    bound, pieces = pac_sym.load(wide), alignment.latex_pieces
    monkeypatch.setattr(alignment, "latex_pieces", lambda *arguments: pieces(*arguments)[:-1])
    with pytest.raises(ReadBackError):
        bound.document()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.thorough
def test_every_cited_number_is_the_tag_of_an_earlier_row(name):
    tags = []
    for line in pac_sym.load(name).document("text").splitlines():
        cited = re.search(r"\[.*by (.*)\]", line)
        assert set(re.findall(r"\(\d+\)", cited[1] if cited else "")) <= set(tags)
        tags += re.findall(r"\(\d+\)$", line)
    assert tags == [f"({k + 1})" for k in range(len(tags))]
