"""Facts, sorted by how a random model meets them: computed, drawn in range, solved for, or checked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pac_sym.shapes import offset_of, operators_in
from pac_sym.terms import (
    BINDERS,
    INTEGERS,
    REALS,
    Sort,
    Symbol,
    Term,
    conjuncts,
    integer_literal,
    is_variable,
    lift,
    open_binder,
)

Name = tuple[Symbol, int]  # with the number of coordinates that are taken of it
# These hold in every trial, or in those with independent variables, so they are not checked.
_UNCHECKED = {
    "integrable",
    "finite",
    "countable",
    "summable",
    "bounded_above",
    "has_integral",
    "differentiable",
}
_OF_LAWS = {"independent", "independent_of", "same_law", "function_of"}
_REWRITTEN = (
    "expect",
    "pr",
    "pr_given",
    "expect_given",
    "sum",
    "prod",
    "sup",
    "integral",
    "card",
    "derivative",
)


@dataclass(frozen=True, slots=True)
class Formula:
    """A term for a name. `body` has a loose variable for each argument that is not in `fixed`."""

    body: Term
    offsets: tuple[int, ...] = ()  # the 1 of w(t + 1), for each of those arguments
    fixed: tuple[tuple[int, Term], ...] = ()  # the other arguments, by position
    is_recurrence: bool = False


@dataclass(slots=True)
class Range:
    low: Formula | None = None
    high: Formula | None = None
    choices: tuple[Term, ...] = ()
    within: Term | None = None  # a set


@dataclass(frozen=True, slots=True)
class Rewriting:
    """A mean, a sum or the like, and its value, with a loose variable for each of `variables`."""

    pattern: Term
    variables: tuple[Symbol, ...]
    body: Term


@dataclass
class Constraints:
    definitions: dict[Name, list[Formula]] = field(default_factory=lambda: defaultdict(list))
    ranges: dict[Name, Range] = field(default_factory=lambda: defaultdict(Range))
    rewritings: dict[str, list[Rewriting]] = field(default_factory=lambda: defaultdict(list))
    integers: set[Symbol] = field(default_factory=set)
    symmetric: set[Name] = field(default_factory=set)  # matrices
    equations: list[tuple[Term, Symbol]] = field(default_factory=list)  # each with the name to solve for
    conditions: list[Term] = field(default_factory=list)
    _uses: dict[Symbol, set[Symbol]] = field(default_factory=lambda: defaultdict(set))

    @classmethod
    def of(cls, facts: Sequence[Term]) -> "Constraints":
        """Of two formulas for one name, the later counts. Its range is taken to be met."""
        self, parts = cls(), []
        for whole, variables, part in (each for fact in reversed(facts) for each in _parts(fact, ())):
            if name := _symmetric(part, variables):
                self.symmetric.add(name)
            else:
                parts.append((whole, variables, part))
        # A name on the left is defined before one on the right is solved for.
        rest = [(whole, v, part) for whole, v, part in parts if not self._define(part, v, 0)]
        integers = {part.args[0] for _, _, part in parts if part.op == "member" and part.args[1] == INTEGERS}
        rest = [(whole, v, part) for whole, v, part in rest if not self._confine(_closed(part, integers), v)]
        for whole, variables, part in rest:
            if part.op == "eq" and (self._define(part, variables, 1) or self._solve(part, variables)):
                continue
            if part.op == "eq":
                self._rewrite(part, variables)
            elif not operators_in(whole) & (_UNCHECKED | _OF_LAWS) and whole not in self.conditions:
                self.conditions.append(whole)
        return self

    def conditions_on(self, symbols: frozenset[Symbol]) -> list[Term]:
        """Those that speak of these names, or of what they are computed from."""
        reached = self._reached(symbols)
        return [c for c in self.conditions if not reached.isdisjoint(self._reached(c.symbols))]

    def _reached(self, symbols: frozenset[Symbol]) -> set[Symbol]:
        reached, pending = set[Symbol](), list(symbols)
        while pending:
            if (each := pending.pop()) not in reached:
                reached.add(each)
                pending += self._uses.get(each, ())
        return reached

    def _depend(self, symbol: Symbol, term: Term) -> bool:
        """Note that the name is computed from the term, unless that would go round in a circle."""
        reached = self._reached(term.symbols - {symbol})
        if symbol not in reached:
            self._uses[symbol] |= term.symbols - {symbol}
        return symbol not in reached

    def _define(self, part: Term, variables: tuple[Symbol, ...], side: int) -> bool:
        if part.op not in ("eq", "iff", "same_set"):
            return False
        head, value = part.args[side], part.args[1 - side]
        if (call := applied(head)) is None or (formula := _formula(call, value, variables)) is None:
            return False
        name = call[0]
        if formula.is_recurrence and (not call[1] or head in set(value.subterms()) or not formula.offsets):
            return False
        if any(old.fixed == formula.fixed for old in self.definitions.get(name, ())):
            return False
        if not self._depend(name[0], value):
            return False
        self.definitions[name].append(formula)
        self.definitions[name].sort(key=lambda each: -len(each.fixed))
        return True

    def _confine(self, part: Term, variables: tuple[Symbol, ...]) -> bool:
        if part.op == "member" and (call := applied(part.args[0])) and call[0][0] not in variables:
            if part.args[1] == INTEGERS:
                self.integers.add(call[0][0])
            elif part.args[1] != REALS and part.args[1].symbols.isdisjoint(variables):
                is_new = self._depend(call[0][0], part.args[1])
                self.ranges[call[0]].within = part.args[1] if is_new else None
            return True
        if part.op == "or":
            cases = list(_disjuncts(part))
            is_list = all(
                c.op == "eq" and c.args[0] == cases[0].args[0] and not c.args[1].symbols for c in cases
            )
            if is_list and (call := applied(cases[0].args[0])):
                self.ranges[call[0]].choices = tuple(case.args[1] for case in cases)
                return True
        if part.op not in ("le", "lt"):
            return False
        if part.args[0].op == "abs":
            inner, high = part.args[0].args[0], part.args[1]
            return self._confine(inner <= high, variables) and self._confine(-high <= inner, variables)
        # What varies most is confined by what varies least.
        for side in sorted((0, 1), key=lambda k: (not part.args[k].sources, not part.args[k].args)):
            call, end, which = applied(part.args[side]), part.args[1 - side], ("high", "low")[side]
            if call is None or call[0] in self.definitions or call[0][0] in (*variables, *end.symbols):
                continue
            formula, old = _formula(call, end, variables), getattr(self.ranges[call[0]], which)
            is_general = formula is not None and (not formula.fixed or not end.symbols)
            is_new = old is None or (not old.body.symbols and bool(end.symbols))
            if is_general and is_new and end.sources <= call[0][0].sources and self._depend(call[0][0], end):
                setattr(self.ranges[call[0]], which, formula)
                return old is None and not end.symbols and not call[1]  # else it is checked as well
        return False

    def _solve(self, part: Term, variables: tuple[Symbol, ...]) -> bool:
        """For a parameter, or else a factor or an offset of a function. Only one index is seen to."""
        taken = {symbol for equation, _ in self.equations for symbol in equation.symbols}
        taken |= {name[0] for name in self.definitions} | {n[0] for n, r in self.ranges.items() if r.choices}
        taken |= {*variables, *self.integers, *counts_in([part])}
        free = [symbol for symbol in part.symbols - taken if symbol.sort is Sort.NUMBER]
        is_value = not part.args[1].symbols and part.args[0].op in ("sum", "integral", "expect", "sqrt")
        bare = [side for side in part.args if operators_in(side).isdisjoint(_REWRITTEN)]
        plain = [s for s in free if is_variable(s) and any(s in side.symbols for side in bare)]
        if part.sources:
            return False
        if variables and not ((is_value or plain) and part.args[0].op == "expect"):
            return False
        for symbol in sorted(free if is_value else plain, key=lambda s: (is_variable(s), s.name))[:1]:
            self.equations.append((part, symbol))
            return True
        return False

    def _rewrite(self, part: Term, variables: tuple[Symbol, ...]) -> None:
        for pattern, value in (part.args, part.args[::-1]):
            used = tuple(variable for variable in variables if variable in part.symbols)
            is_apt = pattern.op in _REWRITTEN and pattern.symbols.issuperset(used)
            known = [each for found in self.rewritings.values() for each in found]
            if is_apt and all(pattern not in set(t.subterms()) for t in (value, *(k.body for k in known))):
                self.rewritings[pattern.op].append(Rewriting(pattern, used, _loosened(value, used)))
                return


def _symmetric(part: Term, variables: tuple[Symbol, ...]) -> Name | None:
    """The matrix of which it says that Aᵢⱼ = Aⱼᵢ."""
    call = applied(part.args[0]) if part.op == "eq" and len(variables) == 2 else None
    if call is None or call[0][1] != 2 or set(call[1]) != {each() for each in variables}:
        return None
    return call[0] if applied(part.args[1]) == (call[0], call[1][::-1]) else None


def _closed(part: Term, integers: set[Term]) -> Term:
    """A range includes its ends, and an integer may be drawn at one. So n < 3 is n ≤ 2."""
    for side, step in ((0, -1), (1, 1)) if part.op == "lt" else ():
        if part.args[side] in integers and (end := integer_literal(part.args[1 - side])) is not None:
            return part.args[0] <= end + step if step < 0 else lift(end + step) <= part.args[1]
    return part


def applied(term: Term) -> tuple[Name, tuple[Term, ...]] | None:
    """A name with its arguments and then its coordinates."""
    coordinates: list[Term] = []
    while term.op == "at":
        term, coordinates = term.args[0], [term.args[1], *coordinates]
    return ((term.data, len(coordinates)), (*term.args, *coordinates)) if term.op == "symbol" else None


def counts_in(terms: Sequence[Term]) -> set[Symbol]:
    """The names that must be integers for the terms to have values."""
    parts = (part for term in terms for part in term.subterms())
    counted = (p for p in parts if p.op in ("range", "factorial", "binomial") or p.args[:1] == (INTEGERS,))
    return {
        s
        for part in counted
        for s in part.symbols
        if s.sort is Sort.NUMBER and part.op not in ("sum", "prod")
    }


def _formula(call: tuple[Name, tuple[Term, ...]], value: Term, bound: tuple[Symbol, ...]) -> Formula | None:
    """A plain variable among the arguments stands for any value, whether or not it was quantified."""
    variables, offsets, fixed = list[Symbol](), list[int](), list[tuple[int, Term]]()
    for position, argument in enumerate(call[1]):
        base, offset = offset_of(argument)
        is_plain = base is not None and base.op == "symbol" and is_variable(base.data)
        if (
            base is not None
            and is_plain
            and base.data not in variables
            and base.data in (*bound, *value.symbols)
        ):
            variables.append(base.data)
            offsets.append(offset)
        else:
            fixed.append((position, argument))
    others = set(bound) - set(variables)
    if any(not others.isdisjoint(term.symbols) for term in (value, *(term for _, term in fixed))):
        return None
    if call[0][0] in bound or any(not term.symbols.isdisjoint(variables) for _, term in fixed):
        return None
    return Formula(_loosened(value, variables), tuple(offsets), tuple(fixed), call[0][0] in value.symbols)


def _loosened(term: Term, variables: Sequence[Symbol], depth: int = 0) -> Term:
    if term.symbols.isdisjoint(variables):
        return term
    if term.data in variables:
        return Term("bound", (), depth + len(variables) - 1 - variables.index(term.data))
    depths = (depth, depth + (term.op in BINDERS))
    return term.with_args(*(_loosened(arg, variables, depths[min(k, 1)]) for k, arg in enumerate(term.args)))


def _parts(fact: Term, variables: tuple[Symbol, ...]) -> Iterator[tuple[Term, tuple[Symbol, ...], Term]]:
    """Each conjunct under the quantifiers, with their variables and with the statement that it is part of."""
    for whole in conjuncts(fact):
        if whole.op == "forall":
            variable, body = open_binder(whole, variables)
            yield from ((whole, found, part) for _, found, part in _parts(body, (*variables, variable)))
        elif whole.op == "always" or (
            whole.op == "implies" and variables and "eq" not in operators_in(whole.args[0])
        ):
            yield from ((whole, found, part) for _, found, part in _parts(whole.args[-1], variables))
        elif whole.op not in BINDERS or whole.op == "exists":
            yield whole, variables, whole


def _disjuncts(statement: Term) -> Iterator[Term]:
    if statement.op == "or":
        yield from (part for side in statement.args for part in _disjuncts(side))
    else:
        yield statement
