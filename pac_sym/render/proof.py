"""The proof as running text: the author's prose, the steps, and the words that join them."""

from collections.abc import Iterator

from pac_sym.derive._record import (
    Choice,
    Closing,
    Definition,
    Display,
    Entry,
    Gap,
    Opening,
    Parameter,
    Prose,
    Record,
    Section,
)
from pac_sym.kernel import Theorem
from pac_sym.latex import to_latex, width
from pac_sym.render.blocks import Article, Block, Line, Paragraph, Row, Rows, listed
from pac_sym.render.reasons import reason_words
from pac_sym.render.statement import for_every, gap_label, gap_status, merged_bounds, part_label, statement
from pac_sym.terms import Term

_WIDEST_INLINE = 13.0  # em
_CLOSERS = ".,;:!?)]”’"


def article(record: Record, numbers: Iterator[str]) -> Article:
    """`numbers` gives the tags, for the results that later steps refer to."""
    return Article(record.title, statement(record), _Narrator(record, numbers).tell())


class _Narrator:
    def __init__(self, record: Record, numbers: Iterator[str]) -> None:
        self.record = record
        cited = {result for step in record.steps if not step.reason.note for result in step.reason.results}
        results = [r for entry in record.entries if isinstance(entry, Display) for r in entry.results]
        self.tags: dict[Theorem, str] = {
            result: f"({next(numbers)})" for result in results if result in cited
        }
        self.blocks: list[Block] = []
        self.words: list[str | Term] = []
        self.heading, self.is_new = "", False

    def tell(self) -> tuple[Block, ...]:
        previous: Entry | None = None
        for entry in self.record.entries:
            self._entry(entry, previous)
            previous = entry
        if not isinstance(self.blocks[-1] if self.blocks else None, Paragraph) and not self.words:
            labels = list(dict.fromkeys(map(self._gap_label, self.record.gaps)))
            self._add("This proves the theorem", *((", given ", *listed(labels)) if labels else ()), ".")
        self._flush()
        return tuple(self.blocks)

    def _entry(self, entry: Entry, previous: Entry | None) -> None:
        match entry:
            case Prose():
                self._add(*_spaced(entry.pieces))
            case Section():
                self._break()
                self.heading = entry.title.rstrip(".") + "."
            case Closing():
                self._break()
            case Parameter():
                self._sentence(("Let ",), merged_bounds(list(entry.conditions)), " be arbitrary for now.")
            case Opening() if entry.variable:
                others = list(entry.conditions[1:])
                self._sentence(("Fix ", entry.conditions[0], " with " if others else ""), others)
            case Opening():
                self._sentence(("Suppose that ",), list(entry.conditions))
            case Definition():
                self._sentence(
                    (f"{entry.meaning.rstrip(' :,')}: " if entry.meaning else "Define ", *_arguments(entry)),
                    [entry.equation],
                )
            case Choice():
                which = f"We choose the {entry.extreme} such value, " if entry.extreme else "We choose "
                self._sentence((which,), [entry.equation])
            case Gap():
                self._add(f"{gap_status(entry)}:")
                self._display(Rows((Row(entry.statement, tag=gap_label(self.record, entry)),)))
            case Display():
                self._steps(entry, previous)

    def _steps(self, display: Display, previous: Entry | None) -> None:
        if display.kind == "apply":
            values = [(ours, " for ", theirs) for theirs, ours in display.values]
            using = (", with ", *listed(values)) if values else ()
            self._add(f"By the theorem “{display.subject}”", *using, ",")
        elif display.kind == "solve" and display.variable:
            self._add("Solving for\N{NO-BREAK SPACE}", display.variable(), ",")
        elif display.kind == "dominate":
            self._add("One of these bounds implies the rest, because")
        elif not self._is_mid_sentence():
            follows = isinstance(previous, Opening | Choice)
            last = previous.results if isinstance(previous, Display) else []
            draws_on_last = (display.kind == "conclude" and bool(self.blocks)) or any(
                r in last for r in display.steps[0].reason.results
            )
            self._add("Then" if follows else "Hence" if draws_on_last else "We have")
        tags = [self.tags.get(result, "") for result in display.results] or [""] * len(display.steps)
        rows = [
            Row(
                step.statement,
                reason_words(step.reason, lambda r: self.tags.get(r, ""), self._gap_label),
                tag,
            )
            for step, tag in zip(display.steps, tags, strict=True)
        ]
        self._display(Rows(tuple(rows), display.kind == "chain"))
        if display.kind == "conclude" and len(self.record.conclusions) > 1:
            self._add(f"This is part {part_label(display.part)}.")

    def _gap_label(self, gap: Gap) -> str:
        return gap_label(self.record, gap)

    def _sentence(self, lead: Line, formulas: list[Term], ending: str = ".") -> None:
        """Formulas in a sentence, or displayed if they are wide or tall."""
        if any(width(to_latex(f)) > _WIDEST_INLINE or _is_tall(f) for f in formulas):
            self._add(*lead)
            self._display(Rows(tuple(map(Row, formulas))))
        else:
            self._add(*lead, *listed(formulas), ending)

    def _is_mid_sentence(self) -> bool:
        last = self.words[-1] if self.words else "."
        return not isinstance(last, str) or not last.rstrip().endswith((".", "!", "?"))

    def _add(self, *words: str | Term) -> None:
        self.words += [" ", *words] if self.words else words

    def _display(self, rows: Rows) -> None:
        self._flush()
        self.blocks.append(rows)

    def _break(self) -> None:
        self._flush()
        self.is_new = True

    def _flush(self) -> None:
        if self.words or self.heading:
            self.blocks.append(Paragraph(tuple(self.words), self.heading, self.is_new))
            self.words, self.heading, self.is_new = [], "", False


def _arguments(definition: Definition) -> Line:
    return ("for every ", *for_every(definition)[1:], ", ") if definition.parameters else ()


def _is_tall(formula: Term) -> bool:
    return any(part.op in ("sum", "prod", "div") and part.depth > 2 for part in formula.subterms())


def _spaced(pieces: Line) -> Iterator[str | Term]:
    """Pieces are joined by spaces, as `print` joins them, but not before a closing mark."""
    for position, piece in enumerate(pieces):
        before = pieces[position - 1] if position else "("
        is_tight = (isinstance(piece, str) and piece[:1] in _CLOSERS) or (
            isinstance(before, str) and before[-1:] in "([“"
        )
        if not is_tight:
            yield " "
        yield piece
