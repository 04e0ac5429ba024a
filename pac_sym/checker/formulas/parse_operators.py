"""Sums, products, extrema and unions, as people type them."""

from collections.abc import Callable
from functools import partial, reduce

from pac_sym.checker.formulas.customs import is_true_risk_name
from pac_sym.checker.formulas.opaque import atom
from pac_sym.checker.formulas.parse_sets import CollectionReader
from pac_sym.checker.formulas.signs import (
    BIG,
    BRACKETS,
    ORDERS,
    RELATIONS,
    Tokens,
    after_group,
    after_name,
    after_scripts,
    has_relation,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.checker.formulas.written import occurrences, written_at
from pac_sym.latex.names import Spelling
from pac_sym.latex.parse_sets import Domain, bound_over, contains
from pac_sym.latex.tokens import ParseError
from pac_sym.terms import INTEGERS, REALS, Sort, Symbol, Term, bind, node, substitute

MEANS = (r"\mathbb{E}", r"\Var")
_BINDER_OF = {r"\sum": "sum", r"\prod": "prod", r"\bigcup": "exists", r"\bigcap": "forall"}
_FELLOWS = ("ijkl", "xyz", "uvw", "fgh", "ab", "pq")
Declared = list[tuple[Spelling, Symbol, Domain]]


class OperatorReader(CollectionReader):
    optimality: Callable[[Term], Term] | None = None  # what holds of a value of the argmin that was read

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
        if kind in (r"\lim", r"\limsup", r"\liminf"):
            body = after_scripts(self.tokens, start + 1)
            return self.taken_whole("limit", start, self.end_of_whole(body, self.subscript_letters(start)))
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
            declared = self.indices(head.kind, body_start)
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
        with self.binding({spelling: variable for spelling, variable, _ in declared}):
            if is_union:
                is_bare = self.in_event and self.next.kind != r"\{" and self.sign_ahead(self.index)
                body = self.event(self.relation() if is_bare else self.power(), head)
            else:
                body = self.up_to(end, lambda: self.inside(self.summand))
        if head.kind in (r"\argmin", r"\argmax"):
            if len(declared) == 1 and (start, self.tokens[end].kind) == (0, "end"):
                self.optimality = partial(_is_optimal, head.kind == r"\argmin", declared[0], body)
            is_fixed = all(
                is_true_risk_name(symbol)
                for symbol in body.symbols
                if symbol.arity or "\0" not in symbol.name
            )
            return self.taken_whole(head.kind[1:] + "True" * (is_fixed and body.op == "symbol"), start, end)
        is_lowest = head.kind in (r"\min", r"\inf")
        for spelling, variable, domain in reversed(declared):
            op = _BINDER_OF.get(head.kind, "sup")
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
                names = names - set(letters(split(inner(tokens, index + 2), RELATIONS)[0]))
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
            if self.is_free(names, self.tokens[last:following]) and self.prefers("reach", True):
                end = following
            last = following
        return end

    def indices(self, operator: str, body: int) -> Declared:
        """What an operator runs through. Empty if the subscript is not understood."""
        is_discrete = operator in _BINDER_OF
        if not self.accept("_"):
            subscripts = (
                w.subscript for w in occurrences(self.tokens[: self.end_of_term(body)]) if w.start >= body
            )
            used = {name for index in subscripts if index for name in letters(inner(self.tokens, index))}
            free = (used & set("ijk")) - self.bound_letters()
            return self.unranged([Spelling(free.pop())]) if len(free) == 1 and self.index == body else []
        held, end = inner(self.tokens, self.index), after_group(self.tokens, self.index)
        is_braced = self.next.kind == "{"
        self.index += is_braced
        if all(map(is_name, split(held, (",",)))):
            names = self.up_to(end - is_braced, self.declarations)[0]
            if end == body:
                return self.unranged(list(names))
            self.index = end + 1
            return self.unranged(list(names), self.script())
        sides = split(held, ORDERS)
        if len(sides) == 3 and len(sides[1]) == 1 and end == body:
            return self.up_to(end - 1, lambda: self.between(is_discrete))
        return self.tried(partial(self.ranged, end, body, is_discrete)) or self.restricted(held, end, body)

    def restricted(self, held: Tokens, end: int, body: int) -> Declared:
        """The one variable of `i ≤ n`, `i: Δ_i > 0` or `‖w‖ ≤ B`. It runs through a set that is opaque."""
        subject, *rest = split(held, (":", *RELATIONS))
        names = [w for w in occurrences(subject) if kind_at(subject, w.start - 1) not in ("_", "^", "{")]
        is_alone = is_name(subject) or (kind_at(subject, 0) in (r"\|", "|") and len(names) == 1)
        if end != body or not rest or not is_alone or not names or names[0].subscript is not None:
            return []
        spelling = self.usage.canonical(names[0].stem)
        others = set(letters(held)) - self.bound_letters() - {spelling.base}
        is_declared = held[len(subject)].kind == ":"
        # In i < j and x ≠ y both may run.
        is_paired = any({spelling.base, other} <= set(group) for other in others for group in _FELLOWS)
        is_paired |= sum(token.value == spelling.base for token in held) > 1 or bool(outermost(held, (",",)))
        if spelling in self.bound or (is_paired and not is_declared):
            return []
        variable = self.variable_for(spelling)
        with self.binding({spelling: variable}):
            test = self.taken_whole("range", end - 1 - len(held), end - 1, Sort.TRUTH)
        return [(spelling, variable, bound_over("setof", spelling, variable, REALS, test))]

    def unranged(self, names: list[Spelling], *last: Term) -> Declared:
        return [
            (name, self.variable_for(name), atom("range", name.name, *last, sort=Sort.SET)) for name in names
        ]

    def between(self, is_discrete: bool) -> Declared:
        low, lower = self.number(), self.expect("<", r"\le")
        spelling = self.declared()
        upper, high = self.expect("<", r"\le"), self.number()
        variable = self.variable_for(spelling)
        if is_discrete or spelling.base in "ijk":
            first, last = low + 1 if lower.kind == "<" else low, high - 1 if upper.kind == "<" else high
            return [(spelling, variable, node("range", first, last))]
        return [(spelling, variable, lambda x: self.related(low, lower, x) & self.related(x, upper, high))]

    def ranged(self, end: int, body: int, is_discrete: bool) -> Declared:
        names = [self.declared()]
        while self.accept(","):
            names.append(self.declared())
        variables = {name: self.variable_for(name) for name in names}
        is_whole = is_discrete or names[0].base in ("i", "j", "k", "n")
        domain: Domain
        if self.accept(r"\in") or (self.next.kind == "=" and end == body and self.take()):
            domain = self.domain() if self.tokens[self.index - 1].kind != "=" else self.values()
        elif self.accept("="):
            first = self.number()
            with self.rewound(end + 1):
                is_endless = spelled(inner(self.tokens, self.index)) in (r"\infty", r"+ \infty")
                last = None if is_endless else self.script()
            domain = (
                self.those(INTEGERS, lambda x: first <= x) if last is None else node("range", first, last)
            )
        elif len(names) == 1 and end == body and (sign := self.accept(*ORDERS)):
            limit = self.number()
            if is_whole and (
                sign.kind in ORDERS[:2] or limit.op != "num" or names[0].base not in "ijklmnrst"
            ):
                return []  # where `i < j` starts is left unsaid
            domain = self.those(INTEGERS if is_whole else REALS, lambda x: self.related(x, sign, limit))
        else:
            return []
        if end != body and not isinstance(domain, Term):
            return []
        declared: Declared = [(name, variable, domain) for name, variable in variables.items()]
        if self.accept(",", ":"):
            written = written_at(self.tokens, self.index)
            is_new = written is not None and written.stem not in {**self.bound, **variables}
            with self.binding(variables):
                if is_new and kind_at(self.tokens, after_name(self.tokens, self.index)) == r"\in":
                    return declared + self.ranged(end, body, is_discrete)
                condition = self.inside(self.statement, in_list=True)
            name, variable, _ = declared[-1]
            declared[-1] = name, variable, bound_over("setof", name, variable, domain, condition)
        return declared if self.index == end - 1 else []

    def those(self, numbers: Term, condition: Callable[[Term], Term]) -> Term:
        variable = self.variable_for(Spelling("t"))
        return bind("setof", variable, numbers, condition(variable())).styled("t")


def _is_optimal(is_lowest: bool, declared: tuple[Spelling, Symbol, Domain], body: Term, point: Term) -> Term:
    spelling, variable, domain = declared
    value = substitute(body, {variable: point})
    is_best = value <= body if is_lowest else value >= body
    return contains(domain, point) & bound_over("forall", spelling, variable, domain, is_best)
