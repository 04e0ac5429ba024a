"""Sums, products, extrema and unions, as people type them."""

from collections.abc import Callable
from functools import partial, reduce

from pac_sym.latex.names import Spelling
from pac_sym.latex.parse_sets import Domain, bound_over, contains
from pac_sym.latex.tokens import ParseError
from pac_sym.reading.formulas.parse_ranges import RangeReader
from pac_sym.reading.formulas.signs import (
    BIG,
    BRACKETS,
    RELATIONS,
    Tokens,
    after_group,
    after_scripts,
    has_relation,
    inner,
    kind_at,
    letters,
    outermost,
    split,
)
from pac_sym.reading.formulas.spelling import is_true_risk_name
from pac_sym.terms import Sort, Symbol, Term, integer_literal, node, substitute

MEANS = (r"\mathbb{E}", r"\Var")
_BINDER_OF = {r"\sum": "sum", r"\prod": "prod", r"\bigcup": "exists", r"\bigcap": "forall"}
_JOINED_BY = {r"\sum": "add", r"\prod": "mul", r"\max": "max", r"\sup": "max", r"\min": "min", r"\inf": "min"}


class OperatorReader(RangeReader):
    optimality: Callable[[Term], Term] | None = None  # what holds of a value of the argmin that was read
    shows_objective = False  # whether its body shows all that varies with its variable

    def unguarded_primary(self) -> Term:
        start, kind = self.index, self.next.kind
        is_call = kind in (r"\min", r"\max") and self.ahead(1).kind in BRACKETS
        if is_call and outermost(held := inner(self.tokens, start + 1), (",", ":", "|")):
            if outermost(held, (r"\dots", ":")) or has_relation(held):
                return self.taken_whole("extremum", start, after_group(self.tokens, start + 1))
            self.take()
            return reduce(lambda left, right: node(kind[1:], left, right), self.arguments())
        if kind in BIG:
            return self.big_operator()
        if kind == r"\mathbb{N}" or (
            kind in (r"\mathbb{R}", r"\mathbb{Z}") and self.ahead(1).kind in ("^", "_")
        ):
            return self.collection()
        return super().unguarded_primary()

    def end_of_whole(self, body: int, names: set[str]) -> int:
        """Where an operator that is taken whole ends. In doubt it takes more, which claims nothing."""
        end = last = self.end_of_term(body)
        while kind_at(self.tokens, last) in ("+", "-"):
            following = self.end_of_term(last + 1)
            if not names or self.is_free(names, self.tokens[last:following]):
                end = following
            last = following
        return end

    def big_operator(self) -> Term:
        start, head = self.index, self.take()
        self.put_subscript_first()
        body_start = after_scripts(self.tokens, self.index)
        outer = self.in_bars, self.in_norm, self.in_event, self.bound
        self.in_bars = self.in_norm = self.in_event = False
        try:
            declared = self.indices(head.kind in _BINDER_OF, body_start)
        except ParseError:
            declared = []
        self.in_bars, self.in_norm, self.in_event, self.bound = outer
        if not declared:
            names = self.subscript_letters(start)
            end = self.end_of_whole(body_start, names) if names else self.end_of_term(body_start)
            sort = Sort.TRUTH if head.kind in (r"\bigcup", r"\bigcap") and self.in_event else Sort.NUMBER
            return self.taken_whole("aggregate", start, end, sort)
        self.index = body_start
        end = self.reach(body_start, {spelling.base for spelling, _, _ in declared}, head.kind)
        if declared[0][0].base.isupper() and not self.is_free(
            {declared[0][0].base}, self.tokens[body_start:end]
        ):
            # The growth function Π_H(m) is often typed with \prod.
            return self.taken_whole("aggregate", start, after_group(self.tokens, body_start))
        is_union = head.kind in (r"\bigcup", r"\bigcap")
        if is_union and not (self.in_event or self.at_event_name() or self.next.kind in (r"\{", "(", *BIG)):
            return self.taken_whole("set", start, end, Sort.SET)
        self.domains = {**self.domains, **{variable: domain for _, variable, domain in declared}}
        with self.binding({spelling: variable for spelling, variable, _ in declared}):
            if is_union:
                is_bare = self.in_event and self.next.kind != r"\{" and self.sign_ahead(self.index)
                body = self.event(self.relation() if is_bare else self.power(), head)
            else:
                body = self.up_to(end, lambda: self.inside(self.summand))
        if head.kind in (r"\argmin", r"\argmax"):
            if len(declared) == 1 and (start, self.tokens[end].kind) == (0, "end"):
                self.optimality = partial(_is_optimal, head.kind == r"\argmin", declared[0], body)
                spelling, variable, _ = declared[0]
                self.shows_objective = variable in body.symbols and not self.hides(body, variable, spelling)
            is_fixed = all(
                is_true_risk_name(symbol)
                for symbol in body.symbols
                if symbol.arity or "\0" not in symbol.name
            )
            return self.taken_whole(head.kind[1:] + "True" * (is_fixed and body.op == "symbol"), start, end)
        is_lowest = head.kind in (r"\min", r"\inf")
        for spelling, variable, domain in reversed(declared):
            op = _BINDER_OF.get(head.kind, "sup")
            if values := _listed_values(variable, domain) if head.kind in _JOINED_BY else []:
                terms = [substitute(body, {variable: value}) for value in values]
                body = self.within_size(reduce(partial(node, _JOINED_BY[head.kind]), terms))
                continue
            body = bound_over(op, spelling, variable, domain, -body if is_lowest else body)
            body = -body if is_lowest else body
        return body

    def summand(self) -> Term:
        outer, self.in_norm = self.in_norm, False
        is_group = (
            self.next.kind == "{" and kind_at(self.tokens, after_group(self.tokens, self.index)) == "end"
        )
        term = self.reading(Sort.NUMBER, self.group if is_group else self.sum)
        self.in_norm = outer
        return term

    def subscript_letters(self, head: int) -> set[str]:
        return set(letters(self.tokens[head + 1 : after_scripts(self.tokens, head + 1)]))

    def is_free(self, names: set[str], tokens: Tokens) -> bool:
        """Whether one of the names occurs before an operator binds it anew."""
        for index, token in enumerate(tokens):
            if token.kind in BIG and kind_at(tokens, index + 1) == "_":
                first, *later = split(inner(tokens, index + 2), RELATIONS)
                declaring = [first] if any(letters(first)) else later[:-1]  # as in 1 ≤ i < j ≤ n
                names = names - {letter for side in declaring for letter in letters(side)}
            elif token.kind == "letter" and token.value in names:
                return True
        return False

    def reach(self, start: int, names: set[str], operator: str = r"\sum") -> int:
        """An operator takes the product that follows, and further terms that use its index."""
        end = self.end_of_term(start)
        for cut in outermost(self.tokens[start:end], (*BIG, r"\cdot", "/")):
            rest = self.tokens[start + cut : end]
            before = self.tokens[start : start + cut]
            is_in_bars = len(outermost(before, ("|",))) % 2 or len(outermost(before, (r"\|",))) % 2
            is_argument = kind_at(before, len(before) - 1) in (r"\log", r"\ln", r"\exp", *MEANS, "^")
            if is_in_bars or is_argument or not self.is_free(names, before) or self.is_free(names, rest):
                continue
            if outermost(before, BIG) or (operator == r"\sum" and not outermost(rest, BIG)):
                continue
            is_apart = bool(outermost(rest, BIG if operator == r"\prod" else BIG - {r"\sum", r"\prod"}))
            if operator == r"\sum" or self.prefers("reach", is_apart):
                return start + cut - (self.tokens[start + cut - 1].kind in (r"\cdot", "/"))
        last = end
        while kind_at(self.tokens, last) in ("+", "-"):
            following = self.end_of_term(last + 1)
            term = self.tokens[last:following]
            # In min_w f(w) + g(wₜ), the wₜ are other points.
            is_usual = _has_bare(names, term) or not _has_bare(names, self.tokens[start:end])
            if self.is_free(names, term) and self.prefers("reach", is_usual or operator == r"\sum"):
                end = following
            elif operator in (r"\argmin", r"\argmax") and self.prefers("reach", True):
                end = following  # a constant belongs to the objective, and is seldom added to the point
            last = following
        return end


def _has_bare(names: set[str], tokens: Tokens) -> bool:
    return any(
        token.kind == "letter" and token.value in names and kind_at(tokens, index + 1) != "_"
        for index, token in enumerate(tokens)
    )


def _listed_values(variable: Symbol, domain: Domain) -> list[Term]:
    """Those of {−1, 1}, if they are integers."""
    values: dict[int, Term] = {}
    pending = [contains(domain, variable())]
    while pending:
        test = pending.pop()
        if test.op == "or":
            pending += reversed(test.args)
        elif (
            test.op == "eq"
            and test.args[0] == variable()
            and (value := integer_literal(test.args[1])) is not None
        ):
            values[value] = test.args[1]
        else:
            return []
    return list(values.values())


def _is_optimal(is_lowest: bool, declared: tuple[Spelling, Symbol, Domain], body: Term, point: Term) -> Term:
    spelling, variable, domain = declared
    value = substitute(body, {variable: point})
    is_best = value <= body if is_lowest else value >= body
    return contains(domain, point) & bound_over("forall", spelling, variable, domain, is_best)
