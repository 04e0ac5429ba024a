"""A sign and the tokens on either side of it → a link."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

from pac_sym.latex.parse_sets import contains
from pac_sym.latex.tokens import ParseError, Token
from pac_sym.reading.formulas.moduli import MODULO, remainder
from pac_sym.reading.formulas.opaque import opaque, opaque_name
from pac_sym.reading.formulas.parse_cases import FormulaReader
from pac_sym.reading.formulas.reading_types import Alternative, Doubt, Link, Problem
from pac_sym.reading.formulas.recalling import Recollection
from pac_sym.reading.formulas.senses import senses_in
from pac_sym.reading.formulas.sides import Side, position_in
from pac_sym.reading.formulas.signs import (
    RELATIONS,
    Tokens,
    after_group,
    inner,
    is_name,
    kind_at,
    spelled,
    split,
)
from pac_sym.reading.formulas.slips import SLIP
from pac_sym.reading.formulas.usage import Usage
from pac_sym.reading.formulas.written import occurrences, written_at
from pac_sym.terms import PI, REALS, Sort, Symbol, Term, TermError, eq, forall, iff, node, substitute

Result = TypeVar("Result")
_DOUBTS: tuple[Doubt, ...] = get_args(Doubt)
_ABOUT = (r"\approx", r"\simeq", "≈", "≃")
_QUOTED = 24
_I, _POINT = Symbol("i"), Symbol("point\0")


class LinkReader:
    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self._doubts: set[str] = set()
        self.recollection = Recollection(usage)
        self._labeller = FormulaReader("", [], usage)

    def parsed(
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

    def term(self, side: Side, flipped: str = "") -> Term | Problem:
        """Most sides occur twice in their chain, and short ones many times in a document."""

        def read() -> tuple[Term | Problem, set[str]]:
            self._doubts = set()
            return self.parsed(side, _side, flipped), self._doubts

        key, outer = (side.formula.text, tuple(side.tokens), flipped), self._doubts
        # A problem has a position, which the key lacks.
        found, doubts = self.recollection.recall(
            key, side.tokens, read, lambda pair: isinstance(pair[0], Term)
        )
        self._doubts = outer | doubts
        return found

    def mentions(self, side: Side) -> frozenset[str]:
        names = set()
        for written in occurrences(side.tokens):
            stem = self.usage.canonical(written.stem)
            labels = self._labeller.labels(side.tokens, written) or ()
            names |= {stem.name, replace(stem, subscripts=labels).name}
        return frozenset(names)

    def link(self, left: Side, sign: Token, right: Side, reason: str, subject: Term | None = None) -> Link:
        self._doubts = set()
        first, second, claim = self._sides(left, sign, right, "", subject)
        problems = [part for part in (first, second, claim) if isinstance(part, Problem)]
        problem = next((each for each in problems if each.malformed), problems[0] if problems else None)
        if problem and not (left.tokens and right.tokens):
            problem = replace(problem, position=position_in(right.formula, sign.start))
        alternatives = []
        is_about = _is_about(first, sign, second)
        claim = None if is_about else claim
        is_decided = isinstance(claim, Term)
        for doubt in [doubt for doubt in _DOUBTS if doubt in self._doubts and (is_decided or is_about)]:
            a, b, other = self._sides(left, sign, right, doubt, subject)
            if is_about and isinstance(a, Term) and isinstance(b, Term) and _is_about(a, sign, b):
                other = eq(a, b) if (a, b) != (first, second) else None
            if isinstance(a, Term) and isinstance(b, Term) and isinstance(other, Term) and other != claim:
                alternatives.append(Alternative(doubt, a, b, other))
        unread = [
            self.mentions(side)
            for side, term in ((left, first), (right, second))
            if isinstance(term, Problem)
        ]
        is_listed = sign.kind == "=" and isinstance(claim, Term) and _is_listing(right.tokens)
        names = {s.name for side in (first, second) if isinstance(side, Term) for s in side.symbols}
        shown = sign.value if sign.value.startswith("\\") else sign.kind
        return Link(
            first if isinstance(first, Term) else None,
            "about" if is_about else "in" if is_listed else RELATIONS[sign.kind],
            second if isinstance(second, Term) else None,
            claim if isinstance(claim, Term) else None,
            position_in(right.formula, sign.start),
            f"{left.source} {shown} {right.source}".strip(),
            right.source,
            reason,
            problem,
            is_decided,
            tuple(alternatives),
            frozenset().union(*unread),
            senses=senses_in(left, sign, right, self.usage, names),
            written=(left, right),
        )

    def _sides(
        self, left: Side, sign: Token, right: Side, flipped: str, subject: Term | None
    ) -> tuple[Term | Problem, Term | Problem, Term | Problem | None]:
        first = self.term(left, flipped) if subject is None else subject
        is_membership = sign.kind in (r"\in", r"\notin") or (sign.kind == "=" and _is_listing(right.tokens))
        is_collection = is_membership or (
            sign.kind in (r"\subseteq", r"\supseteq") and right.tokens[:1] and right.tokens[0].kind == "["
        )
        if is_collection:
            second = self.parsed(right, _listing if sign.kind == "=" else FormulaReader.collection, flipped)
        else:
            second = self.term(right, flipped)
        if sign.kind == r"\sim" and isinstance(second, Problem) and not second.malformed:
            second = self.parsed(right, partial(_whole, "law"))
        if (
            is_membership and isinstance(first, Term) and first.sort is Sort.SET
        ):  # a member of a family of sets
            first = self.parsed(left, partial(_whole, "list"))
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

        found = self.parsed(right, claim, flipped)
        if sign.kind == "=" and subject is None and all(map(_is_optimiser, (left, right))):
            one, other = (self.parsed(side, _optimal_points, flipped) for side in (left, right))
            if isinstance(one, Term) and isinstance(other, Term):
                return first, second, forall(_POINT, REALS, iff(one, other)).styled("t")
        if (
            isinstance(found, Term)
            and right.tokens[0].kind in (r"\argmin", r"\argmax")
            and sign.kind in ("=", ":=", r"\in")
        ):
            return first, second, self.parsed(right, partial(_with_optimality, found, first), flipped)
        if not isinstance(found, Term) or is_membership or found.op in ("le", "lt"):
            return first, second, found
        a, b = (found.args[0] if found.op == "not" else found).args  # with the sorts that the claim gave them
        if found.op == "same_set" and a.op == "symbol" and (count := _last_member(right.tokens)):
            size = self.term(Side(right.formula, count))
            if isinstance(size, Term) and size.sort is Sort.NUMBER:
                found = found & node("finite", a) & eq(node("card", a), size)
        return (b, a, found) if sign.kind == r"\supseteq" else (a, b, found)


def _side(reader: FormulaReader) -> Term:
    reader.in_list = False
    if reader.next.kind == "[" and is_name(reader.tokens[1:-2]) and reader.tokens[-2].kind == "]":
        return reader.collection()  # [n] is {1, …, n}
    term = reader.within_size(reader.formula())
    if sign := reader.accept(MODULO):
        term = remainder(reader.checked(term, Sort.NUMBER, sign), reader.number())
    if _I in term.symbols and _has_imaginary_unit(term, reader.usage.has_complex_numbers):
        return substitute(term, {_I: opaque("imaginary")})
    return term


def _is_about(left: Term | Problem, sign: Token, right: Term | Problem) -> bool:
    if not (isinstance(left, Term) and isinstance(right, Term) and left.sort is right.sort is Sort.NUMBER):
        return False
    if sign.value == r"\doteq":  # it also defines
        return not right.symbols and left.op not in ("symbol", "at")
    return sign.value in _ABOUT


def _with_optimality(claim: Term, point: Term, reader: FormulaReader) -> Term:
    reader.formula()
    return claim if reader.optimality is None else claim & reader.optimality(point)


def _is_optimiser(side: Side) -> bool:
    return kind_at(side.tokens, 0) in (r"\argmin", r"\argmax")


def _optimal_points(reader: FormulaReader) -> Term | None:
    """That `_POINT` is one. Two argmins are equal if they have the same."""
    reader.formula()
    return reader.optimality(_POINT()) if reader.optimality and reader.shows_objective else None


def _is_listing(tokens: Tokens) -> bool:
    parts = split(tokens, (",",))
    return len(parts) > 2 and (r"\dots" in map(spelled, parts) or all(len(part) == 1 for part in parts))


def _listing(reader: FormulaReader) -> Term:
    domain = reader.values()
    return domain if isinstance(domain, Term) else reader.those(REALS, domain)


def _has_imaginary_unit(term: Term, is_expected: bool) -> bool:
    """Whether i is a factor, in an exponent or of a sine, and no index or argument."""
    parts = list(term.subterms())
    if any(part.op in ("symbol", "at") and not opaque_name(part) and _I() in part.args for part in parts):
        return False
    if any(part.style == "subscript" and _I in part.symbols for part in parts):
        return False
    products = [part for part in parts if part.op == "mul" and _I() in part.args]
    is_raised = any(p.op == "exp" and _I in p.symbols and _has_angle(p) for p in parts)
    is_turned = bool(products) and any(opaque_name(part) in ("sin", "cos") for part in parts)
    return is_raised or is_turned or (is_expected and (bool(products) or _I() ** 2 in parts))


def _has_angle(power: Term) -> bool:
    """e^{iθ} and e^{itX} turn, but e^{−λi} and e^{−i/n} decay."""
    exponent = power.args[0]
    while exponent.op in ("mul", "div", "neg") or opaque_name(exponent) == "plusMinus":
        if exponent.op == "mul" and exponent.args[1] == _I() and PI in exponent.args[0].subterms():
            return True
        exponent = exponent.args[-1 if opaque_name(exponent) else 0]
    is_a_factor = any(part.op == "mul" and _I in part.args[0].symbols for part in power.subterms())
    return exponent == _I() and is_a_factor


def _whole(kind: str, reader: FormulaReader) -> Term:
    return reader.taken_whole(kind, 0, len(reader.tokens) - 1)


def _last_member(tokens: Tokens) -> list[Token]:
    """The N of {h_1, …, h_N}, or nothing."""
    if kind_at(tokens, 0) != r"\{" or after_group(tokens, 0) != len(tokens):
        return []
    members = split(inner(tokens, 0), (",",))
    if (
        len(members) < 3
        or spelled(members[-2]) != r"\dots"
        or not all(map(is_name, (members[0], members[-1])))
    ):
        return []
    first, last = written_at(members[0], 0), written_at(members[-1], 0)
    if not (first and last and first.subscript and last.subscript and first.stem == last.stem):
        return []
    return inner(members[-1], last.subscript) if spelled(inner(members[0], first.subscript)) == "1" else []
