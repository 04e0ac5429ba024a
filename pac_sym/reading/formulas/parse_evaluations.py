"""The bars and brackets that evaluate at a point, or between two."""

from functools import partial

from pac_sym import shapes
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.parse_limits import LimitReader
from pac_sym.reading.formulas.parse_variables import DEPENDENT_NAMES
from pac_sym.reading.formulas.signs import (
    BRACKETS,
    Tokens,
    after_group,
    after_scripts,
    is_infinite,
    letters,
    limits_of,
    spelled,
    split,
)
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.reading.formulas.written import occurrences
from pac_sym.terms import Sort, Symbol, Term, substitute


class EvaluationReader(LimitReader):
    def raised(self, term: Term, start: Token, first: int) -> Term:
        has_limits = start.kind in ("[", "(") and term.sort is Sort.NUMBER and self.next.kind in ("_", "^")
        found = self.tried(partial(self.between_limits, term)) if has_limits else None
        return super().raised(term if found is None else found, start, first)

    def between_limits(self, term: Term) -> Term:
        """[F(x)]_a^b, if some integral has these limits."""
        limits = limits_of(self.tokens, self.index)
        ends = (spelled(split(limits.get(mark, []), ("=",))[-1]) for mark in "_^")
        if len(limits) < 2 or tuple(ends) not in self.usage.dependence.limits:
            raise self.refusal("these are no limits")
        return self.evaluated(term, [])

    def product(self) -> Term:
        start = self.index
        term = super().product()
        if self.next.kind != "restricted" or term.sort is not Sort.NUMBER:
            return term
        is_closed = after_group(self.tokens, start) == self.index and self.tokens[start].kind in BRACKETS
        before = [] if is_closed or term.op == "derivative" else self.tokens[:start]
        found = self.tried(partial(self.evaluated, term, before))
        return term if found is None else found

    def evaluated(self, term: Term, before: Tokens) -> Term:
        """At one point, or between two. The bar may reach back over the tokens `before` too."""
        self.accept("restricted")
        limits = {mark: split(held, ("=",)) for mark, held in limits_of(self.tokens, self.index).items()}
        self.index = after_scripts(self.tokens, self.index)
        names = [parts[0] for parts in limits.values() if len(parts) == 2]
        if names:
            point = self.number_in(names[0])
        else:
            in_limits = {w.stem for parts in limits.values() for w in occurrences(parts[0])}
            found = {
                Symbol(name.name) for name in self.usage.dependence.integrated - in_limits
            } & term.symbols
            if len(found) != 1 or len(limits) < 2:
                raise self.refusal("it is not clear what takes these values")
            point = found.pop()()
        variable, function = self.as_function(term, point, DEPENDENT_NAMES if len(limits) > 1 else ())
        is_unclear = spelling_for(variable.name.partition("\0")[0]).base in letters(before)
        is_unclear |= len(limits) == 1 and sum(variable in f.symbols for f in shapes.factors(function)) > 1
        if is_unclear or "_" not in limits or (self.at_factor() and self.next.kind != "|"):
            raise self.refusal("it is not clear what is evaluated here")
        values = {mark: self.at_end(variable, function, parts[-1]) for mark, parts in limits.items()}
        return values["^"] - values["_"] if "^" in values else values["_"]

    def at_end(self, variable: Symbol, function: Term, end: Tokens) -> Term:
        if not any(is_infinite(end, sign) for sign in "+-"):
            return substitute(function, {variable: self.number_in(end)})
        kind, point = self.approach("", end)
        spelling = spelling_for(variable.name.partition("\0")[0])
        whole = self.atom_of(kind, self.tokens[: self.index])
        return self.limit(whole, point, spelling, variable, function)
