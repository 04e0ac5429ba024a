"""LaTeX: a complete document, or a fragment to \\input. Both compile in one pass."""

from collections.abc import Iterator, Sequence
from itertools import count

from pac_sym.derive._record import Record
from pac_sym.latex import to_latex, verified_latex, width
from pac_sym.render.alignment import align
from pac_sym.render.blocks import Block, Items, Line, Paragraph, Row, Rows
from pac_sym.render.escaping import escape
from pac_sym.render.foundations import foundations
from pac_sym.render.proof import article

# Widths in em. A fragment has to fit the narrowest of the standard one-column classes.
_DOCUMENT_ROOM, _FRAGMENT_ROOM, _ITEM_INDENT, _LETTER = 39.0, 32.0, 3.0, 0.44
_WIDEST_REASON = 20.0
_LONGEST_UNBROKEN = 7  # lines of a display that stay on one page

_BULLET = r"$\bullet$"
_LIST_OPTIONS = r"{}{\leftmargin=2.5em \labelwidth=2em \topsep=2pt \partopsep=0pt \itemsep=2pt \parsep=0pt}"
_PREAMBLE = r"""\documentclass[11pt,fleqn]{article}
\usepackage{amsmath,amssymb,amsthm}
\setlength{\textwidth}{6.3in}\setlength{\oddsidemargin}{0.05in}
\setlength{\textheight}{9in}\setlength{\topmargin}{-0.5in}
\setlength{\mathindent}{2em}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.5\baselineskip}
\sloppy\allowdisplaybreaks
\theoremstyle{definition}
\newtheorem{theorem}{Theorem}
\begin{document}
"""
_FRAGMENT_HEAD = r"""% Needs \usepackage{amsmath,amssymb,amsthm}.
\ifcsname theorem\endcsname\else\newtheorem{theorem}{Theorem}\fi
\begingroup
\sloppy\allowdisplaybreaks
"""


def document(records: Sequence[Record]) -> str:
    body = _body(records, _DOCUMENT_ROOM, map(str, count(1)))
    return f"{_PREAMBLE}\n{body}\n\\end{{document}}\n"


def fragment(records: Sequence[Record]) -> str:
    # These tags cannot be taken for the equation numbers of the surrounding document.
    return f"{_FRAGMENT_HEAD}\n{_body(records, _FRAGMENT_ROOM, (f'P{k}' for k in count(1)))}\n\\endgroup\n"


def _body(records: Sequence[Record], room: float, numbers: Iterator[str]) -> str:
    parts = []
    for page in (article(record, numbers) for record in records):
        parts.append(_environment("theorem", _blocks(page.statement, room), f"[{{{escape(page.title)}}}]"))
        parts.append(_environment("proof", _blocks(page.proof, room)))
    note = _blocks(foundations(records), room)
    parts.append(f"\\begingroup\\small\n\\noindent\\textbf{{What this rests on.}}\n{note}\n\\par\\endgroup\n")
    return "\n".join(parts)


def _environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}\n"


def _blocks(blocks: Sequence[Block], room: float) -> str:
    lines = []
    for position, block in enumerate(blocks):
        match block:
            case Paragraph():
                heading = f"\\textbf{{{escape(block.heading)}}} " if block.heading else ""
                lines.append("\n" * (block.is_new and position > 0) + heading + _words(block.words))
            case Rows():
                lines.append(_rows(block, room))
            case Items():
                items = [
                    f"\\item[{escape(label) or _BULLET}] {_blocks(content, room - _ITEM_INDENT)}"
                    for label, content in block.items
                ]
                lines.append(_environment("list", "\n".join(items), _LIST_OPTIONS).rstrip())
    return "\n".join(lines)


def _words(line: Line) -> str:
    return "".join(
        escape(piece) if isinstance(piece, str) else f"${verified_latex(piece)}$" for piece in line
    )


def _width(line: Line) -> float:
    return sum(_LETTER * len(piece) if isinstance(piece, str) else width(to_latex(piece)) for piece in line)


def _rows(block: Rows, room: float) -> str:
    margins = [min(_width(row.reason), _WIDEST_REASON) + 2.5 * bool(row.tag) for row in block.rows]
    laid_out = align([row.formula for row in block.rows], block.is_chain, room, margins)
    lines = []
    for position, (row, (*first, last)) in enumerate(zip(block.rows, laid_out, strict=True)):
        ending = block.ending if position == len(block.rows) - 1 else "" if block.is_chain else ","
        lines += [*first, last + ending + _margin(row)]
    row_end = " \\\\*\n" if len(lines) <= _LONGEST_UNBROKEN else " \\\\\n"
    return _environment("align*", row_end.join(f"  {line}" for line in lines)).rstrip()


def _margin(row: Row) -> str:
    """The reason and the tag, flush right. TeX moves them to the next line if there is no room."""
    reason = f"{{\\small {_words(row.reason)}}}" if row.reason else ""
    if _width(row.reason) > _WIDEST_REASON:
        reason = f"\\parbox[t]{{{_WIDEST_REASON:g}em}}{{\\raggedleft{reason}\\strut}}"
    parts = r"\quad ".join(filter(None, [reason, escape(row.tag)]))
    return f" \\tag*{{{parts}}}" if parts else ""
