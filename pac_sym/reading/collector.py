"""Gathers the items of a document in order, with blocks balanced and directives before their formulas."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pac_sym.reading.blocks import BlockKind, names_a_result
from pac_sym.reading.declaring import formula_spans
from pac_sym.reading.document import (
    Boundary,
    Directive,
    Formula,
    Item,
    MarkupKind,
    Notice,
    Position,
    Prose,
    as_shown,
)
from pac_sym.reading.expander import Expander
from pac_sym.reading.formula_text import build_formula
from pac_sym.reading.layout import Layout
from pac_sym.reading.references import (
    is_only_references,
    label_of,
    with_references_marked,
    without_reference_marks,
)
from pac_sym.reading.sources import Excerpt, Source
from pac_sym.reading.tokens import Token, tokenize

_DIRECTIVE = re.compile(r"pac-sym:\s*(?P<verb>\S*)\s*(?P<rest>.*)", re.DOTALL)
_FACT_DELIMITERS = re.compile(r"\A(?:\$+|\\\()|(?:\$\$?|\\\))\s*\Z")
_SPACES = re.compile(r"\s{2,}|[^\S \n]")
_WORD = re.compile(r"[^\W\d_]")
_MAX_DECLARATION = 1000  # characters
_FORMS = "`pac-sym: assume FACT`, `pac-sym: ignore`, or a declaration such as `pac-sym: X, Y are matrices`"
_BAD_BYTE = "\ufffd"

Line = tuple[str, int | None, int]


def _line(position: Position) -> Line:
    return position.path, position.cell, position.line


class Collector:
    def __init__(self, expander: Expander, *, is_checked: bool = True) -> None:
        self.expander = expander
        self.layout = Layout()
        self.is_checked = is_checked
        self.budget = expander.files.budget
        self._items: list[Item] = []
        self._words: list[str] = []
        self._words_position: Position | None = None
        self._open_blocks: list[tuple[str, BlockKind, int]] = []  # each with the index of its boundary
        self._badly_encoded: set[str] = set()
        self._directives_before: dict[int, list[Directive]] = {}
        self._in_title = False
        self._last_line: Line | None = None
        self._formulas_on_last_line: list[int] = []

    def notice(self, position: Position, code: str, message: str) -> None:
        self.layout.end_words()
        if self.is_checked:
            self.expander.notices.append(Notice(position, code, message))

    def unclosed(self, position: Position, opener: str) -> None:
        self.notice(position, "malformed", f"this {opener} has no partner, so a formula here is not read")

    def prose(self, text: str, source: Source | Excerpt, offset: int) -> None:
        self.layout.words(text, source, offset)
        self.words(text, source, offset)

    def words(self, text: str, source: Source | Excerpt, offset: int) -> None:
        """Prose for the checker alone."""
        if self._words_position is None and text:
            is_visible = not text.isspace()
            if is_visible or "\n\n" in text:
                self._words_position = source.position(offset + is_visible * (len(text) - len(text.lstrip())))
        self._words.append(without_reference_marks(text))
        if _BAD_BYTE in text:
            self._bad_bytes(source.position(offset + text.index(_BAD_BYTE)))

    def reference(self, text: str, position: Position) -> None:
        """Prose that holds references as their author wrote them."""
        self._words_position = self._words_position or position
        self._words.append(with_references_marked(text))
        self.layout.references(text, position)

    def label(self, text: str) -> None:
        """A label outside formulas is that of the innermost block."""
        self.layout.mark("label", label_of(text))
        if self._open_blocks and (label := label_of(text)):
            index = self._open_blocks[-1][2]
            boundary = self._items[index]
            assert isinstance(boundary, Boundary)
            self.budget.spend(len(boundary.labels))
            self._items[index] = replace(boundary, labels=(*boundary.labels, label))

    def formula(
        self,
        tokens: Sequence[Token],
        end: Position,
        *,
        is_display: bool,
        environment: str = "",
        label: str | None = None,
    ) -> None:
        """`tokens` are expanded, and `end` is the place of the closing delimiter."""
        formula = build_formula(tokens, self.budget, is_display=is_display, environment=environment)
        comments = [token for token in tokens if token.kind == "directive"]
        signs = zip(formula.text, formula.positions, strict=True) if formula and comments else ()
        lines = sorted({position.line for sign, position in signs if not sign.isspace()})
        for token in comments:
            if directive := self._read_directive_token(token):
                self.budget.spend(len(lines) // 10)
                line = next((line for line in lines if line >= directive.position.line), None)
                is_for_one_line = len(lines) > 1 and lines[0] <= directive.position.line
                self._add(replace(directive, only_line=line if is_for_one_line else None))
        if formula is None:
            return
        if is_only_references(formula.text):
            self.reference(formula.text, formula.positions[0])
            return
        if _BAD_BYTE in formula.text:
            self._bad_bytes(formula.positions[formula.text.index(_BAD_BYTE)])
        formula = replace(formula, in_title=True) if self._in_title else formula
        self._add(replace(formula, labels=(*formula.labels, label_of(label))) if label else formula)
        if _line(end) != self._last_line:
            self._last_line, self._formulas_on_last_line = _line(end), []
        self._formulas_on_last_line.append(len(self._items) - 1)

    @contextmanager
    def title(self, words: str) -> Iterator[None]:
        """What is gathered meanwhile stands in a title with these words."""
        outer, self._in_title = self._in_title, not names_a_result(words)
        yield
        self._in_title = outer

    @contextmanager
    def shown_as(self, kind: MarkupKind, level: int = 0, *, is_checked: bool) -> Iterator["Collector"]:
        """The collector for the text of a heading, which the checker may have no use for."""
        inner = self if is_checked else Collector(self.expander, is_checked=False)
        self.layout.mark(kind, level=level)
        yield inner
        if not is_checked:
            inner._end_prose()
            self.layout.extend([*as_shown(inner._items), *inner.layout.take()])
        self.layout.mark(kind, opens=False)

    def section(self, position: Position, title: str, level: int) -> None:
        self._add(Boundary("section", True, position, with_references_marked(title), level))

    def heading(self, position: Position, title: str, level: int) -> MarkupKind:
        """Inside a block, a heading begins no section. Quarto takes the first one for the block's title."""
        last = self._items[-1] if self._items else None
        if not self._open_blocks:
            self.section(position, title, level)
        elif isinstance(last, Boundary) and last.opens and not last.title:
            self._items[-1] = replace(last, title=with_references_marked(title))
            return "title"
        return "heading"

    def open_block(
        self,
        name: str,
        kind: BlockKind,
        position: Position,
        title: str,
        labels: Sequence[str] = (),
        shown: str = "",
    ) -> None:
        """`name` is that which closes it, and `shown` that which a reader sees."""
        self._add(Boundary(kind, True, position, with_references_marked(title), name=shown))
        self._open_blocks.append((name, kind, len(self._items) - 1))
        for label in labels:
            self.label(label)

    def close_block(self, name: str, position: Position) -> None:
        """Also closes the blocks that were left open inside it."""
        self.budget.spend(len(self._open_blocks))
        if any(name == open_name for open_name, _, _ in self._open_blocks):
            while self._close_innermost(position) != name:
                pass

    def _close_innermost(self, position: Position) -> str:
        name, kind, _ = self._open_blocks.pop()
        self._add(Boundary(kind, False, position))
        return name

    def directive(self, comment: Excerpt) -> None:
        if directive := self._read_directive(comment):
            self._place(directive)

    def directive_token(self, token: Token) -> None:
        if directive := self._read_directive_token(token):
            self._place(directive)

    def _place(self, directive: Directive) -> None:
        if _line(directive.position) != self._last_line:
            self._add(directive)
            return
        formulas = self._formulas_on_last_line
        self.budget.spend(len(formulas))
        for index in formulas if directive.kind == "ignore" else formulas[:1]:
            formula, line = self._items[index], directive.position.line
            # After a closing delimiter on a line of its own, the directive is for the whole display.
            is_on_line = isinstance(formula, Formula) and formula.positions[-1].line == line
            placed = replace(directive, only_line=line) if is_on_line else directive
            self._directives_before.setdefault(index, []).append(placed)

    def _read_directive_token(self, token: Token) -> Directive | None:
        if token.call:
            return None
        return self._read_directive(
            Excerpt.between(token.source, token.offset, token.offset + len(token.text))
        )

    def _read_directive(self, comment: Excerpt) -> Directive | None:
        if (match := _DIRECTIVE.search(comment.text)) is None:
            return None
        position, verb = comment.position(0), match["verb"].rstrip(".,:;")
        if verb == "ignore":
            return Directive("ignore", position)
        if verb == "assume":
            latex = Excerpt.between(comment, *match.span("rest")).replacing(_FACT_DELIMITERS, "")
            if fact := self._inline(latex):
                return Directive("assume", position, fact)
        elif sentence := self._declaration(
            Excerpt.between(comment, match.start("verb"), len(comment.text.rstrip()))
        ):
            return Directive("declare", position, sentence=sentence)
        self.notice(position, "directive", f"this comment should read {_FORMS}")
        return None

    def _inline(self, latex: Excerpt) -> Formula | None:
        return build_formula(self.expander.expand(tokenize(latex)), self.budget, is_display=False)

    def _declaration(self, comment: Excerpt) -> tuple[Formula | Prose, ...]:
        """Empty unless there is a formula, and words after it that could say what it is."""
        if len(comment.text) > _MAX_DECLARATION:
            return ()
        sentence: list[Formula | Prose] = []
        done, has_formula, is_described = 0, False, False
        end = len(comment.text), len(comment.text)
        for outer, inner in [*formula_spans(comment.text), (end, end)]:
            if words := re.sub(r"\s+", " ", comment.text[done : outer[0]]):
                sentence.append(Prose(without_reference_marks(words), comment.position(done)))
                is_described |= has_formula and bool(_WORD.search(words))
            if formula := self._inline(Excerpt.between(comment, *inner)):
                sentence.append(formula)
                has_formula = True
            done = outer[1]
        return tuple(sentence) if is_described else ()

    def _bad_bytes(self, position: Position) -> None:
        if position.path not in self._badly_encoded:
            self._badly_encoded.add(position.path)
            encoding = self.expander.files.encoding
            message = f"the text here is not valid {encoding}; name the file's encoding with --encoding"
            self.notice(position, "encoding", message)

    def _add(self, item: Item) -> None:
        self._end_prose()
        self._items.append(item if isinstance(item, Directive) else replace(item, layout=self.layout.take()))

    def _end_prose(self) -> None:
        if self._words_position is not None:
            text = _SPACES.sub(_one_break, "".join(self._words))
            self._items.append(Prose(text, self._words_position, layout=self.layout.take()))
        self._words, self._words_position = [], None

    def finish(self, end: Position) -> tuple[Item, ...]:
        while self._open_blocks:
            self._close_innermost(end)
        self._end_prose()
        return tuple(
            placed
            for index, item in enumerate(self._items)
            for placed in (*self._directives_before.get(index, ()), item)
        )


def _one_break(spaces: re.Match[str]) -> str:
    return "\n" * min(spaces[0].count("\n"), 2) or " "
