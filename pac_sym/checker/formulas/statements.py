"""Chains of tokens → statements about terms, in which every name is still fixed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal, TypeVar

from pac_sym.checker.document import Formula, Position
from pac_sym.checker.formulas.chains import Chain, Restriction
from pac_sym.checker.formulas.ellipses import pattern_of
from pac_sym.checker.formulas.lexing import Note
from pac_sym.checker.formulas.opaque import atom_kind, opaque_name
from pac_sym.checker.formulas.parse_probability import FormulaReader
from pac_sym.checker.formulas.reading_types import Alternative, Link, Problem, Quantifier, Statement
from pac_sym.checker.formulas.signs import RELATIONS, Tokens, is_name, outermost, spelled, split
from pac_sym.checker.formulas.slips import SLIP
from pac_sym.checker.formulas.usage import Usage, occurrences
from pac_sym.latex.parse_sets import contains
from pac_sym.latex.tokens import ParseError, Token
from pac_sym.terms import REALS, TRUE, Sort, Symbol, Term, TermError, member, node

Result = TypeVar("Result")
_DOUBTS: tuple[Literal["log", "call", "slash", "reach"], ...] = ("log", "call", "slash", "reach")
_QUOTED = 24
_I = Symbol("i")


@dataclass(frozen=True)
class Side:
    formula: Formula
    tokens: Tokens

    @cached_property
    def source(self) -> str:
        if not self.tokens:
            return ""
        start, end = min(t.start for t in self.tokens), max(t.end for t in self.tokens)
        return balanced_source(self.formula.text, start, end)


def balanced_source(text: str, start: int, end: int) -> str:
    """The LaTeX of a span, with the \\left and the braces that tokens leave out."""
    for command in (r"\left", r"\bigl", r"\Bigl", r"\mleft"):
        if text[:start].rstrip().endswith(command):
            start = text.rindex(command, 0, start)
    source, depth, lowest = text[start:end], 0, 0
    for char in source.replace("\\\\", "").replace(r"\{", "").replace(r"\}", ""):
        depth += (char == "{") - (char == "}")
        lowest = min(lowest, depth)
    whole = "{" * -lowest + source + "}" * (depth - lowest)
    return " ".join((whole if r"\begin" in whole else whole.replace("\\\\", " ").replace("&", " ")).split())


def position_in(formula: Formula, index: int) -> Position:
    if not formula.positions:
        return Position("", 1, 1)
    return formula.positions[min(index, len(formula.positions) - 1)]


class StatementReader:
    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self.last_side: Side | None = None  # what a formula that opens with a sign continues
        self._doubts: set[str] = set()
        self._known: dict[tuple[str, str, str], tuple[Term, set[str]]] = {}
        self._labeller = FormulaReader("", [], usage)

    def statements(self, formula: Formula, chains: list[Chain], notes: list[Note]) -> list[Statement]:
        signs = sorted(chain.tokens[index].start for chain in chains for index in chain.signs())
        reasons: dict[int, list[str]] = {}
        for note in notes if signs else []:
            reasons.setdefault(max((at for at in signs if at <= note.at), default=signs[0]), []).append(
                note.text
            )
        return [self._statement(formula, chain, reasons) for chain in chains]

    def _parsed(
        self, side: Side, read: Callable[[FormulaReader], Result], flipped: str = ""
    ) -> Result | Problem:
        text = side.formula.text
        for token in side.tokens:
            if token.kind == SLIP:
                return Problem(position_in(side.formula, token.start), f"typing slip: {token.value}", True)
        reader = FormulaReader(text, side.tokens, self.usage, flipped)
        at = side.tokens[0].start if side.tokens else 0
        try:
            if not side.tokens:
                raise reader.refusal("a side of this sign is missing")
            result = read(reader)
            if reader.next.kind != "end":
                raise reader.unexpected("an operator")
            self._doubts |= reader.doubts
            return result
        except ParseError as error:
            cause, at = error.cause, error.position
        except TermError as error:
            cause = str(error)
        except RecursionError:
            cause = "the formula is nested too deeply"
        place = " ".join(text[at : at + _QUOTED].split())
        message = f"unsupported notation{f' at `{place}`' if place and side.tokens else ''}: {cause}"
        return Problem(position_in(side.formula, at), message, False)

    def _term(self, side: Side, flipped: str = "") -> Term | Problem:
        """Most sides occur twice in their chain, and short ones many times in a document."""
        key = side.source, spelled(side.tokens), flipped
        if key not in self._known:
            outer, self._doubts = self._doubts, set()
            found = self._parsed(side, _side, flipped)
            doubts, self._doubts = self._doubts, outer | self._doubts
            if isinstance(found, Problem) or any(atom_kind(symbol) == "order" for symbol in found.symbols):
                return found
            self._known[key] = found, doubts
        term, doubts = self._known[key]
        self._doubts |= doubts
        return term

    def _mentions(self, side: Side) -> frozenset[str]:
        names = set()
        for written in occurrences(side.tokens):
            stem = self.usage.canonical(written.stem)
            labels = self._labeller.labels(side.tokens, written) or ()
            names |= {stem.name, replace(stem, subscripts=labels).name}
        return frozenset(names)

    def _statement(self, formula: Formula, chain: Chain, reasons: dict[int, list[str]]) -> Statement:
        whole = Side(formula, chain.tokens)
        statement = Statement(
            (),
            position_in(formula, chain.tokens[0].start),
            whole.source,
            chain.joiner,
            None if chain.joiner_at is None else position_in(formula, chain.joiner_at),
            has_unread_condition=chain.is_hedged,
            mentions=self._mentions(whole),
        )
        for restriction in chain.restrictions:
            statement = self._restricted(statement, formula, restriction)
        cuts = chain.signs()
        if not cuts:
            is_listed = bool(outermost(chain.tokens, (",",)))
            found = self._parsed(whole, FormulaReader.formula) if is_listed else self._term(whole)
            self.last_side = whole
            return (
                replace(statement, problem=found)
                if isinstance(found, Problem)
                else replace(statement, term=found)
            )
        sides = [Side(formula, chain.tokens[a + 1 : b]) for a, b in pairwise([-1, *cuts, len(chain.tokens)])]
        if not sides[0].tokens and self.last_side:
            sides[0], statement = self.last_side, replace(statement, continues=True)
        elif not sides[0].tokens and not formula.is_display:  # as in `at most $\le 1$`
            sides, cuts = sides[1:], cuts[1:]
            if not cuts:
                return replace(
                    statement, problem=Problem(statement.position, "the left side is in the prose", False)
                )
        elif outermost(sides[0].tokens, (r"\dots",)) and outermost(sides[0].tokens, (",",)):
            return self._of_members(statement, sides, chain.tokens[cuts[0]])
        self.last_side = sides[-1]
        links = [
            self._link(left, chain.tokens[cut], right, "; ".join(reasons.get(chain.tokens[cut].start, [])))
            for cut, (left, right) in zip(cuts, pairwise(sides), strict=True)
        ]
        return replace(statement, links=tuple(links))

    def _of_members(self, statement: Statement, sides: list[Side], sign: Token) -> Statement:
        """`X_1, …, X_m ∈ [0, 1]` is said of each X_i."""
        index = Symbol("i")

        def read(reader: FormulaReader) -> tuple[Term, Term] | None:
            leading = [reader.number()]
            while reader.accept(",") and not reader.accept(r"\dots"):
                leading.append(reader.number())
            reader.accept(r"\dots")
            reader.accept(",")
            found = pattern_of(leading, reader.number(), index)
            if found is None or found[0] or found[1].last is None:
                raise reader.refusal("the pattern that these dots continue is not clear")
            return found[1].body, member(index(), node("range", found[1].first, found[1].last))

        found = self._parsed(sides[0], read)
        if not isinstance(found, tuple) or len(sides) > 2 or "i" in statement.mentions:
            return replace(statement, links=(self._link(sides[0], sign, sides[1], ""),))
        return replace(
            statement,
            links=(self._link(sides[0], sign, sides[1], "", found[0]),),
            quantifiers=(*statement.quantifiers, Quantifier("forall", index)),
            conditions=(*statement.conditions, found[1]),
        )

    def _restricted(self, statement: Statement, formula: Formula, restriction: Restriction) -> Statement:
        side = Side(formula, restriction.tokens)
        statement = replace(statement, mentions=statement.mentions | self._mentions(side))
        kind: Literal["forall", "exists"] = "exists" if restriction.kind == "exists" else "forall"
        is_names = all(map(is_name, split(side.tokens, (",",))))
        variables = []
        if restriction.kind != "if" or is_names:
            for piece in split(side.tokens, (",",)):
                subjects = [part for part in split(piece, RELATIONS)[:2] if is_name(part)]
                for name in subjects[-1:] if len(split(piece, RELATIONS)) > 2 else subjects[:1]:
                    term = self._parsed(Side(formula, name), FormulaReader.named)
                    if isinstance(term, Term) and term.op == "symbol" and not term.args:
                        variables.append(Quantifier(kind, term.data))
                    else:
                        statement = replace(statement, has_unread_condition=True)
        condition = TRUE if is_names else self._parsed(side, FormulaReader.statement)
        is_unread = isinstance(condition, Problem) or (restriction.kind == "exists" and not variables)
        return replace(
            statement,
            quantifiers=(*statement.quantifiers, *variables),
            conditions=statement.conditions
            + ((condition,) if isinstance(condition, Term) and not is_names else ()),
            has_unread_condition=statement.has_unread_condition or is_unread,
        )

    def _link(self, left: Side, sign: Token, right: Side, reason: str, subject: Term | None = None) -> Link:
        self._doubts = set()
        first, second, claim = self._sides(left, sign, right, "", subject)
        problems = [part for part in (first, second, claim) if isinstance(part, Problem)]
        problem = next((each for each in problems if each.malformed), problems[0] if problems else None)
        if problem and not (left.tokens and right.tokens):
            problem = replace(problem, position=position_in(right.formula, sign.start))
        alternatives = []
        is_decided = isinstance(claim, Term)
        for doubt in [doubt for doubt in _DOUBTS if doubt in self._doubts and is_decided]:
            a, b, other = self._sides(left, sign, right, doubt, subject)
            if isinstance(a, Term) and isinstance(b, Term) and isinstance(other, Term) and other != claim:
                alternatives.append(Alternative(doubt, a, b, other))
        unread = [
            self._mentions(side)
            for side, term in ((left, first), (right, second))
            if isinstance(term, Problem)
        ]
        is_listed = sign.kind == "=" and isinstance(claim, Term) and _is_listing(right.tokens)
        shown = sign.value if sign.value.startswith("\\") else sign.kind
        return Link(
            first if isinstance(first, Term) else None,
            "in" if is_listed else RELATIONS[sign.kind],
            second if isinstance(second, Term) else None,
            claim if isinstance(claim, Term) else None,
            position_in(right.formula, sign.start),
            f"{left.source} {shown} {right.source}".strip(),
            left.source,
            right.source,
            reason,
            problem,
            is_decided,
            tuple(alternatives),
            frozenset().union(*unread),
        )

    def _sides(
        self, left: Side, sign: Token, right: Side, flipped: str, subject: Term | None
    ) -> tuple[Term | Problem, Term | Problem, Term | Problem | None]:
        first = self._term(left, flipped) if subject is None else subject
        is_membership = sign.kind in (r"\in", r"\notin") or (sign.kind == "=" and _is_listing(right.tokens))
        is_collection = is_membership or (
            sign.kind in (r"\subseteq", r"\supseteq") and right.tokens[:1] and right.tokens[0].kind == "["
        )
        if is_collection:
            second = self._parsed(right, _listing if sign.kind == "=" else FormulaReader.collection, flipped)
        else:
            second = self._term(right, flipped)
        if (
            not isinstance(first, Term)
            or not isinstance(second, Term)
            or RELATIONS[sign.kind] in ("~", "approx")
        ):
            return first, second, None

        def claim(reader: FormulaReader) -> Term:
            if not is_membership:
                reader.index = len(reader.tokens) - 1
                return reader.related(first, sign, second)
            domain = reader.values() if sign.kind == "=" else reader.domain()
            inside = contains(domain, reader.checked(first, Sort.NUMBER, sign))
            return ~inside if sign.kind == r"\notin" else inside

        found = self._parsed(right, claim, flipped)
        if (
            isinstance(found, Term)
            and right.tokens[0].kind in (r"\argmin", r"\argmax")
            and sign.kind in ("=", ":=", r"\in")
        ):
            return first, second, self._parsed(right, partial(_with_optimality, found, first), flipped)
        if not isinstance(found, Term) or is_membership or found.op in ("le", "lt"):
            return first, second, found
        a, b = (found.args[0] if found.op == "not" else found).args  # with the sorts that the claim gave them
        return (b, a, found) if sign.kind == r"\supseteq" else (a, b, found)


def _side(reader: FormulaReader) -> Term:
    reader.in_list = False
    term = reader.within_size(reader.formula())
    if _I in term.symbols and _has_imaginary_unit(term):
        raise reader.refusal("complex numbers are not supported", reader.tokens[0])
    return term


def _with_optimality(claim: Term, point: Term, reader: FormulaReader) -> Term:
    reader.formula()
    return claim if reader.optimality is None else claim & reader.optimality(point)


def _has_imaginary_unit(term: Term) -> bool:
    """Whether i is a factor of an exponent or of a sine, and indexes nothing."""
    parts = list(term.subterms())
    if any(part.style == "subscript" and _I in part.symbols for part in parts):
        return False
    is_raised = any(part.op == "exp" and _I in part.symbols and part.args[0] != _I() for part in parts)
    return is_raised or any(opaque_name(part) == "sin" for part in parts)


def _is_listing(tokens: Tokens) -> bool:
    parts = split(tokens, (",",))
    return len(parts) > 2 and (r"\dots" in map(spelled, parts) or all(len(part) == 1 for part in parts))


def _listing(reader: FormulaReader) -> Term:
    domain = reader.values()
    return domain if isinstance(domain, Term) else reader.those(REALS, domain)
