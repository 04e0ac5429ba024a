"""Reading names as a document uses them. Everything is fixed here; randomness is added afterwards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pac_sym.checker.formulas.opaque import atom, opaque, tupled
from pac_sym.checker.formulas.reading_types import is_opaque
from pac_sym.checker.formulas.signs import (
    BRACKETS,
    ORDERS,
    Tokens,
    after_group,
    after_name,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.checker.formulas.usage import Usage, Written, is_plain_argument, occurrences, written_at
from pac_sym.latex.abbreviations import variance
from pac_sym.latex.names import GREEK, Spelling, spelling_of
from pac_sym.latex.parse_names import EULER, NAME_STARTS
from pac_sym.latex.parser import Parser
from pac_sym.latex.scope import Scope
from pac_sym.latex.tokens import Token
from pac_sym.terms import EVERY, PI, Sort, Symbol, Term, expect, node, sqrt

Result = TypeVar("Result")
_NO_SYMBOLS = Scope()
_ASYMPTOTIC = ("O", "o", "Omega", "Theta", "omega", "poly", "polylog")
_USUAL_FUNCTIONS = ("f", "g", "phi", "psi", "Phi", "Psi", "Gamma", "ell", "F")
_LABEL_KINDS = {"letter", "digit", "word", "run", "phrase", "label", "'", "star", r"\min", r"\max", r"\sup"}
_LABEL_KINDS |= {
    r"\mathcal",
    r"\mathbf",
    r"\mathfrak",
    r"\hat",
    r"\bar",
    r"\tilde",
    r"\infty",
    r"\exp",
    r"\log",
}
_NO_INDEX = (":", r"\dots", "|", r"\sim", r"\to", r"\cup", r"\setminus", *ORDERS)
_SHORT_WORDS = ("in", "tr", "te", "min", "lin", "fit")
# These have a meaning of their own, which a counterexample must not replace.
_STANDARD_FUNCTIONS = {
    "sign",
    "sgn",
    "Cov",
    "cov",
    "KL",
    "Tr",
    "tr",
    "rank",
    "det",
    "diag",
    "erf",
    "TV",
}
_SIGN_LABELS = {"+": "plus", "-": "minus", r"\cdot": "star", r"\star": "star", r"\dagger": "dagger"}


class SymbolReader(Parser):
    def __init__(self, text: str, tokens: Tokens, usage: Usage, flipped: str = "") -> None:
        super().__init__("", _NO_SYMBOLS)
        end = tokens[-1].end if tokens else 0
        self.text, self.tokens = text, [*tokens, Token("end", "", end, end)]
        self.usage = usage
        self.flipped = flipped  # the kind of doubt that is settled the other way
        self.doubts: set[str] = set()

    def prefers(self, doubt: str, usual: bool) -> bool:
        self.doubts.add(doubt)
        return usual != (doubt == self.flipped)

    def up_to(self, end: int, read: Callable[[], Result]) -> Result:
        """Read as if the formula ended at `end`, and all of it."""
        hidden = self.tokens[end]
        self.tokens[end] = replace(hidden, kind="end")
        try:
            result = read()
            if self.index != end:
                raise self.unexpected("an operator")
            return result
        finally:
            self.tokens[end] = hidden

    def taken_whole(self, kind: str, start: int, end: int, sort: Sort = Sort.NUMBER) -> Term:
        """The tokens from `start` to `end` as an atom, which is a function of the variables in them."""
        tokens, self.index = self.tokens[start:end], end
        variables: dict[Spelling, Term] = {}
        for written in occurrences(tokens):
            stem = self.usage.canonical(written.stem)
            labelled = replace(stem, subscripts=self.labels(tokens, written) or ())
            if labelled in self.bound or stem in self.bound:
                variables[labelled] = self.bound.get(labelled, self.bound.get(stem, Symbol("")))()
            elif written.subscript is None and self.is_plain_variable(tokens, written):
                variables.setdefault(stem, Symbol(stem.name)())
        return atom(kind, spelled(tokens), *variables.values(), sort=sort)

    def is_plain_variable(self, tokens: Tokens, written: Written) -> bool:
        base = written.stem.base
        return (
            (len(base) == 1 or base in GREEK)
            and base.islower()
            and base not in ("e", "pi")
            and kind_at(tokens, written.end) != "("
        )

    def labels(self, tokens: Tokens, written: Written) -> tuple[str, ...] | None:
        """The subscript as words, or None if it is an expression."""
        if written.subscript is None:
            return ()
        words = [self.label(part) for part in split(inner(tokens, written.subscript), (",",))]
        return None if not all(words) else tuple(word for word in words if word)

    def label(self, tokens: Tokens) -> str | None:
        if spelled(tokens) in ("0 - 1", "0 / 1"):
            return "zeroOne"
        if len(tokens) == 1 and tokens[0].kind in _SIGN_LABELS:
            return _SIGN_LABELS[tokens[0].kind] + "Sign"
        if (written := written_at(tokens, 0)) and written.end == len(tokens) and written.subscript is None:
            stem = self.usage.canonical(written.stem)
            return stem.base + "".join(part.title() for part in stem.name.split("_")[1:])
        if not tokens or not all(token.kind in _LABEL_KINDS for token in tokens):
            return None
        if tokens[0].kind == "digit" and tokens[-1].kind != "digit":
            return None
        word = "".join(char for token in tokens for char in token.value or "Prime" if char.isalnum())
        return word if word.isascii() else "w" + word.encode(errors="replace").hex()

    def declared(self) -> Spelling:
        written = written_at(self.tokens, self.index)
        labels = self.labels(self.tokens, written) if written else None
        if written is None or labels is None:
            raise self.refusal("a bound variable needs a plain name")
        self.index = written.end
        return replace(self.usage.canonical(written.stem), subscripts=labels)

    def named(self, sort: Sort = Sort.NUMBER) -> Term:
        start = self.index
        self.put_subscript_before_power()
        written = written_at(self.tokens, start)
        if written is None:
            if self.next.kind == r"\mathbf" and spelled(inner(self.tokens, start + 1)) == "0":
                self.index = after_group(self.tokens, start)
                return opaque("zeroVector")
            raise self.refusal(f"{self.source(self.next)} is read over one name only")
        stem, self.index = self.usage.canonical(written.stem), written.end
        if written.subscript is not None and not inner(self.tokens, written.subscript):
            raise self.refusal("a subscript is missing")
        spelling, indices = self.subscripted(stem, written)
        spelling, upper = self.superscripted(spelling, stem)
        indices += upper
        if spelling in self.bound:
            head = self.bound[spelling]()
            if indices:  # a component of a bound vector, or a member of a bound sequence
                head = opaque("component", head, *indices)
            return node("at", head, tupled(self.arguments())) if self.at_application(stem, start) else head
        if self.at_order(spelling) and not indices:
            # Two O(·) that are spelled alike need not be equal, so the place is part of the name.
            self.index = after_group(self.tokens, self.index)
            return atom(
                "order", f"{self.text} {self.tokens[start].start}", *(v() for v in self.bound.values())
            )
        is_applied = self.at_application(stem, start)
        if not is_applied and not indices and spelling in (Spelling("e"), Spelling("pi")):
            is_variable = stem in self.usage.passed or (stem.base == "pi" and stem in self.usage.called)
            if not is_variable or (stem.base == "e" and self.next.kind == "^"):
                return PI if stem.base == "pi" else EULER
        if not is_applied:
            return self.symbol(spelling, indices, "subscript")
        exponent = self.script() if self.accept("^") else None
        arguments = self.arguments()
        if (moment := _moment(spelling.name, arguments)) is not None:
            term = moment
        elif spelling.base in _STANDARD_FUNCTIONS:
            term = opaque(spelling.name, *indices, *arguments)
        elif self.usage.is_hypothesis(stem):
            term = node("at", self.symbol(spelling, indices, "subscript"), tupled(arguments))
        else:
            term = self.symbol(spelling, [*indices, *arguments], "")
        return term if exponent is None else term**exponent

    def at_order(self, spelling: Spelling) -> bool:
        is_usual = spelling.base in ("O", "o") or (
            spelling not in self.usage.operands and not spelling.subscripts
        )
        return self.next.kind == "(" and spelling.base in _ASYMPTOTIC and is_usual

    def symbol(self, spelling: Spelling, arguments: list[Term], style: str) -> Term:
        return Symbol(spelling.name, Sort.NUMBER, len(arguments))(
            *arguments, style=style if arguments else ""
        )

    def put_subscript_before_power(self) -> None:
        with self.rewound(after_name(self.tokens, self.index)):
            self.put_subscript_first()

    def subscripted(self, stem: Spelling, written: Written) -> tuple[Spelling, list[Term]]:
        """A subscript is part of the name, as in h_S, or picks from a sequence, as in x_i."""
        if written.subscript is None:
            return stem, []
        labels = self.labels(self.tokens, written)
        if labels and replace(stem, subscripts=labels) in self.bound:
            return replace(stem, subscripts=labels), []
        is_braced = self.tokens[written.subscript].kind == "{"
        position, words, indices = written.subscript + is_braced, [], []
        for part in split(inner(self.tokens, written.subscript), (",",)):
            word = self.label(part)
            end = position + len(part)
            with self.rewound(position):
                if self.is_run_of_indices(part):
                    indices += [self.up_to(stop + 1, self.number) for stop in range(position, end)]
                elif word and not self.is_index(stem, part):
                    words.append(word)
                elif outermost(part[1:], _NO_INDEX) and part[0].kind != "|":
                    indices.append(self.taken_whole("index", position, end))
                else:
                    indices.append(self.inside(partial(self.up_to, end, self.number)))
            position += len(part) + 1
        return replace(stem, subscripts=tuple(words)), indices

    def is_run_of_indices(self, part: Tokens) -> bool:
        """The ij of a_{ij}, but not the in of E_{in}."""
        if (
            not 1 < len(part) < 4
            or part[0].kind != "letter"
            or "".join(t.value for t in part) in _SHORT_WORDS
        ):
            return False
        if not all(token.kind in ("letter", "digit") for token in part):
            return False
        is_bound = [Spelling(token.value) in self.bound for token in part]
        is_usual = [token.kind == "digit" or token.value in self.usage.index_letters for token in part]
        return all(map(max, is_bound, is_usual)) or (len(part) == 2 and any(is_bound))

    def is_index(self, stem: Spelling, part: Tokens) -> bool:
        if written := written_at(part, 0):
            if written.end != len(part):
                return False
            if self.usage.canonical(written.stem) in self.bound:
                return True
            base = written.stem.base
            is_count = len(base) == 1 and (base.islower() or base in "TNKM") and not written.stem.font
            return stem in self.usage.sequences and (is_count or base in ("tau", "ell"))
        return stem in self.usage.sequences and all(token.kind == "digit" for token in part)

    def superscripted(self, spelling: Spelling, stem: Spelling) -> tuple[Spelling, list[Term]]:
        """Take a superscript that is no exponent: an index, x^{(i)}, or a label, R^{emp}."""
        if self.next.kind != "^":
            return spelling, []
        raised, end = inner(self.tokens, self.index + 1), after_group(self.tokens, self.index + 1)
        if (
            stem in self.usage.upper_indexed
            and kind_at(raised, 0) == "("
            and after_group(raised, 0) == len(raised)
        ):
            self.index += 2
            indices = self.arguments()
            self.index = end
            return replace(spelling, subscripts=(*spelling.subscripts, "upper")), indices
        word = "inverse" if spelled(raised) == "- 1" else self.label(raised)
        if spelled(raised) in ("T", r"\true") and stem not in self.usage.called:
            return spelling, []
        is_never_bare = stem in self.usage.called and stem not in self.usage.operands
        is_function = kind_at(self.tokens, end) == "(" and (
            is_never_bare or is_plain_argument(inner(self.tokens, end))
        )
        if is_function and spelled(raised) in ("T", r"\true"):  # w^T(t) is w(t)^T
            after = after_group(self.tokens, end)
            self.tokens[self.index : after] = self.tokens[end:after] + self.tokens[self.index : end]
            return spelling, []
        is_function &= stem.base != "e" and (stem not in self.usage.operands or stem in self.usage.called)
        is_label = len(raised) == 1 and (raised[0].kind in ("word", "run", "phrase", "label", *_SIGN_LABELS))
        if (
            word
            and (is_label or (is_function and word != "2"))
            and not set(letters(raised)) & self.bound_letters()
        ):
            self.index = end
            return replace(spelling, subscripts=(*spelling.subscripts, "up" + word.title())), []
        if is_function and word != "2":
            self.take()
            return replace(spelling, subscripts=(*spelling.subscripts, "upper")), [self.script()]
        return spelling, []

    def bound_letters(self) -> set[str]:
        return {spelling.base for spelling in self.bound}

    def at_application(self, stem: Spelling, start: int) -> bool:
        """Whether the bracket that follows holds arguments, rather than a factor."""
        opener = self.index
        is_squared = self.next.kind == "^" and spelled(inner(self.tokens, opener + 1)) == "2"
        if is_squared:
            opener = after_group(self.tokens, opener + 1)
        bracket = kind_at(self.tokens, opener)
        if bracket not in BRACKETS:
            return False
        held, usage = inner(self.tokens, opener), self.usage
        is_number = stem in usage.operands or (stem.base in ("e", "pi") and stem not in usage.called)
        is_word = len(stem.base) > 1 and stem.base not in GREEK
        if is_squared:
            is_function = stem in usage.called or not is_number
            return bracket == "(" and stem not in self.bound and is_plain_argument(held) and is_function
        if bracket != "(":
            is_operator = stem in usage.called and usage.called[stem] > usage.operands[stem]
            is_capital = stem.base[0].isupper() and not is_number
            return is_word or is_name(held) or ((is_operator or is_capital) and self.prefers("call", True))
        if outermost(held, (",", ";")) or len(outermost(held, ("|",))) % 2:
            return True
        if is_plain_argument(held):
            is_raised = kind_at(self.tokens, after_group(self.tokens, opener)) == "^"
            if not is_number or (is_name(held) and not is_raised):
                return True
            return self.prefers("call", usage.called[stem] > usage.operands[stem] or not is_raised)
        is_complement = spelled(held[:2]) == "1 -"
        if not (stem in usage.called or is_word or (stem.base in _USUAL_FUNCTIONS and not is_number)):
            is_known = is_number or stem in self.bound or (self.index - start > 1 and not stem.accent)
            return not is_known and self.prefers("call", stem.base.isupper() and not is_complement)
        if not is_number:
            return True
        ends = [w.end for w in occurrences(self.tokens) if usage.canonical(w.stem) == stem]
        is_bare_here = any(kind_at(self.tokens, end) != "(" for end in ends)
        is_called_here = any(
            kind_at(self.tokens, end) == "(" and is_name(inner(self.tokens, end)) for end in ends
        )
        is_usual = not is_bare_here and not is_complement and 2 * usage.called[stem] >= usage.operands[stem]
        return self.prefers("call", is_called_here or is_usual)

    def arguments(self) -> list[Term]:
        start, held = self.index, inner(self.tokens, self.index)
        is_conditional = len(outermost(held, ("|",))) % 2 or len(outermost(held, (r"\|",))) % 2
        is_elided = outermost(held, (r"\dots",)) and outermost(held, (",",))
        has_hole = any(spelled(part) == r"\cdot" for part in split(held, (",", ";")))
        if (
            is_conditional
            or is_elided
            or has_hole
            or outermost(held, ("=", "phrase", r"\setminus", r"\circ"))
        ):
            return [self.taken_whole("list", start, after_group(self.tokens, start))]
        opener, found = self.take(), [self.inside(self.argument)]
        while self.accept(",", ";"):
            found.append(self.inside(self.argument))
        self.close(opener)
        return found

    def argument(self) -> Term:
        start = self.index
        term = self.formula()
        return term if term.sort is Sort.NUMBER else self.taken_whole("list", start, self.index)

    def script(self, or_brackets: bool = False, digit_may_follow: bool = False) -> Term:
        if self.next.kind in NAME_STARTS:
            return self.up_to(after_group(self.tokens, self.index), self.named)
        return super().script(or_brackets, digit_may_follow)

    def resorted(self, term: Term, sort: Sort) -> Term | None:
        """A name takes the sort that its place needs."""
        if term.sort is sort:
            return term
        if term.op != "symbol" or "\0" in term.data.name:
            return None
        spelling = spelling_of(term.data.name)
        if sort is Sort.TRUTH and not is_opaque(term.data):
            if spelling is None or (spelling.base.islower() and len(spelling.base) == 1):
                return None
            if spelling.accent == "bar":
                return ~Symbol(replace(spelling, accent="").name, sort, term.data.arity)(
                    *term.args, style=term.style
                )
        return Symbol(term.data.name, sort, term.data.arity)(*term.args, style=term.style)

    def is_set_name(self, tokens: Tokens) -> bool:
        written = written_at(tokens, 0)
        if written is None or not is_name(tokens):
            return False
        stem = self.usage.canonical(written.stem)
        is_usual = written.stem.font == "cal" or stem.base == "H"
        return is_usual or (stem in self.usage.sets and stem not in self.usage.operands)


def _moment(name: str, arguments: list[Term]) -> Term | None:
    if name in ("sd", "std") and len(arguments) == 1:
        return sqrt(variance(arguments[0], EVERY))
    if name in ("Cov", "cov") and len(arguments) == 2:
        first, second = (argument - expect(argument) for argument in arguments)
        return expect(first * second)
    return None
