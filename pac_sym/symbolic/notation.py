"""What an author writes: probabilities, quantifiers and sets, as SymPy objects.

`over` names the sources of randomness that an operator ranges over (a sample, a random variable, a
source's name, or several). Left out, it ranges over all of them.
"""

from typing import Any

import sympy

from pac_sym.errors import InputError
from pac_sym.symbolic.nodes import make_node
from pac_sym.symbolic.symbols import Face, sources_of
from pac_sym.terms import EVERY, Sources, is_variable


def Pr(event: Any, given: Any = None, over: Any = None) -> Any:
    """The probability of `event`. Given a condition of probability 0, it is 0."""
    if given is None:
        return make_node("pr", event, over=_sources(over))
    return make_node("pr_given", event, given, over=_sources(over))


def Expect(value: Any, over: Any = None) -> Any:
    return make_node("expect", value, over=_sources(over))


def Var(value: Any, over: Any = None) -> Any:
    """The variance, as its definition E[(X − E[X])²]."""
    return make_node("expect", value, over=_sources(over), style="variance")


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
    return make_node("member", element, domain)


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
    if isinstance(first, tuple | sympy.Tuple) != isinstance(second, tuple | sympy.Tuple):
        raise InputError("SameLaw compares two values or two pairs, not one of each")
    return make_node("same_law", _value(first), _value(second), over=_sources(over))


def IndependentOf(first: Any, second: Any, over: Any = None) -> Any:
    return make_node("independent_of", _value(first), _value(second), over=_sources(over))


def _sources(over: Any) -> Sources:
    return EVERY if over is None else sources_of(over)


def _value(draw: Any) -> Any:
    if not isinstance(draw, tuple | sympy.Tuple):
        return draw
    if len(draw) != 2:
        raise InputError(f"expected a value or a pair, not {len(draw)} values")
    return make_node("pair", *draw)


def _binder(op: str, variable: Any, domain: Any, body: Any, over: Sources = EVERY) -> Any:
    check_bindable(variable)
    return make_node(op, variable, domain, body, over=over)


def check_bindable(variable: Any) -> None:
    if not isinstance(variable, sympy.Symbol) or (
        isinstance(variable, Face) and not is_variable(variable.symbol)
    ):
        raise InputError(f"{variable} cannot be a bound variable: only a symbol that is not random can")
