"""Writing a formula of a theorem in the letters of a step, whatever constants the step has."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from pac_sym.shapes import is_atom, is_parameter, operators_in, replace
from pac_sym.terms import BINDERS, PROBABILISTIC, Sort, Symbol, Term

Letters = Mapping[Term | Symbol, Term | Symbol]  # the step's term or function for each of the theorem's
Fit = tuple[Term, Letters]

MAX_FITS, _MAX_ATOMS = 130, 7
_ARITHMETIC: dict[str, Callable[..., float]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "neg": lambda a: -a,
    "pow": math.pow,
    "abs": abs,
    "exp": math.exp,
    "log": lambda a: math.log(abs(a)),
    "sqrt": lambda a: math.sqrt(abs(a)),
    "le": lambda a, b: b - a,
    "lt": lambda a, b: b - a,
}


def fits(pattern: Term, term: Term, letters: Letters) -> Iterator[Fit]:
    """The pattern with the term's atoms in the place of its own, in each way in which they correspond."""
    if pattern.op in ("le", "lt") and term.op in ("le", "lt"):
        yield from _with_a_named_side(pattern, term, letters)
    ours, theirs = _atoms(pattern), _atoms(term)
    if len(theirs) <= _MAX_ATOMS:
        for table, found in islice(_paired(ours, theirs, letters), MAX_FITS):
            yield replace(pattern, table), found


def is_same(first: Term, second: Term) -> bool:
    """Whether they agree at an arbitrary point, as √(2 ln n)·σ and √(2σ² ln n) do."""
    try:
        return math.isclose(_value(first), _value(second), rel_tol=1e-10, abs_tol=1e-13)
    except (ArithmeticError, ValueError):
        return False


@lru_cache(maxsize=20_000)
def _value(term: Term) -> float:
    if term.op == "num":
        return float(term.data)
    values = [_value(arg) for arg in term.args]
    if term.op in _ARITHMETIC:
        return _ARITHMETIC[term.op](*values)
    label = term.data.name if term.op == "symbol" else term.data if term.op == "bound" else ""
    values = sorted(values) if term.op in ("min", "max", "eq", "and", "or") else values
    return random.Random(f"{term.op} {label} {[f'{value:.7g}' for value in values]}").uniform(0.5, 0.9)


def _atoms(term: Term) -> list[Term]:
    """The deepest first, since they show what the letters stand for."""
    if is_atom(term) or (term.op == "abs" and is_parameter(term.args[0])):  # which may be the size of a set
        return [term]
    found = dict.fromkeys(atom for arg in term.args for atom in _atoms(arg))
    return sorted(found, key=lambda atom: -atom.depth)


def _paired(
    ours: list[Term], theirs: list[Term], letters: Letters
) -> Iterator[tuple[dict[Term, Term], Letters]]:
    if not ours:
        yield {}, letters
        return
    first, *rest = ours
    if isinstance(known := letters.get(first), Term):
        choices: Iterator[Fit] = iter([(known, letters)])
    else:
        free = (atom for atom in theirs if atom.sort is first.sort and atom not in letters.values())
        choices = (
            (written, {**found, first: written} if written == atom else found)
            for atom in free
            for written, found in _atom(first, atom, letters)
        )
    for written, found in choices:
        for table, whole in _paired(rest, theirs, found):
            yield {first: written, **table}, whole


def _atom(pattern: Term, term: Term, letters: Letters) -> Iterator[Fit]:
    if is_parameter(pattern):
        if not term.sources and not term.loose and "pr" not in operators_in(term):
            yield term, letters
    elif pattern.op == term.op and term.op in BINDERS:
        yield from _binder(pattern, term, letters)
    elif pattern.op == term.op and len(pattern.args) == len(term.args) and term.op != "symbol":
        for args, found in _each(pattern.args, term.args, letters):
            yield term.with_args(*args), found
    elif pattern.op == term.op == "symbol" and len(pattern.args) == len(term.args):
        is_free = pattern.data not in letters and term.data not in letters.values()
        if is_free or letters.get(pattern.data) == term.data:
            for args, found in _each(pattern.args, term.args, {**letters, pattern.data: term.data}):
                yield term.with_args(*args), found
    elif _is_name(term) and pattern.loose == term.loose and pattern.op not in ("pr", "forall"):
        yield term, letters


def _binder(pattern: Term, term: Term, letters: Letters) -> Iterator[Fit]:
    """Where the two describe a domain in different ways, the step's is kept."""
    (domain, body), (own_domain, own_body) = pattern.args, term.args
    is_described = term.op == "forall" and domain.op != own_domain.op
    if is_described and own_body.op == "implies":
        for written, found in fits(body, own_body.args[1], letters):
            yield term.with_args(own_domain, own_body.args[0] >> written), found
    elif domain.op != own_domain.op and own_domain.op == "symbol":
        for written, found in fits(body, own_body, letters):
            yield term.with_args(own_domain, written), found
    else:
        for args, found in _each(pattern.args, term.args, letters):
            yield term.with_args(*args), found


def _each(
    patterns: tuple[Term, ...], terms: tuple[Term, ...], letters: Letters
) -> Iterator[tuple[tuple[Term, ...], Letters]]:
    if not patterns:
        yield (), letters
    for written, found in fits(patterns[0], terms[0], letters) if patterns else ():
        for rest, whole in _each(patterns[1:], terms[1:], found):
            yield (written, *rest), whole


def _with_a_named_side(pattern: Term, term: Term, letters: Letters) -> Iterator[Fit]:
    """A text may call a regret R or L − L*, and a sum of differences Xₙ − X₀."""
    subject, name = pattern.args[::-1], term.args[::-1]
    for (ours, bound), (theirs, own_bound) in ((pattern.args, term.args), (subject, name)):
        names = theirs.args if theirs.op == "sub" else (theirs,)
        is_total = all(atom.op == "sum" for atom in (ours.args if ours.op == "sub" else (ours,)))
        if is_total and ours not in letters and all(map(_is_name, names)):
            taken = dict(letters)
            taken.update([(ours, theirs), *zip(names, names, strict=True)])
            for written, found in fits(bound, own_bound, taken):
                yield replace(pattern, {ours: theirs, bound: written}), found


def _is_name(term: Term) -> bool:
    is_plain = all(part.op not in BINDERS | PROBABILISTIC for part in term.subterms())
    return term.op in ("symbol", "at") and is_plain and term.sort is not Sort.TRUTH
