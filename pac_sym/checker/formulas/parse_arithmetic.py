"""Arithmetic as people type it. Where the strict parser refuses to choose, this one notes a doubt."""

import re
from functools import reduce

from pac_sym.checker.formulas.ellipses import Pattern, pattern_of
from pac_sym.checker.formulas.opaque import as_vector, atom, norm, opaque, tupled
from pac_sym.checker.formulas.parse_symbols import SymbolReader
from pac_sym.checker.formulas.reading_types import BARE_LOG
from pac_sym.checker.formulas.signs import (
    BIG,
    OPERAND_ENDS,
    RELATIONS,
    after_group,
    after_scripts,
    has_relation,
    inner,
    kind_at,
    outermost,
    spelled,
    split,
)
from pac_sym.latex.abbreviations import logarithm
from pac_sym.latex.cursor import CLOSERS
from pac_sym.latex.names import Spelling
from pac_sym.latex.parse_names import EULER, NAME_STARTS
from pac_sym.latex.parse_sets import bound_over
from pac_sym.latex.tokens import ParseError, Token
from pac_sym.terms import FALSE, INTEGERS, Sort, Term, bind, exp, lift, node

_SIMPLE = NAME_STARTS | {"digit", "|"}
_FUNCTIONS = (r"\log", r"\ln", r"\exp", r"\cosh", r"\sinh", r"\tanh", "function")
_OPERATORS = {*BIG, r"\Pr", r"\mathbb{E}", r"\Var", r"\mathbf{1}", r"\int", r"\lim"} - {
    r"\bigcup",
    r"\bigcap",
}
_FACTORS = _SIMPLE | {
    *_FUNCTIONS,
    *_OPERATORS,
    "(",
    "[",
    "{",
    r"\{",
    r"\frac",
    r"\binom",
    r"\sqrt",
    r"\lvert",
}
_FACTORS |= {r"\lfloor", r"\lceil", r"\|", "angle", r"\nabla", "block", r"\abs", r"\floor", r"\ceil"}
_DIFFERENTIAL = re.compile(r"(\\partial|d)( |$)")


class ArithmeticReader(SymbolReader):
    in_norm = False

    def checked(self, term: Term, sort: Sort, start: Token) -> Term:
        if term.sort is not sort:
            raise self.refusal(
                "a number, a set and a statement are mixed here in a way that is not read", start
            )
        return term

    def at_factor(self, starts: frozenset[str] | None = None) -> bool:
        kind = self.next.kind
        if (kind == "|" and (self.in_bars or self.next.value == "right")) or (kind == r"\|" and self.in_norm):
            return self.next.value == "left"
        return kind in (starts or _FACTORS)

    def over_pattern(self, op: str, pattern: Pattern) -> Term:
        if pattern.last is None:
            domain = bind("setof", pattern.index, INTEGERS, pattern.first <= pattern.index()).styled("i")
        else:
            domain = node("range", pattern.first, pattern.last)
        return bound_over(op, Spelling("i"), pattern.index, domain, pattern.body)

    def elided(self, leading: list[Term], last: Term | None, dots: Token) -> tuple[list[Term], Pattern]:
        found = pattern_of(leading, last, self.variable_for(Spelling("i")))
        if found is None:
            raise self.refusal("the pattern that these dots continue is not clear", dots)
        return found

    def sum(self) -> Term:
        start = self.next
        terms, signs = [self.product()], ["+"]
        while sign := self.accept("+", "-"):
            self.checked(terms[-1], Sort.NUMBER, start)
            if dots := self.accept(r"\dots"):
                last = self.reading(Sort.NUMBER, self.product) if self.accept("+") else None
                if "-" in (sign.kind, self.next.kind if last is None else "", *signs[-2:]):
                    raise self.refusal("dots are read only among terms that are all added", dots)
                kept, pattern = self.elided(terms, last, dots)
                if "-" in signs[len(kept) :]:
                    raise self.refusal("dots are read only among terms that are all added", dots)
                terms, signs = [*kept, self.over_pattern("sum", pattern)], [*signs[: len(kept)], "+"]
            else:
                terms.append(self.reading(Sort.NUMBER, self.product))
                signs.append(sign.kind)
        total = terms[0]
        for mark, term in zip(signs[1:], terms[1:], strict=True):
            total = total + term if mark == "+" else total - term
        return total

    def product(self) -> Term:
        start = self.next
        factors = [self.signed()]
        while True:
            operator = self.accept(r"\cdot", "/")
            if not operator and not self.at_factor() and not self.at_product_dots():
                return reduce(Term.__mul__, factors)
            self.checked(factors[-1], Sort.NUMBER, start)
            if dots := self.accept(r"\dots"):
                self.accept(r"\cdot")
                kept, pattern = self.elided(factors, self.reading(Sort.NUMBER, self.power), dots)
                factors = [*kept, self.over_pattern("prod", pattern)]
            elif not operator:
                factors.append(self.further_factor())
            elif operator.kind == "/":
                top = reduce(Term.__mul__, factors)
                factors = [(top / self.denominator(top)).styled("slash")]
            else:
                factors.append(self.reading(Sort.NUMBER, self.signed))

    def at_product_dots(self) -> bool:
        return self.next.kind == r"\dots" and self.ahead(1).kind in (*_FACTORS, r"\cdot")

    def denominator(self, numerator: Term) -> Term:
        """ε²/2m is ε²/(2m). In 1/2 x and a/b ln x the factor more often stands above the slash."""
        term = self.reading(Sort.NUMBER, self.signed)
        while self.at_factor():
            is_spaced = self.text[self.next.start - 1 : self.next.start].isspace()
            is_spaced &= self.tokens[self.index - 1].end - self.tokens[self.index - 1].start == 1
            is_fraction = numerator.op == term.op == "num"
            is_plain = self.next.kind in _SIMPLE or self.next.kind in ("(", r"\sqrt")
            is_closed = self.tokens[self.index - 1].kind == ")"
            if not self.prefers("slash", is_plain and not is_closed and not (is_fraction and is_spaced)):
                break
            term = term * self.further_factor()
        return term

    def power(self) -> Term:
        start, first = self.next, self.index
        term = self.primary()
        while self.next.kind in ("!", "^", "_", "'", "star"):
            raised = inner(self.tokens, self.index + 1)
            if term.sort is not Sort.NUMBER and self.next.kind == "^":
                return self.raised_collection(term, first)
            self.checked(term, Sort.NUMBER, start)
            if self.accept("!"):
                if self.next.kind == "!":
                    raise self.refusal("double factorials are not supported")
                term = node("factorial", term)
            elif self.next.kind != "^":
                if self.next.kind == "_" and spelled(raised) == "+":
                    self.index = after_group(self.tokens, self.index + 1)
                    term = node("max", term, 0)
                else:
                    term = self.taken_whole("marked", first, after_scripts(self.tokens, self.index, ("_",)))
            elif self.at_transpose(term):
                self.index = after_group(self.tokens, self.index + 1)
                term = opaque("transposed", as_vector(term))
            elif spelled(raised) == "+":
                self.index = after_group(self.tokens, self.index + 1)
                term = opaque("upPlus", term)
            else:
                self.take()
                exponent = self.exponent()
                term = (
                    exp(exponent).styled("power") if term is EULER and start.kind != "(" else term**exponent
                )
        return term

    def raised_collection(self, term: Term, first: int) -> Term:
        end = after_group(self.tokens, self.index + 1)
        if term.sort is Sort.TRUTH and spelled(inner(self.tokens, self.index + 1)) in (
            "c",
            "C",
            r"\complement",
        ):
            self.index = end
            return ~term
        return self.taken_whole("set", first, end, Sort.SET)

    def at_transpose(self, base: Term) -> bool:
        raised = spelled(inner(self.tokens, self.index + 1))
        if raised in (r"\true", r"\dagger"):
            return True
        if raised != "T" or not base.symbols:
            return False
        is_upright = (
            self.ahead(1).end - self.ahead(1).start > 1 or self.ahead(2).end - self.ahead(2).start > 4
        )
        follows = kind_at(self.tokens, after_group(self.tokens, self.index + 1)) in (*NAME_STARTS, "(")
        is_bold = any("_bold" in symbol.name for symbol in base.symbols)
        return follows or is_bold or (is_upright and self.ahead(1).kind == "{")

    def unguarded_primary(self) -> Term:
        start, kind = self.index, self.next.kind
        if kind in ("(", "[", r"\{"):
            return self.bracket()
        if kind == "label":
            return atom("words", self.take().value) if self.ahead(1).kind != "(" else self.worded_call()
        if kind == "block":
            return self.taken_whole(self.next.value, start, after_group(self.tokens, start + 1))
        if kind == r"\|":
            return self.norm()
        if kind == "angle":
            return self.inner_product()
        if kind == r"\nabla":
            self.index = after_scripts(self.tokens, start + 1)
            self.power()
            return opaque("gradient", self.taken_whole("derivative", start, self.index))
        if kind == "function":
            return self.function()
        if self.accept(r"\emptyset"):
            return bind("setof", self.variable_for(Spelling("t")), INTEGERS, FALSE).styled("t")
        if kind == r"\infty":
            raise self.refusal(r"\infty is read only as a limit of a sum or an interval")
        if kind == r"\frac":
            middle = after_group(self.tokens, start + 1)
            top, bottom = spelled(inner(self.tokens, start + 1)), spelled(inner(self.tokens, middle))
            if (
                _DIFFERENTIAL.match(top)
                and _DIFFERENTIAL.match(bottom)
                and bottom[2:3] not in ("", "+", "-", "^")
            ):
                end = after_group(self.tokens, middle)
                if re.fullmatch(r"\S+( \^ .*)?", top):
                    end = self.end_of_term(end)
                return self.taken_whole("derivative", start, end)
        if kind == "word" and self.next.value in ("sqrt", "abs") and self.ahead(1).kind == "(":
            return node(self.take().value, self.reading(Sort.NUMBER, self.group))
        if kind == "word":
            return self.named()
        return super().unguarded_primary()

    def end_of_term(self, index: int) -> int:
        """Where the product that starts at `index` ends."""
        start, open_bars, is_due = index, set[str](), True
        while (kind := kind_at(self.tokens, index)) not in ("end", *CLOSERS, *RELATIONS, r"\mid"):
            is_added = kind in ("+", "-") and not is_due
            if not open_bars and (is_added or kind in (",", ":", r"\land", r"\lor", r"\over", "phrase")):
                break
            is_due = kind in (*_OPERATORS, *_FUNCTIONS, r"\cdot", "/") or (is_due and kind in ("_", "^"))
            if kind in ("|", r"\|"):
                is_outer = self.in_bars if kind == "|" else self.in_norm
                is_closing = index > start and self.tokens[index - 1].kind in {
                    *OPERAND_ENDS,
                    "star",
                    "|",
                    r"\|",
                }
                if is_outer and is_closing and kind not in open_bars and self.tokens[index].value != "left":
                    break
                open_bars ^= {kind}
            index = after_group(self.tokens, index + (kind in ("^", "_")))
        return index

    def worded_call(self) -> Term:
        start = self.index
        return self.taken_whole("words", start, after_group(self.tokens, start + 1))

    def bracket(self) -> Term:
        start, held = self.index, inner(self.tokens, self.index)
        end = after_group(self.tokens, start)
        if outermost(held, (",",)) and not has_relation(held):
            if outermost(held, (r"\dots",)) or self.next.kind != "(" or self.tokens[end - 1].kind != ")":
                return self.taken_whole("list", start, end)
            return tupled(self.arguments())
        opener = self.take()
        outer, self.in_norm = self.in_norm, False
        term = self.inside(self.formula, in_list=True)
        if self.accept(r"\over"):
            term = self.checked(term, Sort.NUMBER, opener) / self.inside(self.number)
        self.in_norm = outer
        self.close(opener)
        self.bracketed = term
        return term

    def group(self) -> Term:
        outer, self.in_norm = self.in_norm, False
        term = super().group()
        self.in_norm = outer
        return term

    def bars(self) -> Term:
        opener, start = self.take(), self.index
        term = self.inside(self.enclosed, in_bars=True)
        held = self.tokens[start : self.index]
        self.close(opener, "|", r"\rvert")
        if term.sort is Sort.SET or self.is_set_name(held):
            if (collection := self.resorted(term, Sort.SET)) is None:
                return opaque("size", term)
            return node("card", collection)
        return node("abs", self.checked(term, Sort.NUMBER, opener))

    def enclosed(self) -> Term:
        """What stands between bars."""
        return self.sum()

    def norm(self) -> Term:
        opener = self.take()
        outer, self.in_norm = self.in_norm, True
        vector = self.inside(self.number)
        self.in_norm = outer
        self.close(opener, r"\|")
        self.put_subscript_first()
        if not self.accept("_"):
            return norm("", vector)
        start, end = self.index, after_group(self.tokens, self.index)
        word = self.label(inner(self.tokens, start))
        if word and word not in self.bound_letters() and word not in ("p", "q", "r"):
            self.index = end
            return norm(word, vector)
        return opaque("norm", as_vector(vector), self.taken_whole("index", start, end))

    def inner_product(self) -> Term:
        start, held = self.index, inner(self.tokens, self.index + 1)
        end = after_group(self.tokens, start + 1)
        parts = split(held, (",",))
        if len(parts) != 2 or kind_at(self.tokens, end) == "_" or r"\cdot" in map(spelled, parts):
            return self.taken_whole("marked", start, after_scripts(self.tokens, end, ("_",)))
        self.take()
        return opaque("inner", *map(as_vector, self.arguments()))

    def function(self) -> Term:
        head = self.next
        if head.kind == "function":
            self.take()
            exponent = self.script() if self.accept("^") else None
            argument = self.reading(Sort.NUMBER, self.function_argument)
            value = logarithm(lift(2), argument) if head.value == "lg" else opaque(head.value, argument)
            if exponent is not None and exponent.op == "neg":
                raise self.refusal("this may be an inverse function or a reciprocal", head)
            return value if exponent is None else value**exponent
        is_bare = head.kind == r"\log" and "_" not in (
            token.kind for token in self.tokens[self.index : after_scripts(self.tokens, self.index + 1)]
        )
        term = super().function()
        if not is_bare:
            return term
        value = term if term.op == "log" else term.args[0]
        value = value.styled(BARE_LOG) if self.prefers("log", True) else logarithm(lift(2), value.args[0])
        return value if term.op == "log" else value ** term.args[1]

    def function_argument(self) -> Term:
        """Brackets, or the plain factors up to the next function: ln 2x is ln(2x)."""
        start, head = self.next, self.tokens[self.index - 1]
        if start.kind in ("(", "[", r"\{", "{"):
            is_raised = kind_at(self.tokens, after_group(self.tokens, self.index)) == "^"
            if is_raised and head.kind != r"\exp" and self.prefers("reach", True):
                return self.power()
            return self.group() if start.kind == "{" else self.bracket()
        term = self.reading(Sort.NUMBER, self.signed)
        is_plain = start.kind in (*NAME_STARTS, "digit", "-")
        while self.at_factor() and self.next.kind not in (*_FUNCTIONS, *_OPERATORS):
            if not self.prefers("reach", is_plain and self.next.kind in _SIMPLE):
                return term
            term = term * self.further_factor()
        if self.next.kind == "/" and self.ahead(1).kind not in _FUNCTIONS:
            is_inside = term.op == "num" and (term.data == 1 or self.ahead(1).value == "delta")
            if self.prefers("reach", is_inside):
                self.take()
                return (term / self.denominator(term)).styled("slash")
        return term

    def unexpected(self, wanted: str) -> ParseError:
        if self.next.kind == "break":
            return self.refusal("only space parts these, so it is not clear how they are joined")
        if self.next.kind in ("phrase", "run"):
            return self.refusal("words inside a formula are not read")
        return super().unexpected(wanted)
