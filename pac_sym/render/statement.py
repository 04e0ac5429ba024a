"""The statement of a theorem: all that it assumes, what is random, what is unproved, and what follows."""

from collections.abc import Iterator
from string import ascii_lowercase

from pac_sym.latex.dimensions import is_known
from pac_sym.record import Definition, Gap, Record
from pac_sym.render.blocks import Block, Items, Line, Row, Rows
from pac_sym.render.language import Language
from pac_sym.render.phrase_check import check_claim, check_setting
from pac_sym.render.phrases import Phrase, Said, phrases_in
from pac_sym.render.setting import Setting
from pac_sym.render.sorts import sorts_of, typical_forms
from pac_sym.render.wording import laid_out, sentence, worded
from pac_sym.terms import Symbol, Term


def statement(record: Record, language: Language) -> tuple[Block, ...]:
    say, setting = language.say, Setting(record)
    check_setting(setting.sentences, setting.randomness, record)
    gaps = [_claim(gap.statement, setting) for gap in record.gaps]
    parts = [_claim(part.statement, setting) for part in record.conclusions]
    said = filter(None, [*setting.sentences, setting.randomness])
    text = [sentence(worded(part, language), language) for part in said]
    text += _asides(record, language)
    text += _supports(setting.clauses.supports, [*setting.sentences, *gaps, *parts], language)
    blocks: tuple[Block, ...] = ()
    lead = "then" if text or gaps else "we_have"
    if gaps:
        items = (_gap(gap, claim, record, language) for gap, claim in zip(record.gaps, gaps, strict=True))
        blocks, text = (*laid_out([*text, say("assume_gaps")], language), Items(tuple(items))), []
    if len(parts) == 1:
        is_led = _key(parts[0]) == "displayed" or (_key(parts[0]) != "if" and lead == "then")
        return blocks + laid_out([*text, _after(say(lead) if is_led else (), parts[0], language)], language)
    if all(_key(part) == "displayed" for part in parts):
        rows = tuple(Row(part.statement, tag=part_label(k)) for k, part in enumerate(record.conclusions))
        return (*blocks, *laid_out([*text, say(lead)], language), Rows(rows))
    text.append(say("then_parts" if lead == "then" else "parts"))
    return (*blocks, *laid_out(text, language), Items(tuple(_parts(parts, language))))


def explained(meaning: str, formulas: Line, language: Language) -> Line:
    """A sentence of formulas, after the author's words for them if there are any."""
    if meaning:
        formulas = language.say("labelled", language.translated(meaning).rstrip(" :,：，"), formulas)
    return language.say("sentence", formulas)


def part_label(position: int) -> str:
    return f"({ascii_lowercase[position % 26] * (1 + position // 26)})"


def gap_label(record: Record, gap: Gap) -> str:
    """One label for a gap in the proof and for its instances in the theorem."""
    origins = list(dict.fromkeys(own.origin or own for own in record.gaps))
    return f"(U{origins.index(gap.origin or gap) + 1})"


def gap_status(gap: Gap, language: Language) -> Line:
    return language.say("cited" if gap.is_cited else "to_do_with" if gap.source else "to_do", gap.source)


def _claim(claim: Term, setting: Setting) -> Said:
    said = setting.clauses.concluded(claim)
    check_claim(said, claim)
    return said


def _key(said: Said) -> str:
    return said.key if isinstance(said, Phrase) else ""


def _after(lead: Line, claim: Said, language: Language) -> Line:
    return sentence((*lead, " " * bool(lead), *worded(claim, language)), language)


def _parts(parts: list[Said], language: Language) -> Iterator[tuple[str, tuple[Block, ...]]]:
    for position, part in enumerate(parts):
        lead = "in_any_case" if "if" in map(_key, parts[:position]) else "we_have"
        line = _after(language.say(lead) if _key(part) == "displayed" else (), part, language)
        yield part_label(position), laid_out([line], language)


def _gap(gap: Gap, claim: Said, record: Record, language: Language) -> tuple[str, tuple[Block, ...]]:
    is_instance = gap.origin is not None and gap.origin.statement != gap.statement
    lead = language.say("gap_instance" if is_instance else "gap", gap_status(gap, language))
    return gap_label(record, gap), laid_out([_after(lead, claim, language)], language)


def _asides(record: Record, language: Language) -> Iterator[Line]:
    """What the notation leaves unsaid."""
    sorts, say = sorts_of(record), language.say
    defined = (item for item in record.setting if isinstance(item, Definition))
    for name in dict.fromkeys(p() for item in defined for p in item.parameters if p in sorts.local):
        if (declared := sorts.declared(name)) is not name:
            yield say("argument_in", declared)
    for symbol, name in typical_forms(sorts.terms).items():
        if symbol in sorts.shapes and symbol not in sorts.local and not is_known(sorts.shapes[symbol]):
            yield say("here_is", name, language.word(sorts.kind(symbol)))


def _supports(supports: dict[Symbol, Term], said: list[Said], language: Language) -> Iterator[Line]:
    """KL(Q ‖ P) does not show its set, unless Q is said to be a distribution on it."""
    known = [claim.slots[:2] for claim in phrases_in(said, "for_distributions")]
    for subjects, noun in (claim.slots for claim in phrases_in(said, "be")):
        known += [(subjects[0], *noun.slots)] * noun.key.endswith("distribution")
    for symbol, support in supports.items():
        if (symbol, support) not in known:
            yield language.say("divergence_over", Symbol(symbol.name)(), support)
