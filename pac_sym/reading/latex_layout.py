"""Follows the walk through LaTeX, and notes how the text looks: styles, lists, tables and citations."""

import re
from collections.abc import Sequence

from pac_sym.reading.blocks import commands, names
from pac_sym.reading.document import MarkupKind
from pac_sym.reading.layout import Layout
from pac_sym.reading.sources import Excerpt
from pac_sym.reading.stream import Stream
from pac_sym.reading.tokens import Token, text_of, tokenize

# Of the group that follows.
STYLES: dict[str, MarkupKind] = {
    **dict.fromkeys(commands("emph textit textsl underline caption"), "emphasis"),
    **dict.fromkeys(commands("textbf alert paragraph subparagraph"), "strong"),
    **dict.fromkeys(commands("footnote footnotetext marginnote marginpar sidenote thanks"), "note"),
    "\\texttt": "code",
}
# Of the rest of the group.
_SWITCHES: dict[str, MarkupKind] = {
    **dict.fromkeys(commands("em it itshape sl"), "emphasis"),
    **dict.fromkeys(commands("bf bfseries"), "strong"),
    **dict.fromkeys(commands("tt ttfamily"), "code"),
}
_CONTAINERS: dict[str, MarkupKind] = {
    **dict.fromkeys(names("quote quotation abstract"), "quote"),
    **dict.fromkeys(names("tabular longtable"), "table"),
}
_LIST = re.compile("item|enum|description|list$")  # packages have their own, such as `compactitem`
_SET_APART = names("figure table center minipage column algorithmic wrapfigure")
_LINES = commands("newline State STATE If IF For FOR While WHILE Require REQUIRE Ensure ENSURE")
_CITATIONS = commands("cite citep citet citealp citeauthor")
_WITH_A_LENGTH = commands("vskip hskip kern itemsep parskip parindent")
_WITH_A_HIDDEN_GROUP = commands("cline cmidrule fontsize pagenumbering numberwithin usetheme lstset")
_LENGTH = re.compile(r"[\s=]*[-+]?[\d.]+\s*(?:pt|em|ex|cm|mm|in)\b")
_SIGNS = {
    **dict.fromkeys(commands("dots ldots textellipsis"), "…"),
    "\\S": "§", "\\P": "¶", "\\ss": "ß", "\\o": "ø", "\\O": "Ø", "\\l": "ł", "\\L": "Ł", "\\ae": "æ",
    "\\aa": "å", "\\AA": "Å", "\\textendash": "–", "\\textemdash": "—", "\\LaTeX": "LaTeX", "\\TeX": "TeX",
}  # fmt: skip
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’"}
_TITLE = re.compile(r"^[^%\n]*?\\title(?=\s*[\[{])", re.MULTILINE)
_AHEAD = 200  # tokens, within which the arguments of a command are looked for
_LONGEST_TITLE = 1000  # characters


def document_title(begin: Token) -> list[Token]:
    """From the preamble, of which no token is left at `\\begin{document}`."""
    found = _TITLE.search(begin.source.text, 0, begin.offset)
    if not found:
        return []
    return tokenize(
        Excerpt.between(begin.source, found.end(), min(found.end() + _LONGEST_TITLE, begin.offset))
    )


class LatexLayout:
    def __init__(self, stream: Stream, layout: Layout) -> None:
        self._stream = stream
        self._layout = layout
        self._groups: list[list[MarkupKind]] = []  # the styles that end with each open group
        self._style: MarkupKind | None = None  # for the next group
        self._environments: list[str] = []  # the open containers
        self._item_counts: list[int] = []
        self._hidden_until = 0  # an index of the stream
        self._label_end = 0  # the index after the `]` of an item's own label

    def say(self, text: str, token: Token) -> None:
        index = self._stream.index
        if index <= self._hidden_until:
            return
        if index == self._label_end:
            self._layout.mark("strong", opens=False)
            text = " "
        elif token.text in ("-", "`", "'"):
            run = "".join(following.text for following in self._stream.tokens[index - 1 : index + 2])
            typed = next((typed for typed in _LIGATURES if run.startswith(typed)), text)
            text, self._hidden_until = _LIGATURES.get(typed, text), index + len(typed) - 1
        self._layout.words(text, token.source, token.offset)

    def see(self, token: Token) -> None:
        """Called with each token that the walk takes, before it takes any argument."""
        style, self._style = self._style, self._style if token.kind == "space" else None
        if token.kind == "open":
            self._groups.append([])
            self._begin_style(style)
        elif token.kind == "close" and self._groups:
            for style in self._groups.pop():
                self._layout.mark(style, opens=False)
        elif token.kind in ("begin", "end"):
            self._environment(token.text, opens=token.kind == "begin")
        elif token.text in ("&", "\\\\") and self._is_in("table"):
            self._layout.mark("cell" if token.text == "&" else "row")
        elif token.is_command:
            self._command(token)

    def _begin_style(self, style: MarkupKind | None) -> None:
        if style and self._groups:
            self._groups[-1].append(style)
            self._layout.mark(style)

    def _environment(self, name: str, *, opens: bool) -> None:
        if name.rstrip("*") in _SET_APART:
            self._layout.mark("paragraph")
        elif (kind := _container(name)) and opens:
            self._environments.append(name)
            self._item_counts.append(0)
            self._layout.mark(kind)
        elif kind and self._environments[-1:] == [name]:
            del self._environments[-1], self._item_counts[-1]
            self._layout.mark(kind, opens=False)

    def _is_in(self, kind: MarkupKind) -> bool:
        return bool(self._environments) and _container(self._environments[-1]) == kind

    def _command(self, token: Token) -> None:
        name = token.text
        self._style = STYLES.get(name)
        self._begin_style(_SWITCHES.get(name))
        if name == "\\item":
            self._item()
        elif name in _LINES or name == "\\\\":
            self._layout.mark("line")
        elif name in _SIGNS:
            self.say(_SIGNS[name], token)
        elif name == "\\includegraphics":
            self._layout.mark("figure")
        elif name in _CITATIONS:
            ahead = self._ahead()
            ahead.accept("*")
            notes = [words for _ in range(2) if (words := _words(ahead.optional()))]
            self._layout.mark("citation", ", ".join([*text_of(ahead.group()).split(","), *notes]))
        elif name in _WITH_A_HIDDEN_GROUP:
            ahead = self._ahead()
            while ahead.group() is not None:
                self._hidden_until = self._stream.index + ahead.index
        elif name in _WITH_A_LENGTH:
            tokens = self._ahead().tokens
            count = next((n for n in range(12) if _LENGTH.match(text_of(tokens[:n]))), 0)
            self._hidden_until = self._stream.index + count

    def _item(self) -> None:
        ahead, label = self._ahead(), ""
        if not self._is_in("list"):
            self._layout.mark("paragraph")
            return
        if ahead.optional() is not None:
            self._hidden_until = self._stream.index + self._stream.after_spaces() + 1
            self._label_end = self._stream.index + ahead.index
            self._layout.mark("item")
            self._layout.mark("strong")
            return
        if "enum" in self._environments[-1]:
            self._item_counts[-1] += 1
            label = f"{self._item_counts[-1]}."
        self._layout.mark("item", label or "•")

    def _ahead(self) -> Stream:
        index = self._stream.index
        return Stream(self._stream.tokens[index : index + _AHEAD], self._stream.budget)


def _container(environment: str) -> MarkupKind | None:
    return "list" if _LIST.search(environment) else _CONTAINERS.get(environment)


def _words(tokens: Sequence[Token] | None) -> str:
    return text_of(token for token in tokens or () if token.kind in ("word", "sign", "space")).replace(
        "~", " "
    )
