"""Finding cue words in prose."""

import re
from functools import cache

from pac_sym.checker.judge.cue_words import CUE_WORDS

_PREDICATE = 4  # words
_UNSPACED = {"zh", "th"}
_LETTER = "[a-zà-ÿа-я]"
_ENGLISH_ONLY_HINT = re.compile(r"\b(?:the|and|we|is|of|that)\b")
# A full stop ends a sentence unless it follows a single letter, as in "i.i.d." and "e.g.".
_SENTENCE_END = re.compile(r"(?<!\.\w)[.!?](?:\s+|$)|[。！？]|\n\s*\n")


class Cues:
    """The cue words of the languages that a text may be in."""

    def __init__(self, text: str) -> None:
        # Short words of other languages ("si", "con", "hat", "car") are English words or names too.
        is_english = len(_ENGLISH_ONLY_HINT.findall(text)) * 20 > len(text.split())
        self._skipped = frozenset({"de", "es", "fr"} if is_english else ())

    def pattern(self, kind: str) -> re.Pattern[str]:
        return _pattern(kind, self._skipped)

    def has(self, kind: str, text: str) -> bool:
        return self.pattern(kind).search(text) is not None

    def opens(self, kind: str, text: str) -> bool:
        return self.pattern(kind).match(text.lstrip(" \n,，;(（")) is not None

    def ending(self, kinds: tuple[str, ...], text: str) -> str | None:
        """The kind of the cue with which the text ends."""
        text = text.rstrip(" \n~")
        return next(
            (k for k in kinds if any(m.end() == len(text) for m in self.pattern(k).finditer(text))), None
        )

    def predicates(self, kind: str, text: str) -> bool:
        """Whether the text opens as "is a positive integer" or "be non-negative" does."""
        verb = self.pattern("being").match(text.lstrip())
        words = re.split(r"[,;.，。]", text.lstrip()[verb.end() :])[0].split()[:_PREDICATE] if verb else []
        found = self.pattern(kind).search(phrase := " ".join(words))
        return found is not None and not self.has("proviso", phrase[: found.start()])

    def last(self, kinds: tuple[str, ...], text: str) -> str | None:
        """The kind of the cue that ends last. Of two that end together, the longer one counts."""
        found = [(m.end(), -m.start(), kind) for kind in kinds for m in self.pattern(kind).finditer(text)]
        return max(found)[2] if found else None


def sentences(text: str) -> list[str]:
    """The text cut at each end of a sentence, so that the first and the last piece may be empty."""
    return _SENTENCE_END.split(text)


@cache
def _pattern(kind: str, skipped: frozenset[str]) -> re.Pattern[str]:
    spaced, unspaced = [], []
    for language, phrases in CUE_WORDS[kind].items():
        for phrase in phrases.split("|") if language not in skipped else ():
            words = r"\s+".join(map(re.escape, phrase.rstrip("*").split()))
            if language in _UNSPACED:
                unspaced.append((len(phrase), words))
            else:
                spaced.append((len(phrase), words + r"\w*" * phrase.endswith("*")))
    whole, anywhere = (
        "|".join(words for _, words in sorted(group, reverse=True)) or "(?!)" for group in (spaced, unspaced)
    )
    # A class of letters is slow to compile, so all the phrases share the two.
    return re.compile(f"(?<!{_LETTER})(?:{whole})(?!{_LETTER})|{anywhere}", re.IGNORECASE)
