"""Laying out displayed formulas within the width of a line. The laid-out text is what gets read back."""

from collections.abc import Sequence

from pac_sym.latex import check_reads_back, latex_pieces, relation_parts, to_latex, width
from pac_sym.terms import Term

_INDENT = 2.0  # em, as \qquad
_GAP = 1.5  # em between a formula and its reason


def align(formulas: Sequence[Term], is_chain: bool, room: float, margins: Sequence[float]) -> list[list[str]]:
    """For each formula, its lines of an `align` environment. `margins` are the widths of the reasons."""
    parts = [relation_parts(formula) for formula in formulas]
    if is_chain:
        return _chain(formulas, [part for part in parts if part], room, margins)
    if len(formulas) > 1 and all(parts):
        sides = [(to_latex(left), f"{sign} {to_latex(right)}") for left, sign, right in filter(None, parts)]
        if max(width(left) for left, _ in sides) + max(width(right) for _, right in sides) <= room:
            return [
                _checked([f"{left} &{right}"], f) for (left, right), f in zip(sides, formulas, strict=True)
            ]
    return [_checked(_broken(latex_pieces(formula), room, "& "), formula) for formula in formulas]


def _chain(
    formulas: Sequence[Term], parts: list[tuple[Term, str, Term]], room: float, margins: Sequence[float]
) -> list[list[str]]:
    start = to_latex(parts[0][0])
    rights = [width(f"{{}} {sign} {to_latex(right)}") for _, sign, right in parts]

    def crowded(offset: float) -> int:
        return sum(
            offset + right + _GAP + margin > room for right, margin in zip(rights, margins, strict=True)
        )

    stands_apart = width(start) + max(rights) > room or crowded(_INDENT) < crowded(width(start))
    offset, lead = (_INDENT, r"&\qquad ") if stands_apart else (width(start), "&")
    rows, before = [], start
    for formula, (_, sign, right) in zip(formulas, parts, strict=True):
        first, *rest = latex_pieces(right)
        lines = _broken([f"{sign} {first}", *rest], room - offset, lead)
        _checked([before, *lines], formula)
        before = to_latex(right)
        rows.append(lines)
    rows[0] = (
        [*_broken(latex_pieces(parts[0][0]), room, "& "), *rows[0]]
        if stands_apart
        else [f"{start} {rows[0][0]}", *rows[0][1:]]
    )
    _checked(rows[0], formulas[0])
    return rows


def _broken(pieces: list[str], room: float, lead: str) -> list[str]:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if width(lines[-1] + piece) <= room - _INDENT * (len(lines) > 1):
            lines[-1] += piece
        else:
            lines.append(piece)
    return [lead + lines[0], *(rf"{lead}\qquad {{}}{line}" for line in lines[1:])]


def _checked(lines: list[str], formula: Term) -> list[str]:
    check_reads_back(r" \\ ".join(lines), formula)
    return lines
