"""What a step takes for granted about a function: its formula at other points, or a Lipschitz constant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import for_all, has_op, is_probabilistic, matching, name_of, symbols_of
from pac_sym.judge.provisos.parts import Part, Proviso, distinct, guess, guesses, parts_of, signs_in, whole_of
from pac_sym.latex import symbol_text, to_text
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import fingerprint, replace
from pac_sym.terms import Sort, Symbol, TermError, fresh, node

_CONSTANTS = ("L", "G", "K", "rho", "kappa")
_MAX_CALLS = 6


def of_functions(step: Obligation, known: Sequence[Fact]) -> list[Fact]:
    parts = list(dict.fromkeys(parts_of(Part(step.claim), step.claim.symbols)))
    found: list[Fact] = []
    with suppress(TermError):
        found += _at_other_points(step, parts, known)
    return [*distinct(found)[:_MAX_CALLS], *guesses(_lipschitz(step, parts, known))]


def earlier_values(step: Obligation, known: Sequence[Fact]) -> list[Fact]:
    """What an earlier part of the text made a name that one side lacks, in the step's other names."""
    traded = step.claim.args[0].symbols ^ step.claim.args[-1].symbols
    named = {name_of(fact.head) for fact in known if fact.head is not None}
    latest = {f.head: f for f in step.scope.lapsed if f.head is not None and f.is_hypothesis}
    return [
        guess(fact.statement, f"line {fact.line} still holds: {fact.text}", fact)
        for head, fact in latest.items()
        if (fact.kind == "definition" or head.op == "card") and name_of(head) in traded - named
        if fact.said.op == "eq"
        and head.symbols < fact.said.symbols <= step.claim.symbols
        and step.is_later_link
    ]


def _at_other_points(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Fact]:
    """The latest f(w) = … for an f that one side lacks. The text may have meant one w, or have moved on."""
    traded = step.claim.args[0].symbols ^ step.claim.args[1].symbols if len(step.claim.args) == 2 else ()
    own = {link.claim for link in (*step.chain, step) if link}
    equations = (f for f in (*step.scope.lapsed, *known) if f.said.op == "eq" and f.said not in own)
    formulas = [f for f in equations if f.said.args[0].op == "symbol" and f.said.args[0].data in traded]
    for part in (part for part in parts if part.term.op == "symbol" and part.term.data in traded):
        matches = [
            (fact, names, values)
            for fact in formulas
            if (names := _parameters(fact)) and (values := matching(fact.said.args[0], part.term, names))
        ]
        for fact, names, values in matches:
            is_general = fact in known and names <= set(fact.variables)
            said = replace(fact.said, {name(): value for name, value in values.items()})
            is_new = not is_general and fingerprint(said) != fingerprint(step.claim)
            if is_new and fact.line == max(each.line or 0 for each, *_ in matches):
                letters = ", ".join(sorted(to_text(name()) for name in names))
                yield guess(
                    part.throughout(said), f"line {fact.line} holds for every {letters}: {fact.text}", fact
                )


def _parameters(formula: Fact) -> frozenset[Symbol]:
    """The letters among the arguments, if the value has one of them and is no mean."""
    head, value = formula.said.args
    pending, names = list(head.args), set()
    while pending:
        argument = whole_of(pending.pop())
        pending += argument.args if argument.op == "pair" else ()
        names |= {argument.data} if argument.op == "symbol" and not argument.args else set()
    names = {name for name in names if name.sort is Sort.NUMBER and not is_opaque(name)}
    is_general = (
        not names.isdisjoint(value.symbols) and head.data not in value.symbols and not is_probabilistic(value)
    )
    return frozenset(names if is_general and formula.may_hold_always else ())


def _lipschitz(step: Obligation, parts: Sequence[Part], known: Sequence[Fact]) -> Iterator[Proviso]:
    """A difference of two values of φ gives way to an L of which no formula speaks."""
    if step.claim.op != "le":
        return
    small, large = (side.symbols for side in step.claim.args)
    differences = (part.term.args for part in parts if part.term.op == "sub")
    functions = {a.data for a, b in differences if a.op == b.op == "symbol" and a.data == b.data}
    if signs_in(step.claim):  # the contraction principle
        calls = (part.term for part in parts if part.term.op == "symbol" and len(part.binders) > 1)
        functions |= {call.data for call in calls if any(part.op == "at" for part in call.subterms())}
    defined = {
        f.head.data
        for f in known
        if f.kind == "definition" and f.head is not None and f not in step.scope.doubted
    }
    functions = {
        f for f in functions - large - defined if f.arity == 1 and not f.sources and not is_opaque(f)
    }
    tied = symbols_of(
        f.said
        for f in known
        if f.is_hypothesis and (f.head is None or not f.head.args) and len(f.said.symbols) > 1
    )
    constants = [c for c in large - small - tied if not c.arity and spelling_for(c.name).base in _CONSTANTS]
    if len(functions) == len(constants) == 1 and has_op(step.claim.args[1], ("abs", "sup")):
        (f,), constant = functions, constants[0]()
        a = fresh("a", step.claim.symbols)
        b = fresh("b", step.claim.symbols)
        said = node("abs", f(a()) - f(b())) <= constant * node("abs", a() - b())
        text = f"{symbol_text(f.name)} is {to_text(constant)}-Lipschitz"
        laws = for_all([a, b], [], said), constant >= 0
        yield from ((Part(law).throughout(law), text) for law in laws)
