"""The worker's order of work, and the marks that it makes."""

import pytest

from pac_sym.budget import Cancelled, cancelled_when
from pac_sym.editor import first_look
from pac_sym.editor.checking import Checker
from pac_sym.editor.documents import read_unsaved
from pac_sym.editor.fixes import Fix, spelled_as_written
from pac_sym.editor.marks import FileMarks, Point, Stage
from pac_sym.editor.messages import Done, Found, Request, Settled
from pac_sym.elaborate.arrays import document
from pac_sym.elaborate.elaboration import Elaboration
from pac_sym.judge import questions
from pac_sym.judge.judging import elaborated
from pac_sym.judge.proving import Attempt
from pac_sym.reading.document import Position
from pac_sym.reading.formulas import lexed, recalling

FILE = "untitled.tex"
TEXT = "Let $a$ be real. Then\n\\[ a + a = 2a. \\]\nAlso\n\\[ (a+1)^2 = a^2 + 3a + 1. \\]\n"


def answer(checker, text=TEXT, lines=(), memo=None):
    news = []
    checker.answer(
        Request(1, {FILE: text}, FILE, frozenset(lines)), {} if memo is None else memo, news.append
    )
    return news


def test_the_edited_step_comes_first_and_then_each_in_turn():
    found = [each for each in answer(Checker(), lines=[3]) if isinstance(each, Found)]
    assert [(each.stage, mark.place.start.line, mark.code) for each in found for mark in each.marks] == [
        (Stage.EARLY, 3, "refuted"),
        (Stage.FINAL, 1, "proved"),
        (Stage.FINAL, 3, "refuted"),
    ]


def test_a_new_request_stops_a_search_and_leaves_no_trace(monkeypatch):
    checker, memo, edits = Checker(), {}, []

    def edit_during_the_first_proof(*arguments):
        edits.append(None)
        attempt(*arguments)
        pytest.fail("the search went on")

    from pac_sym.judge.questions import attempt

    with monkeypatch.context() as patch, cancelled_when(lambda: bool(edits)), pytest.raises(Cancelled):
        patch.setattr("pac_sym.judge.questions.attempt", edit_during_the_first_proof)
        answer(checker, memo=memo)
    resumed, fresh = answer(checker, memo=memo), answer(Checker())
    assert isinstance(resumed[-1], Done) and isinstance(resumed[-2], Settled)
    assert resumed == fresh


def test_marks_between_two_edits_move_and_those_on_edited_lines_go():
    marks = FileMarks(TEXT.split("\n"))
    marks.settle(answer(Checker())[-2].marks)
    edited = "New.\n" + TEXT.replace("3a", "4a")
    assert marks.edit(edited.split("\n")) == {0, 4}
    marks.outdate()
    hover = marks.hover(Point(2, 9))
    assert hover.startswith("proved") and hover.endswith("checked again.)")
    assert marks.faults() == []


def test_a_fix_follows_the_authors_spelling_and_says_how_sure_it_is():
    assert spelled_as_written(r"\leqslant", r"\ge", "a ", " b") == r"\geqslant"
    assert spelled_as_written(r"\geq", r"\le", "a ", "1") == r"\leq"
    assert Fix(FILE, Position(FILE, 1, 1), "^2", " ", False).title == "Delete `^2` (tested, not proved)"


def steps_of(news, stage):
    found = (mark for each in news if isinstance(each, Found) and each.stage == stage for mark in each.marks)
    return {mark.place: mark.code for mark in found if mark.kind == "step"}


NOTES = r"""\section{Numbers}
Let $x > 0$ and $0 < p < 1$. Then
\begin{align*}
(x+1)^2 &= x^2 + 3x + 1 \\
&= x^2 + 2x + 1 \\
&\ge 4x.
\end{align*}
Also \[ p(1-p) \le \frac{1}{5}. \]
Hence \[ 5p(1-p) \le 1. \]
Let $y = x + 2$. Then \[ y(x + 1) = x^2 + 3x + 2. \]
\section{Vectors}
We have \[ A B = B A, \]
and \[ u(x + 1) = u x + u. \]
Here $A, B \in \mathbb{R}^{n \times n}$, and we know $u(0)$ and $u(1)$.
"""


def test_a_first_look_says_proved_or_refuted_only_where_the_whole_check_does():
    early, memo = {}, {}
    final = steps_of(answer(checker := Checker(), NOTES), Stage.FINAL)
    for line in range(NOTES.count("\n")):
        answer(checker, "", memo=memo)
        early |= steps_of(answer(checker, NOTES, [line], memo), Stage.EARLY)
    decided = {place: code for place, code in early.items() if code in ("proved", "refuted")}
    assert decided.items() <= final.items()
    assert set(decided.values()) == {"proved", "refuted"}


def test_a_first_look_refutes_nothing_once_a_search_was_cut_short(monkeypatch):
    monkeypatch.setattr(questions, "attempt", lambda *given: Attempt())
    news = answer(Checker(), lines=[3])
    assert "refuted" in steps_of(news, Stage.FINAL).values() and not steps_of(news, Stage.EARLY)


def test_a_first_look_comes_before_the_rest_is_elaborated_and_makes_no_long_search(monkeypatch):
    events, attempt, read = [], questions.attempt, Elaboration._read
    monkeypatch.setattr(questions, "attempt", lambda *given: events.append(given[2].work) or attempt(*given))
    monkeypatch.setattr(Elaboration, "_read", lambda *given: events.append("sentence") or read(*given))
    request = Request(1, {FILE: NOTES}, FILE, frozenset([5]))
    Checker().answer(request, {}, lambda news: events.append(getattr(news, "stage", None)))
    shown = events.index(Stage.EARLY)
    before, after = ([e for e in part if type(e) is int] for part in (events[:shown], events[shown:]))
    assert max(before) == first_look._MOST_WORK < max(after)
    assert "sentence" in events[shown:]


@pytest.mark.parametrize(
    ("step", "one", "other"),
    [
        ("$y = u(a+b)$", "$u(0)$ and $u(1)$", "$2u + 1$"),
        (r"$\int_0^1 a x \, dx = a/2$", "$a = x^2 + z$", "$a = z^2 + c$ and $x + 1$"),
        (r"$z = \|a\|^2$", r"$a \in \mathbb{R}^2$", r"$a \in \mathbb{R}^3$"),
        (r"$A B = B A$", r"$A, B \in \mathbb{R}^{n \times n}$", r"$A, B \in \mathbb{R}$"),
        (r"$z = \|a\|^2$", r"$\|a\| = \sum_{i=1}^n a_i$", r"$\|a\| = \sum_{i=1}^m a_i$"),
        (r"$z = \mathcal{L} + 1$", r"$K = 1$", r"$L = 1$"),
        (r"$z = \varphi + 1$", r"$\varphi = 1$", r"$\varphi = \phi$"),
    ],
)
def test_a_formula_is_read_afresh_when_another_changes_what_its_names_are(step, one, other):
    def claim(before):
        text = f"\\section{{A}}\nLet {before}.\n\\section{{B}}\nThen {step}.\n"
        return getattr(elaborated(*read_unsaved(FILE, {FILE: text})).relations[-1], "claim", None)

    first, second = claim(one), claim(other)
    assert first != second and claim(one) == first
    recalling._kept.clear()
    lexed._tokens_and_notes.cache_clear()
    document._known.cache_clear()
    assert claim(other) == second
