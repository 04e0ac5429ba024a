"""What a proof takes for granted about names that the text leaves open, and about the base of log."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pac_sym.elaborate.arrays import EUCLIDEAN, guesses_in
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Denial, Obligation
from pac_sym.elaborate.remarks import marks_in
from pac_sym.elaborate.shapes import has_op, is_probabilistic, symbols_of
from pac_sym.judge.questions import Questions
from pac_sym.judge.redrawing import Redrawing, as_fixed
from pac_sym.latex import symbol_text, to_text
from pac_sym.reading.formulas.reading_types import BARE_LOG, SAMPLE, is_opaque
from pac_sym.shapes import factors, is_numeric
from pac_sym.terms import (
    PROBABILISTIC,
    Sort,
    Symbol,
    Term,
    TermError,
    fresh,
    integer_literal,
    log,
    may_be_infinite,
    ne,
)

_NATURAL_LOG, _USUAL_SIGNS = "log is the natural logarithm", "its signs have their usual meaning"
_OF_A_HYPOTHESIS, _PROSE = re.compile(r"line \d+ "), re.compile(r"\b(?:[a-z]{2,}|(?<=is )a)\b")
_WORK = 200
_MAX_WORDS, _MAX_POWER = 400, 4
_OF_ANY_VALUES = (
    "add",
    "sub",
    "neg",
    "eq",
    "sum",
    "expect",
    "symbol",
    "implies",
    "iff",
    "and",
    "or",
    "not",
    "forall",
    "always",
)


def open_needs(
    step: Obligation, used: Sequence[Fact], is_norm_open: bool, questions: Questions
) -> Iterator[str]:
    """Each is left out if the step is proved without it too."""
    goal = step.goal()
    scope, written = step.scope, [goal, *(fact.statement for fact in used if fact.kind != "written")]
    if words := scope.algebra or remark_on_notation(step):
        yield f"{_USUAL_SIGNS}, whatever {words} say"
    yield from step.senses
    unsettled = (
        set()
        if step.is_later_link
        else step.unsettled & {name for each in written for name in _values_in(each)}
    )
    functions = {symbol.name for symbol in symbols_of(written) if symbol.arity}
    for name in sorted(unsettled | _multiplied(step, used)):
        yield f"{symbol_text(name)} {'has real values' if name in functions else 'is a real number'}"
    yield from (f"{to_text(term)} is finite" for term in _cancelled_extents(step))
    yield from (f"{symbol_text(name)} has real coordinates" for name in sorted(_may_be_complex(step)))
    # A norm that the text never describes is shown to be Euclidean by an inner product.
    yield from (guess for term in written for guess in guesses_in(term) if is_norm_open or guess != EUCLIDEAN)
    if (symbols := _held_fixed(step, used)) and not _holds_if_random(goal, used, symbols, questions):
        yield from map(as_fixed, sorted({symbol.name for symbol in symbols}))
    statements = [goal, *(fact.statement for fact in used)]
    ranges = (fact.said for fact in scope.facts if fact.kind == "bound" and is_numeric(fact.said))
    heads = (fact.head for fact in scope.facts if fact.head is not None)
    if has_op(goal, ("exp",)) and Symbol("e") in symbols_of((*ranges, *heads)):
        yield "e is Euler’s number in a power, though the text gives e a range or a value"
    is_shown = step.scope.log == "usual" and any(has_op(statement, ("exp",)) for statement in statements)
    is_open = step.scope.log != "stated" and not is_shown and any(map(_has_bare_log, statements))
    if is_open and not _holds_in_any_base(goal, used, step.scope.log == "usual", questions):
        yield _NATURAL_LOG


def remark_on_notation(step: Obligation) -> str:
    """A calculation that has come this far shows how its signs are meant, but for one that is explained."""
    return step.scope.notation if not step.is_later_link or _has_an_explained_sign(step) else ""


def _has_an_explained_sign(step: Obligation) -> bool:
    return any(map(marks_in(step.source).issuperset, step.scope.explained))


def objection_to(step: Obligation, needs: Sequence[str]) -> str:
    """A need may fill a silence. It may not overrule words about that very matter, even unread ones."""
    scope = step.scope
    if _NATURAL_LOG in needs and scope.log == "other":
        return "it holds for the natural logarithm, but the text speaks of another base"
    if any(need.startswith(_USUAL_SIGNS) for need in needs) and _has_an_explained_sign(step):
        return f"it holds if {_USUAL_SIGNS}, but {scope.notation} seem to give one another"
    for name, declaration in scope.declarations.items():
        if declaration.learned_in and (need := as_fixed(name)) in needs:
            return f"it holds if {need}, but by {declaration.learned_in} it seems to depend on the data"
    for denial in step.denials:
        for need in (need for need in needs if _may_deny(denial, need)):
            return f"it holds if {need}, but {denial.words} may deny that"
    if scope.unbounded and any("[0, 1]" in need and not need.startswith("line") for need in needs):
        return f"it holds for values in [0, 1], but {scope.unbounded} seem to allow others"
    return ""


def _may_deny(denial: Denial, need: str) -> bool:
    """An unproved claim is a step of its own, so no words rule it out here."""
    is_apt = _OF_A_HYPOTHESIS.match(need) or not (denial.is_of_hypotheses or need.startswith("line"))
    formula = _PROSE.sub(" ", need.partition(", whatever")[0])
    return bool(is_apt) and any(symbol_text(name) in formula for name in denial.names)


def _cancelled_extents(step: Obligation) -> list[Term]:
    """What the step cancels, though it may be +∞: a size that words describe, or a name for a supremum.

    A definition shows that its terms have values, but not beside unread words about them.
    """
    scope, goal = step.scope, step.goal()
    if goal.op != "lt" and (step.is_later_link or not has_op(goal, ("sub", "div"))):
        return []

    def is_in_doubt(name: str) -> bool:
        return name in scope.unread or scope.declaration(name).has_caveat

    named = {
        fact.head
        for fact in scope.facts
        if fact.kind == "definition" and fact.said.op == "eq" and may_be_infinite(value := fact.said.args[1])
        if any(is_in_doubt(symbol.name) for symbol in value.symbols)
    }
    ranged = symbols_of(fact.said for fact in scope.facts if fact.is_hypothesis)

    def is_an_extent(part: Term) -> bool:
        declaration = scope.declaration(part.data.name)
        is_unread = declaration.is_described and declaration.is_open("range") and goal.op == "lt"
        return part.data not in ranged and (is_unread or any(_is_a_set(arg, step) for arg in part.args))

    parts = Counter(part for part in _all_parts(goal) if part.op == "symbol" and part.sort is Sort.NUMBER)
    twice = (part for part, count in parts.items() if count > 1 and not part.loose)
    return [part for part in twice if part in named or is_an_extent(part)]


def _is_a_set(term: Term, step: Obligation) -> bool:
    kind = step.scope.declaration(term.data.name).kind if term.op == "symbol" else None
    return kind is not None and kind.value == "set"


def _may_be_complex(step: Obligation) -> set[str]:
    """The arrays in an inner product that unread words describe. Use does not show that they are real."""
    tokens = (token for side in step.written for token in side.tokens)
    if step.is_later_link or not any(token.kind == "angle" for token in tokens):
        return set()
    declarations = {s.name: step.scope.declaration(s.name) for s in step.claim.symbols}
    arrays = {name: each for name, each in declarations.items() if each.kind and each.kind.value != "number"}
    return {name for name, each in arrays.items() if each.is_described and each.is_talked_of}


def _multiplied(step: Obligation, used: Sequence[Fact]) -> set[str]:
    """The names that may be no numbers, if the proof may have changed their order or divided by one."""
    goal, scope = step.goal(), step.scope
    statements = [goal, *(fact.statement for fact in used if fact.kind not in ("convention", "written"))]
    names = {
        s.name
        for s in symbols_of(statements)
        if s.sort is Sort.NUMBER and not is_opaque(s) and scope.declaration(s.name).is_open("kind")
    }
    risky = {
        name for statement in statements for part in statement.subterms() for name in _mixed(part, names)
    }
    bars = (part for part in goal.subterms() if part.op == "abs")
    if unsigned := {name for part in bars for name in _values_in(part)} & names:  # it may be complex
        return risky | unsigned
    # One matrix commutes with itself, but from A² = 0 it does not follow that A = 0.
    if len(risky) < 2 and not any(_mixed(part, risky) for each in statements[1:] for part in each.subterms()):
        return set()
    is_identity = (
        goal.op == "eq"
        and (words := _words(goal.args[0] - goal.args[1], names)) is not None
        and not any(words.values())
    )
    return set() if is_identity else risky


def _mixed(term: Term, names: set[str]) -> set[str]:
    """The names that this operation multiplies by each other, or applies a function of numbers to."""
    if term.op == "mul":
        found = [inside for factor in factors(term) if (inside := set(_values_in(factor)) & names)]
        return set().union(*found) if len(found) > 1 else set()
    if term.op in _OF_ANY_VALUES or term.op == "div" or term.sort is not Sort.NUMBER:
        return set()
    return (
        {name for arg in term.args for name in _values_in(arg)} & names
        if term.op in ("pow", "exp", "abs", "prod")
        else set()
    )


def _values_in(term: Term) -> Iterator[str]:
    """The names whose values go into the term's by arithmetic. The argument of a function may be anything."""
    if term.op == "symbol":
        yield from [term.data.name] if term.sort is Sort.NUMBER else []
    elif term.op not in ("at", "pr", "pr_given", "range", "member"):
        for arg in term.args:
            yield from _values_in(arg)


def _words(term: Term, names: set[str]) -> Counter[tuple[tuple[Term, ...], tuple[str, ...]]] | None:
    """The term multiplied out, with the order of those names kept. None if it is too large for that."""
    power = integer_literal(term.args[1]) if term.op == "pow" else None
    if term.op == "num":
        return Counter({((), ()): int(term.data)})
    if term.op in ("add", "sub", "neg"):
        parts = [_words(arg, names) for arg in term.args]
        if any(part is None for part in parts):
            return None
        total: Counter[tuple[tuple[Term, ...], tuple[str, ...]]] = Counter()
        for place, part in enumerate(parts):
            (total.subtract if term.op == "neg" or (place and term.op == "sub") else total.update)(part or {})
        return total
    if term.op == "mul" or (power is not None and 0 < power <= _MAX_POWER):
        total = Counter({((), ()): 1})
        for factor in term.args if term.op == "mul" else [term.args[0]] * (power or 0):
            if (part := _words(factor, names)) is None or len(part) * len(total) > _MAX_WORDS:
                return None
            product: Counter[tuple[tuple[Term, ...], tuple[str, ...]]] = Counter()
            for (ordered, plain), count in total.items():
                for (more_ordered, more_plain), other in part.items():
                    product[ordered + more_ordered, tuple(sorted(plain + more_plain))] += count * other
            total = product
        return total
    return Counter({((), (repr(term),)) if names.isdisjoint(_values_in(term)) else ((term,), ()): 1})


def _held_fixed(step: Obligation, used: Sequence[Fact]) -> set[Symbol]:
    """The symbols under a Pr or an E that were read as fixed, though words about them were not read."""
    statements = [step.goal(), *(fact.statement for fact in used if fact.kind != "convention")]
    means = (
        part
        for statement in statements
        for part in statement.subterms()
        if part.op in PROBABILISTIC - {"always"}
    )
    # A name for a probability or a mean is a fixed number, whatever else is said of it.
    named = {f.head.data for f in used if f.head is not None and f.said.args[1].op in ("pr", "expect")}
    return {
        symbol
        for symbol in symbols_of(means) - step.variables - named
        if not symbol.sources
        and not is_opaque(symbol)
        and step.scope.declaration(symbol.name).is_open("dependence")
    }


def _holds_if_random(goal: Term, used: Sequence[Fact], symbols: set[Symbol], questions: Questions) -> bool:
    randomised = Redrawing(dict.fromkeys(symbols, frozenset({SAMPLE}))).of
    # An earlier result was proved for a fixed value.
    kept = [
        f
        for f in used
        if f.kind != "result" or symbols.isdisjoint(f.statement.symbols) or not is_probabilistic(f.statement)
    ]
    try:
        facts = [replace(fact, statement=randomised(fact.statement)) for fact in kept]
        return questions.prove(randomised(goal), facts, _WORK).is_proved
    except TermError:
        return False


def _has_bare_log(term: Term) -> bool:
    return has_op(term, ("log",)) and any(
        part.op == "log" and part.style == BARE_LOG for part in _all_parts(term)
    )


def _all_parts(term: Term) -> Iterator[Term]:
    """With equal terms apart, since ln x and log x differ in spelling alone."""
    yield term
    for arg in term.args:
        yield from _all_parts(arg)


def _holds_in_any_base(goal: Term, used: Sequence[Fact], is_above_one: bool, questions: Questions) -> bool:
    scale = fresh("c", symbols_of([goal, *(fact.statement for fact in used)]))()

    def scaled(term: Term) -> Term:
        result = term.with_args(*map(scaled, term.args)) if term.args else term
        return scale * log(result.args[0]) if term.op == "log" and term.style == BARE_LOG else result

    facts = [replace(fact, statement=scaled(fact.statement)) for fact in used]
    sign = scale > 0 if is_above_one else ne(scale, 0)
    return questions.prove(scaled(goal), [*facts, Fact(sign, "bound", sign)], _WORK).is_proved
