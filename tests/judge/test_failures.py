"""A fault in pac-sym, or a step past its limits, costs that step and no other."""

from importlib import import_module
from pathlib import Path

import pytest

import pac_sym

SLIP = r"\[ (a+b)^2 = a^2 + ab + b^2 \]"
AROUND = "\n\n".join([r"\[ x + x = 2x \]", r"\[ 3q + q = 4q \]", SLIP])


class Planted(Exception):
    pass


@pytest.fixture
def check(tmp_path):
    def check(text, **options):
        (tmp_path / "note.tex").write_text(text, encoding="utf-8")
        return pac_sym.check(tmp_path / "note.tex", **options)

    return check


@pytest.fixture
def plant(monkeypatch, internal_errors):
    """Makes a function of the checker fail whenever `when` holds of its arguments."""

    def plant(module, name, when, error=Planted):
        owner = import_module(f"pac_sym.{module}")
        *classes, name = name.split(".")
        owner = getattr(owner, classes[0]) if classes else owner
        original = getattr(owner, name)

        def failing(*arguments, **options):
            if when(*arguments):
                raise error("planted")
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, failing)

    yield plant
    assert internal_errors and all("planted" in message for message in internal_errors)
    internal_errors.clear()


def statuses(report):
    return [step.status for step in report.steps]


def warnings(report):
    return [(notice.position.line, notice.code) for notice in report.warnings]


@pytest.mark.parametrize("error", [Planted, KeyError, RecursionError, MemoryError])
@pytest.mark.parametrize(
    ("module", "name", "when"),
    [
        ("reading.formulas.lexed", "Lexer", lambda text, *_: "q" in text),
        ("elaborate.notation", "Splitter", lambda text, *_: "q" in text),
        ("elaborate.notation", "_typed", lambda statement, *_: "q" in statement.source),
        ("elaborate.links", "claimed", lambda said, *_: "q" in said.quote),
        ("judge.knowledge", "Knowledge.at", lambda _, step: "q" in step.source),
        ("judge.judging", "result", lambda step, _: "q" in step.source),
    ],
    ids=["lexing", "splitting", "typing", "elaborating", "judging", "recording"],
)
def test_a_failure_costs_one_step(check, plant, module, name, when, error):
    plant(module, name, when, error)
    report = check(AROUND, cache=False)
    assert statuses(report) == ["proved", "unknown", "refuted"]
    assert (report.steps[1].position.line, report.steps[1].position.column) == (3, 11)
    assert warnings(report) == [(3, "internal-error")]
    assert error.__name__ in report.warnings[0].message


@pytest.mark.parametrize(
    ("module", "name", "when"),
    [
        ("reading.formulas.lexed", "Lexer", lambda text, *_: text == "u > 2"),
        ("elaborate.hypotheses", "Hypotheses.suppose", lambda *_: True),
        ("elaborate.listening", "Listener.hear", lambda _, passage, clause: passage.has("then")),
    ],
)
def test_a_lost_hypothesis_refutes_nothing(check, plant, module, name, when):
    plant(module, name, when)
    report = check(r"Let $u > 2$. Then \[ u^2 > 4 \]", cache=False)
    assert statuses(report)[-1] in ("unknown", "doubtful")
    assert report.passed() and not report.passed(strict=True)


def test_a_failure_at_the_end_of_a_block_leaks_no_hypothesis(check, plant):
    plant("elaborate.scoping", "Scoping._close", lambda _: True)
    report = check(r"\begin{proof} Let $u > 2$. \end{proof} \[ u^2 > 4 \]", cache=False)
    assert statuses(report)[-1] in ("unknown", "doubtful")


def test_a_failure_is_not_kept_in_the_cache(check, plant):
    faults = [True]
    plant("judge.verdicts", "Examination.evidence", lambda *_: faults and faults.pop())
    assert [statuses(check(SLIP)) for _ in range(2)] == [["unknown"], ["refuted"]]


def test_a_failure_on_a_given_assumption_is_reported_in_the_document(check, plant):
    plant("elaborate.hypotheses", "Hypotheses.suppose", lambda *_: True)
    (file,) = check(SLIP, assume="u > 2", cache=False).files
    assert (Path(file.path).name, file.warnings[0].code) == ("note.tex", "internal-error")


def test_a_long_chain_is_judged(check):
    links = " ".join(rf"\le x + {k}" for k in range(1, 171))
    report = check(rf"\[ x {links} \]" + "\n\n" + SLIP)
    assert (statuses(report), report.warnings) == (["proved"] * 170 + ["refuted"], ())


def test_a_theorem_may_have_many_hypotheses(check):
    hypotheses = " ".join(rf"Let $c_{{{k}}} \ne {k}$." for k in range(170))
    report = check(rf"\begin{{theorem}} {hypotheses} Then \[ (y+z)^2 \ge 4yz \] \end{{theorem}}" + SLIP)
    assert (statuses(report), report.warnings) == (["assumed"] * 171 + ["refuted"], ())


@pytest.mark.parametrize(
    ("side", "code"),
    [
        ("(" * 70 + "u" + ")" * 70, "nesting-limit"),
        ("{" * 300 + "u" + "}" * 300, "nesting-limit"),
        ("u" + " + 0" * 6000, "length-limit"),
    ],
    ids=["brackets", "braces", "length"],
)
def test_a_formula_past_a_limit_leaves_a_step_and_a_warning(check, side, code):
    report = check(rf"Let $2 \leq {side}$. Then \[ u^2 \ge 4 \]")
    assert (report.steps[0].status, report.steps[0].position.column) == ("unread", 8)
    assert statuses(report)[1] in ("unknown", "doubtful")
    assert warnings(report) == [(1, code)]
