"""What an author writes: probabilities, quantifiers and sets, as SymPy objects.

`over` names the sources of randomness that an operator ranges over (a sample, a random variable, a
source's name, or several). Left out, it ranges over all of them.
"""

from functools import reduce
from typing import Any

import sympy

from pac_sym.errors import InputError
from pac_sym.latex.arrays import described
from pac_sym.symbolic.arrays import dimensions_of, has_arrays, member_dimensions, settled, unshaped
from pac_sym.symbolic.nodes import Head, checked_node, make_node
from pac_sym.symbolic.reading import from_sympy
from pac_sym.symbolic.symbols import check_bindable, is_event, sources_of
from pac_sym.terms import EVERY, Sort, Sources

_SEVERAL = (tuple, list, sympy.Tuple)


def Pr(event: Any, given: Any = None, over: Any = None) -> Any:
    """The probability of `event`, given an event or variables. Given an event of probability 0, it is 0."""
    if given is None:
        return make_node("pr", event, over=_sources(over))
    return _conditional(Head("pr_given", _sources(over)), Sort.TRUTH, event, given)


def Expect(value: Any, over: Any = None, *, given: Any = None) -> Any:
    """The mean. What is `given` is a variable, a `History`, several of these, or an event."""
    return _mean(value, over, given, "")


def Var(value: Any, over: Any = None, *, given: Any = None) -> Any:
    """The variance, as its definition E[(X − E[X])²]."""
    return _mean(value, over, given, "variance")


def History(sequence: Any, length: Any) -> Any:
    """The first `length` members of a sequence, or of several, as one variable."""
    index = sympy.Dummy("i", integer=True)
    return make_node("tuple", index, Indices(1, length), _value(members(sequence, index, "History")))


def TupleOf(index: Any, domain: Any, value: Any) -> Any:
    """The values at each index of a finite set, as one variable `u`. Then `u(i)` is the value at i."""
    return _binder("tuple", index, domain, _value(value))


def FunctionOf(value: Any, given: Any, over: Any = None) -> Any:
    """`value` is determined by what is given: a variable, a `History`, or several of these."""
    return make_node("function_of", _value(value), _value(given), over=_sources(over))


def AlmostSurely(statement: Any, over: Any = None) -> Any:
    """`statement` has probability 1."""
    return checked_node(Head("pr", _sources(over), "almost_surely"), (Sort.TRUTH,), Sort.TRUTH, (statement,))


def members(sequences: Any, index: Any, needed_by: str) -> Any:
    """`xs[i]`, or for several sequences `(xs[i], ys[i])`."""
    if isinstance(sequences, _SEVERAL):
        return tuple(members(sequence, index, needed_by) for sequence in sequences)
    if isinstance(sequences, sympy.Basic) or not hasattr(sequences, "symbol"):
        raise InputError(f"{needed_by} takes a Sample or Vectors, or a tuple of them, not {sequences}")
    return sequences[index]


def Indicator(event: Any) -> Any:
    return make_node("indicator", event)


def Always(statement: Any, over: Any = None) -> Any:
    """`statement` holds at every outcome."""
    return make_node("always", statement, over=_sources(over))


def Integrable(value: Any, over: Any = None) -> Any:
    return make_node("integrable", value, over=_sources(over))


def ForAll(variable: Any, domain: Any, statement: Any) -> Any:
    return _binder("forall", variable, domain, statement)


def Exists(variable: Any, domain: Any, statement: Any) -> Any:
    return _binder("exists", variable, domain, statement)


def SumOver(variable: Any, domain: Any, value: Any) -> Any:
    return _binder("sum", variable, domain, value)


def ProductOver(variable: Any, domain: Any, value: Any) -> Any:
    return _binder("prod", variable, domain, value)


def Sup(variable: Any, domain: Any, value: Any) -> Any:
    return _binder("sup", variable, domain, value)


def SetOf(variable: Any, domain: Any, condition: Any) -> Any:
    """The members of `domain` that meet `condition`."""
    return _binder("setof", variable, domain, condition)


def Card(collection: Any) -> Any:
    """The number of members of a finite set."""
    return make_node("card", collection)


def In(element: Any, domain: Any) -> Any:
    claim = make_node("member", element, domain)
    if has_arrays(element) or member_dimensions(domain):
        _check_member(element, dimensions_of(element), domain)
    return claim


def Subset(part: Any, whole: Any) -> Any:
    return make_node("subset", part, whole)


def Finite(collection: Any) -> Any:
    return make_node("finite", collection)


def Countable(collection: Any) -> Any:
    return make_node("countable", collection)


def Summable(variable: Any, domain: Any, value: Any) -> Any:
    """The sum of `value` over `domain` converges absolutely."""
    return _binder("summable", variable, domain, value)


def Indices(first: Any, last: Any) -> Any:
    """The integers from `first` to `last`, both included."""
    return make_node("range", first, last)


def Independent(index: Any, domain: Any, draw: Any, over: Any = None) -> Any:
    """The draws, each a value or a pair, are mutually independent as `index` runs through `domain`."""
    return _binder("independent", index, domain, _value(draw), _sources(over))


def SameLaw(first: Any, second: Any, over: Any = None) -> Any:
    """Two values, or two pairs, have one distribution."""
    if len({len(side) if isinstance(side, _SEVERAL) else 1 for side in (first, second)}) > 1:
        raise InputError("SameLaw compares two values or two pairs, not one of each")
    return make_node("same_law", _value(first), _value(second), over=_sources(over))


def IndependentOf(first: Any, second: Any, over: Any = None) -> Any:
    return make_node("independent_of", _value(first), _value(second), over=_sources(over))


def _sources(over: Any) -> Sources:
    return EVERY if over is None else sources_of(over)


def _value(draw: Any) -> Any:
    if not isinstance(draw, _SEVERAL):
        return draw
    if not draw:
        raise InputError("expected a value or several, not none")
    return reduce(lambda first, second: make_node("pair", first, second), map(_value, draw))


def _mean(value: Any, over: Any, given: Any, style: str) -> Any:
    if given is None:
        mean = make_node("expect", value, over=_sources(over), style=style)
    else:
        mean = _conditional(Head("expect_given", _sources(over), style), Sort.NUMBER, value, given)
    return settled(mean) if has_arrays(value) else mean


def _conditional(head: Head, sort: Sort, subject: Any, given: Any) -> Any:
    sorts = (sort, Sort.TRUTH if is_event(given) else Sort.NUMBER)
    return checked_node(head, sorts, Sort.NUMBER, (subject, _value(given)))


def _check_member(element: Any, dimensions: tuple[Any, ...], domain: Any) -> None:
    if (wanted := member_dimensions(domain)) not in (None, dimensions):
        held, given = (described(tuple(map(from_sympy, sizes))) for sizes in (wanted or (), dimensions))
        raise InputError(f"{element} is {given}, but a member of {domain} is {held}")


def _binder(op: str, variable: Any, domain: Any, body: Any, over: Sources = EVERY) -> Any:
    name, dimensions = unshaped(variable)
    check_bindable(name)
    binder = make_node(op, name, domain, body, over=over)
    _check_member(variable, dimensions, domain)
    return settled(binder) if op == "sum" and has_arrays(body) else binder
