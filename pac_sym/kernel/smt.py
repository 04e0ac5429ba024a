"""Statements as SMT-LIB problems of real algebra, and the call to Z3.

Sums, products, quotients, small integer powers, square roots, abs, min, max and indicators keep their
meaning wherever they are defined. Every other term is an unknown number or truth value. No name that a
user chose reaches the solver.
"""

import ctypes
import threading
from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod

import z3

from pac_sym.terms import INTEGERS, REALS, Sort, Term, integer_literal

MAX_POWER = 40
MAX_MONOMIALS, MAX_DEGREE = 5_000, 400
MAX_NUMERAL_BITS = 12_000
STRATEGIES = {"nlsat": "(check-sat-using qfnra-nlsat)", "smt": "(check-sat)", "linear": "(check-sat)"}

_FORMS = {
    "add": "(+ {} {})",
    "sub": "(- {} {})",
    "mul": "(* {} {})",
    "neg": "(- {})",
    "abs": "(ite (< {0} 0.0) (- {0}) {0})",
    "min": "(ite (< {0} {1}) {0} {1})",
    "max": "(ite (< {0} {1}) {1} {0})",
    "indicator": "(ite {} 1.0 0.0)",
    "true": "true",
    "false": "false",
    "not": "(not {})",
    "and": "(and {} {})",
    "or": "(or {} {})",
    "implies": "(=> {} {})",
    "iff": "(= {} {})",
    "eq": "(= {} {})",
    "le": "(<= {} {})",
    "lt": "(< {} {})",
}
_LONGEST_INLINE = 400
_MOST_REMEMBERED = 5_000
_NO_TIMEOUT = 2**32 - 1
_session = threading.local()


class _Context(z3.Context):  # type: ignore[misc]
    owner = False  # until it is fully made, so that Ctrl-C in between leaves nothing to finalise


class Problem:
    """The premises, named p0, p1, ..., together with the negation of the goal.

    In a `linear` problem, whatever is not linear is an unknown too.
    """

    def __init__(self, goal: Term, premises: Sequence[Term], linear: bool = False) -> None:
        self._linear = linear
        self.unknowns: dict[Term, str] = {}
        self._translated: dict[Term, str] = {}
        self._lines: list[str] = []
        for position, premise in enumerate(premises):
            self._lines.append(f"(assert (! {self._translate(premise)} :named p{position}))")
        self._lines.append(f"(assert (not {self._translate(goal)}))")
        self._script = "\n".join(self._lines)

    @property
    def script(self) -> str:
        return self._script

    def require_integer(self, unknown: Term) -> None:
        """For the search for counterexamples. The gate never calls this."""
        self._script += f"(assert (is_int {self.unknowns[unknown]}))"

    def _translate(self, term: Term) -> str:
        if term not in self._translated:
            text = self._meaning(term)
            if len(text) > _LONGEST_INLINE:  # nested powers would otherwise grow the text exponentially
                name = f"t{len(self._translated)}"
                self._lines.append(f"(define-fun {name} () {_sort(term)} {text})")
                text = name
            self._translated[term] = text
        return self._translated[term]

    def _meaning(self, term: Term) -> str:
        if (self._linear and not _is_linear(term)) or is_too_large(term):
            return self._unknown(term)
        if term.op in _FORMS:
            return _FORMS[term.op].format(*map(self._translate, term.args))
        match term.op, term.args:
            case "num", _ if term.data.bit_length() <= MAX_NUMERAL_BITS:
                return f"{term.data}.0"
            case "div", (top, bottom):
                numerator, denominator = self._translate(top), self._translate(bottom)
                if integer_literal(bottom) and not self.unknowns.keys() & bottom.subterms():
                    return f"(/ {numerator} {denominator})"
                return self._quotient(term, numerator, denominator)
            case "pow", (base, exponent) if (n := integer_literal(exponent)) is not None:
                if abs(n) <= MAX_POWER:
                    product = f"(* 1.0 {' '.join([self._translate(base)] * abs(n))})" if n else "1.0"
                    return product if n >= 0 else self._quotient(term, "1.0", product)
            case "sqrt", (argument,):
                square, root = self._translate(argument), self._unknown(term)
                meaning = f"(and (>= {root} 0.0) (= (* {root} {root}) {square}))"
                self._lines.append(f"(assert (or (< {square} 0.0) {meaning}))")
                return root
            case "member", (element, collection):
                if collection == REALS or (collection == INTEGERS and integer_literal(element) is not None):
                    return "true"
        return self._unknown(term)

    def _quotient(self, term: Term, numerator: str, denominator: str) -> str:
        quotient = self._unknown(term)
        self._lines.append(
            f"(assert (or (= {denominator} 0.0) (= (* {quotient} {denominator}) {numerator})))"
        )
        return quotient

    def _unknown(self, term: Term) -> str:
        name = self.unknowns[term] = f"v{len(self.unknowns)}"
        self._lines.append(f"(declare-const {name} {_sort(term)})")
        return name


def is_too_large(term: Term) -> bool:
    """Whether multiplying out this product would take long. Z3 heeds no limit while it does that."""
    return term.op in ("mul", "pow") and _expansion(term) is None


@lru_cache(maxsize=20_000)
def _expansion(term: Term) -> tuple[int, int, frozenset[Term]] | None:
    """Bounds on the number of monomials and on the degree, and the unknowns. None past the limits."""
    n = abs(integer_literal(term.args[1]) or 0) if term.op == "pow" else 0
    if term.op not in ("add", "sub", "neg", "mul") and not 0 < n <= MAX_POWER:
        return (1, 1, frozenset({term})) if term.symbols else (1, 0, frozenset())
    parts = [_expansion(arg) or (1, 1, frozenset({arg})) for arg in term.args]
    counts, degrees = [part[0] for part in parts], [part[1] for part in parts]
    unknowns = frozenset().union(*(part[2] for part in parts))
    if term.op not in ("mul", "pow"):
        return sum(counts), max(degrees), unknowns
    count, degree = (comb(counts[0] + n - 1, n), degrees[0] * n) if n else (prod(counts), sum(degrees))
    count = min(count, comb(len(unknowns) + degree, degree))
    return (count, degree, unknowns) if count <= MAX_MONOMIALS and degree <= MAX_DEGREE else None


def _is_linear(term: Term) -> bool:
    def is_rational(part: Term) -> bool:
        return part.op in ("num", "neg", "div") and all(map(is_rational, part.args))

    if term.op == "mul":
        return any(map(is_rational, term.args))
    return integer_literal(term.args[1]) is not None if term.op == "div" else term.op not in ("pow", "sqrt")


def _sort(term: Term) -> str:
    return "Bool" if term.sort is Sort.TRUTH else "Real"


def run(problem: Problem, strategy: str, work: int, seconds: float) -> str:
    """Z3's answer: sat, unsat or unknown. Until the next call, `core` or `value_of` can tell more."""
    fresh = not hasattr(_session, "context")
    if fresh:
        z3.set_param("ctrl_c", False)  # Z3 would swallow the signal, and the search would go on
        _session.refuted = set()
        _session.context = _Context()
        _ask("(set-option :produce-unsat-cores true)(push)")
    # Starting a timer takes longer than most linear problems do, and their work bounds their time.
    milliseconds = _NO_TIMEOUT if strategy == "linear" else max(1, int(seconds * 1000))
    limits = f"(set-option :rlimit {int(work)})(set-option :timeout {milliseconds})"
    try:
        answer = _ask(f"(pop)(push){problem.script}{limits}{STRATEGIES[strategy]}(set-option :rlimit 0)")
    except z3.Z3Exception:  # some limits are reported as errors, after which the stack is not known
        reset()
        return "unknown"
    if answer == "unknown" and not fresh and "incomplete" in _ask("(get-info :reason-unknown)"):
        reset()  # once some earlier problems have been cut short, Z3 gives up on the easiest products
        return run(problem, strategy, work, seconds)
    if answer == "unsat" and len(_session.refuted) < _MOST_REMEMBERED:
        _session.refuted.add((problem.script, strategy))
    return answer if answer in ("sat", "unsat") else "unknown"


def was_refuted(problem: Problem, strategy: str) -> bool:
    """Whether Z3 has answered "unsat" to this very text since the last reset."""
    return hasattr(_session, "context") and (problem.script, strategy) in _session.refuted


def session() -> object:
    """Something that is another object after each reset."""
    return getattr(_session, "refuted", None) if hasattr(_session, "context") else None


def core() -> tuple[int, ...]:
    """After "unsat": the positions of the premises that Z3 used."""
    return tuple(sorted(int(name[1:]) for name in _ask("(get-unsat-core)")[1:-1].split()))


def value_of(problem: Problem, unknown: Term, decimal: bool = False) -> str:
    """After "sat": the value of an unknown, as SMT-LIB."""
    option = f"(set-option :pp.decimal {str(decimal).lower()})"
    return _ask(f"{option}(eval {problem.unknowns[unknown]} :completion true)")


def _ask(commands: str) -> str:
    """Private, since a command such as an assertion at the outer level would outlive its problem."""
    try:
        return str(z3.Z3_eval_smtlib2_string(_session.context.ref(), commands)).strip()
    except ctypes.ArgumentError as error:  # what Ctrl-C becomes if it arrives while ctypes passes the context
        raise (KeyboardInterrupt if "KeyboardInterrupt" in str(error) else error) from None


def reset() -> None:
    """Forget the solver's state, which can influence how much work a later problem takes."""
    if context := _session.__dict__.pop("context", None):
        context.owner = False  # freed here, since Python drops a Ctrl-C that arrives during a finaliser
        z3.Z3_del_context(context.ref())


def work_done() -> int:
    """A counter of the work that Z3 has done since the last reset."""
    return int(_ask("(get-info :rlimit)").strip("()").split()[1]) if hasattr(_session, "context") else 0
