"""Sums, extrema, probabilities and means, as people type them."""

from collections.abc import Callable
from functools import reduce

from pac_sym.check.formulas.opaque import atom, opaque
from pac_sym.check.formulas.parse_logic import LogicReader
from pac_sym.check.formulas.signs import (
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
from pac_sym.check.formulas.usage import occurrences, written_at
from pac_sym.latex.abbreviations import variance
from pac_sym.latex.names import Spelling
from pac_sym.latex.parse_sets import Domain, bound_over, contains
from pac_sym.latex.tokens import ParseError
from pac_sym.terms import EVERY, INTEGERS, REALS, Sort, Sources, Symbol, Term, bind, node

_MEANS = (r"\mathbb{E}", r"\Var")
_BINDER_OF = {r"\sum": "sum", r"\prod": "prod", r"\bigcup": "exists", r"\bigcap": "forall"}
Declared = list[tuple[Spelling, Symbol, Domain]]


class OperatorReader(LogicReader):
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
        if kind in (r"\int", r"\lim", r"\limsup", r"\liminf"):
            return self.analytic()
        if kind == r"\mathbf{1}":
            return self.indicator()
        if kind in (r"\Pr", *_MEANS):
            outer, self.in_norm = self.in_norm, False
            term = self.probability() if kind == r"\Pr" else self.mean()
            self.in_norm = outer
            return term
        is_factor = kind_at(self.tokens, start - 1) not in (
            "end",
            r"\lor",
            r"\land",
            r"\neg",
            r"\cup",
            r"\cap",
        )
        if kind == "[" and is_factor and not self.in_event and has_relation(inner(self.tokens, start)):
            return node("indicator", self.bracketed_event())
        if kind == r"\mathbb{N}" or (
            kind in (r"\mathbb{R}", r"\mathbb{Z}") and self.ahead(1).kind in ("^", "_")
        ):
            return self.collection()
        return super().unguarded_primary()

    def analytic(self) -> Term:
        start = self.index
        body = after_scripts(self.tokens, start + 1)
        end = self.end_of_term(body)
        has_measure = "d" in letters(self.tokens[body:end])
        if kind_at(self.tokens, end) in ("+", "-") and not (self.next.kind == r"\int" and has_measure):
            raise self.refusal("it is not clear how far this reaches")
        return self.taken_whole("integral" if self.next.kind == r"\int" else "limit", start, end)

    # Big operators.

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
            end = self.end_of_term(body_start)
            if (
                kind_at(self.tokens, end) in ("+", "-")
                and self.reach(body_start, self.subscript_letters(start)) > end
            ):
                raise self.refusal("it is not clear what this runs through", head)
            sort = Sort.TRUTH if head.kind in (r"\bigcup", r"\bigcap") and self.in_event else Sort.NUMBER
            return self.taken_whole("aggregate", start, end, sort)
        self.index = body_start
        end = self.reach(body_start, {spelling.base for spelling, _, _ in declared}, head.kind)
        is_union = head.kind in (r"\bigcup", r"\bigcap")
        if is_union and not (self.in_event or self.at_event_name() or self.next.kind in (r"\{", "(", *BIG)):
            return self.taken_whole("set", start, end, Sort.SET)
        with self.binding({spelling: variable for spelling, variable, _ in declared}):
            body = (
                self.event(self.power(), head)
                if is_union
                else self.up_to(end, lambda: self.inside(self.summand))
            )
        if head.kind in (r"\argmin", r"\argmax"):
            return self.taken_whole(head.kind[1:], start, end)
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
            is_argument = kind_at(before, len(before) - 1) in (r"\log", r"\ln", r"\exp", *_MEANS, "^")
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
        return self.ranged(end, body, is_discrete)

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
            if is_whole and (sign.kind in ORDERS[:2] or limit.op != "num" or names[0].base not in "ijklmnt"):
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

    # Probabilities.

    def drawn(self, body: Tokens) -> Sources:
        """The subscript of Pr or E, as "name∼law" for each thing drawn; a sequence's name ends in "_"."""
        self.put_subscript_first()
        if not self.accept("_"):
            return EVERY
        head, held = self.next, inner(self.tokens, self.index)
        self.index = after_group(self.tokens, self.index)
        if points := _points_under_law(held, body):
            return frozenset(f"{name}∼{spelled(held)}" for name in points)
        found: set[str] = set()
        pending: list[str] = []
        is_listed = any(token.kind in (r"\dots", r"\{", ":") for token in held)
        for part in split(held, (",", ";")):
            subject, *law = split(part, (r"\sim", r"\in", r"\leftarrow", r"\gets"))
            if any(token.kind in ("|", "phrase", r"\ne", "-") for token in subject) or len(law) > 1:
                raise self.refusal("it is not clear what is drawn here", head)
            names = [
                w for w in occurrences(subject) if kind_at(subject, w.start - 1) in ("end", "(", ",", r"\{")
            ]
            for written in names:
                if kind_at(subject, written.start - 2) == "{":
                    continue
                scripts = subject[written.start + 1 : after_scripts(subject, written.end)]
                stem = self.usage.canonical(written.stem)
                is_member = (
                    bool(outermost(scripts, ("_", "^")))
                    and not self.is_set_name(subject)
                    and stem.base != "S"
                )
                is_all = is_listed or (
                    not self.is_free(set(letters(scripts)), body) and any(letters(scripts))
                )
                if is_member and not is_all:
                    raise self.refusal("a mean over one member of a sequence is not supported", head)
                pending.append(stem.name + "_" * is_member)
            if law and set(letters(law[0])) & (self.bound_letters() | set("it")):
                raise self.refusal("a law that varies with an index is not supported", head)
            if law:
                found |= {f"{name}∼{spelled(law[0])}" for name in pending}
                pending = []
        return frozenset(found | {f"{name}∼" for name in pending}) or EVERY

    def bracketed_event(self) -> Term:
        outer, self.in_event = self.in_event, True
        opener = self.take()
        event = self.inside(self.statement, in_list=True)
        self.close(opener)
        self.in_event = outer
        return event

    def probability(self) -> Term:
        start, head = self.index, self.take()
        opener = after_scripts(self.tokens, self.index)
        if kind_at(self.tokens, opener) == "{" and kind_at(self.tokens, opener + 1) in BRACKETS:
            del self.tokens[after_group(self.tokens, opener) - 1], self.tokens[opener]
        if kind_at(self.tokens, opener) not in (*BRACKETS, "{"):
            raise self.refusal(f"{self.source(head)} needs brackets around its event", head)
        held, end = inner(self.tokens, opener), after_group(self.tokens, opener)
        is_density = not has_relation(held) and all(name.islower() for name in letters(held[:2])) and held[:1]
        if is_density and held[0].kind in ("letter", r"\mathbf"):
            return self.taken_whole("density", start, end)
        over = self.drawn(held)
        self.mark_separating_bar(opener)
        outer, self.in_event = self.in_event, True
        bracket = self.expect(*BRACKETS, "{")
        bars = [index for index in self.top_level(opener) if self.tokens[index].kind == r"\mid"]
        is_quantified = bool(bars) and bars[0] - opener < 9 and self.next.kind in (r"\exists", r"\forall")
        is_quantified = is_quantified and not outermost(self.tokens[opener + 1 : bars[0]], (":", ","))
        events = []
        for stop in [*bars[is_quantified:], end - 1]:
            events.append(self.event_up_to(stop))
            self.accept(r"\mid")
        self.close(bracket)
        self.in_event = outer
        return node("pr" if len(events) == 1 else "pr_given", *events, over=over)

    def event_up_to(self, stop: int) -> Term:
        """An event that is told in words is an event all the same."""
        start, state = self.index, (self.in_bars, self.in_list, self.bound, self.nesting)
        try:
            return self.up_to(stop, lambda: self.inside(self.statement, in_list=True))
        except ParseError:
            if not any(
                token.kind in ("phrase", "word", "run", r"\dots") for token in self.tokens[start:stop]
            ):
                raise
            self.in_bars, self.in_list, self.bound, self.nesting = state
            return self.taken_whole("event", start, stop, Sort.TRUTH)

    def mean(self) -> Term:
        start, head = self.index, self.take()
        opener = after_scripts(self.tokens, self.index)
        is_bracketed = kind_at(self.tokens, opener) in (*BRACKETS, "{")
        end = after_group(self.tokens, opener)
        if is_bracketed:
            self.mark_separating_bar(opener)
        if self.tokens[opener].kind == "(" and kind_at(self.tokens, end) in ("^", "("):
            # E(X - μ)² is a mean of squares, but E(X)² is the square of a mean.
            is_compound = bool(outermost(inner(self.tokens, opener)[1:], ("+", "-")))
            is_bracketed = not self.prefers("reach", is_compound and head.kind != r"\Var")
        if not is_bracketed:
            end = self.end_of_term(opener)
            later = [
                cut for cut in outermost(self.tokens[opener:end], (*_MEANS, r"\Pr", "/", r"\cdot")) if cut
            ]
            if later and self.tokens[opener].kind not in (*BIG, *_MEANS, "|", r"\|"):
                end = opener + later[0]
        held = inner(self.tokens, opener) if is_bracketed else self.tokens[opener:end]
        try:
            over = self.drawn(held)
        except ParseError:
            return self.taken_whole("mean", start, end)
        if outermost(held, (r"\mid", ";")):
            return self.taken_whole("mean", start, end)
        exponent = self.script() if self.accept("^") else None
        outer, self.in_event = self.in_event, False
        self.index += is_bracketed
        value = self.up_to(end - is_bracketed, lambda: self.inside(self.number))
        self.index, self.in_event = end, outer
        term = variance(value, over) if head.kind == r"\Var" else node("expect", value, over=over)
        return term if exponent is None else term**exponent

    def indicator(self) -> Term:
        head = self.take()
        if not self.accept("_"):
            if self.next.kind not in (*BRACKETS, "{"):
                return opaque("onesVector")
            return node("indicator", self.bracketed_event())
        end = after_group(self.tokens, self.index)
        if is_name(inner(self.tokens, self.index)) and kind_at(self.tokens, end) == "(":
            collection = self.set_of(self.script(), head)
            return node("indicator", contains(collection, self.reading(Sort.NUMBER, self.group)))
        return node(
            "indicator", self.bracketed_event() if self.next.kind == "{" else self.event(self.script(), head)
        )


def _points_under_law(subscript: Tokens, body: Tokens) -> set[str]:
    """In E_D[ℓ(h, x, y)] the subscript is a law, and what it draws is the point."""
    law = written_at(subscript, 0)
    if law is None or law.end != len(subscript) or law.stem.base not in ("D", "P", "Q") or law.subscript:
        return set()
    points = [w for w in occurrences(body) if w.stem.base in ("x", "y", "z")]
    is_single = all(w.subscript is None and kind_at(body, w.end + 2) != "(" for w in points)
    return {written.stem.name for written in points} if is_single else set()
