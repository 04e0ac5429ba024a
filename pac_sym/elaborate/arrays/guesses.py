"""What a typed term takes for granted. The words ride on a part of it as spelling, which equality ignores."""

from pac_sym.elaborate.arrays.names import parts_of
from pac_sym.terms import Term

EUCLIDEAN = "‖·‖ is the Euclidean norm"
OF_VECTORS = "is a norm of vectors, not of functions"
_GUESS, _READING = "guess: ", "reading: "


def guessed(part: Term, words: str) -> Term:
    return part.styled(_GUESS + words) if words else part


def guesses_in(term: Term) -> list[str]:
    """What a typed term takes for granted that its formula does not show."""
    styles = (part.style for part in parts_of([term]))
    guesses = (style.partition(": ")[2] for style in styles if style.startswith((_GUESS, _READING)))
    return list(dict.fromkeys(guesses))


def read_as(term: Term, words: str) -> Term:
    """A guess at what a formula means. Each plain leaf has it, since typing drops some parts."""
    if term.args:
        return term.with_args(*(read_as(arg, words) for arg in term.args))
    return term.styled(_READING + words) if term.op in ("symbol", "bound", "num") and not term.style else term


def is_read_by_guess(term: Term) -> bool:
    return any(part.style.startswith(_READING) for part in parts_of([term]))
