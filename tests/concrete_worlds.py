"""Small finite worlds in which a theorem's hypotheses and conclusions are computed exactly.

A world gives each source of randomness a law, and each symbol a meaning, by name. The meaning of a random
symbol or a function is a Python function of the outcomes of its sources, in alphabetical order, and then of
its arguments. Where a sequence shares its name with a variable, it is `x_i`. Definitions need no meaning.
"""

from collections import Counter
from copy import copy
from fractions import Fraction
from functools import reduce
from itertools import product
from math import comb, prod
from operator import add

from pac_sym.models.finite import Definitions, Interpretation, Model
from pac_sym.models.finite.model import binary_digit
from pac_sym.models.values import Tuple, Unlisted, canonical
from pac_sym.terms import INTEGERS, REALS, Sort, Symbol, Term, bind, conjunction, eq, node, number

_LISTS, _INDEX = Symbol("lists", Sort.SET), Symbol("k")
_NATURALS = bind("setof", _INDEX, INTEGERS, _INDEX() >= 1)


class World:
    """`values` holds, for each conclusion, the value that it bounds, worked out apart from the evaluator.
    A pair gives the value of the bound as well.

    Unless `at` says otherwise, the hypothesis h labels the point x with the binary digit of h in place x.
    If there are `lists`, then a quantifier with no domain is about lists, and these stand for all of them.
    If there is a `last_natural`, then the natural numbers up to it stand for all of them.
    """

    def __init__(self, values, laws, at=binary_digit, lists=(), last_natural=0, **meanings):
        self.values, self._laws, self._at, self._meanings = values, laws, at, meanings
        self._lists, self._last_natural = list(lists), last_natural

    def changed(self, **meanings):
        other = copy(self)
        other._meanings = self._meanings | meanings
        return other

    def over_its_domains(self, term):
        if self._lists and term == REALS:
            return _LISTS()
        if self._last_natural and term == _NATURALS:
            return node("range", 1, self._last_natural)
        return term.with_args(*map(self.over_its_domains, term.args))

    def evaluator(self, hypotheses, conclusions):
        symbols = frozenset().union(*(term.symbols for term in (*hypotheses, *conclusions)))
        sources = {source for symbol in symbols for source in symbol.sources}
        weights = {source: list(self._laws[source].values()) for source in sources}
        given = {s: self._meaning(s, name) for s in symbols if (name := self._name(s)) in self._meanings}
        definitions = Definitions()
        for hypothesis in hypotheses:
            equation = hypothesis
            while equation.op in ("always", "forall"):
                equation = equation.args[-1]
            if equation.args and equation.args[0].data not in given:
                definitions.add(hypothesis)
        missing = symbols - given.keys() - definitions.of.keys()
        assert not missing, f"the world gives no meaning to {sorted(symbol.name for symbol in missing)}"
        given[_LISTS] = lambda: self._lists
        return Interpretation(_ModelWithRules(weights, given, definitions, self._at))

    def _name(self, symbol):
        return f"{symbol.name}_i" if symbol.arity and f"{symbol.name}_i" in self._meanings else symbol.name

    def _meaning(self, symbol, name):
        meaning = self._meanings[name]
        if isinstance(meaning, Rule):
            return meaning
        if not callable(meaning):
            return lambda *key: frozenset(meaning) if isinstance(meaning, set) else meaning
        outcomes = [list(self._laws[source]) for source in sorted(symbol.sources)]

        def at_positions(*key):
            values = [listed[position] for listed, position in zip(outcomes, key, strict=False)]
            return meaning(*values, *map(exact, key[len(outcomes) :]))

        return at_positions


class Rule:
    """A function given by a term, so that the evaluator can prove things of it at all arguments."""

    def __init__(self, build):
        places = reversed(range(build.__code__.co_argcount))
        self._body = build(*(Term("bound", (), place) for place in places))

    def __call__(self, *arguments):
        return Interpretation(Model()).value(self._body, bound=arguments)


class _ModelWithRules(Model):
    def apply(self, function, argument):
        return function(argument) if isinstance(function, Rule) else super().apply(function, argument)

    def look_up(self, symbol, outcome, arguments):
        meaning = self.meanings.get(symbol)
        if isinstance(meaning, Rule):
            return meaning(*arguments)
        return super().look_up(symbol, outcome, arguments)


def region(condition):
    """The infinite set of all that meets the condition."""
    return Unlisted(Rule(condition), finite=False, countable=False)


def table(entries):
    return Tuple(tuple((index, canonical(value)) for index, value in sorted(entries.items())))


def vector(entries):
    return table(dict(enumerate(entries, start=1)))


def all_lists(entries, length):
    return [vector(listed) for listed in product(entries, repeat=length)]


def written_out(term, evaluator, variable, outcome):
    """A statement about one real variable, with each mean as the finite sum that it is in this world."""

    def at(part, where=outcome):
        return written_out(part, evaluator, variable, where)

    if term.op in ("expect", "integrable"):
        rows = [(at(term.args[0], other), p) for other, p in evaluator.model.outcomes(term.data, outcome)]
        if term.op == "integrable":  # which a finite sum is, if its terms are defined
            return conjunction(eq(value, value) for value, _ in rows)
        return reduce(add, [number(exact(p)) * value for value, p in rows])
    if term.op == "symbol" and term.data != variable:
        return number(exact(evaluator.value(term, outcome)))
    return term.with_args(*map(at, term.args))


def exact(value):
    if isinstance(value, Tuple):
        return tuple(exact(entry) for _, entry in value.entries)
    return value if isinstance(value, int) else Fraction(int(value.p), int(value.q))


def sign_digit(code, place):
    return 2 * binary_digit(code, place) - 1


def labelling(hypothesis, points):
    """The number whose digit in place i is the hypothesis's label for the point in place i."""
    return sum(binary_digit(hypothesis, x) << i for i, x in enumerate(points, start=1))


def drawn(outcome):
    """The meaning of a variable whose law is its source's."""
    return outcome


def entry(outcome, i):
    """The meaning of a sequence whose source draws it as a tuple."""
    return outcome[i - 1]


def uniform(*outcomes):
    return {outcome: Fraction(count, len(outcomes)) for outcome, count in Counter(outcomes).items()}


def coin(p):
    return {1: p, 0: 1 - p}


def independent(*laws):
    """The law of a tuple."""
    return {draws: prod(law[d] for law, d in zip(laws, draws, strict=True)) for draws in product(*laws)}


def heads(m, p, *counts):
    """The chance that m tosses show one of these numbers of heads."""
    return sum(comb(m, k) * p**k * (1 - p) ** (m - k) for k in counts)


def sampled(law, m, **other_laws):
    """A sample of m examples (x, y), and a test example, all with this law."""
    return {
        "laws": {"S": independent(*[law] * m), "test": law, "D": law, "x": law, **other_laws},
        "m": m,
        "x": lambda example: example[0],
        "y": lambda example: example[1],
        "x_i": lambda sample, i: sample[i - 1][0],
        "y_i": lambda sample, i: sample[i - 1][1],
    }


def labelled(points, target, noise=0):
    """The law of an example that the target labels, with each label flipped at the given rate."""
    draws = independent(points, coin(noise))
    return {(x, binary_digit(target, x) ^ flip): p for (x, flip), p in draws.items() if p}


def minimiser(*ranked):
    """The learner that takes the first hypothesis with the fewest mistakes. Rank the worst first."""
    return lambda sample: min(ranked, key=lambda h: sum(binary_digit(h, x) != y for x, y in sample))
