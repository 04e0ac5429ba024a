"""`plot`: the curves' heights, and the files."""

import math
import sys

import pytest
from click.testing import CliRunner

from pac_sym.api.solve import record_of
from pac_sym.cli import main
from pac_sym.numeric.curves import chart
from pac_sym.numeric.reading import guarantees


def run(line, *more):
    return CliRunner().invoke(main, [*line.split(), *map(str, more)], catch_exceptions=False)


def test_curves_are_the_bounds():
    theorems = [guarantees(record_of(name)) for name in ("single-hypothesis", "agnostic-finite")]
    drawn = chart(theorems, None, [("m", "1..10"), ("delta", "0.1"), ("H", "10"), ("H", "100")])
    assert [(c.name, c.values) for c in drawn.curves] == [
        ("single-hypothesis", ""),
        ("agnostic-finite", "|H| = 10"),
        ("agnostic-finite", "|H| = 100"),
    ]
    assert (drawn.x_label, drawn.y_label) == (("sample size", "m"), ("error", r"\epsilon"))
    for curve, size in zip(drawn.curves, (1, 10, 100), strict=True):
        assert curve.xs == list(range(1, 11))
        assert curve.ys == pytest.approx(
            [math.sqrt(math.log(20 * size) / (2 * m)) for m in curve.xs], rel=1e-3
        )


@pytest.mark.parametrize(("suffix", "mark"), [("pdf", b"/FontFile2"), ("svg", b"<svg"), ("png", b"\x89PNG")])
def test_formats(suffix, mark, tmp_path):
    path = tmp_path / f"figure.{suffix}"
    result = run("plot conjunctions n=0..4 eps=0.1 delta=5% -o", path, "--title", r"50% & <b> $\bad{$")
    assert result.exit_code == 0
    assert "1 of 5 points are left out; for one, n = 0 is outside" in result.stderr
    assert mark in path.read_bytes()
    assert b"Date" not in path.read_bytes()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("n=3 eps=0.1 delta=0.1 -o f.pdf", "exactly one parameter a range"),
        ("n=1..3 eps=0.1 delta=2 -o f.pdf", "delta = 2 is outside"),
        ("n=1..3^1000 eps=0.1 delta=0.1 -o f.pdf", "too large"),
        ("n=1..1e300 eps=0.1 delta=0.1 -o f.pdf", "too large"),
        ("n=-1..3 eps=0.1 delta=0.1 -o f.pdf --log x", "needs positive values"),
        ("n=1..3 eps=0.1 delta=0.1 -o f.gif", "end it in .pdf, .svg or .png"),
        ("n=1..3 eps=0.1 delta=0.1 -o f.pdf --size 999x1", "write the size"),
    ],
)
def test_refusals_leave_the_old_figure(values, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f.pdf").write_text("old")
    result = run(f"plot conjunctions {values}")
    assert result.exit_code == 2
    assert message in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("line", ["plot conjunctions n=1..3 -o f.pdf", "simulate conjunctions n=3"])
def test_without_the_extra(line, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    result = run(line)
    assert result.exit_code == 2
    assert "needs numpy: install the extra with `pip install 'pac-sym[plot]'`" in result.stderr
