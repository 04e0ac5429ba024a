"""`check --complete` and `--certificate`, on the examples that ship."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import pac_sym
from pac_sym.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
# Each edit makes one constant of a statement stronger, and leaves its proof alone.
STRONGER = [
    ("consistent", r"m \ge \frac1\eps", r"m \ge \frac1{2\eps}"),
    ("consistent", r"at least $1 - \delta$", r"at least $1 - \delta/2$"),
    ("agnostic", r"\le 2 e^{-2 m t^2}.", r"\le 2 e^{-3 m t^2}."),
    ("agnostic", "\\ln(2/\\delta)}{2m}}.\n", "\\ln(2/\\delta)}{3m}}.\n"),
    ("agnostic", "\\ln(2/\\delta)}{2m}}.\n", "\\ln(1/\\delta)}{2m}}.\n"),
    ("noisy", r"m \ge \frac{2}", r"m \ge \frac{1}"),
    ("noisy", r"we have $R(h_S) \le \eps$", r"we have $R(h_S) \le \eps/2$"),
]
SQUARES = r"""\begin{theorem}[Squares] For all real $a$ and $b$, $2ab \le a^2 + b^2$. \end{theorem}
"""
OPEN = r"""\begin{theorem} Let $a > 0$. Then $g(a) \le a$. \end{theorem}
"""


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments])


@pytest.mark.parametrize("name", ["consistent", "agnostic", "noisy"])
def test_an_example_is_proved_whole_and_its_certificate_replays(name, tmp_path):
    saved = tmp_path / "proof.json"
    result = run(
        "check", EXAMPLES / f"{name}.tex", "--complete", "--certificate", saved, "--format", "json", "-j1"
    )
    (file,) = json.loads(result.stdout)["files"]
    assert result.exit_code == 0
    assert {step["status"] for step in file["steps"]} == {"proved", "assumed"}
    assert {(theorem["status"], len(theorem["gaps"])) for theorem in file["theorems"]} == {("proved", 0)}
    replayed = run("replay", saved, "--format", "json")
    assert len(json.loads(replayed.stdout)["theorems"]) == len(file["theorems"])


@pytest.mark.parametrize(("name", "old", "new"), STRONGER)
@pytest.mark.thorough
def test_an_example_with_a_stronger_constant_is_not_proved(name, old, new, tmp_path):
    text = (EXAMPLES / f"{name}.tex").read_text()
    assert text.count(old) == 1
    (tmp_path / "paper.tex").write_text(text.replace(old, new))
    assert not pac_sym.check(tmp_path / "paper.tex").passed(complete=True)


@pytest.mark.parametrize("layout", ["text", "github"])
def test_only_complete_fails_on_an_open_theorem_and_shows_its_gap(layout, tmp_path):
    (paper := tmp_path / "paper.tex").write_text(SQUARES + OPEN)
    plain, complete = (run("check", paper, "--format", layout, *more) for more in ([], ["--complete"]))
    assert (plain.exit_code, complete.exit_code) == (0, 1)
    assert "2 theorems: 1 proved, 0 refuted, 1 open" in plain.stdout
    assert "gap: line 2" in complete.stdout and "gap:" not in plain.stdout


def test_a_proved_theorem_is_shown_as_it_was_read_also_from_the_cache(tmp_path):
    (paper := tmp_path / "paper.tex").write_text(SQUARES)
    first, again = pac_sym.check(paper), pac_sym.check(paper)
    assert first.theorems == again.theorems
    assert r"= claims: 2ab \le a^2 + b^2" in str(again) and "“Squares” is proved" in str(again)


@pytest.mark.parametrize("text", ["$1 + 1 = 2$", SQUARES + r"\input{lemmas}"])
def test_complete_fails_with_no_theorem_or_with_text_left_out(text, tmp_path):
    (paper := tmp_path / "paper.tex").write_text(text)
    assert run("check", paper, "--complete").exit_code == 1


def test_no_certificate_is_written_with_nothing_proved_or_onto_the_paper(tmp_path):
    (paper := tmp_path / "paper.tex").write_text(OPEN)
    assert run("check", paper, "--certificate", tmp_path / "proof.json").exit_code == 1
    assert not (tmp_path / "proof.json").exists()
    paper.write_text(SQUARES)
    assert run("check", paper, "--certificate", paper).exit_code == 2
    assert paper.read_text() == SQUARES
