"""The command `check` and `pac_sym.check`. Most tests put in a judge that does as it is told."""

import io
import json
import multiprocessing
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

import pac_sym
from pac_sym.cli import main
from pac_sym.elaborate.settings import Settings

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "label-noise.tex"


def run(*arguments, **options):
    return CliRunner().invoke(main, ["check", "-j1", *arguments], catch_exceptions=False, **options)


def write(**texts):
    for stem, text in texts.items():
        Path(f"{stem}.tex").write_text(text, encoding="utf-8")


def test_example_has_one_slip(folder):
    result = run(str(EXAMPLE), "--format", "json")
    steps = json.loads(result.stdout)["files"][0]["steps"]
    assert result.exit_code == 1
    assert [(step["line"], step["status"]) for step in steps if step["line"] > 10] == [
        *((line, "proved") for line in (12, 13, 14)),
        (19, "refuted"),
        (20, "proved"),
    ]


def test_processes_agree_with_one(folder):
    write(a="$$(x+1)^2 = x^2 + 2x + 1$$", b="$$(x+1)^2 = x^2 + x + 1$$")
    together = pac_sym.check(folder, jobs=2, cache=False)
    assert [file.steps[0].status == "proved" for file in together.files] == [True, False]
    assert together.files == pac_sym.check(folder, cache=False).files


@pytest.mark.parametrize(
    ("status", "codes"), [("proved", (0, 0)), ("unknown", (0, 0)), ("doubtful", (0, 1)), ("refuted", (1, 1))]
)
def test_exit_codes(judged, status, codes):
    write(a=f"${status}$")
    assert (run("a.tex").exit_code, run("a.tex", "--strict").exit_code) == codes


@pytest.mark.parametrize("text", [r"\input{gone}", r"\def\a{\a}$\a$", r"\[ a"])
def test_strict_fails_on_text_that_was_left_out(folder, text):
    write(a=text)
    assert (run("a.tex").exit_code, run("a.tex", "--strict").exit_code) == (0, 1)


def test_empty_notebook_passes_in_its_folder(judged):
    write(a="$proved$")
    Path("Untitled.ipynb").touch()
    assert run(".", "--strict").exit_code == 0


def test_bad_files_do_not_cost_the_others(judged):
    write(a="$crash$", b="$refuted$")
    Path("c.ipynb").write_text("{")
    result = run("missing.tex", "a.tex", "b.tex", "c.ipynb", "--format", "json", color=True)
    document = json.loads(result.stdout)
    assert result.exit_code == 2
    assert [file["path"] for file in document["files"]] == ["b.tex"]
    assert len(document["errors"]) == 3
    assert all(name in result.stderr for name in ("missing.tex", "a.tex", "c.ipynb"))
    assert "\x1b[2J" not in result.stderr


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="workers must inherit the judge")
def test_worker_that_dies_costs_only_its_file(judged):
    write(a="$die$", b="$proved$", c="$proved$")
    report = pac_sym.check(".", jobs=2)
    assert report.counts["proved"] == 2
    assert report.errors == ("a.tex: the process that was checking this file died",)
    assert not report.passed()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.tex"], "missing.tex"),
        (["a.tex", "--encoding", "rot13"], "no text encoding 'rot13'"),
        (["a.tex", "--preamble", "missing.sty"], "missing.sty"),
        (["a.tex", "-o", "nowhere/report.html"], "there is no folder nowhere"),
        (["a.tex", "-o", "a.tex"], "would overwrite"),
        ([".", "-o", "a.tex"], "would overwrite"),
    ],
)
def test_unusable_calls(judged, arguments, message):
    write(a="$proved$")
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert Path("a.tex").read_text() == "$proved$"


@pytest.mark.parametrize("options", [{"paths": 3}, {"paths": []}, {"assume": [1]}, {"jobs": 0}])
def test_unusable_python_calls(judged, options):
    write(a="$proved$")
    with pytest.raises(pac_sym.InputError):
        pac_sym.check(**{"paths": "a.tex", **options})


@pytest.mark.parametrize(
    ("name", "start"), [("r.html", "<!DOCTYPE"), ("r.json", "{"), ("r.log", "a.tex:1:2:")]
)
def test_output_follows_its_suffix(judged, name, start):
    write(a="$refuted$")
    result = run("a.tex", "-o", name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_standard_input(judged):
    assert run("-", input="$refuted$").stdout.startswith("<stdin>:1:2: refuted")
    result = run("-", "--stdin-filename", "a.md", input="`$refuted$` 5% $doubtful$")
    assert result.stdout.startswith("a.md:1:17: doubtful")


def test_preamble_and_encoding(judged):
    Path("macros.sty").write_text(r"\newcommand{\verdict}{refuted}")
    Path("a.tex").write_bytes(r"所以 $\verdict$".encode("gb18030"))
    assert "| 所以 $" in run("a.tex", "--preamble", "macros.sty", "--encoding", "gb18030").stdout


def test_chapter_is_judged_once_in_its_book(judged):
    write(a="$proved$", book=r"\begin{document}\input{a}\end{document}")
    report = pac_sym.check([".", "a.tex"])
    assert [call.path for call in judged] == ["book.tex"]
    assert [(file.path, len(file.steps)) for file in report.files] == [("book.tex", 0), ("a.tex", 1)]


def test_settings_come_from_the_nearest_table(judged, folder):
    convention = next(iter(import_module("pac_sym.elaborate.conventions").CONVENTIONS))
    Path("pyproject.toml").write_text(
        "[tool.pac-sym]\nassume = ['m > 1']\nlog-base = 2\npreamble = 'macros.sty'\n"
        f"conventions = {{ '{convention}' = false }}"
    )
    Path("macros.sty").write_text(r"\newcommand{\verdict}{proved}")
    Path("part").mkdir()
    Path("part/pyproject.toml").write_text("[tool.other]")
    Path("part/a.tex").write_text(r"$\verdict$")
    assert pac_sym.check("part", assume="d > 1").counts["proved"] == 1
    assert judged[0].settings == Settings(("m > 1", "d > 1"), {convention: False}, "2")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("log_base = 2", "no key 'log_base' (did you mean log-base?)"),
        ("log-base = 3", 'must be "e", "2" or "10"'),
        ("assume = 3", "a list of strings"),
        ("conventions = ['a']", "true or false"),
        ("conventions.luck = true", "no convention 'luck'"),
        ("preamble = 'missing.sty'", "missing.sty"),
        ("assume = ", "line 2"),
    ],
)
def test_bad_settings(judged, line, message):
    write(a="$proved$", b="$proved$")
    Path("pyproject.toml").write_text(f"[tool.pac-sym]\n{line}\n")
    result = run(".")
    assert (result.exit_code, result.stderr.count(message)) == (2, 1)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_bar_is_for_terminals(monkeypatch, is_terminal):
    command = import_module("pac_sym.cli.check")
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(command, "_SECONDS_BEFORE_BAR", 0)
    with command._progress_bar() as advance:
        advance(0.5)
    assert " 50%" in stream.getvalue() if is_terminal else stream.getvalue() == ""


def test_progress_rises_through_a_document(folder):
    shares = []
    pac_sym.check(EXAMPLE, progress=shares.append)
    assert shares == sorted(shares) and 0 < shares[len(shares) // 3] < shares[-1] == 1


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


def test_help_needs_no_engine():
    call = "from pac_sym.cli import main; main(['check', '--help'], standalone_mode=False)"
    assert python(f"{call}; import sys; print({{'sympy', 'z3'}} & set(sys.modules))").endswith("set()\n")
