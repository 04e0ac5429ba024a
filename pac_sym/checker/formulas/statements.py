"""Chains of tokens → statements about terms, in which every name is still fixed."""

from dataclasses import replace
from itertools import pairwise
from typing import Literal

from pac_sym.checker.document import Formula
from pac_sym.checker.formulas.cells import stripped
from pac_sym.checker.formulas.chains import Chain, Restriction
from pac_sym.checker.formulas.ellipses import pattern_of
from pac_sym.checker.formulas.lexing import Note
from pac_sym.checker.formulas.links import LinkReader, Side, position_in
from pac_sym.checker.formulas.opaque import atom
from pac_sym.checker.formulas.parse_cases import FormulaReader
from pac_sym.checker.formulas.reading_types import Link, Problem, Quantifier, Statement
from pac_sym.checker.formulas.signs import RELATIONS, is_name, outermost, spelled, split
from pac_sym.checker.formulas.usage import Usage
from pac_sym.latex.tokens import Token
from pac_sym.terms import TRUE, Symbol, Term, forall, member, node, substitute

_ONE_WAY = ({"="}, {"=", r"\le"}, {"=", r"\le", "<"}, {"=", r"\ge"}, {"=", r"\ge", ">"})


class StatementReader(LinkReader):
    def __init__(self, usage: Usage) -> None:
        super().__init__(usage)
        self.last_side: Side | None = None  # what a formula that opens with a sign continues

    def statements(self, formula: Formula, chains: list[Chain], notes: list[Note]) -> list[Statement]:
        signs = sorted(chain.tokens[index].start for chain in chains for index in chain.signs())
        reasons: dict[int, list[str]] = {}
        for note in notes if signs else []:
            reasons.setdefault(max((at for at in signs if at <= note.at), default=signs[0]), []).append(
                note.text
            )
        return [self._statement(formula, chain, reasons) for chain in chains]

    def _statement(self, formula: Formula, chain: Chain, reasons: dict[int, list[str]]) -> Statement:
        whole = Side(formula, chain.tokens)
        statement = Statement(
            (),
            position_in(formula, chain.tokens[0].start),
            whole.source,
            chain.joiner,
            has_unread_condition=chain.is_hedged,
            mentions=self.mentions(whole),
        )
        for restriction in chain.restrictions:
            statement = self._restricted(statement, formula, restriction)
        cuts = chain.signs()
        if not cuts:
            is_listed = bool(outermost(chain.tokens, (",",)))
            found = self.parsed(whole, FormulaReader.formula) if is_listed else self.term(whole)
            self.last_side = whole
            return (
                replace(statement, problem=found)
                if isinstance(found, Problem)
                else replace(statement, term=found)
            )
        sides = [
            Side(formula, stripped(chain.tokens[a + 1 : b]))
            for a, b in pairwise([-1, *cuts, len(chain.tokens)])
        ]
        signs = [chain.tokens[cut] for cut in cuts]
        if _is_diagram(sides, signs):
            self.last_side = None
            return replace(statement, term=atom("diagram", spelled(whole.tokens)))
        while signs and (_is_dots(sides[-1]) or not (sides[-1].tokens or formula.is_display)):
            sides, signs = sides[:-1], signs[:-1]
        if not signs:
            self.last_side = sides[0] if sides[0].tokens else self.last_side
            return replace(
                statement, problem=Problem(statement.position, "the right side is left open", False)
            )
        if not sides[0].tokens and self.last_side:
            sides[0], statement = self.last_side, replace(statement, continues=True)
        elif not sides[0].tokens and not formula.is_display:  # as in `at most $\le 1$`
            sides, signs = sides[1:], signs[1:]
            if not signs:
                return replace(
                    statement, problem=Problem(statement.position, "the left side is in the prose", False)
                )
        elif outermost(sides[0].tokens, (r"\dots",)) and outermost(sides[0].tokens, (",",)):
            return self._of_members(statement, sides, signs[0])
        self.last_side = sides[-1]
        links, place = [], 0
        while place < len(signs):
            sign, reason = signs[place], "; ".join(reasons.get(signs[place].start, []))
            around = signs[place : place + 2]
            if (
                len(around) == 2
                and _is_dots(sides[place + 1])
                and any({t.kind for t in around} <= way for way in _ONE_WAY)
            ):
                links.append(self._across_dots(sides[place], around, sides[place + 2], reason))
                place += 2
            else:
                links.append(self.link(sides[place], sign, sides[place + 1], reason))
                place += 1
        if _is_assignment(links[0]):
            statement = replace(statement, has_unread_condition=True)
        return replace(statement, links=tuple(links))

    def _across_dots(self, left: Side, signs: list[Token], right: Side, reason: str) -> Link:
        """a ≤ … ≤ b says a ≤ b, and c_1 = … = c_n says it of each c_i and the next too."""
        sign = max(signs, key=lambda token: (token.kind != "=", token.kind in "<>"))
        link = self.link(left, sign, right, reason)
        if (
            link.claim is None
            or link.left is None
            or link.right is None
            or link.claim.op not in ("eq", "le", "lt")
        ):
            return link
        index = Symbol("i\0")
        found = pattern_of([link.left], link.right, index)
        if found is None or found[1].last is None or signs[0].kind != signs[1].kind:
            return link
        body = found[1].body
        pair = body, substitute(body, {index: index() + 1})
        each = link.claim.with_args(*(pair[::-1] if link.claim.style == "reversed" else pair))
        claim = link.claim & forall(index, node("range", found[1].first, found[1].last - 1), each).styled("i")
        return replace(link, claim=claim, alternatives=())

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

        found = self.parsed(sides[0], read)
        if not isinstance(found, tuple) or len(sides) > 2 or "i" in statement.mentions:
            return replace(statement, links=(self.link(sides[0], sign, sides[1], ""),))
        return replace(
            statement,
            links=(self.link(sides[0], sign, sides[1], "", found[0]),),
            quantifiers=(*statement.quantifiers, Quantifier("forall", index)),
            conditions=(*statement.conditions, found[1]),
        )

    def _restricted(self, statement: Statement, formula: Formula, restriction: Restriction) -> Statement:
        side = Side(formula, restriction.tokens)
        statement = replace(statement, mentions=statement.mentions | self.mentions(side))
        kind: Literal["forall", "exists"] = "exists" if restriction.kind == "exists" else "forall"
        is_names = all(map(is_name, split(side.tokens, (",",))))
        variables = []
        if restriction.kind != "if" or is_names:
            for piece in split(side.tokens, (",",)):
                subjects = [part for part in split(piece, RELATIONS)[:2] if is_name(part)]
                for name in subjects[-1:] if len(split(piece, RELATIONS)) > 2 else subjects[:1]:
                    term = self.parsed(Side(formula, name), FormulaReader.named)
                    if isinstance(term, Term) and term.op == "symbol" and not term.args:
                        variables.append(Quantifier(kind, term.data))
                    else:
                        statement = replace(statement, has_unread_condition=True)
        condition = TRUE if is_names else self.parsed(side, FormulaReader.statement)
        is_unread = isinstance(condition, Problem) or (restriction.kind == "exists" and not variables)
        return replace(
            statement,
            quantifiers=(*statement.quantifiers, *variables),
            conditions=statement.conditions
            + ((condition,) if isinstance(condition, Term) and not is_names else ()),
            has_unread_condition=statement.has_unread_condition or is_unread,
        )


def _is_dots(side: Side) -> bool:
    return spelled(side.tokens) in (r"\dots", "?")


def _is_diagram(sides: list[Side], signs: list[Token]) -> bool:
    """Whether it is `n → ∞` or `X ← Z → Y`, which claim nothing."""
    if any(sign.kind != r"\to" for sign in signs):
        return False
    nodes = [part for side in sides for part in split(side.tokens, (r"\leftarrow", ","))]
    return is_name(nodes[0]) and all(is_name(part) or len(part) < 3 for part in nodes)


def _is_assignment(link: Link) -> bool:
    """In `w := w − ηg` the name has two values."""
    if link.sign != ":=" or link.left is None or link.right is None:
        return False
    return link.left.op in ("symbol", "at") and link.left in link.right.subterms()
