"""Follows the walk through Markdown, and notes how the text looks: emphasis, lists, quotations and tables.

The walk hands over the words between formulas, so a Markdown parser never sees a whole paragraph.
"""

import html
import re

from pac_sym.reading.document import MarkupKind
from pac_sym.reading.layout import Layout
from pac_sym.reading.sources import Source

_MARKUP = re.compile(
    r"""
      (?P<line>\n)
    | (?P<emphasis>\*{1,3}|_{1,3})
    | (?P<tag></?(?P<name>[a-zA-Z]\w*)[^<>\n]{0,300}>)
    | (?P<footnote>\[[\^@](?P<key>[^\[\]\n]{1,200})\])
    | (?P<bracket>!?\[)
    | (?P<bar>\|)
    | (?P<hidden>\{[%#:][^{}\n]{0,300}\}|\{[a-z:]{1,20}\}\Z)
    """,
    re.VERBOSE,
)
_LINE_START = re.compile(
    r"""
    (?P<quotes>(?:[ ]{0,3}>[ ]?)*+)(?P<indent>[ \t]*+)
    (?: (?P<blank>(?:(?:[-*_][ ]*){3,}|\([\w:.-]+\)=[ ]*)?$)
      | (?P<rule>\|[ :|]*+-[ :|-]*+$)
      | (?P<row>\|(?=[^\n]*\|[ ]*$))
      | (?P<item>[-*+]|\d{1,3}[.)]|\(?[a-h]\))[ \t]+
    )?
    """,
    re.VERBOSE | re.MULTILINE,
)
_LINK = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]{0,100}\]){0,300}+\]\(")
_END_OF_ROW = re.compile(r"[ \t]*$", re.MULTILINE)
_TITLE = re.compile(r"""^title:[ ]*["']?([^\n]*?)["']?$""", re.MULTILINE)
_TAGS: dict[str, MarkupKind] = {"b": "strong", "strong": "strong", "i": "emphasis", "em": "emphasis"}
_BLOCK_TAGS = ("p", "div", "li", "tr", "summary", "figcaption", "blockquote")
_RUNS: dict[int, tuple[MarkupKind, ...]] = {1: ("emphasis",), 2: ("strong",), 3: ("strong", "emphasis")}
_LONGEST_EMPHASIS = 2000  # characters


def front_matter_title(front_matter: str) -> str:
    found = _TITLE.search(front_matter)
    return found[1] if found else ""


class MarkdownLayout:
    def __init__(self, source: Source, layout: Layout) -> None:
        self._source = source
        self._text = source.text
        self._layout = layout
        self._styles: set[MarkupKind] = set()
        self._indents: list[int] = []  # of the markers of the open lists
        self._numbers: dict[int, int] = {}  # of the last item at each depth
        self._container: MarkupKind | None = None  # a quotation or a table
        self._is_after_blank = True

    def say(self, start: int, end: int) -> None:
        if start < end and self._text[start - 1 : start] in ("", "\n"):
            start = self._begin_line(start, end)
        while start < end and (found := _MARKUP.search(self._text, start, end)):
            self._words(start, found.start())
            start = found.end()
            if found.lastgroup == "line":
                self._layout.words(" ", self._source, found.start())
                start = self._begin_line(start, end)
            elif not self._is_markup(found):
                self._words(*found.span())
        self._words(start, end)

    def end_blocks(self) -> None:
        self._enter(None)
        self._leave_lists(0)

    def _words(self, start: int, end: int) -> None:
        text = html.unescape(re.sub(r"&#\w{9,}", "", self._text[start:end]))
        self._layout.words(text.replace("---", "—").replace("--", "–"), self._source, start)

    def _begin_line(self, start: int, end: int) -> int:
        """The offset of the line's first word."""
        line = _LINE_START.match(self._text, start)
        assert line is not None
        indent = len(line["indent"].expandtabs(4))
        if line["blank"] is not None:
            self._styles.clear()
            self._layout.mark("paragraph")
            self._enter(self._container if line["quotes"] else None)
        elif line["row"]:
            self._enter("table")
            self._layout.mark("row")
        elif not line["rule"]:
            if line["quotes"] or self._container == "table":
                self._enter("quote" if line["quotes"] else None)
            if line["item"]:
                self._item(line["item"], indent)
            elif self._is_after_blank:
                self._leave_lists(indent)
        self._is_after_blank = line["blank"] is not None
        return min(line.end(), end)

    def _enter(self, container: MarkupKind | None) -> None:
        if container != self._container:
            self._leave_lists(0)
            if self._container:
                self._layout.mark(self._container, opens=False)
            if container:
                self._layout.mark(container)
            self._container = container

    def _item(self, marker: str, indent: int) -> None:
        self._leave_lists(indent + 2)
        if not self._indents or indent >= self._indents[-1] + 2:
            self._indents.append(indent)
            self._layout.mark("list")
            self._numbers[len(self._indents)] = 0
        if marker[0].isdigit():  # authors may number every item 1
            depth = len(self._indents)
            self._numbers[depth] = self._numbers[depth] + 1 if self._numbers[depth] else int(marker[:-1])
            marker = f"{self._numbers[depth]}{marker[-1]}"
        self._layout.mark("item", "•" if marker in "-*+" else marker)

    def _leave_lists(self, indent: int) -> None:
        while self._indents and self._indents[-1] >= indent:
            self._indents.pop()
            self._layout.mark("list", opens=False)

    def _is_markup(self, found: re.Match[str]) -> bool:
        match found.lastgroup:
            case "emphasis":
                return self._is_emphasis(found)
            case "bar":
                if self._container == "table" and not _END_OF_ROW.match(self._text, found.end()):
                    self._layout.mark("cell")
                return self._container == "table"
            case "bracket":
                is_link = bool(_LINK.match(self._text, found.end() - 1))
                if is_link and found[0] == "![":
                    self._layout.mark("figure")
                return is_link
            case "footnote":
                self._layout.mark("citation", found["key"])
            case "tag":
                self._tag(found["name"].lower(), opens=found[0][1] != "/")
        return True

    def _tag(self, name: str, *, opens: bool) -> None:
        if name in _TAGS:
            self._layout.mark(_TAGS[name], opens=opens)
        elif name in (*_BLOCK_TAGS, "br", "img"):
            self._layout.mark("line" if name == "br" else "figure" if name == "img" else "paragraph")

    def _is_emphasis(self, run: re.Match[str]) -> bool:
        start, end = run.span()
        before, after = self._text[start - 1 : start] or " ", self._text[end : end + 1] or " "
        styles, is_underscore = _RUNS[end - start], run[0][0] == "_"
        if self._styles.issuperset(styles):
            if is_underscore and after.isalnum():
                return False
            self._styles.difference_update(styles)
            opens = False
        else:
            rest = self._text[end : end + _LONGEST_EMPHASIS].partition("\n\n")[0]
            if after.isspace() or (is_underscore and before.isalnum()) or run[0][0] not in rest:
                return False
            self._styles.update(styles)
            opens = True
        for style in styles:
            self._layout.mark(style, opens=opens)
        return True
