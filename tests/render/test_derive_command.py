"""What `derive` writes, and where."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from derivation_files import write
from typesetting import needs_tex

import pac_sym
from pac_sym.cli import main

TRUE_CLAIM = "proof.conclude(proof.chain(a).lt(a + 1).le(exp(a)))"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, TRUE_CLAIM)


def run(*arguments):
    return CliRunner().invoke(main, list(arguments), catch_exceptions=False)


def derive(*arguments):
    return run("derive", "mine.py", *arguments)


@pytest.mark.parametrize(("name", "start"), [("a.md", "## Theorem"), ("a.html", "<!DOCTYPE html>")])
def test_the_suffix_picks_the_format(name, start):
    assert derive("-o", name).exit_code == 0 and Path(name).read_text(encoding="utf-8").startswith(start)


@needs_tex
@pytest.mark.parametrize(
    ("options", "words"), [([], "Proof."), (["--format", "beamer"], "Statement"), (["--lang", "zh"], "证明")]
)
def test_a_pdf_leaves_nothing_else_behind(options, words):
    assert derive("-o", "a.pdf", *options).exit_code == 0
    assert words in subprocess.check_output(["pdftotext", "a.pdf", "-"], encoding="utf-8")
    assert sorted(os.listdir()) == ["a.pdf", "mine.py"]


def test_tex_runs_with_shell_escape_off_and_its_failure_keeps_the_old_file(tmp_path, monkeypatch):
    fake = tmp_path / "pdflatex"
    fake.write_text('#!/bin/sh\necho "! called with $*"\nexit 1\n')
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    Path("a.pdf").write_text("old")
    result = derive("-o", "a.pdf")
    assert result.exit_code == 2 and "pdflatex failed: called with -no-shell-escape" in result.stderr
    assert Path("a.pdf").read_text() == "old"


@pytest.mark.parametrize(("lang", "package"), [("en", "texlive-latex-base"), ("th", "texlive-xetex")])
def test_without_tex_the_message_says_what_to_install(tmp_path, monkeypatch, lang, package):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = derive("-o", "a.pdf", "--lang", lang)
    assert result.exit_code == 2 and package in result.stderr and "html needs nothing" in result.stderr


@needs_tex
def test_a_letter_that_no_font_has_is_not_dropped_in_silence(tmp_path):
    write(tmp_path, f"proof.say('\N{CUNEIFORM SIGN A}')\n{TRUE_CLAIM}")
    result = derive("-o", "a.pdf")
    assert result.exit_code == 2 and "\N{CUNEIFORM SIGN A}" in result.stderr and not Path("a.pdf").exists()


def test_solutions_go_to_a_file_of_their_own_or_follow():
    assert "a.txt and a-solutions.txt" in derive("--exercise", "-o", "a.txt").stderr
    posed, solved = (Path(name).read_text(encoding="utf-8") for name in ("a.txt", "a-solutions.txt"))
    assert "< ____" in posed and "1 + a" not in posed and "< 1 + a" in solved
    assert derive("--exercise", "--format", "text").stdout == f"{posed}\n{solved}"


def test_a_file_that_is_named_twice_is_one_theorem():
    assert derive("./mine.py").stdout == derive().stdout


def test_the_certificate_replays():
    result = derive("--certificate", "proof.json", "--format", "text")
    assert result.stdout.startswith("Theorem") and "proof.json" in result.stderr
    replayed = run("replay", "proof.json")
    assert replayed.exit_code == 0 and "a < exp(a)" in replayed.stdout


def test_a_refused_derivation_leaves_the_old_certificate(tmp_path):
    write(tmp_path, "proof.conclude(a > b)")
    Path("proof.json").write_text("old")
    assert derive("--certificate", "proof.json").exit_code == 1 and Path("proof.json").read_text() == "old"


def test_a_write_that_fails_halfway_leaves_the_old_file(monkeypatch):
    def half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("a.tex").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", half)
    assert "No space left" in derive("-o", "a.tex").stderr
    assert Path("a.tex").read_text() == "old" and sorted(os.listdir()) == ["a.tex", "mine.py"]


def test_a_link_and_permissions_are_kept():
    Path("real.tex").touch(0o640)
    Path("a.tex").symlink_to("real.tex")
    derive("-o", "a.tex")
    assert Path("a.tex").is_symlink() and Path("real.tex").stat().st_mode & 0o777 == 0o640
    assert Path("real.tex").stat().st_size


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--format", "html", "-o", "a.pdf"], "cannot be made into a PDF"),
        (["--format", "json", "--exercise"], "cannot be an exercise"),
        (["--notation", "absent.toml"], "cannot read absent.toml"),
        (["-o", "a.json", "--certificate", "a.json"], "would overwrite another output"),
        (["--certificate", "mine.py"], "would overwrite an input"),
        (["--certificate", "absent/a.json"], "there is no folder"),
    ],
)
def test_unusable_calls_exit_with_two(arguments, message):
    result = derive(*arguments)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_python_gives_what_the_command_gives():
    Path("own.toml").write_text("[symbols]\na = 'z'")
    text = pac_sym.load("mine.py").document("markdown", lang="th", detail="full", notation="own.toml")
    assert text == derive("--format=markdown", "--lang=th", "--detail=full", "--notation=own.toml").stdout
    for wrong in ({"lang": "fr"}, {"detail": "all"}, {"format": "pdf"}):
        with pytest.raises(pac_sym.InputError, match="choose from"):
            pac_sym.load("mine.py").document(**wrong)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import pac_sym.render.reports", "sympy"),
        ("import pac_sym; pac_sym.load('mine.py').document()", "latex2mathml"),
    ],
)
def test_only_what_is_needed_is_imported(code, unwanted):
    subprocess.run(
        [sys.executable, "-c", f"{code}; import sys; assert {unwanted!r} not in sys.modules"], check=True
    )
