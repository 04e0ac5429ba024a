"""Walks expanded LaTeX, and sorts it into formulas, prose and structure."""

import re
import unicodedata
from collections.abc import Sequence

from pac_sym.reading.blocks import (
    DISPLAY_ENVIRONMENTS,
    MATH_ENVIRONMENTS,
    SECTION_LEVELS,
    BlockKind,
    block_kind,
    block_name,
    commands,
    names,
    names_a_result,
)
from pac_sym.reading.collector import Collector
from pac_sym.reading.document import LIST_ITEM, MarkupKind
from pac_sym.reading.dollars import is_stray_dollar, reads_as_prose
from pac_sym.reading.formula_text import TEXT_COMMANDS, take_overlay
from pac_sym.reading.latex_layout import STYLES, LatexLayout, document_title
from pac_sym.reading.references import REFERRING_COMMANDS
from pac_sym.reading.stream import Stream
from pac_sym.reading.tokens import Token, text_of

_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$": "$", "$$": "$$"}
_ITEMS = commands("item question")
_BREAKS = _ITEMS | commands("par paragraph subparagraph bigskip medskip smallskip newpage")
_RUN_IN_HEADS = commands("paragraph subparagraph")
_EMPHASES = commands("textbf textit emph underline")
_REFERENCES = commands(" ".join(REFERRING_COMMANDS))
_INTERTEXT = commands("intertext shortintertext")
_SPACES = commands("\\ , ; : quad qquad newline hfill") | {"\\ ", "\\"}
_ESCAPED = commands("$ % & # _ { }")
_ACCENTS = {
    "\\'": "\u0301",
    "\\`": "\u0300",
    '\\"': "\u0308",
    "\\^": "\u0302",
    "\\~": "\u0303",
    "\\c": "\u0327",
}
# How many arguments of a command are not words of the text.
_HIDDEN_ARGUMENTS = {
    **dict.fromkeys(
        commands(
            "pageref nameref cite citep citet citealp citeauthor nocite "
            "includegraphics vspace hspace color textcolor colorbox bibliography bibliographystyle pagestyle "
            "thispagestyle theoremstyle title author date lean uses invisible hypersetup tikzset tikz todo "
            "index framesubtitle usetikzlibrary parbox raisebox scalebox sout"
        ),
        1,
    ),
    **dict.fromkeys(commands("setlength addtolength setcounter addtocounter resizebox rule multicolumn"), 2),
    **dict.fromkeys(commands("definecolor addcontentsline"), 3),
}
_WITH_LAYOUT_ARGUMENT = names("tabular minipage multicols column wrapfigure subfigure longtable")
_FRAMES = names("frame vbframe")
_BEAMER_BLOCKS = names("block alertblock exampleblock")


def scan_latex(tokens: Sequence[Token], collector: Collector) -> None:
    _Scanner(tokens, collector).run()


def _plain(tokens: Sequence[Token] | None) -> str:
    """The words of a title, and its references as they were written."""
    visible, within = [], ""
    for token in tokens or ():
        if token.text in _REFERENCES or token.text == "\\label":
            within = token.text
        if within in _REFERENCES or (not within and token.kind in ("word", "sign", "space")):
            visible.append(token.text)
        within = "" if token.kind == "close" else within
    return " ".join("".join(visible).replace("~", " ").split())


def _labels(tokens: Sequence[Token]) -> list[str]:
    return re.findall(r"\\label\s*\{([^{}]*)\}", text_of(tokens))


def _latex(tokens: Sequence[Token]) -> str:
    return "".join(f"\\{token.kind}" if token.kind in ("begin", "end") else token.text for token in tokens)


def _odd_dollars(tokens: Sequence[Token]) -> set[int]:
    """The indices of the dollars from which an odd number remain in the paragraph."""
    odd: set[int] = set()
    count = 0
    for index in reversed(range(len(tokens))):
        if tokens[index].kind == "paragraph":
            count = 0
        elif tokens[index].kind == "dollar":
            count += 1
            if count % 2:
                odd.add(index)
    return odd


class _Scanner:
    def __init__(self, tokens: Sequence[Token], collector: Collector, is_inner: bool = False) -> None:
        self.is_inner = is_inner  # in a title or between rows, where neither can stand again
        self.tokens = tokens
        self.stream = Stream(tokens, collector.budget)
        self.collector = collector
        self.layout = LatexLayout(self.stream, collector.layout)
        self.odd_dollars = _odd_dollars(tokens)

    def run(self) -> None:
        while token := self.stream.next():
            self.layout.see(token)
            match token.kind:
                case "word" | "sign" | "space" | "paragraph":
                    self._say(" " if token.text in ("~", "&", "{", "}") else token.text, token)
                case "dollar":
                    is_double = self._is_dollar(self.stream.index)
                    self.stream.index += is_double
                    self._formula(token, "$$" if is_double else "$")
                case "begin":
                    self._begin(token)
                case "end":
                    self.collector.close_block(token.text, token.position)
                case "directive":
                    self.collector.directive_token(token)
                case "command" | "primitive":
                    self._command(token)

    def _say(self, text: str, token: Token) -> None:
        text = "\n\n" if token.kind == "paragraph" else text
        self.collector.words(text, token.source, token.offset)
        self.layout.say("" if token.text == "\\item" else text, token)

    def _command(self, token: Token) -> None:
        name, stream = token.text, self.stream
        take_overlay(stream)
        if name in _CLOSERS:
            self._formula(token, name)
        elif name == "\\ensuremath":
            self.collector.formula(stream.group() or [], token.position, is_display=False)
        elif name in SECTION_LEVELS:
            stream.accept("*")
            stream.optional()
            title = stream.group()
            self.collector.section(token.position, _plain(title), SECTION_LEVELS[name])
            self._title(title, "heading", SECTION_LEVELS[name])
        elif not self.is_inner and (name in _RUN_IN_HEADS or (name in _EMPHASES and self._opens_paragraph())):
            self._say("\n\n" if name in _RUN_IN_HEADS else "", token)
            stream.accept("*")
            head = stream.group() or []
            with self.collector.title(_plain(head)), self.collector.shown_as(STYLES[name], is_checked=True):
                _Scanner(head, self.collector, True).run()
            self.layout.say(" " if name in _RUN_IN_HEADS else "", token)
        elif name == "\\frametitle":
            stream.optional()
            self._title(stream.group(), "title")
        elif name == "\\label":
            stream.optional()
            self.collector.label(text_of(stream.group()))
        elif name in _REFERENCES:
            stream.accept("*")
            stream.optional()
            if label := text_of(stream.group()):
                self.collector.reference(f"{name}{{{label}}}", token.position)
        elif name in _HIDDEN_ARGUMENTS:
            stream.accept("*")
            while stream.optional() is not None:
                pass
            for _ in range(_HIDDEN_ARGUMENTS[name]):
                stream.group()
        elif name in _BREAKS:
            self._say(f"\n{LIST_ITEM}" if name in _ITEMS else "\n\n", token)
        elif name in _SPACES:
            if name == "\\\\" and (following := stream.peek()) and following.text == "[":
                stream.optional()
            self._say(" ", token)
        elif name == "\\lightning":
            self._say("↯", token)
        elif name in _ESCAPED:
            self._say(name[1], token)
        elif name in _ACCENTS:
            self._accent(token)

    def _opens_paragraph(self) -> bool:
        """Whether the command that was just taken does."""
        before = self.tokens[max(self.stream.index - 5, 0) : self.stream.index - 1]
        shown = [token for token in before if token.kind != "space" and token.text != "\\noindent"]
        return bool(shown) and (shown[-1].kind in ("paragraph", "begin") or shown[-1].text in _BREAKS)

    def _title(
        self, title: Sequence[Token] | None, kind: MarkupKind, level: int = 0, *, may_bear: bool = True
    ) -> None:
        """A title that names a case, as in "Small gaps, $T < 2$", bears on what follows."""
        if not title or self.is_inner:
            return
        has_formula = any(token.kind == "dollar" or token.text == "\\(" for token in title)
        bears = may_bear and has_formula and not names_a_result(_plain(title))
        with self.collector.shown_as(kind, level, is_checked=bears) as collector, collector.title(""):
            _Scanner(title, collector, True).run()
        if bears:
            self.collector.prose("\n\n", title[-1].source, title[-1].offset)

    def _accent(self, accent: Token) -> None:
        letters = self.stream.group()
        if letters is None and (following := self.stream.peek()) and following.kind == "word":
            letters = self.stream.take(1)
        if word := text_of(letters).lstrip("\\"):
            self._say(unicodedata.normalize("NFC", word[0] + _ACCENTS[accent.text] + word[1:]), accent)

    def _begin(self, token: Token) -> None:
        name, stream = token.text, self.stream
        if name in MATH_ENVIRONMENTS:
            self._formula(token, name)
            return
        if name == "document":
            preamble = Stream(document_title(token), stream.budget)
            preamble.optional()
            self._title(self.collector.expander.expand(preamble.group() or []), "heading", may_bear=False)
        take_overlay(stream)
        heading = stream.optional()
        title = _plain(heading)
        kind, shown = self._kind(name), name
        if name in _FRAMES or name in _BEAMER_BLOCKS:
            heading = stream.group()
            title = _plain(heading)
            kind = (block_kind(title.partition(" ")[0]) if name in _BEAMER_BLOCKS else None) or "other"
            shown = ""
        elif name == "restatable":
            kind = self._kind(shown := text_of(stream.group()))
            stream.group()
        elif name in _WITH_LAYOUT_ARGUMENT:
            stream.group()
        if kind:
            shown = block_name(shown, self.collector.expander.table.theorem_titles.get(shown, ""))
            self.collector.open_block(name, kind, token.position, title, _labels(heading or ()), shown)
            self._title(heading, "title", may_bear=kind != "theorem")

    def _kind(self, environment: str) -> BlockKind | None:
        title = self.collector.expander.table.theorem_titles.get(environment)
        if title is None:
            return block_kind(environment)
        return block_kind(title) or block_kind(environment) or "theorem"

    def _is_dollar(self, index: int) -> bool:
        return index < len(self.tokens) and self.tokens[index].kind == "dollar"

    def _formula(self, opening: Token, opener: str) -> None:
        start = self.stream.index
        end = self._find_closer(opener, start)
        if end is None or self._is_stray(opener, start, end):
            self.collector.unclosed(
                opening.position, opener if opener in _CLOSERS else f"\\begin{{{opener}}}"
            )
            return
        self.stream.index = end + (2 if opener == "$$" else 1)
        # Words between the rows are prose, and the rows after them continue the display.
        index = start
        while index < end and not self.is_inner:
            rest = (
                Stream(self.tokens[index + 1 : end], self.stream.budget)
                if self.tokens[index].text in _INTERTEXT
                else None
            )
            if rest and (words := rest.group()) is not None:
                self._gather(opener, start, index)
                _Scanner(words, self.collector, True).run()
                start = index = index + 1 + rest.index
            else:
                index += 1
        self._gather(opener, start, end)

    def _gather(self, opener: str, start: int, end: int) -> None:
        self.collector.formula(
            self.tokens[start:end],
            self.tokens[end].position,
            is_display=opener not in ("$", "\\(", "math"),
            environment="" if opener in _CLOSERS else opener,
        )

    def _is_stray(self, opener: str, start: int, end: int) -> bool:
        enclosed = self.tokens[start:end]
        if opener == "$":
            before = self.tokens[start - 2].text if start > 1 else ""
            return start - 1 in self.odd_dollars and is_stray_dollar(before, _latex(enclosed))
        if opener == "$$" and any(token.kind in ("paragraph", "dollar") for token in enclosed):
            return reads_as_prose(_latex(enclosed))
        return False

    def _find_closer(self, opener: str, start: int) -> int | None:
        """Gives up at whatever cannot stand inside the formula, so a missing closer costs little."""
        is_inline = opener in ("$", "\\(")
        in_text = [False]
        for index in range(start, len(self.tokens)):
            token = self.tokens[index]
            self.stream.budget.spend(1)
            if token.kind == "open":
                in_text.append(in_text[-1] or self._follows_text_command(index))
            elif token.kind == "close" and len(in_text) > 1:
                in_text.pop()
            elif token.kind == "dollar" and not in_text[-1]:
                if opener == "$" or (opener == "$$" and self._is_dollar(index + 1)):
                    return index
            elif token.kind == "paragraph" and is_inline:
                return None
            elif token.kind == "end" and token.text == opener:
                return index
            elif token.kind in ("begin", "end"):
                is_wrapped = token.text in DISPLAY_ENVIRONMENTS and opener in ("$$", "\\[")
                is_outer = (
                    token.text in DISPLAY_ENVIRONMENTS or token.text == opener or self._kind(token.text)
                )
                if is_outer and not is_wrapped:
                    return None
            elif token.is_command and not in_text[-1]:
                if token.text == _CLOSERS.get(opener):
                    return index
                if token.text in (opener, "\\[", "\\item") or token.text in SECTION_LEVELS:
                    return None
        return None

    def _follows_text_command(self, index: int) -> bool:
        before = [
            token for token in self.tokens[max(index - 2, 0) : index] if token.text.strip() not in ("", "*")
        ]
        return bool(before) and before[-1].text in TEXT_COMMANDS
