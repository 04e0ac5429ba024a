"""The words that the checker knows: one file for each language, in which phrases are listed by class."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from pac_sym.reading.document import REFERENCE, Document, Prose

STOP, COMMA, BREAK, NUMERAL, CITATION = "stop", "comma", "break", "numeral", "citation"
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han
_THAI_GAP = re.compile(r"[\u0e00-\u0e7f]\s+[\u0e00-\u0e45\u0e47-\u0e7f]")  # Thai has spaces for its stops
_LETTER = rf"[^\W\d_{UNSPACED}]"
_ELIDED = r"(?i:[cdjlnms]|qu|lorsqu|puisqu|jusqu)'"  # as in "l'espérance" and "n'est"
_PIECE = re.compile(
    rf"(?P<citation>{REFERENCE.pattern}|\(\d+(?:\.\d+)*\))"
    rf"|(?P<dotted>{_LETTER}+(?:-{_LETTER})?(?:\.{_LETTER})+(?!{_LETTER}))\.?"
    rf"|(?P<word>{_ELIDED}|{_LETTER}+(?:['-](?:{_LETTER}+|\d))*)"
    rf"|(?P<numeral>\d+(?:[.,]\d+)*)"
    rf"|(?P<stop>[.!。．！])|(?P<comma>[,，、()（）])|(?P<break>[:;：；])"
    rf"|(?P<dash>^[\s\"]*(?:[—–](?!\d)|-{{2,3}}))"  # just after a formula, where Russian has it for "is"
    rf"|(?P<other>(?<!\d)[-–](?=\d)|[^\s\"'“”„«»*_~\[\]{{}}\\`–—-])"
)
_DASH = "—"
_LONGEST = 40  # pieces in a phrase; in a script without spaces each character is one
_LEAST_KNOWN = 0.45  # the share of a text's words, below which its language is taken to have no lexicon
_OWN_SCRIPT = 0.5  # how much an unknown word counts as known, in a script that only one lexicon has
# Languages with no lexicon share many words with those that have one. These letters and words give them away.
_STRANGE_LETTER = re.compile("[ãõìòąęłśźżćńěřůășțğıåøæ\u3040-\u30ff\u0450\u0452-\u04ff]")
_STRANGE_WORD = re.compile(
    "è|di|che|sia|siano|sono|allora|ogni|dell[aeo]|nel|nella|gli|quindi|abbiamo|dove|numeri|segue"  # Italian
    "|é|um|uma|seja|sejam|em|então|temos|onde|com|ao|ou|os|pel[ao]|suponha|logo|portanto"  # Portuguese
    "|sigui|siguin|aleshores|llavors|amb|és|els"  # Catalan
    "|het|een|zij|zijn|voor|geldt|niet|dat|laat|stel|dus"  # Dutch
    "|och|är|og|att|lad|niech|wtedy|dla|jest|oraz|nie"  # Scandinavian and Polish
    "|нека|тогава|ако|е|са|че|това|нехай|якщо|що|тоді"  # Bulgarian and Ukrainian
)
_STRANGE_WEIGHT = 8  # in unknown words
_LEAST_STEM = 2
# A longer phrase must not hide the hints of one within it.
_IMPLIED = {"confidence": {"confidence", "sometimes"}, "least": {"least", "confidence", "sometimes", "vague"}}
_SAMPLE = 4_000  # characters


@dataclass(frozen=True, slots=True)
class Word:
    """A phrase of the lexicon, a mark, or, with no classes, a word that is not known."""

    text: str
    classes: frozenset[str] = frozenset()

    def __contains__(self, name: str) -> bool:
        return name in self.classes

    def among(self, group: str) -> frozenset[str]:
        return self.classes & classes_of(group)


class Lexicon:
    def __init__(self, *languages: str) -> None:
        self.languages = languages
        self._phrases: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._stems: dict[str, set[str]] = defaultdict(set)
        for language in languages:
            for name, phrases in _entries(language).items():
                for phrase in phrases:
                    if "*" in phrase:
                        self._stems[phrase].add(name)
                    else:
                        self._phrases[tuple(text for _, text, _ in _pieces(phrase))] |= _IMPLIED.get(
                            name, {name}
                        )
        self._by_stem = lru_cache(maxsize=8192)(self._classes_of_stems)
        self._starts = {phrase[:length] for phrase in self._phrases for length in range(1, len(phrase) + 1)}

    def words(self, text: str) -> list[Word]:
        text = unicodedata.normalize("NFC", text)
        pieces = [piece for piece in _latest_pieces(text) if piece[0] != "dash" or (_DASH,) in self._phrases]
        keys = tuple(key for _, key, _ in pieces)
        found: list[Word] = []
        at = 0
        while at < len(pieces):
            kind, key, match = pieces[at]
            length = self._longest(keys[at : at + _LONGEST])
            phrase = keys[at : at + length]
            if length:
                # A listed word such as "non-negative" negates nothing.
                classes = self._phrases[phrase] | (
                    self._by_stem(key) - {"negation"} if length == 1 else set()
                )
            elif kind in ("word", "dotted"):
                classes = self._by_stem(key) or self._hints_within(key)
            else:
                classes = {kind} if kind != "other" else {STOP, "goal"} if key in "?？" else set()
            if at and _THAI_GAP.fullmatch(text, pieces[at - 1][2].end() - 1, match.start() + 1):
                found.append(Word(" ", frozenset({BREAK})))
            at += length or 1
            found.append(Word(text[match.start() : pieces[at - 1][2].end()].lstrip(), frozenset(classes)))
        return found

    def _longest(self, keys: tuple[str, ...]) -> int:
        longest = 0
        for length in range(1, len(keys) + 1):
            if keys[:length] not in self._starts:
                break
            longest = length if keys[:length] in self._phrases else longest
        return longest

    def _classes_of_stems(self, word: str) -> set[str]:
        cuts = range(_LEAST_STEM, len(word) + 1)
        stems = [*(word[:cut] + "*" for cut in cuts), *("*" + word[-cut:] for cut in cuts)]
        return set().union(*filter(None, map(self._stems.get, stems)))

    def _hints_within(self, word: str) -> set[str]:
        parts = word.split("-") if "-" in word else ()
        found = (self._phrases.get((part,), set()) | self._by_stem(part) for part in parts)
        return set().union(*found) & classes_of("hint")


def lexicon_of(document: Document) -> tuple[Lexicon, bool]:
    """The lexicon that knows most of the text's words, and whether it knows enough to be of its language.

    Writers in other scripts mix in English terms, so their lexicons come with the English one.
    """
    sample = " ".join(item.text for item in document.items if isinstance(item, Prose))[:_SAMPLE]
    shares = {language: _known_share(language, sample) for language in languages()}
    best = max(shares, key=lambda language: (shares[language], language == "en"))
    return (_lexicon(best), True) if shares[best] >= _LEAST_KNOWN else (_lexicon("en"), False)


@cache
def languages() -> tuple[str, ...]:
    names = (file.name for file in files(__package__).iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


@cache
def classes_of(group: str) -> frozenset[str]:
    """The English file has every class."""
    return frozenset(_table("en")[group])


@lru_cache(maxsize=64)
def _known_share(language: str, text: str) -> float:
    script = _script_of(language)
    known = total = 0.0
    for word in _lexicon(language).words(text):
        if not any(map(str.isalpha, word.text)):
            continue
        weight = len(word.text) if re.match(f"[{UNSPACED}]", word.text) else 1 + word.text.count(" ") // 2
        if word.classes <= {"common"} and _is_strange(word.text):  # an ending may have made it common
            weight *= _STRANGE_WEIGHT
        elif word.classes:
            known += weight
        elif script != "LATIN" and _script(word.text[0]) == script:
            known += weight * _OWN_SCRIPT
        total += weight
    return known / total if total else 1.0


def _is_strange(word: str) -> bool:
    """A name, such as Łojasiewicz, may stand in any language."""
    return bool(
        _STRANGE_WORD.fullmatch(word.lower()) or (not word[0].isupper() and _STRANGE_LETTER.search(word))
    )


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _script_of(language: str) -> str:
    return _script(_entries(language)["let"][0][0])


@cache
def _lexicon(language: str) -> Lexicon:
    return Lexicon(language) if _script_of(language) == "LATIN" else Lexicon(language, "en")


@cache
def _table(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath(f"{language}.toml").read_text(encoding="utf-8"))


@cache
def _entries(language: str) -> dict[str, list[str]]:
    lists = {name: text for group in _table(language).values() for name, text in group.items()}
    return {
        name: [phrase.strip() for phrase in text.split(",") if phrase.strip()] for name, text in lists.items()
    }


@lru_cache(maxsize=1)
def _latest_pieces(text: str) -> list[tuple[str, str, re.Match[str]]]:
    """Each lexicon is tried on the same sample."""
    return list(_pieces(text))


def _pieces(text: str) -> Iterator[tuple[str, str, re.Match[str]]]:
    for match in _PIECE.finditer(text.replace("’", "'").replace("‘", "'")):
        kind = match.lastgroup or ""
        # Commas part a lexicon's phrases, so one within a phrase is written "，" there.
        key = match[kind].lower().replace("，", ",").replace("ё", "е")
        yield kind, _DASH if kind == "dash" else key, match
