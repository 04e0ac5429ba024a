"""Arithmetic as people type it. Where the strict parser refuses to choose, this one notes a doubt."""

import re
from dataclasses import replace

from pac_sym.latex.abbreviations import MAX_DIGITS, decimal
from pac_sym.latex.cursor import CLOSERS
from pac_sym.latex.names import Spelling
from pac_sym.latex.parse_names import EULER, NAME_STARTS
from pac_sym.latex.parse_sets import bound_over
from pac_sym.latex.tokens import ParseError, Token
from pac_sym.reading.formulas.ellipses import Pattern, pattern_of, progression_of, series_of
from pac_sym.reading.formulas.moduli import MODULO, remainder
from pac_sym.reading.formulas.numerals import CUT, LIKELY_POINT, LIKELY_THOUSANDS, PERCENT, UNCLEAR_COMMA
from pac_sym.reading.formulas.opaque import AFTER_CALL, COPIES, DOTTED, ENTRY, opaque, opaque_name
from pac_sym.reading.formulas.parse_symbols import STANDARD_FUNCTIONS, SymbolReader, standard
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.reading.formulas.signs import (
    BIG,
    BRACKETS,
    OPERAND_ENDS,
    PRODUCTS,
    RELATIONS,
    Tokens,
    after_group,
    after_scripts,
    inner,
    is_name,
    kind_at,
    outermost,
    spelled,
)
from pac_sym.reading.formulas.transposes import GUESSED
from pac_sym.reading.formulas.written import is_plain_argument, occurrences
from pac_sym.terms import FALSE, INTEGERS, Sort, Symbol, Term, bind, exp, lift, node

SIMPLE = NAME_STARTS | {"digit", "|"}
FUNCTIONS = (r"\log", r"\ln", r"\exp", r"\cosh", r"\sinh", r"\tanh", "function")
OPERATORS = {*BIG, r"\Pr", r"\mathbb{E}", r"\Var", r"\mathbf{1}", r"\int", r"\lim"} - {
    r"\bigcup",
    r"\bigcap",
}
_FACTORS = SIMPLE | {
    *FUNCTIONS,
    *OPERATORS,
    "(",
    "[",
    "{",
    r"\{",
    r"\frac",
    r"\binom",
    r"\sqrt",
    r"\lvert",
}
_EXPONENT = re.compile(r"[eE]([-+]?[0-9]{1,3})(?!\.?[0-9])")
_TRANSPOSED = re.compile(r"(?:[A-JLO-SU-Zuvwxyz]|Sigma|Lambda|Phi|theta|gradient)(?![A-Za-z])")
_FACTORS |= {r"\infty", r"\partial", r"\#", r"\liminf", r"\limsup", "run"}
_FACTORS |= {r"\lfloor", r"\lceil", r"\|", "angle", r"\nabla", "block", r"\abs", r"\floor", r"\ceil"}


class ArithmeticReader(SymbolReader):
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
        found = pattern_of(leading, last, self.new_index()) or progression_of(leading, last, self.new_index())
        if found is None:
            raise self.refusal("the pattern that these dots continue is not clear", dots)
        return found

    def sum(self) -> Term:
        start, first = self.next, self.index
        term, is_single = self.terms()
        while sign := self.accept("meet", "join"):
            other, is_other_single = self.terms()
            if not (is_single and is_other_single) or self.next.kind in {"meet", "join"} - {sign.kind}:
                raise self.refusal("without brackets it is not clear how far this reaches", sign)
            pair = (self.checked(each, Sort.NUMBER, start) for each in (term, other))
            term = node("min" if sign.kind == "meet" else "max", *pair)
        if self.accept("restricted"):  # it may apply to any part of what stands before it
            self.index = after_scripts(self.tokens, self.index)
            if self.next.kind in ("+", "-") or self.at_factor():
                self.sum()
            return self.taken_whole("marked", first, self.index)
        return term

    def terms(self) -> tuple[Term, bool]:
        """A sum, and whether it has one term only."""
        start = self.next
        terms, signs = [self.product()], ["+"]
        while sign := self.accept("+", "-", r"\pm", r"\bmod"):
            self.checked(terms[-1], Sort.NUMBER, start)
            if sign.kind == r"\bmod":
                if len(terms) > 1 and self.prefers("reach", True):
                    terms, signs = [_total(terms, signs)], ["+"]
                terms[-1] = remainder(terms[-1], self.reading(Sort.NUMBER, self.product))
            elif dots := self.accept(r"\dots"):
                closing = self.accept("+", "-")
                last = self.reading(Sort.NUMBER, self.product) if self.at_factor() else None
                found = series_of(
                    terms, [*signs, sign.kind], last, closing.kind if closing else sign.kind, self.new_index()
                )
                if found is None:
                    raise self.refusal("the pattern that these dots continue is not clear", dots)
                kept, mark, pattern = found
                terms, signs = [*terms[:kept], self.over_pattern("sum", pattern)], [*signs[:kept], mark]
            else:
                terms.append(self.reading(Sort.NUMBER, self.product))
                signs.append(sign.kind)
        return _total(terms, signs), len(terms) == 1

    def new_index(self) -> Symbol:
        return self.variable_for(Spelling("i"))

    def signed(self) -> Term:
        if self.accept(r"\pm"):
            return opaque("plusMinus", lift(0), self.reading(Sort.NUMBER, self.power))
        if self.accept(r"\neg"):  # of a Boolean variable
            return opaque("complement", self.reading(Sort.NUMBER, self.power))
        return super().signed()

    def numeral(self) -> Term:
        """Also 1.5e-3 and 5%."""
        start = self.next
        whole, fraction, mark = self.digits(start.start), "", ""
        if self.at_decimal_point() and (not whole or self.next.start == self.tokens[self.index - 1].end):
            point = self.take()
            fraction, mark = self.digits(point.end), point.value
        if len(whole + fraction) > MAX_DIGITS:
            raise self.refusal(f"a number has more than {MAX_DIGITS} digits", start)
        if mark in (LIKELY_POINT, LIKELY_THOUSANDS) and not self.prefers("numeral", mark == LIKELY_POINT):
            whole, fraction = whole + fraction, ""
        term = decimal(whole, fraction)
        if mark == CUT:
            term = term.with_args(term.args[0], term.args[1].styled(CUT))
        found = _EXPONENT.match(self.text, self.tokens[self.index - 1].end)
        may_be_euler = found and found[0][:2] in ("e-", "e+") and not fraction and whole != "1"
        if found and may_be_euler and found[1][1:] in ("1", "2"):
            raise self.refusal("this may be a power of ten, or a multiple of e with a number added", start)
        if found and (not may_be_euler or self.prefers("scientific", True)):
            while self.next.kind != "end" and self.next.start < found.end():
                self.take()
            term = term * lift(10) ** int(found[1])
        return (term / 100).styled(PERCENT) if self.accept(r"\%", "%") else term

    def digits(self, start: int) -> str:
        """Those that stand side by side from this index of the text."""
        digits = ""
        while self.next.kind == "digit" and self.next.start == start:
            digits, start = digits + self.next.value, self.take().end
        return digits

    def run_of_letters(self) -> Term:
        """`cost` is a name and `mnpq` a product, so an atom stands for both."""
        start, word = self.index, self.next.value
        whole = self.taken_whole("words", start, after_scripts(self.tokens, start + 1, ("_",)))
        known = (Spelling(letter) for letter in dict.fromkeys(word))
        factors = [
            self.bound.get(each, Symbol(each.name))()
            for each in known
            if each in self.bound or each in self.usage.passed
        ]
        if self.next.kind in ("(", "^"):
            raise self.refusal("these letters may be a name or a product", self.tokens[start])
        return opaque("lettered", whole, *factors)

    def at_operator_word(self) -> bool:
        """Whether a word takes what follows without brackets, as in tr AB."""
        is_operator = self.next.value in STANDARD_FUNCTIONS or self.source(self.next).startswith(
            r"\operatorname"
        )
        with self.rewound(self.index + 1):
            return is_operator and self.at_factor() and self.next.kind not in ("(", "[", r"\{")

    def product(self) -> Term:
        start = self.next
        factors, dotted = [self.signed()], set[int]()

        def whole() -> Term:
            total = factors[0]
            for factor in factors[1:]:
                total = Term("mul", (total, factor), None, DOTTED if id(factor) in dotted else "")
            return total

        while True:
            operator = self.accept(r"\cdot", "/", *PRODUCTS)
            if not operator and not self.at_factor() and not self.at_product_dots():
                return whole()
            self.checked(factors[-1], Sort.NUMBER, start)
            if dots := self.accept(r"\dots"):
                self.accept(r"\cdot")
                kept, pattern = self.elided(factors, self.reading(Sort.NUMBER, self.power), dots)
                factors = [*kept, self.over_pattern("prod", pattern)]
            elif not operator:
                factors.append(self.further_factor())
            elif operator.kind in PRODUCTS:
                left, right = whole(), self.reading(Sort.NUMBER, self.product)
                factors = [opaque(PRODUCTS[operator.kind], left, right)]
            elif operator.kind == "/":
                top = whole()
                factors = [(top / self.denominator(top)).styled("slash")]
            else:
                factors.append(self.reading(Sort.NUMBER, self.signed))
                if operator.value in ("cdot", "·", "⋅"):
                    dotted.add(id(factors[-1]))

    def at_product_dots(self) -> bool:
        return self.next.kind == r"\dots" and self.ahead(1).kind in (*_FACTORS, r"\cdot")

    def denominator(self, numerator: Term) -> Term:
        """ε²/2m is ε²/(2m). In 1/2 x and a/b ln x the factor more often stands above the slash."""
        term = self.reading(Sort.NUMBER, self.signed)
        while self.at_factor():
            is_spaced = self.text[self.next.start - 1 : self.next.start].isspace()
            is_spaced &= self.tokens[self.index - 1].end - self.tokens[self.index - 1].start == 1
            is_fraction = numerator.op == term.op == "num"
            is_plain = self.next.kind in SIMPLE or self.next.kind in ("(", r"\sqrt")
            is_closed = self.tokens[self.index - 1].kind == ")"
            if not self.prefers("slash", is_plain and not is_closed and not (is_fraction and is_spaced)):
                break
            term = term * self.further_factor()
        return term

    def power(self) -> Term:
        start, first = self.next, self.index
        term = self.primary()
        if start.kind == "(" and (end := self.end_of_application(first)):
            return self.raised(self.taken_whole("marked", first, end), start, first)
        if start.kind == "{" and self.is_raised_in_part(term, first):
            return term.with_args(term.args[0], self.raised(term.args[1], start, first))
        is_call = start.kind in NAME_STARTS and self.tokens[self.index - 1].kind == ")"
        whole = self.raised(term, start, first)
        return (
            whole.styled(AFTER_CALL) if is_call and whole.args[:1] == (term,) and not whole.style else whole
        )

    def is_raised_in_part(self, term: Term, first: int) -> bool:
        """Braces are not printed: {2(1 − x)}^m looks like 2(1 − x)^m, and may be meant either way."""
        held = inner(self.tokens, first)
        if self.next.kind != "^" or term.op not in ("mul", "add", "sub") or self.at_transpose(term):
            return False
        if held[0].kind in BRACKETS and after_group(held, 0) == len(held):
            return False
        is_last_bracketed = held[-1].kind == ")" and term.op == "mul" and not outermost(held, (r"\over",))
        return self.prefers("reach", is_last_bracketed)

    def end_of_application(self, first: int) -> int | None:
        """Where (f + g)(x) or (f')^{-1}(y) ends, if the bracket that was read holds a function."""
        opener = after_scripts(self.tokens, self.index)
        if kind_at(self.tokens, opener) != "(":
            return None
        held = self.tokens[first + 1 : self.index - 1]
        bare = [w.stem for w in occurrences(held) if kind_at(held, w.end) != "("]
        is_inverse = len(bare) == 1 and is_name(held) and opener > self.index
        is_function = any(stem in self.usage.called or stem.base in ("f", "g", "h") for stem in bare)
        is_applied = is_function and (is_inverse or is_plain_argument(inner(self.tokens, opener)))
        return after_group(self.tokens, opener) if is_applied else None

    def raised(self, term: Term, start: Token, first: int) -> Term:
        while self.next.kind in ("!", "^", "_", "'", "star"):
            raised = inner(self.tokens, self.index + 1)
            if term.sort is not Sort.NUMBER and self.next.kind == "^":
                return self.raised_collection(term, first)
            self.checked(term, Sort.NUMBER, start)
            if self.accept("!"):
                term = opaque("doubleFactorial", term) if self.accept("!") else node("factorial", term)
            elif self.next.kind != "^":
                if self.next.kind == "_" and spelled(raised) == "+":
                    self.index = after_group(self.tokens, self.index + 1)
                    term = node("max", term, 0)
                else:
                    # The upper script of [F(x)]_a^b and of (x_i)_{i=1}^n is no exponent.
                    is_family = bool(outermost(raised, ("=", r"\in")))
                    end = after_scripts(self.tokens, self.index, ("_",))
                    if is_family or spelled(inner(self.tokens, end + 1)) not in ("2", r"\true"):
                        end = after_scripts(self.tokens, end)
                    is_last = end == after_group(self.tokens, self.index + 1) and start.kind in ("(", "[")
                    whole = self.taken_whole("list" if is_family else "marked", first, end)
                    term = self.entry(whole, term, raised) if is_last and not is_family else whole
            elif self.at_transpose(term):
                self.index = after_group(self.tokens, self.index + 1)
                term = opaque("adjoint" if spelled(raised) == r"\dagger" else "transposed", term)
                term = term.styled(GUESSED) if raised[0].value == GUESSED else term
            elif kind_at(raised, 0) == r"\otimes" and raised[1:]:
                self.index = after_group(self.tokens, self.index + 1)
                term = opaque(COPIES, term, self.number_in(raised[1:]))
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

    def entry(self, whole: Term, array: Term, subscript: Tokens) -> Term:
        """(AB)ᵢⱼ and (Ax)ᵢ, for a formula in plain names of which one is a capital."""
        indices = [token for token in subscript if token.kind != ","]
        is_index = all(
            token.kind == "letter" and token.value in self.usage.index_letters - {"t"} for token in indices
        )
        names = [symbol for symbol in array.symbols if not is_opaque(symbol)]
        is_array = array.op != "symbol" or opaque_name(array) == "transposed"
        is_array = is_array and any(s.name[0].isupper() for s in names) and not any(s.arity for s in names)
        is_array = is_array and all(
            s.name not in "NKTijkmn" for s in names
        )  # (N − 1)ₖ is a falling factorial
        if not is_index or not is_array or len(indices) not in (1, 2):
            return whole
        return opaque(ENTRY, whole, array, *(self.number_in([index]) for index in indices))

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
        is_rate = base.op in ("add", "sub") and base.args[0].op == "num"  # as in (1 − γ)^T a
        follows &= not is_rate or any(_TRANSPOSED.match(symbol.name) for symbol in base.symbols)
        is_usual = all(_TRANSPOSED.match(symbol.name) or is_opaque(symbol) for symbol in base.symbols)
        is_usual &= all(part.op in ("symbol", "mul", "pair", "at") for part in (base, *base.args))
        is_usual |= base.op == "symbol" and bool(_TRANSPOSED.match(base.data.name))
        return follows or is_bold or is_usual or (is_upright and self.ahead(1).kind == "{")

    def unguarded_primary(self) -> Term:
        start, kind = self.index, self.next.kind
        if kind == "label":
            end = after_scripts(self.tokens, start + 1, ("_",))
            return self.taken_whole(
                "words", start, after_group(self.tokens, end) if kind_at(self.tokens, end) == "(" else end
            )
        if kind == "block" and self.next.value == "bra":
            end = after_group(self.tokens, start + 1)
            ket = self.atom_of("ket", [replace(self.next, value="ket"), *self.tokens[start + 1 : end]])
            self.index = end
            return opaque("adjoint", ket)
        if kind == "block":
            return self.taken_whole(self.next.value, start, after_group(self.tokens, start + 1))
        if self.accept(r"\emptyset"):
            return bind("setof", self.variable_for(Spelling("t")), INTEGERS, FALSE).styled("t")
        if self.accept(r"\infty"):
            return opaque("infinity")
        if kind == "run" and {kind_at(self.tokens, start - 1), self.ahead(1).kind}.isdisjoint(
            ("run", "letter")
        ):
            return self.run_of_letters()
        if (
            kind == r"\binom"
            and kind_at(inner(self.tokens, after_group(self.tokens, start + 1)), 0) in RELATIONS
        ):
            return self.taken_whole(
                "marked", start, after_group(self.tokens, after_group(self.tokens, start + 1))
            )
        if kind == "word" and self.at_operator_word():
            return standard(Spelling(self.take().value), self.reading(Sort.NUMBER, self.function_argument))
        if kind == "word" and self.next.value in ("sqrt", "abs") and self.ahead(1).kind == "(":
            return node(self.take().value, self.reading(Sort.NUMBER, self.group))
        if kind == "word":
            return self.named()
        return super().unguarded_primary()

    def end_of_term(self, index: int) -> int:
        """Where the product that starts at `index` ends."""
        start, open_bars, is_due = index, set[str](), True
        while (kind := kind_at(self.tokens, index)) not in ("end", *CLOSERS, *RELATIONS, r"\mid"):
            is_added = kind in ("+", "-", r"\pm") and not is_due
            if not open_bars and (
                is_added or kind in (",", ":", r"\land", r"\lor", r"\over", "phrase", MODULO)
            ):
                break
            is_due = kind in (*OPERATORS, *FUNCTIONS, r"\cdot", "/") or (is_due and kind in ("_", "^"))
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

    def unexpected(self, wanted: str) -> ParseError:
        if self.next.kind == UNCLEAR_COMMA:
            return self.refusal("this comma may be a decimal mark: write {,} if so, or else a space after it")
        if self.next.kind == "break":
            return self.refusal("only space parts these, so it is not clear how they are joined")
        if self.next.kind in ("phrase", "run"):
            return self.refusal("words inside a formula are not read")
        return super().unexpected(wanted)


def _total(terms: list[Term], signs: list[str]) -> Term:
    total = terms[0]
    for mark, term in zip(signs[1:], terms[1:], strict=True):
        if mark == r"\pm":
            total = opaque("plusMinus", total, term)
        else:
            total = total + term if mark == "+" else total - term
    return total
