"""Reading names as a document uses them. Everything is fixed here; randomness is added afterwards."""

import re
from dataclasses import replace
from functools import partial

from pac_sym.latex.abbreviations import variance
from pac_sym.latex.names import UPPER_INDEX, Spelling, spelling_of
from pac_sym.latex.parse_names import EULER, NAME_STARTS
from pac_sym.reading.formulas.opaque import atom, opaque, tupled
from pac_sym.reading.formulas.parse_atoms import SIGN_LABELS
from pac_sym.reading.formulas.parse_calls import CallReader
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.reading.formulas.signs import (
    ORDERS,
    Tokens,
    after_group,
    after_name,
    after_scripts,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.written import Written, is_plain_argument, occurrences, written_at
from pac_sym.terms import EVERY, PI, Sort, Symbol, Term, expect, node, sqrt

_ASYMPTOTIC = ("O", "o", "Omega", "Theta", "omega", "poly", "polylog")
_NO_INDEX = (":", r"\dots", "|", r"\sim", r"\to", r"\cup", r"\setminus", *ORDERS)
_SHORT_WORDS = ("in", "tr", "te", "min", "lin", "fit")
# These have a meaning of their own, which a counterexample must not replace.
_STANDARD = ("sign", "Cov", "KL", "kl", "diag", "erf", "TV", "dom", "vol", "span", "tr", "det", "rank")
STANDARD_FUNCTIONS = {word: word for word in _STANDARD}
STANDARD_FUNCTIONS |= {"sgn": "sign", "cov": "Cov", "Tr": "tr", "trace": "tr"}


class SymbolReader(CallReader):
    def declared(self) -> Spelling:
        written = written_at(self.tokens, self.index)
        labels = self.labels(self.tokens, written) if written else None
        if written is None or labels is None:
            raise self.refusal("a bound variable needs a plain name")
        self.index = written.end
        return replace(self.usage.canonical(written.stem), subscripts=labels)

    def named(self, sort: Sort = Sort.NUMBER) -> Term:
        start = self.index
        above = after_name(self.tokens, start)
        is_inverse = kind_at(self.tokens, above) == "^" and spelled(inner(self.tokens, above + 1)) == "- 1"
        self.put_subscript_before_power()
        written = written_at(self.tokens, start)
        if written is None:
            if self.next.kind == r"\mathbf" and spelled(inner(self.tokens, start + 1)) == "0":
                self.index = after_group(self.tokens, start)
                return opaque("zeroVector")
            return self.decorated_whole()
        stem, self.index = self.usage.canonical(written.stem), written.end
        if written.subscript is not None and not inner(self.tokens, written.subscript):
            raise self.refusal("a subscript is missing")
        end = after_group(self.tokens, self.index + 1)
        is_signed = self.next.kind == "^" and spelled(inner(self.tokens, self.index + 1)) in ("+", "-")
        is_choice = stem.name == "C" and written.subscript is not None and self.next.kind == "^"
        is_choice = is_choice and any(letters(self.tokens[self.index : end]))  # C_n^k may be a binomial
        if is_choice or (is_signed and kind_at(self.tokens, end) != "("):  # x^+ may be a part or an iterate
            return self.taken_whole("marked", start, end)
        below = [] if written.subscript is None else inner(self.tokens, written.subscript)
        if (
            kind_at(below, 0) in ("(", "[")
            and after_group(below, 0) == len(below)
            and not outermost(below[1:-1], (",",))
        ):
            return self.taken_whole("estimate", start, written.end)  # X₍₁₎ is the least, and not the first
        if is_inverse and len(below) > 1 and stem.base[0].isupper():  # an entry of the inverse
            return self.taken_whole("marked", start, end)
        operand = after_scripts(self.tokens, self.index, ("^",))
        is_call = kind_at(self.tokens, operand) == "(" and bool(
            outermost(inner(self.tokens, operand), (",",))
        )
        if stem in self.usage.increments and not below and not is_call:
            past = after_group(self.tokens, operand)
            return self.taken_whole("marked", start, after_scripts(self.tokens, past, ("_",)))
        spelling, indices = self.subscripted(stem, written)
        spelling, upper = self.superscripted(spelling, stem)
        indices += upper
        is_bound = spelling in self.bound and not (indices and self.is_other_point(stem))
        if is_bound or (indices and spelling in self.usage.coordinated):
            head = self.bound[spelling]() if is_bound else self.symbol(spelling, [], "")
            if indices:  # a coordinate of a vector, or a member of a bound sequence
                head = node("at", head, tupled(indices))
            return node("at", head, tupled(self.arguments())) if self.at_application(stem, start) else head
        if self.at_order(spelling) and not indices:
            # Two O(·) that are spelled alike need not be equal, so the place is part of the name.
            whole = self.taken_whole("order", self.index, after_group(self.tokens, self.index))
            return atom("order", f"{self.text} {self.tokens[start].start}", *whole.args).styled(whole.style)
        is_labelled = any(word.startswith("up") and word not in UPPER_INDEX for word in spelling.subscripts)
        is_applied = (is_labelled and stem.base.isupper() and self.next.kind == "(") or self.at_application(
            stem, start
        )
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
        elif spelling.base in STANDARD_FUNCTIONS:
            term = standard(spelling, *indices, *arguments)
        elif self.usage.is_hypothesis(stem):
            term = node("at", self.symbol(spelling, indices, "subscript"), tupled(arguments))
        else:
            term = self.symbol(spelling, [*indices, *arguments], "")
        return term if exponent is None else term**exponent

    def is_other_point(self, stem: Spelling) -> bool:
        """In sup_x k(x, x_i), x_i is no coordinate of the bound x."""
        bare = [w for w in occurrences(self.tokens) if w.stem == stem and w.subscript is None]
        return stem in self.usage.points and len(bare) > 1

    def decorated_whole(self) -> Term:
        """An accent over more than a name, or over another accent."""
        start, head = self.index, self.next
        end = after_scripts(self.tokens, after_group(self.tokens, start), ("_",))
        if head.kind not in NAME_STARTS or end < start + 3:
            raise self.refusal(f"{self.source(head)} is read over one name only")
        held = inner(self.tokens, start + 1)
        if (
            head.kind == r"\bar"
            and self.in_event
            and outermost(held, (r"\cup", r"\cap", r"\bigcup", r"\bigcap"))
        ):
            self.take()
            return ~self.reading(Sort.TRUTH, self.group)
        if kind_at(self.tokens, end) == "(" and is_plain_argument(inner(self.tokens, end)):
            end = after_group(self.tokens, end)
        return self.taken_whole("estimate" if head.kind == r"\hat" else "marked", start, end)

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
                    index = self.tried(partial(self.inside, partial(self.up_to, end, self.number)))
                    indices.append(self.taken_whole("index", position, end) if index is None else index)
            position += len(part) + 1
        return replace(stem, subscripts=tuple(words)), indices

    def is_run_of_indices(self, part: Tokens) -> bool:
        """The ij of a_{ij}, but not the in of E_{in}."""
        if len(part) == 2 and part[0].value in ("0", "1") and part[1].kind in ("letter", "digit"):
            return part[0].value == "0" or part[1].kind == "letter"  # nobody multiplies an index by 0 or 1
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
        if stem in self.usage.iterates:
            self.take()
            return replace(spelling, subscripts=(*spelling.subscripts, *UPPER_INDEX)), [self.script()]
        if (
            stem in self.usage.upper_indexed
            and kind_at(raised, 0) == "("
            and after_group(raised, 0) == len(raised)
        ):
            self.index += 2
            indices = self.arguments()
            self.index = end
            return replace(spelling, subscripts=(*spelling.subscripts, *UPPER_INDEX)), indices
        if outermost(raised, (",",)):  # x^{η,s}
            self.index += 2
            indices = [self.number()]
            while self.accept(","):
                indices.append(self.number())
            self.expect("}")
            return replace(spelling, subscripts=(*spelling.subscripts, *UPPER_INDEX)), indices
        word = "inverse" if spelled(raised) == "- 1" else self.label(raised)
        if spelled(raised) == r"\dagger" or (
            spelled(raised) in ("T", r"\true") and stem not in self.usage.called
        ):
            return spelling, []
        is_never_bare = stem in self.usage.called and stem not in self.usage.operands
        is_function = kind_at(self.tokens, end) == "(" and (
            is_never_bare or is_plain_argument(inner(self.tokens, end))
        )
        if is_function and spelled(raised) in ("T", r"\true"):  # w^T(t) is w(t)^T
            after = after_group(self.tokens, end)
            self.tokens[self.index + 1 : end] = [
                replace(t, kind=r"\true") if t.value == "T" else t for t in self.tokens[self.index + 1 : end]
            ]
            self.tokens[self.index : after] = self.tokens[end:after] + self.tokens[self.index : end]
            return spelling, []
        is_number = stem in self.usage.operands and stem not in self.usage.called
        is_function &= stem.base != "e" and (stem.base[0].isupper() or not is_number)
        is_label = len(raised) == 1 and (raised[0].kind in ("word", "run", "phrase", "label", *SIGN_LABELS))
        is_label |= kind_at(raised, 0) == r"\mathcal" and is_name(raised) and kind_at(self.tokens, end) == "("
        is_label &= not (is_number and Spelling(word or "") in self.usage.operands)
        if (
            word
            and (is_label or (is_function and word != "2"))
            and not set(letters(raised)) & self.bound_letters()
        ):
            self.index = end
            return replace(spelling, subscripts=(*spelling.subscripts, "up" + word.title())), []
        if is_function and word != "2":
            self.take()
            return replace(spelling, subscripts=(*spelling.subscripts, *UPPER_INDEX)), [self.script()]
        return spelling, []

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
        is_summed_over = re.search(rf"\\in\s*{re.escape(stem.name)}\s*\}}", self.text) is not None
        return is_usual or (stem in self.usage.sets and (is_summed_over or stem not in self.usage.operands))


def standard(spelling: Spelling, *arguments: Term) -> Term:
    name = replace(spelling, base=STANDARD_FUNCTIONS.get(spelling.base, spelling.base)).name
    return opaque(name, *arguments)


def _moment(name: str, arguments: list[Term]) -> Term | None:
    if name in ("sd", "std") and len(arguments) == 1:
        return sqrt(variance(arguments[0], EVERY))
    if name in ("Cov", "cov") and len(arguments) == 2:
        first, second = (argument - expect(argument) for argument in arguments)
        return expect(first * second)
    return None
