"""Other ways to write the printer's signs: a user's notation, or the words of another language."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pac_sym.latex.tokens import Token, tokenize


@dataclass(frozen=True)
class Signs:
    """Both tables are keyed by the printer's usual LaTeX. Their values are trusted, and never a user's."""

    latex: Mapping[str, str] = field(default_factory=dict)
    text: Mapping[str, str] = field(default_factory=dict)
    brackets: str = "[]"  # after Pr, E and Var

    def with_more(self, latex: Mapping[str, str], text: Mapping[str, str]) -> "Signs":
        return Signs({**self.latex, **latex}, {**self.text, **text}, self.brackets)

    def as_usual(self, tokens: list[Token]) -> list[Token]:
        """The tokens as a reader takes them who has been told what these signs mean."""
        for usual, own in self.latex.items():
            if own == r"\log":  # is read as ln already, and must stay as it is before a base
                continue
            meant, written = tokenize(usual)[:-1], _shape(tokenize(own)[:-1])
            shape, read, at = _shape(tokens), [], 0
            while at < len(tokens):
                is_sign = shape[at : at + len(written)] == written
                start, end = tokens[at].start, tokens[at].end
                read += [Token(t.kind, t.value, start, end) for t in meant] if is_sign else [tokens[at]]
                at += len(written) if is_sign else 1
            tokens = read
        return tokens


def _shape(tokens: list[Token]) -> list[tuple[str, str]]:
    return [(token.kind, token.value) for token in tokens]


USUAL = Signs()
