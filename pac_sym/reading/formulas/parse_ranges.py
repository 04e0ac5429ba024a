"""What the subscript of a sum, a product or an extremum runs through."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from types import MappingProxyType

from pac_sym.latex.abbreviations import integers_from
from pac_sym.latex.names import Spelling
from pac_sym.latex.parse_sets import Domain, bound_over
from pac_sym.reading.formulas.opaque import atom
from pac_sym.reading.formulas.parse_variables import VariableReader
from pac_sym.reading.formulas.signs import (
    ORDERS,
    RELATIONS,
    Tokens,
    after_group,
    after_name,
    has_relation,
    inner,
    is_infinite,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.written import occurrences, written_at
from pac_sym.terms import INTEGERS, REALS, Sort, Symbol, Term, bind, ne, node

Declared = list[tuple[Spelling, Symbol, Domain]]
_SELDOM_WHOLE = ("div", "sqrt", "log")
_RISING = ("<", r"\le")


class RangeReader(VariableReader):
    domains: Mapping[Symbol, Domain] = MappingProxyType({})  # of the variables that have been declared

    def indices(self, is_discrete: bool, body: int) -> Declared:
        """Empty if the subscript is not understood."""
        if not self.accept("_"):
            subscripts = (
                w.subscript for w in occurrences(self.tokens[: self.end_of_term(body)]) if w.start >= body
            )
            used = {name for index in subscripts if index for name in letters(inner(self.tokens, index))}
            free = (used & set("ijk")) - self.bound_letters()
            return self.unranged([Spelling(free.pop())]) if len(free) == 1 and self.index == body else []
        held, end = inner(self.tokens, self.index), after_group(self.tokens, self.index)
        self.index += self.next.kind == "{"
        held = held[1:] if held[1:] and held[0].value in ("all", "All") else held
        if all(map(is_name, split(held, (",",)))):
            return self.unranged(self.names_in(held), *self.upper_limit(end, body))
        if index := self.index_of_member(held, end, body):
            return self.restricted([index], held, end, body)
        if len(split(held, ORDERS)) > 2 and end == body:
            found = self.tried(partial(self.up_to, end - 1, partial(self.between, is_discrete)))
        else:
            found = self.tried(partial(self.ranged, end, body, is_discrete))
        return found or self.restricted(*self.running(held), end, body)

    def names_in(self, tokens: Tokens) -> list[Spelling]:
        return [self.apart(part, self.declared) for part in split(tokens, (",",))]

    def upper_limit(self, end: int, body: int) -> list[Term]:
        return [] if end == body else [self.number_in(inner(self.tokens, end + 1))]

    def index_of_member(self, held: Tokens, end: int, body: int) -> Spelling | None:
        """The i of `y_i = 1`, and of `x_i ∈ C` before a body that has more of i than x_i."""
        written = written_at(held, 0)
        if written is None or written.subscript is None or kind_at(held, written.end) not in RELATIONS:
            return None
        index, sign = spelled(inner(held, written.subscript)), held[written.end].kind
        if index not in self.usage.index_letters - self.bound_letters() or (sign == "=" and end != body):
            return None
        term = self.tokens[body : self.end_of_term(body)]
        members = sum(each.stem == written.stem for each in occurrences(term))
        return Spelling(index) if sum(name == index for name in letters(term)) > members else None

    def running(self, held: Tokens) -> tuple[list[Spelling], Tokens]:
        """The names that run and their condition, in `i: Δ_i > 0`, `j ≠ i`, `(x, y) ∈ S` or `‖w‖ ≤ B`."""
        for cut in outermost(held, (":", ";", "|", ",")):
            is_named = all(map(is_name, split(held[:cut], (",",))))
            following = split(held[cut + 1 :], (",", ":"))[0]
            is_repeated = has_relation(following) and spelled(held[:cut]) in letters(following)
            if is_named and (held[cut].kind != "," or is_repeated):
                return self.names_in(held[:cut]), held[cut + 1 :] if has_relation(held[cut:]) else held
        subject, *others = split(held, (*RELATIONS, "phrase", "word", "run"))
        is_limit = is_name(subject) and kind_at(held, len(subject)) == "="
        if not others or is_limit or outermost(subject, (",",)):
            return [], held
        if kind_at(subject, 0) == "(" and kind_at(held, len(subject)) == r"\in":
            is_listed = after_group(subject, 0) == len(subject) and not outermost(subject[1:], (r"\dots",))
            return self.names_in(inner(subject, 0)) if is_listed else [], held
        names = [w for w in occurrences(subject) if kind_at(subject, w.start - 1) not in ("_", "^", "{")]
        is_alone = is_name(subject) or (kind_at(subject, 0) in (r"\|", "|") and len(names) == 1)
        if not is_alone or not names or names[0].subscript is not None:
            return [], held
        candidates = [self.usage.canonical(names[0].stem)]
        candidates += self.names_in(others[0]) if is_name(others[0]) and len(others) == 1 else []
        return [name for name in candidates if name not in self.bound][:1], held

    def restricted(self, names: list[Spelling], condition: Tokens, end: int, body: int) -> Declared:
        """Those of an unknown range that meet a condition, which is opaque if it cannot be read."""
        if not names:
            return []
        declared = self.unranged(names, *self.upper_limit(end, body))
        compared = [w[0] for w in map(self.lone_name, split(condition, (r"\ne", *ORDERS))) if w]
        if len(compared) == 2 and set(compared) == set(names):
            declared = [(name, variable, declared[0][2]) for name, variable, _ in declared]
        elif len(compared) == 2 and end == body and outermost(condition, (r"\ne",)):
            known = [self.domains.get(self.bound[name]) for name in compared if name in self.bound]
            if len(declared) == 1 and known and isinstance(known[0], Term) and known[0].op != "setof":
                declared = [(*declared[0][:2], known[0])]
        with self.binding({name: variable for name, variable, _ in declared}):
            read = partial(self.apart, condition, partial(self.inside, self.statement, in_list=True))
            test = self.tried(read) if has_relation(condition) else None
            test = self.atom_of("range", condition, Sort.TRUTH) if test is None else test
        name, variable, domain = declared[-1]
        return [*declared[:-1], (name, variable, bound_over("setof", name, variable, domain, test))]

    def lone_name(self, tokens: Tokens) -> list[Spelling]:
        written = written_at(tokens, 0)
        is_lone = written is not None and written.end == len(tokens) and written.subscript is None
        return [self.usage.canonical(written.stem)] if written and is_lone else []

    def unranged(self, names: list[Spelling], *last: Term) -> Declared:
        """One letter has one range throughout, and x′ that of x."""
        return [
            (name, self.variable_for(name), atom("range", replace(name, primes=0).name, *last, sort=Sort.SET))
            for name in names
        ]

    def between(self, is_discrete: bool) -> Declared:
        """`a < x ≤ b`, and for integers also `1 ≤ i < j ≤ n`, `1 ≤ i ≠ j ≤ n` and `1 ≤ i, j ≤ n`."""
        low, lower, spelling = self.number(), self.expect(*_RISING), self.declared()
        is_pair = kind_at(self.tokens, after_name(self.tokens, self.index + 1)) in _RISING
        joint = self.expect(",", r"\ne", *_RISING) if is_pair else None
        second = self.declared() if joint else None
        upper, high = self.expect(*_RISING), self.number()
        variable = self.variable_for(spelling)
        if not is_discrete and spelling.base not in "ijk":
            if joint:
                raise self.refusal("these may run through integers or reals")
            return [
                (spelling, variable, lambda x: self.related(low, lower, x) & self.related(x, upper, high))
            ]
        low = node("floor", low) if lower.kind == "<" and low.op in _SELDOM_WHOLE else low
        high = node("ceil", high) if upper.kind == "<" and high.op in _SELDOM_WHOLE else high
        first, last = low + 1 if lower.kind == "<" else low, high - 1 if upper.kind == "<" else high
        domain = node("range", first, last)
        if joint is None or second is None:
            return [(spelling, variable, domain)]
        if {spelling, second} & set(self.bound):
            raise self.refusal("it is not clear which of these runs")
        later = domain
        if joint.kind == r"\ne":
            later = self.those(domain, lambda x: ne(variable(), x))
        elif joint.kind != ",":
            later = node("range", variable() + 1 if joint.kind == "<" else variable(), last)
        return [(spelling, variable, domain), (second, self.variable_for(second), later)]

    def accept_minus_infinity(self) -> bool:
        is_next = is_infinite(self.tokens[self.index : self.index + 2], "-")
        self.index += 2 * is_next
        return is_next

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
            first = None if self.accept_minus_infinity() else self.number()
            with self.rewound(end + 1):
                last = None if is_infinite(inner(self.tokens, self.index), "+") else self.script()
            if first is None and last is not None:
                return []
            domain = (
                INTEGERS
                if first is None
                else integers_from(first)
                if last is None
                else node("range", first, last)
            )
        elif len(names) == 1 and end == body and (sign := self.accept(*ORDERS)):
            limit = self.number()
            if is_whole and (
                sign.kind in ORDERS[:2]
                or names[0].base not in "ijklmnrst"
                or (limit.op != "num" and self.prefers("reach", not self.is_in_a_series(limit)))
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

    def is_in_a_series(self, limit: Term) -> bool:
        """Whether it has an index that runs on without end, as j does in ∑_{j≥1} ∑_{i≥j}."""
        domains = (self.domains.get(symbol) for symbol in limit.symbols)
        return any(isinstance(d, Term) and d.op == "setof" and d.args[0] == INTEGERS for d in domains)

    def those(self, numbers: Term, condition: Callable[[Term], Term]) -> Term:
        variable = self.variable_for(Spelling("t"))
        return bind("setof", variable, numbers, condition(variable())).styled("t")
