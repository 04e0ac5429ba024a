"""The commands `list` and `derive`: formats, files and exit codes."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from derivation_files import HEADER, NAMES, write

import pac_sym
from pac_sym.cli import main

TRUE_CLAIM = "proof.conclude(1 + a <= exp(a))"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.thorough
def test_list_gives_names_and_titles():
    listed = json.loads(run("list", "--format", "json").stdout)
    assert listed == [{"name": name, "title": pac_sym.load(name).title} for name in NAMES]
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == NAMES


def test_several_derivations_make_one_document(tmp_path):
    result = run("derive", "hoeffding-risk", write(tmp_path, TRUE_CLAIM), "--format", "json")
    assert [entry["name"] for entry in json.loads(result.stdout)["derivations"]] == ["hoeffding-risk", "mine"]


@pytest.mark.parametrize(
    ("name", "start"), [("a.tex", "\\documentclass"), ("a.txt", "Theorem"), ("a.JSON", "{")]
)
def test_the_suffix_picks_the_format(tmp_path, name, start):
    result = run("derive", write(tmp_path, TRUE_CLAIM), "-o", tmp_path / name)
    assert (result.exit_code, result.stdout) == (0, "")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_a_refusal_exits_with_one_and_leaves_the_old_file(tmp_path):
    output = tmp_path / "notes.tex"
    output.write_text("old")
    result = run("derive", "hoeffding-risk", write(tmp_path, "proof.conclude(a > b)"), "-o", output)
    assert (result.exit_code, result.stdout, output.read_text()) == (1, "", "old")
    assert "does not go through" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["no-such-theorem"], "neither a built-in derivation nor a file"),
        (["noisy-labels", "-o", "notes.docx"], "cannot tell the format"),
        (["noisy-labels", "-o", "absent/notes.tex"], "there is no folder"),
        (["mine.py", "-o", "mine.py", "--format", "text"], "would overwrite"),
        (["empty.py"], "exactly one Derivation"),
        (["notes.tex"], "ending in .py"),
        (["wide.py"], "not valid Python"),
        (["."], "neither"),
    ],
)
def test_unusable_input_exits_with_two(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, TRUE_CLAIM)
    (tmp_path / "empty.py").touch()
    (tmp_path / "notes.tex").touch()
    (tmp_path / "wide.py").write_text(HEADER, encoding="utf-16")
    result = run("derive", *arguments)
    assert result.exit_code == 2 and message in result.stderr


def test_a_file_saved_on_windows_gives_the_same_document(tmp_path):
    body = f"proof.say('Déjà vu')\n{TRUE_CLAIM}\n"
    clean = run("derive", write(tmp_path, body)).stdout
    (tmp_path / "mine.py").write_bytes((HEADER + body).replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("derive", tmp_path / "mine.py").stdout == clean != ""


def test_what_a_file_prints_stays_out_of_the_document(tmp_path):
    result = run("derive", write(tmp_path, f"print('hello')\n{TRUE_CLAIM}"), "--format", "json")
    assert json.loads(result.stdout) and "hello" in result.stderr


def test_help_does_not_import_the_engine():
    command = [sys.executable, "-X", "importtime", "-m", "pac_sym", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "derive" in done.stdout and "sympy" not in done.stderr and "z3" not in done.stderr
