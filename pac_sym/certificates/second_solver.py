"""cvc5's opinion of the arithmetic gates, which Z3 or FLINT has passed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from pac_sym.certificates.isolation import Stopped, isolated
from pac_sym.errors import InputError
from pac_sym.kernel import Theorem, smt

# Its default begins by linearising products, which seldom settles an identity. Coverings mostly do, at once.
_COVERINGS_ALONE = {"nl-ext": "none"}
_GRACE = 3.0  # seconds beyond its own limit, after which cvc5 is stopped from outside


@dataclass(frozen=True)
class Gate:
    """A problem that has no solution if the steps are right. Steps that differ only in names share one."""

    script: str
    is_complete: bool  # whether it holds all that the kernel used, so that a solution contradicts the kernel
    steps: tuple[int, ...]


@dataclass(frozen=True)
class Opinion:
    """The positions of the steps."""

    confirmed: list[int]
    undecided: list[int]
    disputed: list[int]


def require_cvc5() -> None:
    if find_spec("cvc5") is None:
        raise InputError("--solver cvc5 needs the package cvc5: pip install 'pac-sym[cvc5]'")


def gates_of(steps: Iterable[Theorem]) -> list[Gate]:
    found: dict[tuple[str, bool], list[int]] = {}
    for position, step in enumerate(steps):
        if step.rule == "arithmetic":
            strategy = step.arguments[1]
            problem = smt.Problem(step.statement, [p.statement for p in step.premises], strategy == "linear")
            # FLINT multiplies out products and numerals that are too large for a solver to be shown.
            hides = any(term.op == "num" or smt.is_too_large(term) for term in problem.unknowns)
            found.setdefault((problem.script, strategy != "field" or not hides), []).append(position)
    return [Gate(script, is_complete, tuple(where)) for (script, is_complete), where in found.items()]


def opinion_of(gates: Sequence[Gate], seconds: float) -> Opinion:
    """`seconds` is the limit for each gate, which its two attempts share."""
    scripts = [gate.script for gate in gates]
    answers = _attempt(scripts, _COVERINGS_ALONE, seconds / 2)
    answers |= _attempt([script for script in scripts if answers[script] != "unsat"], {}, seconds / 2)
    opinion = Opinion([], [], [])
    for gate in gates:
        if (answer := answers[gate.script]) == "unsat":
            opinion.confirmed.extend(gate.steps)
        else:
            (opinion.disputed if answer == "sat" and gate.is_complete else opinion.undecided).extend(
                gate.steps
            )
    return Opinion(sorted(opinion.confirmed), sorted(opinion.undecided), sorted(opinion.disputed))


def _attempt(scripts: Sequence[str], options: dict[str, str], seconds: float) -> dict[str, str]:
    answers: list[str] = []
    while rest := scripts[len(answers) :]:
        try:
            for answer in isolated(_answers, (rest, options, seconds), lambda: seconds + _GRACE):
                answers.append(answer)
        except Stopped:
            answers.append("unknown")
    return dict(zip(scripts, answers, strict=True))


def _answers(scripts: Sequence[str], options: dict[str, str], seconds: float) -> Iterator[str]:
    return (_answer(script, options, seconds) for script in scripts)


def _answer(script: str, options: dict[str, str], seconds: float) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    limit = {"tlimit-per": str(max(1, round(seconds * 1000))), "incremental": "false"}
    for option, value in (limit | options).items():
        solver.setOption(option, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic QF_NRA){script}", "gate")
    try:
        while not (command := parser.nextCommand()).isNull():
            # A command that fails says so in its answer, and the problem would then lack an assertion.
            if command.invoke(solver, parser.getSymbolManager()).strip():
                return "unknown"
        result = solver.checkSat()
    except RuntimeError:  # how cvc5 reports any failure
        return "unknown"
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"
