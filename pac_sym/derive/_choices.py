"""Solving inequalities for a variable, and giving a variable of the proof its value."""

from dataclasses import replace

from pac_sym.derive._engine import Engine, current_place, refusal
from pac_sym.derive._solving import stationary_points, thresholds
from pac_sym.errors import InputError
from pac_sym.kernel import Theorem
from pac_sym.latex import symbol_text, to_text
from pac_sym.record import Assumption, Choice, Definition, Display, Reason, Step
from pac_sym.shapes import is_numeric
from pac_sym.symbolic import from_sympy
from pac_sym.terms import Symbol, Term, conjunction, conjuncts, definedness, eq, iff, node, substitute


def solve(engine: Engine, variable: Symbol, requirements: list[Term], exact: bool = False) -> Term:
    """One bound on the variable under which every requirement holds. If `exact`, it is needed too."""
    before = engine.ledger.context()
    solved = [_solve_one(engine, variable, requirement, exact) for requirement in requirements]
    engine.show(Display("solve", [step for _, step in solved], [], variable=variable))
    bounds = list(dict.fromkeys(bound for bound, _ in solved))
    if len(bounds) == 1:
        return bounds[0]
    is_upper = bounds[0].args[0] == variable()
    if any((bound.args[0] == variable()) != is_upper for bound in bounds):
        raise refusal(
            f"these requirements bound {symbol_text(variable.name)} from opposite sides",
            *map(to_text, bounds),
        )
    values = [bound.args[is_upper] for bound in bounds]
    is_strict = any(bound.op == "lt" for bound in bounds)
    for value in values:
        dominates = [value <= other if is_upper else value >= other for other in values if other != value]
        if all(engine.attempt(comparison, before) for comparison in dominates):
            steps = [_plain(engine.step(comparison), "algebra") for comparison in dominates]
            engine.show(Display("dominate", steps, []))
            return _bound(variable, value, is_upper, is_strict)
    extreme = values[0]
    for value in values[1:]:
        extreme = node("min" if is_upper else "max", extreme, value)
    return _bound(variable, extreme, is_upper, is_strict)


def _solve_one(engine: Engine, variable: Symbol, requirement: Term, exact: bool) -> tuple[Term, Step]:
    name = symbol_text(variable.name)
    if requirement.op not in ("le", "lt"):
        raise InputError(f"solving needs an inequality, not {to_text(requirement)}")
    others = {symbol: value for symbol, value in engine.chosen().items() if symbol != variable}
    sides = [_resolved(side, others) for side in requirement.args]
    if all(variable not in side.symbols for side in sides):
        raise InputError(f"{name} does not occur in {to_text(requirement)}")
    engine.check_consistent()
    context = engine.ledger.context()
    engine.defined(requirement, context, "requirement")
    guesses: list[Term] = []
    smaller, larger, unknown = map(engine.to_sympy, [*sides, variable()])
    for value, is_upper in thresholds(smaller, larger, unknown):
        bound = _bound(variable, from_sympy(value), is_upper, requirement.op == "lt")
        guesses.append(bound)
        if not engine.attempt(definedness(bound), context) or not engine.attempt(
            bound >> requirement, context
        ):
            continue
        proof: Theorem | None = engine.attempt(iff(requirement, bound), context)
        if proof or not exact:
            step = engine.step(iff(requirement, bound) if proof else bound >> requirement, proof=proof)
            return bound, _plain(step, "solving")
    headline = f"could not solve for {name}"
    if guesses:  # the likeliest guess fails for a reason that the author will want to see
        engine.defined(guesses[0], context, "solution")
        claim = iff(requirement, guesses[0]) if exact else guesses[0] >> requirement
        engine.require(claim, context, headline, f"step: {to_text(claim)}")
    raise refusal(
        headline, f"requirement: {to_text(requirement)}", "Weaken it first, or state the bound with `have`."
    )


def _plain(step: Step, method: str) -> Step:
    """Without the signs and sizes that the calculation needed, which a reader takes as read."""
    return replace(step, reason=Reason(method, origins=step.reason.origins))


def _bound(variable: Symbol, value: Term, is_upper: bool, is_strict: bool) -> Term:
    x = variable()
    return (x < value if is_strict else x <= value) if is_upper else (x > value if is_strict else x >= value)


def _resolved(term: Term, values: dict[Symbol, Term]) -> Term:
    while not term.symbols.isdisjoint(values):
        term = substitute(term, values)
    return term


def choose_extreme(engine: Engine, variable: Symbol, requirements: list[Term], extreme: str) -> Term:
    _release(engine, variable)
    bound = solve(engine, variable, requirements, exact=True)
    is_upper = bound.args[0] == variable()
    if bound.op == "lt" or is_upper != (extreme == "largest"):
        raise refusal(
            f"there is no {extreme} such {symbol_text(variable.name)}",
            f"The requirement says {to_text(bound)}.",
        )
    choose(engine, variable, bound.args[is_upper], extreme)
    return bound.args[is_upper]


def minimise(engine: Engine, variable: Symbol, expression: Term) -> Step:
    """Choose a stationary point, once it is shown that no value of the variable does better."""
    _release(engine, variable)
    name, resolved = symbol_text(variable.name), _resolved(expression, engine.chosen())
    if variable not in resolved.symbols:
        raise InputError(f"{name} does not occur in {to_text(expression)}")
    engine.check_consistent()
    context = engine.ledger.context()
    engine.defined(expression, context, "expression")
    needs = conjunction(h for _, h in _assumed_of(engine, variable) if is_numeric(h))
    tried = []
    points = stationary_points(engine.to_sympy(resolved), engine.to_sympy(variable()))
    for point, least in sorted(points, key=lambda pair: pair[0].could_extract_minus_sign()):
        value, bound = from_sympy(point), expression >= from_sympy(least)
        tried.append(to_text(value))
        goals = (definedness(value), substitute(needs, {variable: value}), definedness(bound), bound)
        if all(engine.attempt(goal, context) for goal in goals):
            engine.show(Display("claim", [_plain(engine.step(bound), "algebra")], []))
            choose(engine, variable, value)
            attained = engine.step(eq(expression, bound.args[0]))
            engine.show(Display("claim", [attained], []))
            return attained
    finding = (
        f"The slope is 0 at {', '.join(tried)}, which was not shown to be defined, allowed and best."
        if tried
        else "No point was found at which the slope is 0."
    )
    details = f"expression: {to_text(expression)}", finding, "Give a value with `choose`."
    raise refusal(f"could not find the best {name}", *details)


def choose(engine: Engine, variable: Symbol, value: Term, extreme: str = "") -> None:
    """From here on the variable has this value, which must meet all that was assumed of the variable."""
    _release(engine, variable)
    name, equation = symbol_text(variable.name), eq(variable(), value)
    if value.sources:
        raise refusal(
            f"{name} is fixed before the data are drawn, so it cannot be {to_text(value)}, which is random"
        )
    bodies = {d.symbol: d.equation.args[1].symbols for d in engine.ledger.of_kind(Definition)}
    bodies |= {symbol: chosen.symbols for symbol, chosen in engine.chosen().items()}
    dependent = {variable}
    while more := {symbol for symbol, used in bodies.items() if used & dependent} - dependent:
        dependent |= more
    if value.symbols & dependent:
        raise refusal(f"the value of {name} cannot depend on {name} itself", f"choice: {to_text(equation)}")
    context = engine.ledger.context_apart_from(frozenset({variable}))
    engine.defined(value, context, "choice")
    is_stated = False
    for assumption, hypothesis in _assumed_of(engine, variable):
        needs = substitute(hypothesis, {variable: value})
        if is_numeric(hypothesis):
            headline = f"this value may break what line {assumption.place.line} assumes of {name}"
            engine.require(
                needs, context, headline, f"choice: {to_text(equation)}", f"needed: {to_text(needs)}"
            )
        else:
            is_stated = is_stated or engine.attempt(needs, context) is None
    choice = Choice(variable, equation, extreme, current_place())
    # A step size that an update rule mentions is a part of the setting, so the theorem has to give its value.
    engine.ledger.admit(Assumption((equation,), "", choice.place) if is_stated else choice)
    engine.entries.append(choice)
    engine.check_consistent()


def _assumed_of(engine: Engine, variable: Symbol) -> list[tuple[Assumption, Term]]:
    assumptions = engine.ledger.of_kind(Assumption)
    return [
        (a, part)
        for a in assumptions
        for h in a.hypotheses
        for part in conjuncts(h)
        if variable in part.symbols
    ]


def _release(engine: Engine, variable: Symbol) -> None:
    if len(engine.ledger.scopes) > 1:
        raise InputError("a choice holds for the rest of the proof, so make it outside `fix` and `suppose`")
    for earlier in engine.ledger.of_kind(Choice):
        if earlier.variable == variable:
            engine.ledger.withdraw(earlier)
