"""The looks of a letter that are one name, unless the document sets them against each other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pac_sym.reading.formulas.signs import DECORATIONS, VARIANT, Tokens, kind_at
from pac_sym.reading.formulas.written import names_in
from pac_sym.reuse import kept_by_identity

# Each pattern is matched at the letter's token, or at its font's, and tells the rarer of two looks.
_OF_LETTERS = {"var": re.compile(r"\\var|[εϑφ]"), "upright": re.compile(r"\\(?:math(?:rm|sf|tt)|text)")}
_OF_FONTS = {"script": re.compile(r"\\mathscr"), "arrow": re.compile(r"\\(?:vec|overrightarrow)")}
_LOWERED = re.compile(r"_\s*\{?\s*$")
_CARELESS = ("var", "upright", "pointed")  # authors mix these up, so it takes one formula with both
_OPERATORS = "deiEPT"  # these are set upright as signs, and not as names

Look = tuple[str, str, bool]  # the trait, the name, and whether it has the rarer look


def with_variants_parted(formulas: Sequence[tuple[str, Tokens]]) -> list[Tokens]:
    """Each is a text with its tokens. The letters that have the rarer look get another name."""
    found = [_looks(tokens, text) for text, tokens in formulas]
    seen: dict[tuple[str, str, object], set[bool]] = defaultdict(set)
    for number, (looks, (_, tokens)) in enumerate(zip(found, formulas, strict=True)):
        for index, (trait, name, is_rarer) in looks:
            where = (number, kind_at(tokens, index + 1) == "_") if trait in _CARELESS else None
            seen[trait, name, where].add(is_rarer)
    parted = {(trait, name, True) for (trait, name, _), kinds in seen.items() if len(kinds) > 1}
    renamed = ({index for index, look in looks if look in parted} for looks in found)
    return [
        [replace(t, value=t.value + VARIANT) if k in places else t for k, t in enumerate(tokens)]
        if places
        else tokens
        for places, (_, tokens) in zip(renamed, formulas, strict=True)
    ]


@kept_by_identity
def _looks(tokens: Tokens, text: str) -> list[tuple[int, Look]]:
    return list(_each_look(tokens, text))


def _each_look(tokens: Tokens, text: str) -> Iterator[tuple[int, Look]]:
    for written in names_in(tokens):
        stem = written.stem
        index = next(k for k in range(written.start, written.end) if tokens[k].kind not in DECORATIONS)
        if tokens[index].kind != "letter":
            continue
        is_label = kind_at(tokens, index - 1) in ("_", "^") or kind_at(tokens, index - 2) in ("_", "^")
        for trait, pattern in _OF_LETTERS.items():
            if trait == "var" or not (is_label or stem.base in _OPERATORS):
                name = stem.base if trait == "var" else stem.name
                yield index, (trait, name, bool(pattern.match(text, tokens[index].start)))
        for trait, pattern in _OF_FONTS.items() if stem.font else ():
            is_rarer = any(pattern.match(text, font.start) for font in tokens[written.start : index])
            yield index, (trait, stem.name, is_rarer)
        for star in (token for token in tokens[index : written.end] if token.kind == "star"):
            yield index, ("lowered", stem.name, bool(_LOWERED.search(text, 0, star.start)))
            yield index, ("pointed", stem.name, star.value == "star")
