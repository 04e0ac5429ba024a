"""Finding the hypotheses that a noun says: a finite class, a distribution, an i.i.d. sample."""

from collections.abc import Iterator, Sequence
from typing import Any

from pac_sym.latex.abbreviations import BOUND
from pac_sym.latex.dimensions import root, tuple_shape
from pac_sym.latex.names import checked_spelling, spelling_of
from pac_sym.latex.shapes import operands
from pac_sym.render.phrase_check import facts
from pac_sym.render.phrases import Phrase, Said, meaning, phrase
from pac_sym.terms import BINDERS, EVERY, Symbol, Term, body_at, integer_literal

Found = tuple[Any, Phrase]  # a subject, and what it is


class Nouns:
    def __init__(self, stated: Sequence[Term], symbols: set[Symbol]) -> None:
        self._stated = stated
        spellings = (checked_spelling(symbol.name) for symbol in symbols)
        self._subscripted = {spelling.base for spelling in spellings if spelling.subscripts}
        members = {pair for term in stated for pair in _members(term)}
        self._hypotheses = {letter for term in stated for letter in _applied_to_points(term, ())}
        self._classes = {whole for whole, letter in members if letter in self._hypotheses}

    def taken_from(self, statements: Sequence[Term]) -> tuple[list[Found], list[Term]]:
        """The nouns that say some of the statements, in full and no more; and the other statements."""
        found, rest = [], list(statements)
        for statement in statements:
            for subject, noun in self._guesses(statement, rest) if statement in rest else ():
                meant = facts(meaning(phrase("is", [subject], noun)))
                said = [part for part in rest if facts(part) <= meant]
                if statement in said and meant == frozenset().union(*map(facts, said)):
                    found.append((subject, noun))
                    rest = [part for part in rest if part not in said]
                    break
        return found, rest

    def is_hypothesis(self, name: Term) -> bool:
        return _letter(name.data.name) in self._hypotheses

    def kind(self, whole: Term) -> str:
        return "class" if whole.data in self._classes else "set"

    def _guesses(self, statement: Term, others: Sequence[Term]) -> Iterator[Found]:
        """Those that say most come first."""
        match statement.op, statement.args:
            case "finite", (Term(op="symbol") as whole,):
                yield whole, phrase(f"nonempty_{self.kind(whole)}")
                yield whole, phrase(f"finite_{self.kind(whole)}")
            case "countable", (Term(op="symbol") as whole,):
                yield whole, phrase(f"countable_{self.kind(whole)}")
            case "member", (Term(op="symbol", args=()) as witness, Term(op="symbol", args=()) as whole):
                if (
                    sum(witness.data in term.symbols for term in self._stated) == 1
                    and statement in self._stated
                ):
                    yield whole, phrase(f"{self.kind(whole)}_with", witness)
            case "eq", (Term(op="sum", args=(Term(op="symbol") as support, weight)), _):
                if (name := _function(weight)) is not None:
                    yield name, phrase("positive_distribution", support)
                    yield name, phrase("distribution", support)
            case "forall", (whole, Term(op="forall", args=(_, Term(op="forall", args=(_, step))))):
                if whole.op == "symbol" and step.op == "implies" and step.args[1].op == "member":
                    shape = tuple_shape(step.args[1].args[0])
                    yield whole, phrase("convex_set", shape)
            case "independent", (_, draw) if statement.data == EVERY and _is_drawn(draw):
                family = self._family(Term("tuple", statement.args, None, statement.style))
                for law in (other.args[1] for other in others if other.op == "forall"):
                    if law.op == "same_law" and not law.args[1].loose and not tuple_shape(law.args[1]):
                        yield family, phrase("iid", law.args[1])
                if draw.op == "symbol":
                    yield family, phrase("signs")
                yield family, phrase("independent")

    def _family(self, family: Term) -> Said:
        """X₁, …, X_m, unless those could be taken for other symbols, or the dots for nothing."""
        domain, draw = family.args
        letters = {checked_spelling(symbol.name).base for symbol in draw.symbols if symbol.arity}
        if domain.op != "range" or domain.sources or letters & self._subscripted:
            return family
        low, high = map(integer_literal, domain.args)
        if low is None or (high is not None and high < low + 2):
            return family
        return phrase("run", *(body_at(family, end) for end in domain.args))


def _is_drawn(draw: Term) -> bool:
    """Whether it is a member of a random sequence, or a tuple of them."""
    if draw.op == "pair":
        return all(map(_is_drawn, operands(draw)))
    is_random = draw.op == "symbol" and bool(draw.data.sources)
    return is_random and [arg for arg in draw.args if arg.loose] == [BOUND]


def _function(value: Term) -> Symbol | None:
    """P, for P(h) at the variable of a sum."""
    name = value.args[0] if value.op == "at" and not value.args[0].args else value
    symbol: Symbol = name.data
    is_plain = name.op == "symbol" and name.style != "subscript"
    return symbol if is_plain and value.args[name is not value :] == (BOUND,) else None


def _letter(name: str) -> str:
    return spelling.base if (spelling := spelling_of(name)) else name


def _members(term: Term) -> Iterator[tuple[Symbol, str]]:
    if term.op in BINDERS:
        yield root(term.args[0]).data, _letter(term.style)
    elif term.op == "member" and term.args[0].op == "symbol":
        yield term.args[1].data, _letter(term.args[0].data.name)
    for arg in term.args:
        yield from _members(arg)


def _applied_to_points(term: Term, bound: tuple[str, ...]) -> Iterator[str]:
    """The letters that are applied as in h(x) or ℓ(h, z), and not just as in a(i)."""
    is_call = term.op == "at" or (term.op == "symbol" and term.style != "subscript" and len(term.args) == 2)
    heads = term.args[:1] if is_call else ()
    if heads and term.args[-1].op == "symbol" and (term.args[-1].sources or term.args[-1].args):
        if heads[0].op == "symbol":
            yield _letter(heads[0].data.name)
        elif heads[0].op == "bound":
            yield _letter(bound[-1 - heads[0].data])
    for position, arg in enumerate(term.args):
        yield from _applied_to_points(arg, (*bound, term.style) if term.op in BINDERS and position else bound)
