"""The proof as running text: the author's prose, the steps, and the words that join them."""

from collections.abc import Iterator, Sequence

from pac_sym.kernel import Theorem
from pac_sym.latex import to_latex, width
from pac_sym.latex.scope import Scope, shortened
from pac_sym.record import (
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
from pac_sym.render.authored import Authored
from pac_sym.render.blocks import Block, Equation, Line, Paragraph, Reference, Row, Rows, Styled, plain
from pac_sym.render.bounds import merged_bounds
from pac_sym.render.dependence import applied
from pac_sym.render.language import Language, followed
from pac_sym.render.reasons import Reasons
from pac_sym.render.sorts import sorts_of
from pac_sym.render.statement import explained, gap_label, gap_status, part_label
from pac_sym.terms import TRUE, Term, conjunction

_WIDEST_INLINE = 13.0  # em
_FULL_STOPS = (".", "!", "?", "。", "！", "？")
_FORMULAS = TRUE.styled("")  # holds the place of the formulas in a sentence


class Narrator:
    """`earlier` are the theorems that it can refer to by number. `tags` go to the results that it cites."""

    def __init__(
        self,
        record: Record,
        earlier: Sequence[Record],
        language: Language,
        detail: str,
        tags: Iterator[int],
        authored: Authored,
    ) -> None:
        self.record, self.earlier, self.language, self.detail = record, earlier, language, detail
        self.say, self.sorts, self.authored = language.say, sorts_of(record), authored
        cited = {result for step in record.steps if not step.reason.note for result in step.reason.results}
        results = [r for entry in record.entries if isinstance(entry, Display) for r in entry.results]
        self.tags: dict[Theorem, int] = {r: next(tags) for r in results if r in cited and detail != "brief"}
        self.reasons = Reasons(record, language, self.tags)
        self.parts = _parts(record) if len(record.conclusions) > 1 else {}
        self.blocks: list[Block] = []
        self.words: Line = ()
        self.fixed: tuple[Line, tuple[Term, ...]] = (
            (),
            (),
        )  # the words before the last "Fix", and its variables
        self.said: Line | None = None  # the words up to the end of that sentence
        self.heading, self.is_new, self.is_mid_sentence = "", False, False

    def tell(self) -> tuple[Block, ...]:
        previous: Entry | None = None
        for entry in self.record.entries:
            self._entry(entry, previous)
            previous = entry
        if labels := list(dict.fromkeys(gap_label(self.record, gap) for gap in self.record.gaps)):
            self._add(self.say("proved_given", self.language.listed(labels)))
        elif not isinstance(self.blocks[-1] if self.blocks else None, Paragraph) and not self.words:
            self._add(self.say("proved"))
        self._flush()
        return tuple(self.blocks)

    def _entry(self, entry: Entry, previous: Entry | None) -> None:
        language, say = self.language, self.say
        match entry:
            case Prose() if entry.pieces:
                self._prose(self.authored.paragraphs(language.prose(entry.pieces)))
            case Section():
                self._break()
                self.heading = self.authored.as_string(language.translated(entry.title)).rstrip(".。")
            case Closing():
                self._break()
            case Parameter() if any(condition.op == "independent" for condition in entry.conditions):
                self._sentence(say("ghost", _FORMULAS), entry.conditions)
            case Parameter():
                self._sentence(say("let", _FORMULAS), merged_bounds(list(entry.conditions)))
            case Opening() if entry.variable and len(entry.conditions) == 1:
                self._fix(self.sorts.fixed(entry.conditions[0]), isinstance(previous, Opening))
            case Opening() if entry.variable:
                self._sentence(
                    say("fix_with", self.sorts.fixed(entry.conditions[0]), _FORMULAS), entry.conditions[1:]
                )
            case Opening():
                goes_on = isinstance(previous, Opening) and not previous.variable
                self._sentence(say("suppose_also" if goes_on else "suppose", _FORMULAS), entry.conditions)
            case Definition():
                parameters = language.listed([(self.sorts.declared(p()),) for p in entry.parameters])
                what = say("for_every_first", parameters, _FORMULAS) if parameters else (_FORMULAS,)
                defined = say("define_for", parameters, _FORMULAS) if parameters else say("define", _FORMULAS)
                sentence = (
                    explained(self.authored.as_string(entry.meaning), what, language)
                    if entry.meaning
                    else defined
                )
                self._sentence(sentence, [entry.equation])
            case Choice():
                key = f"choose_{entry.extreme}" if entry.extreme else "choose"
                self._sentence(say(key, _FORMULAS), [entry.equation])
            case Gap() if not (self.blocks or self.words or self.heading) and any(
                gap.statement == entry.statement for gap in self.record.gaps
            ):
                pass  # the theorem has only just stated it
            case Gap():
                self._add(say("gap", gap_status(entry, language)))
                self._display(Rows((Row(entry.statement, tag=gap_label(self.record, entry)),)))
            case Display():
                self._lead_in(entry, previous)
                self._display(Rows(self._rows(entry), entry.kind == "chain", kind=entry.kind))
                if entry in self.parts:
                    self._add(say("part", part_label(self.parts[entry])))
                    if entry is not [e for e in self.record.entries if isinstance(e, Display)][-1]:
                        self._break()

    def _prose(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            if isinstance(block, Paragraph):
                if block.is_new:
                    self._break()
                self._add(block.words)
                last = block.words[-1]
                ending = plain((last,)).rstrip() if isinstance(last, str | Styled) else ""
                self.is_mid_sentence = not ending.endswith(_FULL_STOPS)
            else:
                self._flush()
                self.blocks.append(block)
                self.is_new = not isinstance(block, Equation)

    def _fix(self, membership: Term, follows_opening: bool) -> None:
        """Nested blocks share a sentence: Fix h ∈ H and i ∈ I."""
        before, fixed = self.fixed if follows_opening and self.words is self.said else (self.words, ())
        self.words, self.fixed = before, (before, (*fixed, membership))
        self._add(self.say("fix", self.language.listed([(part,) for part in self.fixed[1]])))
        self.said = self.words

    def _lead_in(self, display: Display, previous: Entry | None) -> None:
        say = self.say
        if display.kind == "apply":
            theorem = self._theorem(display)
            values = self.language.listed(
                [say("in_place_of", ours, theirs) for theirs, ours in display.values]
            )
            self._add(say("apply_with", theorem, values) if values else say("apply", theorem))
        elif display.kind == "solve" and display.variable:
            self._add(say("solving", display.variable()))
        elif display.kind == "dominate":
            self._add(say("dominates"))
        elif not self.is_mid_sentence:
            follows = isinstance(previous, Opening | Choice)
            last = previous.results if isinstance(previous, Display) else []
            draws_on_last = (display.kind == "conclude" and bool(self.blocks)) or any(
                r in last for r in display.steps[0].reason.results
            )
            self._add(say("then" if follows else "hence" if draws_on_last else "we_have"))

    def _theorem(self, display: Display) -> Line:
        if (found := applied(display, self.earlier)) is None:
            return self.say("theorem_titled", self.language.translated(display.subject))
        position, parts = found
        is_part = len(parts) == 1 < len(self.earlier[position].conclusions)
        return (
            *self.say("theorem_numbered", Reference(position + 1)),
            part_label(parts[0]) if is_part else "",
        )

    def _rows(self, display: Display) -> tuple[Row, ...]:
        reasons = self.reasons
        if self.detail == "brief":
            if display.kind == "chain":  # the kernel has joined the links in the last result
                return (Row(display.results[-1].statement, reasons.summary(display.steps)),)
            return tuple(Row(step.statement, reasons.summary([step])) for step in display.steps)
        tags = [f"({self.tags[r]})" if r in self.tags else "" for r in display.results] or [""] * len(
            display.steps
        )
        is_full = self.detail == "full"
        return tuple(
            Row(step.statement, reasons.of(step), tag, reasons.note(step) if is_full else ())
            for step, tag in zip(display.steps, tags, strict=True)
        )

    def _sentence(self, sentence: Line, formulas: Sequence[Term]) -> None:
        """Put the formulas into their place in the sentence, or display them if they are wide or tall."""
        at = next(position for position, piece in enumerate(sentence) if piece is _FORMULAS)
        before, after = sentence[:at], sentence[at + 1 :]
        if any(width(to_latex(f)) > _WIDEST_INLINE or _is_tall(f) for f in formulas):
            rest = "".join(map(str, after)).strip()
            goes_on = rest not in ("", *_FULL_STOPS)
            self._add(before)
            self._display(Rows(tuple(map(Row, formulas)), ending="" if goes_on else "."))
            self._add((rest,) * goes_on)
        else:
            self._add((*before, *self.language.listed(formulas), *after))

    def _add(self, words: Line) -> None:
        self.words, self.is_mid_sentence = followed(self.words, words), False

    def _display(self, rows: Rows) -> None:
        self._flush()
        self.blocks.append(rows)

    def _break(self) -> None:
        self._flush()
        self.is_new = True

    def _flush(self) -> None:
        if self.words or self.heading:
            self.blocks.append(Paragraph(self.words, self.heading, self.is_new))
            self.words, self.heading, self.is_new, self.is_mid_sentence = (), "", False, False


def _parts(record: Record) -> dict[Display, int]:
    """The displays that end in a part of the theorem, whether or not `conclude` showed it once more."""
    displays = [entry for entry in record.entries if isinstance(entry, Display)]
    parts = {display: display.part for display in displays if display.kind == "conclude"}
    for display in reversed(displays):
        if display not in parts and (display.kind == "chain" or len(display.results) == 1):
            given, result = display.steps[-1].given, display.results[-1].statement
            claim = conjunction(given) >> result if given else result
            for part, conclusion in enumerate(record.conclusions):
                if conclusion.statement == claim and part not in parts.values():
                    parts[display] = part
    return parts


def _is_tall(formula: Term) -> bool:
    short = shortened(formula, Scope.of(formula).shapes)
    return any(part.op in ("sum", "prod", "div", "integral") and part.depth > 2 for part in short.subterms())
