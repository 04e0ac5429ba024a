"""A position in the tokens of a formula, and the errors that point at one."""

from collections.abc import Iterator
from contextlib import contextmanager

from pac_sym.latex.tokens import ParseError, Token, tokenize
from pac_sym.terms import Term

MAX_NESTING = 64
MAX_SIZE = 20_000
OPENERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\lvert": r"\rvert"}
OPENERS |= {r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"}
CLOSERS = frozenset(OPENERS.values())
_ADVICE = {
    "**": "write a power as x^{2}",
    "!=": r"write \ne, or put a space between ! and =",
    r"\subset": r"write \subseteq",
    r"\to": r"write an implication with \implies",
    r"\rightarrow": r"write an implication with \implies",
    r"\lg": r"write \log_2 or \log_{10}",
    r"\infty": r"it may only end an interval, as in x \in (0, \infty)",
    r"\dots": r"write a sum with \sum, and a range as \{1,\dots,m\}",
    r"\%": "write a fraction or a decimal",
    "%": "write a fraction or a decimal",
}
# Met in the wrong place, these are slips. Any other sign is notation that is not read.
_STRUCTURAL = CLOSERS | set(OPENERS) | set("+-/^_=<>,.:!'|$\\") | {"digit", "letter", "word", "end"}
_STRUCTURAL |= {r"\le", r"\ge", r"\ne", r"\in", r"\cdot", r"\land", r"\lor", r"\implies", r"\iff"}


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.index = 0
        self.nesting = 0
        self._sizes: dict[int, tuple[Term, int]] = {}  # by id; holding the term keeps its id its own

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def ahead(self, steps: int) -> Token:
        return self.tokens[min(self.index + steps, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.next
        self.index += token.kind != "end"
        return token

    def accept(self, *kinds: str) -> Token | None:
        return self.take() if self.next.kind in kinds else None

    def expect(self, *kinds: str) -> Token:
        if token := self.accept(*kinds):
            return token
        raise self.unexpected(" or ".join(kinds))

    def close(self, opener: Token, *kinds: str) -> Token:
        if token := self.accept(*(kinds or [OPENERS[opener.kind]])):
            return token
        if self.next.kind == "end":
            raise self.slip(f"this {self.source(opener)} is never closed", opener)
        raise self.unexpected(" or ".join(kinds or [OPENERS[opener.kind]]))

    def top_level(self, opener: int) -> Iterator[int]:
        """The indices of the tokens directly inside the bracket at `opener`, and last of its closer."""
        depth = 0
        for index in range(opener + 1, len(self.tokens)):
            kind = self.tokens[index].kind
            if not depth:
                yield index
            depth += (kind in OPENERS) - (kind in CLOSERS)
            if depth < 0:
                return

    def after_argument(self, index: int) -> int:
        """The index after the one token, or the bracketed group, at `index`."""
        last = max(self.top_level(index)) if self.tokens[index].kind in OPENERS else index
        return min(last + 1, len(self.tokens) - 1)

    def put_subscript_first(self) -> None:
        """Turn x^2_i into x_i^2, which TeX prints alike."""
        if self.next.kind == "^" and self.tokens[middle := self.after_argument(self.index + 1)].kind == "_":
            end = self.after_argument(middle + 1)
            self.tokens[self.index : end] = self.tokens[middle:end] + self.tokens[self.index : middle]

    @contextmanager
    def rewound(self, index: int) -> Iterator[None]:
        resume, self.index = self.index, index
        yield
        self.index = resume

    def within_size(self, term: Term) -> Term:
        """Abbreviations repeat their argument, so a short formula can stand for an enormous term."""
        if self._size(term) > MAX_SIZE:
            raise self.refusal(f"written out, the formula has more than {MAX_SIZE} parts")
        return term

    def _size(self, term: Term) -> int:
        if id(term) not in self._sizes:
            self._sizes[id(term)] = term, 1 + sum(map(self._size, term.args))
        return self._sizes[id(term)][1]

    def source(self, token: Token) -> str:
        return "".join(
            char if char.isprintable() else "?" for char in self.text[token.start : token.end][:40]
        )

    def slip(self, cause: str, token: Token | None = None) -> ParseError:
        return ParseError(cause, self.text, (token or self.next).start, malformed=True)

    def refusal(self, cause: str, token: Token | None = None) -> ParseError:
        return ParseError(cause, self.text, (token or self.next).start, malformed=False)

    def unexpected(self, wanted: str) -> ParseError:
        token = self.next
        source = self.source(token)
        if token.kind == "end":
            return self.slip(f"the formula ends where {wanted} should follow")
        if token.kind in _STRUCTURAL:
            return self.slip(f"expected {wanted}, not {source}")
        if token.kind == "run":
            return self.refusal(
                rf"{source} is not a known word: write a name as \mathrm{{{source}}}, a product with spaces "
                "between its letters, and a command with a backslash"
            )
        advice = f": {_ADVICE[token.kind]}" if token.kind in _ADVICE else ""
        return self.refusal(f"{source} is not supported here{advice}")
