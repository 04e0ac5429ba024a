"""Drawing, in the size and the type of a paper's column. Needs matplotlib."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import LogLocator

from pac_sym.errors import InputError
from pac_sym.numeric.curves import Chart, is_wide

if TYPE_CHECKING:
    from pac_sym.numeric.simulation import Experiment

# Colours that colour-blind readers can tell apart, and dashes for a page printed in grey.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#888888")
_DASHES = ("-", "--", "-.", ":")
_STYLE = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 10,
    "legend.fontsize": 8.5,
    "legend.frameon": False,
    "axes.titlesize": 9,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.formatter.use_mathtext": True,
    "axes.formatter.limits": (-4, 6),
    "axes.formatter.useoffset": False,
    "grid.color": "0.9",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.4,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.hashsalt": "pac-sym",  # with no date either, the same figure is the same bytes
}
_SPELLINGS = {r"\le ": r"\leq ", r"\ge ": r"\geq ", r"\ne ": r"\neq ", r"\colon": ":", "'": r"{\prime}"}
_SPELLINGS |= {r"\lvert": "|", r"\rvert": "|", r"\bigl": "", r"\bigr": ""}
_NO_DATE: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}

Size = tuple[float, float]


@contextmanager
def _axes(size: Size, format: str, output: io.BytesIO) -> Iterator[Any]:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        figure = Figure(figsize=size, layout="constrained")
        yield figure.subplots()
        figure.savefig(output, format=format, metadata=_NO_DATE[format])


def _text(words: str) -> str:
    return words.replace("$", r"\$")


def _mathematics(latex: str) -> str:
    """matplotlib reads a part of LaTeX only. A formula that is beyond it is shown as it is written."""
    formula = f"${latex}$" if latex else ""
    for ours, theirs in _SPELLINGS.items():
        formula = formula.replace(ours, theirs)
    try:
        MathTextParser("path").parse(formula)
    except ValueError:
        return latex
    return formula


def _label(words: str, latex: str) -> str:
    return f"{words} {_mathematics(latex)}".strip()


def _name_ticks(axes: Any) -> None:
    """A short logarithmic axis reads better as 0.01, 0.02, 0.05 than as one or two powers of ten."""
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        if axis.get_scale() == "log" and 1e-4 < low and 5 * low < high < min(200 * low, 1e5):
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")


def _line(position: int) -> dict[str, str]:
    return {"color": _COLOURS[position % len(_COLOURS)], "linestyle": _DASHES[position % len(_DASHES)]}


def _legend(axes: Any, host: Any, **options: Any) -> None:
    if axes.get_legend_handles_labels()[0]:
        host.legend(**options)


def draw_chart(chart: Chart, format: str, size: Size, title: str | None, scale: str | None) -> bytes:
    output = io.BytesIO()
    with _axes(size, format, output) as axes:
        for position, curve in enumerate(chart.curves):
            label = ", ".join(filter(None, [_text(curve.name), _mathematics(curve.values)]))
            marker = "o" if len(curve.xs) <= 12 else None
            axes.plot(
                curve.xs, curve.ys, label=label, marker=marker, markersize=3, clip_on=False, **_line(position)
            )
        ys = [y for curve in chart.curves for y in curve.ys]
        is_x_log = is_wide(chart.curves[0].xs) if scale is None else scale in ("x", "both")
        is_y_log = is_wide(ys) if scale is None else scale in ("y", "both")
        if (is_x_log and min(chart.curves[0].xs) <= 0) or (is_y_log and any(y <= 0 for y in ys)):
            raise InputError("a logarithmic axis needs positive values: narrow the range, or leave out --log")
        axes.set(xlabel=_label(*chart.x_label), xscale="log" if is_x_log else "linear")
        axes.set(ylabel=_label(*chart.y_label), yscale="log" if is_y_log else "linear")
        axes.margins(x=0)
        _name_ticks(axes)
        if not is_y_log:
            axes.set_ylim(bottom=0)
        axes.set_title(_mathematics(chart.shared) if title is None else _text(title), wrap=title is not None)
        _legend(axes, axes)
    return output.getvalue()


def draw_experiments(experiments: Sequence["Experiment"], format: str, size: Size) -> bytes:
    output = io.BytesIO()
    with _axes(size, format, output) as axes:
        seen: dict[object, dict[int, Any]] = {}
        for experiment in experiments:
            seen.setdefault(experiment.setting, {}).update({row.size: row for row in experiment.rows})
        sizes = [size for rows in seen.values() for size in rows]
        for position, experiment in enumerate(experiments):
            record = experiment.guarantee.record
            label = f"bound: {_text(record.name)}" + (" (assumes unproved statements)" if record.gaps else "")
            axes.plot(*experiment.bound_between(min(sizes), 2 * max(sizes)), label=label, **_line(position))
        for position, by_size in enumerate(seen.values()):
            rows = [by_size[size] for size in sorted(by_size)]
            xs, colour = [row.size for row in rows], "black" if len(seen) == 1 else _line(position)["color"]
            axes.vlines(
                xs, [row.low for row in rows], [row.high for row in rows], color=colour, linewidth=0.8
            )
            label = "" if position else "observed, with 95% interval"
            axes.plot(
                xs, [row.rate for row in rows], "o-", color=colour, markersize=2.5, linewidth=0.5, label=label
            )
        size_name = experiments[0].size_name
        axes.set(
            xscale="log",
            xlabel=_label("sample size", size_name),
            ylabel="failure probability",
            ylim=(-0.03, 1.03),
        )
        _name_ticks(axes)
        _legend(axes, axes.figure, loc="outside upper center", ncols=max(1, int(size[0] / 2)))
    return output.getvalue()
