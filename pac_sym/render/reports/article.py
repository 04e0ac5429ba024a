"""One document as HTML: its headings, prose, lists, blocks and formulas, with the marks in their places."""

import re
from collections.abc import Sequence

from pac_sym.judge.findings import TheoremFinding
from pac_sym.reading.document import Boundary, Formula, Markup, Position, Prose
from pac_sym.render.reports.contents import Contents
from pac_sym.render.reports.displays import grid, line_attribute
from pac_sym.render.reports.formulas import Spot, escaped, typeset
from pac_sym.render.reports.marks import badge, facts, formula, sentence
from pac_sym.render.reports.numbering import Numbering, anchor_of
from pac_sym.render.reports.places import span_in
from pac_sym.render.reports.wording import gap_lines

_STYLES = {"note": "small", "strong": "strong", "emphasis": "em", "code": "code"}
_CONTAINERS = {
    "list": ('<ul role="list">', "</ul>"),
    "quote": ("<blockquote>", "</blockquote>"),
    "table": ('<div class="table"><table>', "</table></div>"),
    "row": ("<tr>", "</tr>"),
    "cell": ("<td>", "</td>"),
}
_PARENTS = {"item": "list", "row": "table", "cell": "row"}
_PUNCTUATION = re.compile(r"[.,;:)!?’”、，。；：）]+|-\w{1,12}")
_OPENING_MARKS = ("(", "“", "‘", "（")
_DEEPEST = 40


def verdict(contents: Contents, theorem: TheoremFinding) -> str:
    gaps = ", ".join(contents.link(gap, theorem.position.path) for gap in gap_lines(theorem))
    parts = (("given", theorem.hypotheses), ("claims", theorem.conclusions))
    statement = facts((label, "".join(map(formula, formulas))) for label, formulas in parts if formulas)
    is_open = " open" * (theorem.status != "open")
    return (
        f'<aside class="verdict {theorem.status}"><p>{badge(theorem.status)} {sentence(theorem.reason)}</p>'
        + f"<p>Gaps: {gaps}</p>" * bool(gaps)
        + f"<details{is_open}><summary>Read as</summary>{statement}</details>" * bool(statement)
        + "</aside>"
    )


def verdict_apart(contents: Contents, anchor: str, theorem: TheoremFinding) -> str:
    """For a theorem that has no block, such as one that only a word in the text begins."""
    head = f"<header><b>{escaped(contents.name(theorem))}</b></header>"
    return f'<section class="block theorem" id="{anchor}">{head}{verdict(contents, theorem)}</section>'


class Article:
    """Whatever the order of the pieces, the elements that it writes are properly nested."""

    def __init__(self, contents: Contents, path: str, indices: range, numbering: Numbering) -> None:
        self._contents = contents
        self._numbering = numbering
        self._indices = indices
        self._path = path  # of the last text
        self._line = ""  # the last one given in the margin
        self._html: list[str] = []
        self._open: list[tuple[str, str]] = []  # the kind and the closing HTML of each container
        self._line_end = ""  # the closing HTML of the open paragraph or heading
        self._is_heading = False
        self._styles: list[str] = []
        self._verdicts: list[str] = []  # that wait for the end of the paragraph
        self._head_end = -1  # the length of `_html` just after the head of a block
        self._formula_end = -1  # and just after an inline formula
        levels = [
            piece.level
            for piece in contents.pieces[indices.start : indices.stop]
            if isinstance(piece, Markup) and piece.kind == "heading" and piece.opens
        ]
        self._ranks = {level: min(rank, 6) for rank, level in enumerate(sorted(set(levels)), 2)}

    def written(self) -> str:
        for index in self._indices:
            match piece := self._contents.pieces[index]:
                case Prose():
                    self._prose(index, piece)
                case Formula():
                    self._formula(index, piece)
                case Boundary():
                    self._boundary(index, piece)
                case Markup():
                    self._markup(index, piece)
        self._close_down_to(0)
        return "".join(self._html)

    def _prose(self, index: int, prose: Prose) -> None:
        text = re.sub(r"[ \t\n]+", " ", prose.text)
        marks = "".join(mark.button() for _, mark in self._contents.marks_at.get(index, ()))
        if self._formula_end == len(self._html) and (joined := _PUNCTUATION.match(text)):
            # A browser would begin a line with the comma that follows a formula.
            before, cut, last = self._html[-1].rpartition("<wbr>")
            self._html[-1] = (
                f'{before}{cut}<span class="joined">{last}{self._styled(escaped(joined[0]))}</span>'
            )
            text = text[joined.end() :]
        if text.strip() or marks or index in self._contents.linked:
            self._inline(self._anchored(index, self._styled(escaped(text))) + marks, prose.position)
        elif self._line_end:
            self._html.append(text)
        self._queue_verdicts(index)

    def _formula(self, index: int, piece: Formula) -> None:
        marks = self._contents.marks_at.get(index, ())
        spots = [Spot(*span_in(piece, position), mark.button) for position, mark in marks]
        numbering = self._numbering
        if piece.is_display and not self._is_heading:
            self._begin_block(piece.positions[0])
            rows = grid(numbering.displays[index], spots, numbering.number, numbering.anchors_in(index))
            self._html.append(self._anchored(index, rows, "div") + "\n")
        else:
            markup = typeset(piece.text, spots, numbering.number, is_display=False)
            if "note" in self._styles:
                markup = "<wbr>".join(f"<small>{part}</small>" for part in markup.split("<wbr>"))
            if (
                self._line_end
                and self._html[-1].endswith(_OPENING_MARKS)
                and index not in self._contents.linked
            ):
                first, cut, rest = markup.partition("<wbr>")
                markup = f'<span class="joined">{self._html[-1][-1]}{first}</span>{cut}{rest}'
                self._html[-1] = self._html[-1][:-1]
            self._inline(self._anchored(index, markup), piece.positions[0])
            self._formula_end = len(self._html) if index not in self._contents.linked else -1
        self._queue_verdicts(index)

    def _anchored(self, index: int, markup: str, tag: str = "span") -> str:
        return (
            f'<{tag} id="{anchor_of(index)}">{markup}</{tag}>' if index in self._contents.linked else markup
        )

    def _queue_verdicts(self, index: int) -> None:
        theorems = self._contents.theorems_at.get(index, ())
        self._verdicts += (verdict_apart(self._contents, *theorem) for theorem in theorems)

    def _boundary(self, index: int, boundary: Boundary) -> None:
        if boundary.kind == "section":
            self._begin_block(boundary.position)
            return
        self._styles.clear()
        if not boundary.opens:
            self._close("block")
            return
        self._begin_block(boundary.position)
        theorems = self._contents.theorems_at.get(index, ())
        head = self._numbering.heads[index]
        if boundary.kind == "proof" and head.lower() in boundary.title.lower():  # "Proof of Lemma 2"
            head = ""
        kind = boundary.kind if head or boundary.kind != "other" else "slide"
        verdicts = "".join(verdict(self._contents, theorem) for _, theorem in theorems)
        anchors = "".join(f'<span id="{anchor}"></span>' for anchor, _ in theorems)
        self._html.append(f'<section class="block {kind}" id="{anchor_of(index)}">{anchors}')
        self._open.append(("block", f"{verdicts}</section>\n"))
        self._html += f"<header{self._margin(boundary.position)}>", f"<b>{escaped(head)}</b>", "</header>"
        self._head_end = len(self._html)

    def _markup(self, index: int, markup: Markup) -> None:
        kind = markup.kind
        if kind in _STYLES:
            self._styles += [kind] * markup.opens
            if not markup.opens and kind in self._styles:
                self._styles.remove(kind)
            if kind == "note":
                self._inline(f"<small>{' [' if markup.opens else ']'}</small>")
        elif kind in ("heading", "title"):
            self._heading(index, markup)
        elif kind in ("reference", "number"):
            self._inline(self._reference(markup))
        elif kind in ("citation", "figure"):
            self._inline(f'<span class="aside">[{escaped(markup.text or kind)}]</span>')
        elif kind == "line":
            self._html += ["<br>"] * bool(self._line_end)
        elif kind != "label" and not self._is_heading:
            self._structure(markup)

    def _heading(self, index: int, markup: Markup) -> None:
        if not markup.opens:
            self._end_line()
        elif markup.kind == "title" and self._head_end == len(self._html):
            has_name = self._html[-2] != "<b></b>"
            self._html[-1], self._line_end = (" (", ")</header>") if has_name else ("<b>", "</b></header>")
        else:
            self._begin_block()
            rank = self._ranks[markup.level] if markup.kind == "heading" else 5
            kind = ' class="title"' * (markup.kind == "heading" and markup.level == 0)
            self._html.append(f'<h{rank} id="{anchor_of(index)}"{kind}>')
            self._line_end = f"</h{rank}>\n"
        self._is_heading = markup.opens
        self._styles.clear()

    def _reference(self, markup: Markup) -> str:
        target = self._numbering.targets.get(markup.text)
        if target is None:
            return f'<span class="aside">[{escaped(markup.text)}]</span>'
        words = target.number if markup.kind == "number" else target.name
        shown = (
            typeset(f"\\text{{{words}}}", is_display=False) if re.search(r"[$\\]", words) else escaped(words)
        )
        return f'<a href="#{target.anchor}">{shown}</a>'

    def _structure(self, markup: Markup) -> None:
        kind = markup.kind
        self._end_line()
        if kind == "paragraph":
            self._styles = [style for style in self._styles if style == "note"]
        elif kind == "listing":
            code = "\n".join(map(escaped, markup.text.expandtabs(4).splitlines()))
            self._begin_block()
            self._html.append(f"<pre>{code}</pre>\n")
        elif not markup.opens:
            self._close(kind)
        elif kind in _PARENTS:
            self._enter(kind, markup.text)
        elif len(self._open) < _DEEPEST:
            self._begin_block()
            self._push(kind)

    def _enter(self, kind: str, bullet: str = "") -> None:
        """Begins an item, a row or a cell, and a list for an item that is in none."""
        if kind == "cell":
            self._open_cell()  # the table's first cell may have been empty
        depth = self._depth_of(_PARENTS[kind])
        if depth is None and kind == "item":
            self._begin_block()
            self._push("list")
        elif depth is None:
            return
        else:
            self._close_down_to(depth + 1)
        if kind == "item":
            self._html.append(f'<li><span class="bullet">{escaped(bullet)}</span><div>')
            self._open.append((kind, "</div></li>"))
        else:
            self._push(kind)
            self._open_cell()

    def _open_cell(self) -> None:
        while self._open and self._open[-1][0] in ("table", "row"):
            self._push("row" if self._open[-1][0] == "table" else "cell")

    def _push(self, kind: str) -> None:
        opening, closing = _CONTAINERS[kind]
        self._html.append(opening)
        self._open.append((kind, closing))

    def _depth_of(self, kind: str) -> int | None:
        """Of the innermost open container of the kind. Nothing closes across the edge of a block."""
        for depth in reversed(range(len(self._open))):
            if self._open[depth][0] == kind:
                return depth
            if self._open[depth][0] == "block":
                break
        return None

    def _close(self, kind: str) -> None:
        if (depth := self._depth_of(kind)) is not None:
            self._close_down_to(depth)

    def _close_down_to(self, depth: int) -> None:
        self._end_line()
        while len(self._open) > depth:
            self._html.append(self._open.pop()[1])

    def _begin_block(self, position: Position | None = None) -> None:
        self._end_line()
        self._open_cell()
        if self._open and self._open[-1][0] == "list":
            self._enter("item")
        if position and position.path != self._path:
            self._path = position.path
            self._html.append(f'<p class="file">{escaped(position.path)}</p>')

    def _inline(self, markup: str, position: Position | None = None) -> None:
        if not self._line_end:
            self._begin_block(position)
            self._html.append(f"<p{self._margin(position) if position else ''}>")
            self._line_end = "</p>\n"
        self._html.append(markup)

    def _margin(self, position: Position) -> str:
        last, self._line = self._line, line_attribute(position)
        return self._line * (self._line != last)

    def _end_line(self) -> None:
        self._html += [self._line_end, *self._verdicts] if self._line_end or self._verdicts else []
        self._line_end, self._is_heading, self._verdicts = "", False, []

    def _styled(self, markup: str) -> str:
        return _within([tag for kind, tag in _STYLES.items() if kind in self._styles], markup)


def _within(tags: Sequence[str], markup: str) -> str:
    return "".join([*(f"<{tag}>" for tag in tags), markup, *(f"</{tag}>" for tag in reversed(tags))])
