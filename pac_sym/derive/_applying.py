"""Using an earlier theorem: its symbols are replaced, and each of its hypotheses is proved here."""

from dataclasses import replace
from typing import Any

from sympy.core.function import UndefinedFunction

from pac_sym import kernel
from pac_sym.derive._diagnosis import dependence_lesson
from pac_sym.derive._engine import Engine, current_place, refusal
from pac_sym.derive._record import Conclusion, Display, Reason, Record, Step
from pac_sym.errors import InputError
from pac_sym.latex import to_text
from pac_sym.library.logic import cut
from pac_sym.symbolic import Sample, function_symbol
from pac_sym.symbolic.symbols import FunctionSymbol
from pac_sym.terms import DependenceError, Replacements, Symbol, Template, Term, substitute


def apply(engine: Engine, theorem: Record, part: int | None, given: dict[str, Any]) -> list[Step]:
    count = len(theorem.conclusions)
    if part is not None and (type(part) is not int or not 1 <= part <= count):
        raise InputError(f"{theorem.name} has the parts 1 to {count}, not {part!r}")
    conclusions = theorem.conclusions if part is None else theorem.conclusions[part - 1 : part]
    values, named = _values(engine, theorem, given)
    engine.check_consistent()
    try:
        steps = [_instance(engine, theorem, conclusion, values) for conclusion in conclusions]
    except DependenceError as error:
        lesson = dependence_lesson(error.symbol, error.replacement)
        raise refusal(f"{theorem.name} does not apply to {to_text(error.replacement)}", *lesson) from None
    engine.show(Display("apply", steps, [], subject=theorem.title, values=named))
    return steps


def _instance(engine: Engine, theorem: Record, conclusion: Conclusion, values: Replacements) -> Step:
    proof = kernel.instantiate(conclusion.theorem, values)
    for gap in theorem.gaps:
        if gap.hypotheses[0] in conclusion.theorem.hypotheses:
            inherited = replace(
                gap, statement=substitute(gap.statement, values), place=current_place(), origin=None
            )
            if inherited.hypotheses[0] not in engine.ledger.origins:
                if not engine.ledger.fixed_variables.isdisjoint(inherited.statement.symbols):
                    for scope in reversed(engine.ledger.scopes):
                        inherited = replace(inherited, statement=scope.closed_statement(inherited.statement))
                engine.ledger.admit(inherited)
    context = engine.ledger.context()
    for hypothesis in sorted(proof.hypotheses - context.hypotheses, key=repr):
        needed = f"needed: {to_text(hypothesis)}"
        proof = cut(
            proof, engine.require(hypothesis, context, f"a hypothesis of {theorem.name} is not met", needed)
        )
    statement = substitute(conclusion.statement, values)
    engine.declare(statement)
    step = engine.step(statement, proof=proof)
    return replace(step, reason=Reason("theorem"))


def _values(
    engine: Engine, theorem: Record, given: dict[str, Any]
) -> tuple[Replacements, tuple[tuple[Term, Term], ...]]:
    """What each symbol of the theorem stands for: the value given, or else our symbol of the same name."""
    terms = [term for c in theorem.conclusions for term in (c.statement, *c.theorem.hypotheses)]
    theirs = sorted({symbol for term in terms for symbol in term.symbols}, key=lambda s: (s.name, s.arity))
    ours = {
        (s.name, s.arity, s.sort): s
        for s in sorted({*engine.faces, *engine.ledger.context().symbols}, key=repr)
    }
    values: dict[Symbol, Term | Template] = {}
    for symbol in theirs:
        if (namesake := ours.get((symbol.name, symbol.arity, symbol.sort), symbol)) != symbol:
            parameters = _parameters(symbol)
            values[symbol] = Template(parameters, namesake(*(p() for p in parameters)))
    named = []
    for name, value in given.items():
        if isinstance(value, UndefinedFunction):
            count = next((symbol.arity for symbol in theirs if symbol.name == name and symbol.arity), 1)
            value = function_symbol(Symbol(value.__name__, arity=count))
        arity = value.symbol.arity if isinstance(value, FunctionSymbol) else 0
        matches = [symbol for symbol in theirs if (symbol.name, symbol.arity) == (name, arity)]
        if not matches:
            known = ", ".join(dict.fromkeys(symbol.name + "(…)" * bool(symbol.arity) for symbol in theirs))
            raise InputError(f"{theorem.name} has no symbol {name} that could be {value}; it has {known}")
        symbol, parameters = matches[0], _parameters(matches[0])
        if arity:
            style = "subscript" if isinstance(value, Sample) else ""
            values[symbol] = Template(parameters, value.symbol(*(p() for p in parameters), style=style))
            named.append((Symbol(name)(), Symbol(value.symbol.name)()))
        else:
            values[symbol] = term = engine.read(value, symbol.sort)
            named.append((symbol(), term))
    for symbol in theirs:
        if symbol not in values and symbol not in ours.values() and _is_constrained(symbol, theorem):
            raise InputError(
                f"{theorem.name} speaks of {symbol.name}, which this proof has not mentioned yet: "
                f"say what it stands for with {symbol.name}=…"
            )
    return values, tuple(pair for pair in named if pair[0] != pair[1])


def _is_constrained(symbol: Symbol, theorem: Record) -> bool:
    return any(
        symbol in h.symbols for conclusion in theorem.conclusions for h in conclusion.theorem.hypotheses
    )


def _parameters(symbol: Symbol) -> tuple[Symbol, ...]:
    return tuple(Symbol(f"#{position}") for position in range(symbol.arity))
