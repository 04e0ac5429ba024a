"""Phrases in the words of a language, as paragraphs and displays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pac_sym.latex import to_latex, width
from pac_sym.latex.widths import text_width
from pac_sym.render.blocks import Block, General, Line, Paragraph, Row, Rows, merged
from pac_sym.render.language import Language, catalogue, followed
from pac_sym.render.phrases import NOUNS, Phrase, Said, parts_of, phrases_in
from pac_sym.terms import Symbol, Term

# The words before the last member of a phrase's list, and between the others.
_JOINTS = {
    "let": ("and_let", "pause_let"),
    **dict.fromkeys(("suppose", "suppose_also"), ("and_that", "pause_that")),
    "define": ("and_also", "pause"),
    "and": ("and_also", "pause"),
    "and_apart": ("pause_and_also", "pause"),
    "and_further": ("semicolon_and", "semicolon"),
    **dict.fromkeys(("for_all", "for_all_with", "for_all_first"), ("and_all", "comma")),
    "alike": ("alike_comma", "alike_comma"),
    "random_many": ("semicolon_and", "semicolon"),
    "random_shared": ("semicolon", "semicolon"),
}
_LONGEST_SENTENCE = 85.0  # em
_ENDINGS = {".": ".", "。": ".", ",": ",", "，": ",", ";": ";", "；": ";"}
_CHINESE = "[\u3000-\u9fff\uff00-\uffef]"
_IDLE_SPACE = re.compile(f"(?<={_CHINESE}) (?={_CHINESE})|(?<=[，。；：（]) | (?=[，。；：（）])|(?<= ) ")
_MINOR = {"a", "all", "an", "are", "each", "every", "given", "in", "is", "it", "its", "no", "not", "on"}
_MINOR |= {"one", "some", "the", "their", "there", "these", "they", "this", "we", "what"}
_WORD = re.compile(r"\w[\w.’']*")


@dataclass(frozen=True)
class _Displayed(General):
    """Holds the place of a display in a sentence."""

    margin: Line = ()


def worded(slot: Any, language: Language, within: str = "") -> Line:
    match slot:
        case Term() | str():
            return (slot,)
        case Symbol():
            return (Symbol(slot.name)(),)
        case tuple():
            return language.listed([worded(part, language) for part in slot], *_JOINTS.get(within, ()))
        case Phrase(key="displayed"):
            return (_Displayed(slot.slots[0]),)
        case Phrase(key="led" | "led_definition", slots=(claim, words)):
            lead = language.translated(words).rstrip(" :,.：，。")
            return language.say("labelled", lead, worded(claim, language))
        case Phrase(key="noted", slots=(claim, words)):
            return _noted(claim, words, language)
        case Phrase(key="be" | "is" | "are", slots=(subjects, noun)) if subjects[1:] or phrases_in(
            subjects, "each"
        ):
            return language.phrase(
                slot.key, worded(subjects, language), language.phrase(f"{noun.key}_plural")
            )
    return language.phrase(slot.key, *(worded(part, language, slot.key) for part in slot.slots))


def sentence(line: Line, language: Language) -> Line:
    first, *rest = merged(line)
    return language.say(
        "sentence", (first[0].upper() + first[1:] if isinstance(first, str) else first, *rest)
    )


def laid_out(sentences: Iterable[Line], language: Language) -> tuple[Block, ...]:
    """Running text, with a new paragraph for a long sentence."""
    paragraphs: list[Line] = []
    for line in sentences:
        if paragraphs and _width(line) <= _LONGEST_SENTENCE:
            paragraphs[-1] = followed(paragraphs[-1], line)
        else:
            paragraphs.append(line)
    blocks: list[Block] = []
    for first, *rest in (_around_displays(text, language) for text in paragraphs):
        blocks += [replace(first, is_new=bool(blocks)) if isinstance(first, Paragraph) else first, *rest]
    return tuple(blocks)


def _width(line: Line) -> float:
    words = sum(text_width(piece) for piece in line if isinstance(piece, str))
    return words + sum(width(to_latex(piece)) for piece in line if isinstance(piece, Term))


def _around_displays(text: Line, language: Language) -> list[Block]:
    """Displays that are merely listed become one, and each takes the punctuation that follows it."""
    joints = {language.word(key).strip() for key in ("pause", "and_also", "pause_and_also")}
    pieces = [_IDLE_SPACE.sub("", piece) if isinstance(piece, str) else piece for piece in merged(text)]
    blocks: list[Block] = []
    words: list[Any] = []
    for piece in (*pieces, None):
        if piece is not None and not isinstance(piece, _Displayed):
            words.append(piece)
            continue
        rows = () if piece is None else (Row(piece.term, piece.margin),)
        last = blocks[-1] if blocks else None
        if isinstance(last, Rows) and words and isinstance(words[0], str):
            if rows and not words[1:] and words[0].strip() in joints:
                blocks[-1], words = replace(last, rows=last.rows + rows), []
                continue
            ending = _ENDINGS.get(words[0][0], "")
            blocks[-1], words[0] = replace(last, ending=ending), words[0][len(ending) :].lstrip()
        if words and isinstance(words[-1], str):
            words[-1] = words[-1].rstrip()
        blocks += [Paragraph(line)] if (line := tuple(merged(tuple(words)))) else []
        blocks += [Rows(rows)] if rows else []
        words = []
    return blocks


def _noted(claim: Said, words: str, language: Language) -> Line:
    """The author's words follow in brackets, unless the phrases have just said them all."""
    line, english = worded(claim, language), catalogue("en")["phrases"]
    nouns = (part.key for part in parts_of(claim) if isinstance(part, Phrase) and part.key in NOUNS)
    said = _words(" ".join(english[key] for key in nouns))
    if said and _words(words) <= said | _MINOR:
        return line
    note = language.translated(words).strip().rstrip(":,：，。")
    note = note.removesuffix(".") if note.count(".") == 1 else note
    if note.partition(" ")[0].lower() in _MINOR:  # any other capital may be that of a name
        note = note[0].lower() + note[1:]
    if isinstance(last := line[-1], _Displayed):
        return (*line[:-1], replace(last, margin=(note,)))
    return language.phrase("noted", line, note)


def _words(text: str) -> set[str]:
    return {word.rstrip(".") for word in _WORD.findall(text.lower())}
