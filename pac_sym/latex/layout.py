"""Where a printed formula needs brackets. The LaTeX and the plain-text printer both fill this in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum

from pac_sym.latex import abbreviations as short
from pac_sym.latex.folding import BRACKETED
from pac_sym.latex.names import Spelling, spelling_of
from pac_sym.latex.operators import OPERATORS
from pac_sym.latex.scope import Scope, bound_spelling, shortened
from pac_sym.latex.shapes import chain_links, fits_exponent, listed_values, operands, relation_parts
from pac_sym.latex.signs import USUAL, Signs
from pac_sym.terms import BINDERS, EVERY, INTEGERS, ONE, REALS, Sources, Term

BREAK = "\0"  # marks where a line may be broken; brackets remove it


class Level(IntEnum):
    """How tightly a piece of notation holds together."""

    QUANTIFIER = 0
    ARROW = 1
    OR = 2
    AND = 3
    RELATION = 4
    SUM = 5
    SLASH = 6
    OPERATOR = 7  # ends in ∑, which would swallow a further factor
    PRODUCT = 8
    FUNCTION = 9  # a factor that cannot carry an exponent as it stands
    ATOM = 10


@dataclass(frozen=True, slots=True)
class Printed:
    text: str
    level: Level = Level.ATOM
    tall: bool = False
    signed: bool = False  # starts with a minus sign
    open_ended: bool = False  # ends like `ln x`, which a further factor would join
    applicable: bool = False  # ends in a name that a bracket would be applied to


PREDICATES = {
    "finite": "is finite",
    "countable": "is countable",
    "integrable": "is integrable",
    "summable": "is summable",
    "bounded_above": "is bounded above",
    "independent": "are independent",
}
_CONSTANTS = {"pi": r"\pi", "reals": r"\mathbb{R}", "integers": r"\mathbb{Z}"}
_CONSTANTS |= {"true": r"\text{true}", "false": r"\text{false}"}
_FENCES = {"abs": "||", "card": "||", "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}


class Layout(ABC):
    """Signs are named by their LaTeX; `sign` turns one into the output's own."""

    def __init__(self, term: Term, signs: Signs = USUAL, context: Sequence[Term] = ()) -> None:
        self.formulas = context or [term]
        self.scope, self.signs = Scope.of(*self.formulas), signs
        self.term = shortened(term, self.scope.shapes, context)
        self.bound: tuple[Spelling, ...] = ()
        self.in_script = False

    # fmt: off
    @abstractmethod
    def sign(self, latex: str) -> str: ...
    @abstractmethod
    def name(self, name: str, index: str = "") -> Printed: ...
    @abstractmethod
    def script(self, mark: str, text: str) -> str: ...
    @abstractmethod
    def fenced(self, left: str, inner: Printed, right: str) -> Printed: ...
    @abstractmethod
    def regrouped(self, product: Printed) -> Printed: ...
    @abstractmethod
    def side_by_side(self, left: Printed, right: Printed) -> str | None: ...
    @abstractmethod
    def fraction(self, term: Term) -> Printed: ...
    @abstractmethod
    def raised(self, base: Printed, exponent: Printed) -> Printed: ...
    @abstractmethod
    def root(self, radicand: Term, degree: Term | None) -> Printed: ...
    @abstractmethod
    def binomial(self, n: Term, k: Term) -> Printed: ...
    @abstractmethod
    def words(self, text: str, space: str = " ") -> str: ...
    # fmt: on

    def show(self, term: Term) -> Printed:
        op, args = term.op, term.args
        if op in _CONSTANTS:
            return Printed(self.sign(_CONSTANTS[op]))
        if op in BINDERS:
            return self.binder(term)
        if op in _FENCES:
            return self.fenced(_FENCES[op][0], self.show(args[0]), _FENCES[op][1])
        if parts := relation_parts(term):
            return self.chain([parts])
        match op:
            case "num":
                return Printed(short.numeral(term))
            case "bound":
                loose = term.data >= len(self.bound)
                return Printed(self.sign(r"\square")) if loose else self.name(self.bound[-1 - term.data].name)
            case "symbol":
                return self.symbol(term)
            case "at":
                return self.application(*args)
            case "pair":
                return self.fenced("(", self.listed(args), ")")
            case "neg":
                return self.negative(self.show(args[0]))
            case "pow" | "sub" if rooted := short.root_parts(term):
                return self.root(rooted[1], rooted[0])
            case "add" | "sub":
                left, right = self.show(args[0]), self.unsigned(self.at_least(Level.SLASH, args[1]))
                return self.infix(left, "+" if op == "add" else "-", right, Level.SUM)
            case "mul":
                return self.product(*args)
            case "div":
                return self.quotient(term)
            case "pow":
                base = self.show(args[0])
                # `e^x` would read back as the exponential function.
                is_bare = base.level is Level.ATOM and args[0].op != "exp"
                return self.raised(base if is_bare else self.bracketed(base), self.small(args[1]))
            case "exp":
                return self.exponential(term)
            case "log":
                return self.function(self.sign(r"\ln"), args[0])
            case "sqrt":
                return self.root(args[0], None)
            case "factorial":
                inner = self.at_least(Level.ATOM, args[0])
                return Printed(inner.text + "!", Level.FUNCTION, inner.tall)
            case "binomial":
                return self.binomial(*args)
            case "min" | "max":
                return self.headed(
                    self.sign("\\" + op), "(", self.listed(operands(term)), ")", Level.FUNCTION
                )
            case "indicator":
                return self.headed(self.sign(r"\mathbf{1}"), "[", self.show(args[0]), "]")
            case "range":
                return self.fenced(r"\{", self.listed([args[0], None, args[1]], ","), r"\}")
            case "finite" | "countable" | "integrable":
                return self.predicate(self.show(args[0]), term)
            case "same_law" | "independent_of":
                sign = self.sign(r"\overset{d}{=}" if op == "same_law" else r"\perp") + self.over(term.data)
                return self.infix(self.show(args[0]), sign, self.show(args[1]), Level.RELATION)
            case "not":
                inner = self.at_least(Level.FUNCTION, args[0])
                return Printed(self.joined(self.sign(r"\neg"), inner.text), Level.FUNCTION, inner.tall)
        return self.connective(term)

    # Pieces that every kind of term uses.

    def is_wide(self, text: str) -> bool:
        """Whether this must be written so that a line can be broken inside it."""
        return False

    def spaced(self, parts: list[str], between: str) -> str:
        text = between.join(parts)
        return (between + BREAK).join(parts) if self.is_wide(text) else text

    def at_least(self, level: Level, term: Term) -> Printed:
        printed = self.show(term)
        return printed if printed.level >= level else self.bracketed(printed)

    def bracketed(self, inner: Printed) -> Printed:
        return self.fenced("(", inner, ")")

    def unsigned(self, printed: Printed) -> Printed:
        return self.bracketed(printed) if printed.signed else printed

    def small(self, term: Term) -> Printed:
        """The term as it is written in a subscript or an exponent."""
        outer, self.in_script = self.in_script, True
        printed = self.show(term)
        self.in_script = outer
        return replace(printed, text=printed.text.replace(BREAK, ""))

    def listed(self, terms: Iterable[Term | None], comma: str = ", ") -> Printed:
        parts = [Printed(self.sign(r"\dots")) if term is None else self.show(term) for term in terms]
        return Printed(
            self.spaced([part.text for part in parts], comma), tall=any(part.tall for part in parts)
        )

    def infix(self, left: Printed, sign: str, right: Printed, level: Level) -> Printed:
        text = f"{left.text} {BREAK}{self.sign(sign)} {right.text}"
        return replace(right, text=text, level=level, tall=left.tall or right.tall, signed=left.signed)

    def headed(self, head: str, left: str, inner: Printed, right: str, level: Level = Level.ATOM) -> Printed:
        fenced = self.fenced(left, inner, right)
        return Printed(head + fenced.text, level, fenced.tall)

    def joined(self, left: str, right: str) -> str:
        return f"{left} {right}" if left[-1].isalpha() and right[0].isalnum() else left + right

    # Numbers.

    def symbol(self, term: Term) -> Printed:
        name, spelling = term.data.name, spelling_of(term.data.name)
        if not term.args:
            return self.name(name)
        if term.style == "subscript" and spelling and not spelling.subscripts:
            return self.name(name, ",".join(self.small(arg).text for arg in term.args))
        if spelling and (lowered := spelling.without_upper_index()):
            return self.upper_indexed(term, lowered)
        return self.headed(self.name(name).text, "(", self.listed(term.args), ")")

    def upper_indexed(self, term: Term, name: Spelling) -> Printed:
        """x_j^{(i)}, or f^{(k)}(x)."""
        place = len(term.args) - 1 if term.style == "subscript" else 0
        below = ",".join(self.small(arg).text for arg in term.args[:place])
        head = self.name(name.name, below).text + self.script("^", f"({self.small(term.args[place]).text})")
        arguments = term.args[place + 1 :]
        return (
            self.headed(head, "(", self.listed(arguments), ")")
            if arguments
            else Printed(head, Level.FUNCTION)
        )

    def application(self, function: Term, point: Term) -> Printed:
        head = self.show(function)
        if (function.op == "bound" and head.applicable) or (
            function.op == "symbol"
            and function.data not in OPERATORS
            and head.applicable
            and (function.args or not self.scope.functions(spelling_of(function.data.name)))
        ):
            return self.headed(head.text, "(", self.show(point), ")")
        return self.headed(self.sign(r"\operatorname{at}"), "(", self.listed([function, point]), ")")

    def takes_brackets(self, name: str) -> bool:
        spelling = spelling_of(name)
        return self.scope.is_callable(spelling) or bool(self.scope.functions(spelling))

    def negative(self, inner: Printed) -> Printed:
        if inner.signed or inner.level <= Level.SUM:
            inner = self.bracketed(inner)
        elif inner.level < Level.FUNCTION:
            inner = self.regrouped(inner)
        level = min(inner.level, Level.PRODUCT)
        return replace(inner, text=self.sign("-") + inner.text, level=level, signed=True)

    def product(self, first: Term, second: Term) -> Printed:
        left, right = (
            self.at_least(Level.PRODUCT, first),
            self.unsigned(self.at_least(Level.OPERATOR, second)),
        )
        if second.op == "mul" and right.level < Level.FUNCTION:
            right = self.bracketed(right) if second.style == BRACKETED else self.regrouped(right)
        level = min(right.level, Level.PRODUCT)
        if (text := self.side_by_side(left, right)) is None:
            return self.infix(left, r"\cdot", right, level)
        return replace(right, text=text, level=level, tall=left.tall or right.tall, signed=left.signed)

    def quotient(self, term: Term) -> Printed:
        if digits := short.decimal_digits(term):
            return Printed(digits)
        if (argument := short.hyperbolic_argument(term)) is not None:
            return self.function(self.sign("\\" + term.style), argument)
        if parts := short.logarithm_parts(term):
            return self.function(self.sign(r"\log") + self.script("_", self.small(parts[0]).text), parts[1])
        return self.slashed(term) if self.in_script or term.style == "slash" else self.fraction(term)

    def slashed(self, term: Term) -> Printed:
        return self.with_slash(*map(self.show, term.args))

    def with_slash(self, top: Printed, bottom: Printed) -> Printed:
        top, bottom = (
            self.bracketed(side) if side.open_ended or side.level < level else side
            for side, level in ((top, Level.PRODUCT), (bottom, Level.FUNCTION))
        )
        slash = BREAK + "/" if self.is_wide(top.text + bottom.text) else "/"
        return Printed(top.text + slash + bottom.text, Level.SLASH, top.tall or bottom.tall, top.signed)

    def exponential(self, term: Term) -> Printed:
        (argument,) = term.args
        as_power = term.style == "power" or (term.style != "exp" and fits_exponent(argument))
        exponent = self.small(argument) if as_power else None
        if exponent and self.is_wide(f"e^{{{exponent.text}}}"):
            exponent = None
        if not exponent or self.scope.variables(Spelling("e")) or self.takes_brackets("e"):
            return self.headed(self.sign(r"\exp"), "(", self.show(argument), ")", Level.FUNCTION)
        return Printed("e") if argument == ONE else self.raised(Printed("e"), exponent)

    def function(self, head: str, argument: Term) -> Printed:
        inner = self.show(argument)
        base = argument.args[0] if argument.op == "pow" else argument
        is_simple = (
            not base.args
            or base.op in ("card", "abs")
            or (base.op == "symbol" and base.data not in OPERATORS)
        )
        if inner.level < Level.FUNCTION or not (is_simple or inner.text.startswith(r"\frac")):
            return self.headed(head, "(", inner, ")", Level.FUNCTION)
        space = "" if inner.text.startswith(("|", r"\frac", r"\left", r"\big")) else " "
        return Printed(head + space + inner.text, Level.FUNCTION, inner.tall, open_ended=True)

    # Statements.

    def chain(self, links: list[tuple[Term, str, Term]]) -> Printed:
        printed = self.show(links[0][0])
        for _, sign, right in links:
            printed = self.infix(printed, sign, self.show(right), Level.RELATION)
        return printed

    def connective(self, term: Term) -> Printed:
        first, second = term.args
        if links := chain_links(term):
            return self.chain(links)
        if (
            term.style == "interval"
            and {first.op, second.op} <= {"le", "lt"}
            and first.args[1] == second.args[0]
        ):
            opener, closer = "[("[first.op == "lt"], "])"[second.op == "lt"]
            ends = self.fenced(opener, self.listed([first.args[0], second.args[1]]), closer)
            return self.infix(self.show(first.args[1]), r"\in", ends, Level.RELATION)
        if term.op == "or" and (listed := listed_values(term)):
            values = self.fenced(r"\{", self.listed(listed[1], ","), r"\}")
            return self.infix(self.show(listed[0]), r"\in", values, Level.RELATION)
        if term.op in ("and", "or"):
            level = Level.AND if term.op == "and" else Level.OR
            left = self.at_least(level if first.op == term.op else Level.RELATION, first)
            return self.infix(left, rf"\l{term.op}", self.at_least(Level.RELATION, second), level)
        right = self.show(second)
        if right.level is Level.ARROW or (right.level is Level.QUANTIFIER and second.op not in BINDERS):
            right = self.bracketed(right)
        return self.infix(
            self.at_least(Level.OR, first), "\\" + term.op, right, min(right.level, Level.ARROW)
        )

    def predicate(self, subject: Printed, term: Term) -> Printed:
        text = subject.text + self.words(PREDICATES[term.op]) + self.over(term.data)
        return Printed(text, Level.RELATION, subject.tall)

    def over(self, sources: Sources | None) -> str:
        if sources is None or sources == EVERY:
            return ""
        names = ["*" if source == "*" else self.name(source).text for source in sorted(sources)]
        return self.script("_", ",".join(names) or self.sign(r"\emptyset"))

    @contextmanager
    def binding(self, binder: Term, spelling: Spelling | None = None) -> Iterator[Printed]:
        """Gives the binder's variable, while its body is shown."""
        outer, spelling = self.bound, spelling or bound_spelling(binder, self.bound)
        self.bound = (*outer, spelling)
        yield self.name(spelling.name)
        self.bound = outer

    def binder(self, term: Term) -> Printed:
        domain, inner = term.args
        is_family = term.op in PREDICATES or term.op == "tuple"
        with self.binding(term) as variable:
            body = self.listed(operands(inner)) if is_family and inner.op == "pair" else self.show(inner)
        if term.op in ("forall", "exists", "setof"):
            if term.op == "setof" or domain != REALS:
                variable = self.infix(variable, r"\in", self.show(domain), Level.RELATION)
            tall, declared = variable.tall or body.tall, variable.text.replace(BREAK, "")
            if term.op == "setof":
                return self.fenced(
                    r"\{", Printed(self.spaced([declared, body.text], " : "), tall=tall), r"\}"
                )
            quantifier, colon = self.sign("\\" + term.op), self.sign(r"\colon")
            text = self.spaced([self.joined(quantifier, declared), body.text], f"{colon} ")
            return Printed(text, Level.QUANTIFIER, tall)
        first, last = short.ends(domain, INTEGERS) or (None, None)
        if first is not None and term.op != "sup":
            limits = self.script("_", f"{variable.text}={self.small(first).text}") + self.limit(
                self.end(last)
            )
        else:
            sign = self.sign(r"\in")
            limits = self.script("_", f"{variable.text} {sign} {self.small(domain).text}")
        if is_family:
            family = self.bracketed(body)
            family = Printed(family.text + limits, Level.FUNCTION, family.tall)
            return family if term.op == "tuple" else self.predicate(family, term)
        operator = self.sign("\\" + term.op)
        return Printed(f"{operator}{limits} {self.operand(body).text}", Level.OPERATOR, not self.in_script)

    def operand(self, body: Printed) -> Printed:
        """What follows ∑ or ∫."""
        return self.bracketed(body) if body.signed or body.level <= Level.SUM else body

    def end(self, term: Term | None, sign: str = "") -> str:
        """A limit of a sum or an integral."""
        return self.sign(sign) + self.sign(r"\infty") if term is None else self.small(term).text

    def limit(self, text: str) -> str:
        return self.script("^", text)
