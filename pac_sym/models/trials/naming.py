"""The values of names in a random model. A scope begins with the outcome of each source."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count

from flint import arb_mat

from pac_sym.kernel.numbers import Undecided
from pac_sym.models.arithmetics import FLOATS, Arithmetic
from pac_sym.models.evaluator import Code, Evaluator, Scope
from pac_sym.models.trials.constraints import Constraints, Formula, Name, Range, Rewriting, applied
from pac_sym.models.trials.limits import FAR
from pac_sym.models.trials.roles import Roles
from pac_sym.models.trials.worlds import LARGE, SIGNS, SMALL, Trial
from pac_sym.models.values import Tuple, Value, certain, require
from pac_sym.terms import BINDERS, PROBABILISTIC, REALS, Sort, Symbol, Term

Meanings = Callable[[Symbol], Callable[..., Value] | None]  # of the names that have a standard one

UNKNOWN = Symbol("\0unknown")  # a number that is being solved for; nothing that has it is remembered
_MEMBERS = [1.0, 2.0, 3.0]
_CANDIDATES = [0.1, 0.3, 0.6, 1.0, 1.5, 2.0, 3.0, 5.0]  # for the members of a set of reals
_LONGEST_RANGE = 300
OUTCOMES = 4


def _whole(x: float) -> int:
    require(abs(x - round(x)) < 1e-9)
    return round(x)


def _range(first: float, last: float) -> list[float]:
    require(-1 <= last - first < _LONGEST_RANGE)
    return [float(k) for k in range(_whole(first), _whole(last) + 1)]


def _binomial(n: float, k: float) -> float:
    return math.prod((n - j) / (j + 1) for j in _range(0, k - 1)) if k >= 0 else 0.0


def _power(base: Value, exponent: Value) -> Value:
    """A complex base has no one root."""
    return base ** _whole(exponent) if type(base) is complex else FLOATS["pow"](base, exponent)


_ARITHMETIC: Arithmetic = {
    **FLOATS,
    "exp": lambda x: cmath.exp(x) if type(x) is complex else math.exp(x),
    "pow": _power,
    "binomial": _binomial,
    "indicator": lambda holds: float(certain(holds)),
    "range": _range,
}


@dataclass(frozen=True, slots=True)
class Stretch:
    """The reals or the integers between two ends that pass a test."""

    is_whole: bool
    low: float = -math.inf
    high: float = math.inf
    test: Callable[[float], bool] = lambda _: True

    def members(self) -> Iterator[float]:
        """All of them, if they are integers, and else a few."""
        if self.is_whole:
            require(self.low > -math.inf)
            found = (
                count(math.ceil(self.low))
                if self.high == math.inf
                else _range(math.ceil(self.low), self.high // 1)
            )
            return filter(self.test, map(float, found))
        if self.high - self.low < math.inf:
            return filter(self.test, (self.low + (self.high - self.low) * k / 4 for k in range(5)))
        end, sign = (self.high, -1) if self.high < math.inf else (max(self.low, 0.0), 1)
        return filter(self.test, (end + sign * x for x in _CANDIDATES))


@dataclass(frozen=True, slots=True, eq=False)
class _Use:
    """All that decides the values of one name."""

    symbol: Symbol
    label: str
    places: list[int]  # of its sources in an outcome
    formulas: list[Formula]
    range: Range
    is_count: bool
    is_label: bool
    is_fading: bool
    is_beside_signs: bool
    is_symmetric: bool


class NameEvaluator(Evaluator):
    """A name with no meaning is a smooth function, and a named set has a few members."""

    trial: Trial

    def __init__(self, roles: Roles, constraints: Constraints, meanings: Meanings) -> None:
        super().__init__(_ARITHMETIC)
        self._roles, self._constraints, self._meanings = roles, constraints, meanings
        self._bits = 4 if len(roles.sources) < 2 else 3  # for independent variables, one each
        self._uses: dict[Name, _Use] = {}
        self.steps_left = 0  # for the present evaluation

    def begin(self, trial: Trial) -> Scope:
        """Turn to a model, and give the scope at its current outcome."""
        self.trial = trial
        size = 2**self._bits if trial.world.is_independent else OUTCOMES
        return (tuple(int(trial.share(source) * size) for source in self._roles.sources),)

    def charge(self, scope: Scope, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Undecided

    def translate(self, term: Term) -> Code:
        for rule in self._constraints.rewritings.get(term.op, ()):
            if value := self._rewritten(term, rule):
                return value
        call = applied(term)
        # A member of a set has the coordinates that a bound variable would have there.
        if call and not (
            call[0][1] and self._constraints.ranges.get((call[0][0], 0), _FREE).within is not None
        ):
            return self._named(*call)
        own = getattr(self, f"_{term.op}_of", None)
        code: Code = own(term) if own else super().translate(term)
        is_costly = term.op in BINDERS or term.op in PROBABILISTIC
        return self._remembered(term, code) if is_costly and UNKNOWN not in term.symbols else code

    def _remembered(self, term: Term, code: Code) -> Code:
        """By the variables that it has. An entry of a long product of matrices has only two."""
        places, is_random = [-1 - k for k in sorted(loose_in(term))], bool(term.sources)

        def remembered(scope: Scope) -> Value:
            known, key = self.trial.known, (code, is_random and scope[0], *[scope[k] for k in places])
            if key not in known:
                known[key] = code(scope)
            return known[key]

        return remembered

    def _rewritten(self, term: Term, rule: Rewriting) -> Code | None:
        values: dict[Symbol, Term] = {}

        def fits(left: Term, right: Term, depth: int) -> bool:
            if left.data in rule.variables:
                is_value = right.sort is Sort.NUMBER and not (depth and right.loose)
                return is_value and values.setdefault(left.data, right) == right
            depths = (depth, depth + (left.op in BINDERS))
            return (left.op, left.data) == (right.op, right.data) and all(
                fits(a, b, depths[min(k, 1)])
                for k, (a, b) in enumerate(zip(left.args, right.args, strict=True))
            )

        if not fits(rule.pattern, term, 0):
            return None
        codes = [self.compile(values[variable]) for variable in rule.variables]
        return lambda scope: self.compile(rule.body)((scope[0], *[code(scope) for code in codes]))

    # Names

    def _named(self, name: Name, arguments: Sequence[Term]) -> Code:
        symbol, codes = name[0], list(map(self.compile, arguments))
        if symbol == UNKNOWN:
            return lambda _: self.trial.solved[UNKNOWN]
        if not name[1] and (meaning := self._meanings(symbol)):
            return lambda scope: meaning(*[code(scope) for code in codes])
        if name not in self._uses:
            self._uses[name] = self._use_of(name)
        use = self._uses[name]
        is_random = bool(use.places)

        def code(scope: Scope) -> Value:
            values = tuple([each(scope) for each in codes])
            known, key = self.trial.known, (use, values, is_random and scope[0])
            try:
                return known[key]
            except KeyError:
                value = known[key] = self._value(use, values, scope[0])
            except TypeError:  # a set among the arguments
                value = self._value(use, values, scope[0])
            return value

        return code

    def _use_of(self, name: Name) -> _Use:
        symbol, roles = name[0], self._roles
        sources = () if symbol in roles.coefficients else sorted(symbol.sources)
        return _Use(
            symbol,
            symbol.name + "." * name[1],
            list(map(roles.sources.index, sources)),
            self._constraints.definitions.get(name, []),
            self._constraints.ranges.get(name, _FREE),
            symbol in roles.counts,
            symbol in roles.labels,
            symbol in roles.fading,
            bool(roles.signs) and symbol not in roles.signs,
            name in self._constraints.symmetric,
        )

    def _value(self, use: _Use, values: tuple[Value, ...], outcome: Value) -> Value:
        self.charge((), 25)
        values = tuple(sorted(values)) if use.is_symmetric else values
        for formula in use.formulas:
            if (scope := self._scope_for(formula, values, outcome)) is not None:
                return self.compile(formula.body)(scope)
        # A function with no formula may do anything in the long run.
        require(not self._roles.has_limit or all(type(x) is not float or abs(x) < FAR for x in values))
        symbol, trial, world = use.symbol, self.trial, self.trial.world
        # Random signs are independent of the rest, which may then be held fixed.
        places = [] if world is SIGNS and use.is_beside_signs else use.places
        bit = self._bit(symbol, places, values, outcome) if places and world.is_independent else None
        if bit is None:
            share = trial.share(use.label, values, sum([outcome[k] * 17**k for k in places]))
        else:  # a copy, such as X′, has the same two values as X
            share = trial.share(use.label.partition("_")[0], values[symbol.arity :], bit)
        if symbol.sort is Sort.SET:
            return [float(k) for k in range(1, 4 + int(2 * share)) if k != 1 + int(40 * share) % 4]
        if symbol.sort is Sort.TRUTH:
            return share < 0.5 if bit is None else bool(bit)
        if choices := self._choices(use, bool(places), bool(values), outcome):
            is_by_bit = bit is not None and len(values) == symbol.arity
            return choices[(bit or 0 if is_by_bit else int(share * 997)) % len(choices)]
        low = self._end(use.range.low, values, outcome, -math.inf)
        high = self._end(use.range.high, values, outcome, math.inf)
        if use.is_count or use.is_label:
            return self._count(symbol, share, low, high)
        value = self._real(share, low, high)
        if use.is_fading and values:
            value *= math.exp(-(values[-1] ** 2) / 8)
        if trial.solved and (solved := trial.solved.get(symbol)) is not None:
            value = value + solved if places else value * solved
            require(low <= value <= high)
        return value

    def _bit(self, symbol: Symbol, places: list[int], values: tuple[Value, ...], outcome: Value) -> int:
        """Each index, and each random capital, reads a bit of its own."""
        numbers = [x for x in values[: symbol.arity] if type(x) is float]
        index = round(sum(numbers)) if symbol.arity else self._roles.variables.get(symbol, 0) % self._bits
        require(0 <= index <= self._bits or index not in values)
        return int(sum([outcome[k] >> index % self._bits for k in places]) + ("_" in symbol.name)) & 1

    def _choices(self, use: _Use, is_random: bool, has_arguments: bool, outcome: Value) -> Sequence[Value]:
        world = self.trial.world
        if use.range.within is not None:
            return self._some(self.compile(use.range.within)((outcome,)))
        if use.range.choices:
            return [self.compile(choice)((outcome,)) for choice in use.range.choices]
        if is_random and world.values and use.range.low is None:
            return world.values
        return (0.0, 1.0, 2.0)[: 2 if world.is_independent else 3] * (
            use.is_label and (is_random or has_arguments)
        )

    def _end(self, end: Formula | None, values: tuple[Value, ...], outcome: Value, default: float) -> Value:
        if end is None:
            return default
        return self.compile(end.body)(
            self._scope_for(end, values, outcome, True) if end.body.loose else (outcome,)
        )

    def _count(self, symbol: Symbol, share: float, low: float, high: float) -> float:
        """An index is smaller than a limit, and a limit no larger than the outcomes have room for."""
        roles = self._roles
        if roles.is_scalar and symbol in roles.dimensions:
            return 1.0
        if symbol in roles.limits:
            first, last = 2, 3 if symbol in roles.dimensions else self._bits if roles.sources else 6
        elif roles.limits or symbol in roles.labels or symbol not in self._constraints.integers:
            first, last = 1, 2 if roles.sources or symbol in roles.starts else 3
        else:
            first, last = (8, 40) if self.trial.world in (SMALL, LARGE) else (1, 12)
        bottom, top = math.ceil(max(low, -9.0)), math.floor(min(high, 1e9))
        first, last = max(first, bottom), min(last + max(0, bottom - first), top)
        return float(first + int(share * (last - first + 1)) if first <= last else top)

    def _real(self, share: float, low: float, high: float) -> float:
        require(low <= high)
        world = self.trial.world
        size = world.size(share)
        if high - low < math.inf:
            return low + (high - low) * (size if world is SMALL else 0.01 + 0.98 * share)
        if low > -math.inf:
            return size if low < min(size, 0) else low + abs(size)
        return size if size < high else high - abs(size) if high <= 0 else high * share

    def _scope_for(
        self, formula: Formula, values: tuple[Value, ...], outcome: Value, is_loose: bool = False
    ) -> Scope:
        """None where the formula does not apply: at other arguments, or below the start of a recurrence."""
        fixed = dict(formula.fixed)
        if not is_loose and any(self.compile(term)((outcome,)) != values[k] for k, term in fixed.items()):
            return None
        free = (value for k, value in enumerate(values) if k not in fixed)
        own = [
            value - offset if offset else value for value, offset in zip(free, formula.offsets, strict=True)
        ]
        return None if formula.is_recurrence and min(own) < 0 else (outcome, *own)

    def _at_of(self, term: Term) -> Code:
        def entry(array: Value, index: Value) -> Value:
            if isinstance(array, Tuple):
                return array[index,]
            if self._roles.is_scalar and term.args[0].op != "bound":
                return array
            share = self.trial.share("at", (array, index))
            return (
                float(int(share * 997) % 2)
                if self._roles.are_coordinates_labels
                else self.trial.world.size(share)
            )

        return self._applied(entry, term.args)

    def _tuple_of(self, term: Term) -> Code:
        """Arithmetic that is not known for arrays is tested where they have one entry."""
        if term.args[0] == REALS:  # a function, whose limit is asked for
            body = self._parts(term)[1]
            return lambda scope: partial(body, scope)
        code = Evaluator.translate(self, term)
        return (lambda scope: code(scope).entries[0][1]) if self._roles.is_scalar else code

    def _inverse_of(self, term: Term) -> Code:
        def inverse(_: Value, matrix: Value) -> Value:
            if self._roles.is_scalar:
                return 1 / matrix
            found = arb_mat([[x for _, x in row.entries] for _, row in matrix.entries]).inv().tolist()
            require(all(abs(x) < 1e4 for row in found for x in row))
            return _numbered([_numbered(list(map(float, row))) for row in found])

        return self._remembered(term, self._applied(inverse, term.args))

    def _some(self, members: Value) -> list[float]:
        """Of an infinite set, a few members. Any will do where none of those tried is one."""
        if isinstance(members, list):
            return members
        if members.is_whole:
            members = Stretch(True, low := max(members.low, 0.0), min(members.high, low + 4), members.test)
        return list(members.members())[:5] or _MEMBERS


_FREE = Range()


@lru_cache(maxsize=8_192)
def loose_in(term: Term) -> frozenset[int]:
    if not term.loose or term.op == "bound":
        return frozenset([term.data] if term.loose else [])
    depths = (0, int(term.op in BINDERS))
    found = (k - depths[min(place, 1)] for place, arg in enumerate(term.args) for k in loose_in(arg))
    return frozenset(k for k in found if k >= 0)


def _numbered(entries: Sequence[Value]) -> Tuple:
    return Tuple(tuple((float(k), entry) for k, entry in enumerate(entries, 1)))
