"""The statements that a description makes: "positive", "i.i.d.", "with mean μ", "uniform on {−1, 1}"."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.counting_laws import binomial, poisson
from pac_sym.elaborate.descriptions import Description
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.qualities import (
    INDICES,
    at_indices,
    lipschitz,
    of_arrays,
    of_draws,
    of_numbers,
    of_pairs,
    of_sets,
)
from pac_sym.elaborate.sentences import Slot
from pac_sym.elaborate.subjects import Subject
from pac_sym.errors import InputError
from pac_sym.latex import parse
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.terms import (
    ONE,
    Sort,
    Symbol,
    Term,
    TermError,
    bind,
    conjunction,
    eq,
    expect,
    is_variable,
    node,
    pr,
)

_SPACE = re.compile(r"\\left|\\right(?!a)|\\[,;! ]")
_ARROW = re.compile(r"\\(?:to|rightarrow)(?![a-z])")
_INTERVAL = re.compile(r"([\[(])([^,\[\]]+),([^,\[\]]+)([\])])\s*$")
_TWO_VALUES = re.compile(r"\\\{(?:([^,]+),([^,]+)|\s*\\pm\s*1\s*)\\\}\)?\s*$")
_LAWS = {
    "bernoulli": re.compile(r"\bber", re.IGNORECASE),
    "poisson": re.compile(
        r"^\W*(?:(?:math|text|operatorname)\w*\W*)?poi(?:s|sson)?\W*(?:left\W*)?\(", re.IGNORECASE
    ),
    "binomial": re.compile(
        r"^\W*(?:(?:math|text|operatorname)\w*\W*)?bin(?:om|omial)?\W*(?:left\W*)?\(", re.IGNORECASE
    ),
    "uniform": re.compile(r"unif|^\W*(?:math\w+\W*)?U\b", re.IGNORECASE),
    "signs": re.compile(r"\brad", re.IGNORECASE),
    "normal": re.compile(r"^\W*(?:math\w+\W*)?N\b|(?<![a-z-])normal", re.IGNORECASE),
}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\\?\{[^{}]*\}")
_ALTERED = re.compile(r"^\d|[-+*/]|\\(?:sum|cdot|times)(?![a-z])")  # as 2 Ber(p) − 1 is, outside its brackets
_COMBINED = re.compile(
    r"\\(?:cup|setminus|backslash|times|cdot)(?![a-z])|[-+\d]\s*\\?[\[({]"
)  # as c + [0, 1] is
_IID = re.compile(r"i\.?i\.?d", re.IGNORECASE)
_SORTS = {"set": Sort.SET, "event": Sort.TRUTH}
_COMPARED: dict[str, Callable[[Term, Term], Term]] = {
    "at_most": lambda x, c: x <= c,
    "below": lambda x, c: x < c,
    "at_least": lambda x, c: x >= c,
    "above": lambda x, c: x > c,
}


class Properties:
    def __init__(self, conventions: Conventions, notation: Notation, index: int) -> None:
        """For the formula with this index."""
        self._applied, self._symbols, self._readings = (
            conventions.applied,
            conventions.by_name,
            notation.readings,
        )
        self._called = conventions.called
        self._typed = partial(notation.typed, index=index)
        self._kind_of = partial(notation.kind_of, index=index)

    def of(self, description: Description) -> list[Term]:
        """The index i in them stands for any of a family's."""
        found: list[Term] = []
        with suppress(TermError):
            found += self._statements(description)
        return list(dict.fromkeys(found))

    def _statements(self, description: Description) -> Iterator[Term]:
        qualities = description.qualities
        if description.is_of_a_function or description.is_random:  # it is then not 0 somewhere
            qualities -= {"nonzero", "distinct"}
        sort = Sort.SET if "finite" in qualities else _SORTS.get(description.noun)
        found = (
            (subject, self._term(subject, sort, description.is_of_a_function))
            for subject in description.subjects
        )
        pairs = [(subject, term) for subject, term in found if term is not None]
        terms = [term for _, term in pairs]
        numbers = [x for subject, x in pairs if x.sort is Sort.NUMBER and not subject.is_paired]
        numbers = numbers if description.noun in ("", "number", "variable", "function") else []
        for slot in description.slots:
            for link in (
                link for statement in self._readings[slot.index].statements for link in statement.links
            ):
                qualities |= (
                    {"independent", "identical"}
                    if link.sign == "~" and _IID.search(link.source + link.reason)
                    else set()
                )
                yield from self._law(link.right_source, link.right, numbers) if link.sign == "~" else ()
            if not slot.has_relation and _ARROW.search(slot.formula.text):
                yield from self._within(slot.formula.text, numbers)
        for kind, slot in description.attributes:
            if kind == "average" and len(terms) == 1:
                definition, terms = self._average(terms[0], slot)
                numbers = terms
                yield from definition
            elif kind != "parameter" or description.clause.has("binary"):
                yield from self._attribute(kind, slot, terms, numbers)
        yield from of_numbers(qualities, numbers)
        yield from of_pairs(qualities, [x for x in terms if x in numbers or x.sort is Sort.TRUTH])
        yield from _total(pairs) if "total_one" in qualities and numbers == terms else ()
        for array in ("vector", "matrix") if description.noun in ("", "vector", "matrix") else ():
            arrays = [x for x in terms if self._kind_of((x.data.name, x.data.arity)) == array]
            yield from map(self._typed, of_arrays(qualities, array, arrays))
        yield from of_sets(qualities, [x for x in terms if x.sort is Sort.SET])
        is_paired = len(terms) == 2 and all(subject.is_paired for subject, _ in pairs)
        yield from of_draws(qualities, [node("pair", *terms)] if is_paired else terms)

    def _term(self, subject: Subject, sort: Sort | None, is_function: bool) -> Term | None:
        symbols = [
            s for s in self._symbols.get(subject.name, ()) if not is_opaque(s) and s.arity <= len(INDICES)
        ]
        # A set or an event that stands alone in a formula is read there as a number.
        symbols.sort(key=lambda symbol: sort not in (None, symbol.sort))
        if is_function and not subject.arguments:  # and so is a function
            symbols = [symbol for symbol in symbols if symbol in self._called] or symbols
        arity = 1 if subject.is_family else len(subject.arguments)
        fitting = [s for s in symbols if s.arity == arity]
        if fitting and not subject.is_family:
            return fitting[0](
                *map(self._typed, subject.arguments), style="subscript" * subject.is_subscripted
            )
        symbol = next(iter(fitting or ([] if arity else symbols)), None)
        return None if symbol is None else at_indices(symbol)

    def _value(self, slot: Slot) -> Term | None:
        statement = self._readings[slot.index].statements[0]
        return statement.links[0].left if statement.links else statement.term

    def _attribute(self, kind: str, slot: Slot, terms: list[Term], numbers: list[Term]) -> Iterator[Term]:
        value, source = self._value(slot), slot.formula.text
        if kind == "within":
            yield from self._within(source, numbers)
        elif kind in ("uniform", "drawn"):
            yield from self._law("unif " * (kind == "uniform") + source, value, numbers)
        elif kind == "apart" and value is not None and value.sources and not value.args:
            yield from (node("independent_of", x, value) for x in terms if x.sources and not x.args)
        for x in numbers if value is not None and value.sort is Sort.NUMBER else ():
            assert value is not None
            if kind in _COMPARED:
                yield from (_COMPARED[kind](x, v) for v in _at_the_same_index(value, x))
            elif kind == "lipschitz" and len(x.args) == 1 and not (x.sources or value.args or value.sources):
                yield lipschitz(x.data, value)
        for x in (x for x in numbers if x.sources and value is not None and value.sort is Sort.NUMBER):
            assert value is not None
            if kind == "copies" and value.op == "symbol" and x.args and not value.args:
                yield node("same_law", x, value)
            for v in _at_the_same_index(value, x) if not value.sources else ():
                if kind in ("mean", "variance"):
                    yield eq(expect(x) if kind == "mean" else expect((x - expect(x)) ** 2), v)
                elif kind == "deviation":
                    yield from (eq(expect((x - expect(x)) ** 2), v**2), v >= 0)
                elif kind in ("bernoulli", "parameter"):
                    yield from (eq(x, 0) | eq(x, 1), eq(pr(eq(x, 1)), v))
                elif kind == "poisson":
                    yield from poisson(x, v)

    def _average(self, mean: Term, slot: Slot) -> tuple[list[Term], list[Term]]:
        """In "the average of n independent terms" the terms get a name, for the rest to describe."""
        count = self._value(slot)
        if (
            count is None
            or count.op != "symbol"
            or not is_variable(count.data)
            or not mean.sources
            or mean.args
        ):
            return [], []
        term = at_indices(Symbol(f"{mean.data.name}_term", arity=1, sources=mean.sources))
        return [eq(mean, bind("sum", INDICES[0], node("range", 1, count), term) / count)], [term]

    def _law(self, source: str, law: Term | None, numbers: list[Term]) -> Iterator[Term]:
        outside, count = source.strip(), 1
        while count:
            outside, count = _BRACKETED.subn("", outside)
        is_altered = _ALTERED.search(outside)
        kind = next(
            (kind for kind, pattern in _LAWS.items() if pattern.search(source) and not is_altered), ""
        )
        parameters = law.args if law is not None and law.op == "symbol" and not law.sources else ()
        for x in (x for x in numbers if x.sources):
            values = self._two_values(source, x)
            if kind == "bernoulli":
                yield eq(x, 0) | eq(x, 1)
                yield from (
                    eq(pr(eq(x, 1)), p) for each in parameters[:1] for p in _at_the_same_index(each, x)
                )
            elif kind == "poisson" and len(parameters) == 1:
                yield from (
                    fact for rate in _at_the_same_index(parameters[0], x) for fact in poisson(x, rate)
                )
            elif kind == "binomial" and len(parameters) == 2 and not x.args:
                yield from binomial(x, *parameters)
            elif kind == "signs" or (kind == "uniform" and values):
                low, high = values or (-ONE, ONE)
                yield from (eq(x, low) | eq(x, high), eq(pr(eq(x, high)), ONE / 2))
            elif kind == "uniform":
                yield from self._within(source.removesuffix(")") if source.endswith("])") else source, [x])
            elif kind == "normal" and len(parameters) == 2:
                yield from (eq(expect(x), mean) for mean in _at_the_same_index(parameters[0], x))
                # Some authors give the deviation, and not the variance.
                if parameters[1] == ONE or parameters[1].op == "pow":
                    yield from (
                        eq(expect((x - expect(x)) ** 2), v) for v in _at_the_same_index(parameters[1], x)
                    )

    def _within(self, source: str, numbers: list[Term]) -> Iterator[Term]:
        interval = _INTERVAL.search(_SPACE.sub("", source))
        for x in numbers if not _COMBINED.search(_ARROW.split(source)[-1]) else ():
            x = node("at", x, INDICES[-1]()) if x.data in self._applied else x
            if values := self._two_values(source, x):
                yield eq(x, values[0]) | eq(x, values[1])
            elif interval:
                low, high = self._end(interval[2], x), self._end(interval[3], x)
                parts = [] if low is None else [low <= x if interval[1] == "[" else low < x]
                parts += [] if high is None else [x <= high if interval[4] == "]" else x < high]
                yield from [conjunction(parts)] if parts else ()

    def _two_values(self, source: str, x: Term) -> tuple[Term, Term] | None:
        if (match := _TWO_VALUES.search(_SPACE.sub("", source))) is None:
            return None
        low, high = (self._end(text, x) for text in match.groups()) if match[1] else (-ONE, ONE)
        return None if low is None or high is None or low.symbols or high.symbols else (low, high)

    def _end(self, text: str, x: Term) -> Term | None:
        """Of an interval. The parser gives none its meaning, since (a, b) may be a pair."""
        if indexed := re.fullmatch(r"\s*([a-zA-Z])_\{?[ijk]\}?\s*", text):
            symbol = next((s for s in self._symbols.get(indexed[1], ()) if s.arity == 1 == len(x.args)), None)
            return None if symbol is None else symbol(*x.args, style="subscript")
        try:
            value = parse(text.strip().removeprefix("+"))
        except InputError:
            return None
        is_plain = value.sort is Sort.NUMBER and all(
            s.name in self._symbols and not s.arity for s in value.symbols
        )
        return self._typed(value) if is_plain else None


def _total(pairs: Sequence[tuple[Subject, Term]]) -> Iterator[Term]:
    """That one family, or all the names of a list, add up to 1."""
    match pairs:
        case [(Subject(domain=Term() as domain), x)]:
            yield eq(bind("sum", INDICES[0], domain, x), 1)
        case [(_, first), *rest] if rest and not any(subject.is_family for subject, _ in pairs):
            yield eq(sum((x for _, x in rest), first), 1)


def _at_the_same_index(value: Term, subject: Term) -> list[Term]:
    """p for Xᵢ, and pᵢ for pⱼ. Any other value with an index in it is left alone."""
    if value.op == "symbol" and len(value.args) == len(subject.args) == 1:
        return [value.with_args(*subject.args)]
    is_indexed = any(part.op == "symbol" and part.args for part in value.subterms())
    return [] if is_indexed or (subject.args and not value.symbols.isdisjoint(INDICES)) else [value]
