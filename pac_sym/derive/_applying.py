"""Using an earlier theorem: its symbols are replaced, and each of its hypotheses is proved here."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import sympy
from sympy.core.function import UndefinedFunction

from pac_sym import kernel
from pac_sym.derive._diagnosis import dependence_lesson
from pac_sym.derive._engine import Engine, current_place, refusal
from pac_sym.derive._record import Conclusion, Display, Reason, Record, Step
from pac_sym.derive._tidying import tidied
from pac_sym.errors import InputError
from pac_sym.kernel import Theorem
from pac_sym.latex import to_text
from pac_sym.library.logic import cut
from pac_sym.library.scopes import as_template, moved, rescoped
from pac_sym.prover.steps.shapes import is_numeric
from pac_sym.symbolic import Sample, Sequence, function_symbol
from pac_sym.symbolic.symbols import FunctionSymbol, sources_of
from pac_sym.terms import EVERY, PROBABILISTIC, DependenceError, Sources, Symbol, Template, Term, substitute

Parts = int | tuple[int, ...] | None
Values = dict[Symbol, Term | Template]


def apply(engine: Engine, theorem: Record, part: Parts, over: Any, given: dict[str, Any]) -> list[Step]:
    count = len(theorem.conclusions)
    numbers = range(1, count + 1) if part is None else part if isinstance(part, tuple) else (part,)
    if not numbers or any(type(number) is not int or not 1 <= number <= count for number in numbers):
        raise InputError(f"{theorem.name} has the parts 1 to {count}, not {part!r}")
    conclusions = tuple(theorem.conclusions[number - 1] for number in numbers)
    is_general = _has_one_source(theorem)
    if over is not None and not is_general:
        raise InputError(f"`over` is for a theorem about one source of randomness, and {theorem.name} is not")
    values, named = _values(engine, theorem, conclusions, given)
    # The theorem is proved again for other sources of randomness, if its own will not do.
    fits = all(_body(value).sources <= symbol.sources for symbol, value in values.items() if symbol.sources)
    scope = sources_of(over) if over is not None else EVERY if is_general and not fits else None
    engine.check_consistent()
    try:
        steps = [_instance(engine, theorem, conclusion, values, scope) for conclusion in conclusions]
    except DependenceError as error:
        lesson = dependence_lesson(error.symbol, error.replacement)
        raise refusal(f"{theorem.name} does not apply to {to_text(error.replacement)}", *lesson) from None
    engine.show(Display("apply", steps, [], subject=theorem.title, values=named))
    return steps


def _has_one_source(theorem: Record) -> bool:
    terms = _terms(theorem.conclusions)
    sources = {symbol.sources for term in terms for symbol in term.symbols if symbol.sources}
    operators = (part for term in terms for part in term.subterms() if part.op in PROBABILISTIC)
    return len(sources) == 1 and all(operator.data == EVERY for operator in operators)


def _instance(
    engine: Engine, theorem: Record, conclusion: Conclusion, values: Values, scope: Sources | None
) -> Step:
    def here(term: Any) -> Any:
        return moved(term, scope) if scope else term

    is_renaming = all(_is_name(_body(value)) for value in values.values())
    random = {symbol for term in _terms([conclusion]) for symbol in term.symbols if scope and symbol.sources}
    unchanged = {symbol: as_template(symbol, symbol, _style(symbol, theorem)) for symbol in random}
    values = {here(symbol): value for symbol, value in (unchanged | values).items()}
    proof = kernel.instantiate(
        _for_sources(conclusion.theorem, scope) if scope else conclusion.theorem, values
    )
    for gap in theorem.gaps:
        if gap.hypotheses[0] in conclusion.theorem.hypotheses:
            inherited = replace(
                gap, statement=substitute(here(gap.statement), values), place=current_place(), origin=None
            )
            if inherited.hypotheses[0] not in engine.ledger.origins:
                if not engine.ledger.fixed_variables.isdisjoint(inherited.statement.symbols):
                    for block in reversed(engine.ledger.scopes):
                        inherited = replace(inherited, statement=block.closed_statement(inherited.statement))
                engine.ledger.admit(inherited)
    context = engine.ledger.context()
    for hypothesis in sorted(proof.hypotheses - context.hypotheses, key=repr):
        needed = f"needed: {to_text(hypothesis)}"
        proof = cut(
            proof, engine.require(hypothesis, context, f"a hypothesis of {theorem.name} is not met", needed)
        )
    statement = substitute(here(conclusion.statement), values)
    # A condition on the numbers, such as a sample size, is left for the author to choose or suppose.
    while statement.op == "implies" and not is_numeric(statement.args[0]):
        if (condition := engine.attempt(statement.args[0], context)) is None:
            break
        statement, proof = statement.args[1], kernel.modus_ponens(proof, condition)
    if not is_renaming:
        statement, proof = tidied(engine, statement, proof)
    engine.declare(statement)
    step = engine.step(statement, proof=proof)
    return replace(step, reason=Reason("theorem"))


@lru_cache(maxsize=32)
def _for_sources(theorem: Theorem, scope: Sources) -> Theorem:
    return rescoped(theorem, scope)


def _values(
    engine: Engine, theorem: Record, conclusions: tuple[Conclusion, ...], given: dict[str, Any]
) -> tuple[Values, tuple[tuple[Term, Term], ...]]:
    """What each symbol of the theorem stands for: the value given, or else our symbol of the same name."""
    symbols = {symbol for term in _terms(theorem.conclusions) for symbol in term.symbols}
    theirs = sorted(symbols, key=lambda s: (s.name, s.arity))
    ours = {
        (s.name, s.arity, s.sort): s
        for s in sorted({*engine.faces, *engine.ledger.context().symbols}, key=repr)
    }
    values: Values = {}
    for symbol in theirs:
        if (namesake := ours.get((symbol.name, symbol.arity, symbol.sort), symbol)) != symbol:
            values[symbol] = as_template(symbol, namesake, _style(symbol, theorem))
    named = []
    for name, value in given.items():
        if isinstance(value, UndefinedFunction):
            count = next((symbol.arity for symbol in theirs if symbol.name == name and symbol.arity), 1)
            value = function_symbol(Symbol(value.__name__, arity=count))
        is_formula = isinstance(value, sympy.Lambda)
        arity = (
            len(value.variables)
            if is_formula
            else value.symbol.arity
            if isinstance(value, FunctionSymbol)
            else 0
        )
        matches = [symbol for symbol in theirs if (symbol.name, symbol.arity) == (name, arity)]
        if not matches:
            known = ", ".join(dict.fromkeys(symbol.name + "(…)" * bool(symbol.arity) for symbol in theirs))
            raise InputError(f"{theorem.name} has no symbol {name} that could be {value}; it has {known}")
        symbol = matches[0]
        if is_formula:
            parameters = tuple(engine.symbol(variable, binding=True) for variable in value.variables)
            body = engine.read(value.expr, symbol.sort, frozenset(parameters))
            values[symbol] = Template(parameters, body)
            head = Symbol(name, arity=arity)(*(p() for p in parameters), style=_style(symbol, theorem))
            named.append((head, body))
        elif arity:
            values[symbol] = as_template(
                symbol, value.symbol, "subscript" * isinstance(value, Sample | Sequence)
            )
            named.append((Symbol(name)(), Symbol(value.symbol.name)()))
        else:
            values[symbol] = term = engine.read(value, symbol.sort)
            named.append((symbol(), term))
    constrained = {s for conclusion in conclusions for h in conclusion.theorem.hypotheses for s in h.symbols}
    for symbol in theirs:
        if symbol not in values and symbol not in ours.values() and symbol in constrained:
            raise InputError(
                f"{theorem.name} speaks of {symbol.name}, which this proof has not mentioned yet: "
                f"say what it stands for with {symbol.name}=…"
            )
    return values, tuple(pair for pair in named if to_text(pair[0]) != to_text(pair[1]))


def _terms(conclusions: Iterable[Conclusion]) -> list[Term]:
    return [term for c in conclusions for term in (c.statement, *c.theorem.hypotheses)]


def _style(symbol: Symbol, theorem: Record) -> str:
    uses = (part for term in _terms(theorem.conclusions) for part in term.subterms() if part.data == symbol)
    return max(part.style for part in uses)


def _body(value: Term | Template) -> Term:
    return value.body if isinstance(value, Template) else value


def _is_name(term: Term) -> bool:
    return term.op == "symbol" and not any(arg.args for arg in term.args)
