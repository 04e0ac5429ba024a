"""`export` as a paper's build uses it, and the assertions of `pac_sym.testing`."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from derivation_files import write

import pac_sym
from pac_sym.cli import main
from pac_sym.testing import assert_checks, assert_derives, assert_fresh, assert_suffices

TRUE, STRONGER = "proof.conclude(a * b <= a**2 + b**2)", "proof.conclude(2 * a * b <= a**2 + b**2)"
FALSE = "proof.conclude(3 * a * b <= a**2 + b**2)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, ["export", *line.split()], catch_exceptions=False)


def test_bare_formulas():
    assert run("single-hypothesis --format latex").stdout == pac_sym.load("single-hypothesis").latex() + "\n"
    assert run("single-hypothesis --bound").stdout == "\\sqrt{\\frac{\\ln\\frac{2}{\\delta}}{2m}}\n"
    assert run("hoeffding-risk --bound --part c").stdout == "2e^{-2m\\epsilon^2}\n"


@pytest.mark.parametrize("name", ["out.tex", "out.py", "out.sty"])
def test_check(name):
    write(Path(), TRUE)
    assert run(f"mine.py -o {name} --check").exit_code == 1
    assert run(f"mine.py -o {name}").exit_code == 0
    Path(name).write_bytes(Path(name).read_bytes().replace(b"\n", b"\r\n"))
    assert run(f"mine.py -o {name} --check").exit_code == 0
    assert_fresh(name, "mine.py")
    old = Path(name).read_bytes()
    write(Path(), STRONGER)
    stale = run(f"mine.py -o {name} --check")
    assert stale.exit_code == 1 and "is stale" in stale.stdout and "2ab" in stale.stdout
    with pytest.raises(AssertionError, match="is stale"):
        assert_fresh(name, "mine.py")
    assert Path(name).read_bytes() == old


def test_a_failed_run_leaves_the_old_file_whole(monkeypatch):
    Path("out.tex").write_text("old")
    write(Path(), FALSE)
    assert run("mine.py -o out.tex").exit_code == 1

    def full_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    write(Path(), TRUE)
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    assert "No space left" in run("mine.py -o out.tex").stderr
    assert Path("out.tex").read_text() == "old"
    assert sorted(os.listdir()) == ["mine.py", "out.tex"]


def test_replacing_keeps_a_link_the_mode_and_an_unchanged_file():
    write(Path(), TRUE)
    target = Path("shared.tex")
    target.write_text("old")
    target.chmod(0o640)
    Path("out.tex").symlink_to(target)
    run("mine.py -o out.tex")
    written = target.stat()
    run("mine.py -o out.tex")
    assert target.read_text() == "ab \\le a^2 + b^2\n"
    assert (written.st_mode & 0o777, written.st_ino) == (0o640, target.stat().st_ino)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mine.py -o mine.py", "would overwrite a derivation"),
        ("mine.py --check", "give it with -o"),
        ("mine.py -o out.doc", "cannot tell the format"),
        ("mine.py -o nowhere/out.tex", "there is no folder"),
        ("mine.py --format python", "gives no sample size"),
    ],
)
def test_refusals(line, message):
    write(Path(), "proof.conclude(Eq((a + b) ** 2, a**2 + 2 * a * b + b**2))")
    result = run(line)
    assert result.exit_code == 2
    assert message in result.stderr


def test_assert_derives():
    assert assert_derives(write(Path(), TRUE)).title == "A test"
    with pytest.raises(AssertionError, match="Counterexample"):
        assert_derives(write(Path(), FALSE))
    cited = write(Path(), "proof.cite(a <= b, 'a book')\nproof.conclude(a < b + 1)")
    with pytest.raises(AssertionError, match="cited from a book"):
        assert_derives(cited)
    assert assert_derives(cited, allow_unproved=True).unproved
    assert run("mine.py").stdout == "a \\le b \\implies a < 1 + b\n"
    with pytest.raises(pac_sym.InputError):
        assert_derives("missing.py")


def test_assert_checks():
    Path("paper.tex").write_text("We have $$(x+1)^2 = x^2 + 2x + 1.$$")
    assert assert_checks("paper.tex", strict=True).counts["proved"] == 1
    with pytest.raises(AssertionError, match=r"label-noise\.tex:19"):
        assert_checks(Path(__file__).parents[2] / "examples" / "label-noise.tex")


def test_assert_suffices():
    assert_suffices("def m(eps, delta, H): return log(H / delta) / eps", "consistent-finite")
    with pytest.raises(AssertionError, match="refuted"):
        assert_suffices("def m(eps, delta, H): return log(H) / eps", "consistent-finite")
