"""Candidates from Z3, which finds the thin regions of polynomial problems that sampling misses."""

import re
from collections.abc import Sequence
from fractions import Fraction

from pac_sym.kernel import smt
from pac_sym.terms import FALSE, Term, is_integer

_WORK = 60_000
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def model(literals: Sequence[Term], variables: Sequence[Term], seconds: float) -> dict[Term, Fraction] | None:
    """Values at which the literals may hold, if they are algebraic. An irrational one is approximated."""
    integers = [variable for variable in variables if is_integer(variable) in literals]
    problem = smt.Problem(FALSE, [literal for literal in literals if literal.op != "member"])
    if any(term.op not in ("symbol", "div", "sqrt") for term in problem.unknowns):
        return None
    names = {variable: problem.unknowns[variable] for variable in variables if variable in problem.unknowns}
    problem.script += "".join(f"(assert (is_int {names[v]}))" for v in integers if v in names)
    if smt.run(problem, "smt" if integers else "nlsat", _WORK, seconds) != "sat":
        return None
    return {variable: _value(names[variable]) if variable in names else Fraction(1) for variable in variables}


def _value(name: str) -> Fraction:
    text = smt.ask(f"(eval {name} :completion true)")
    if "root-obj" in text:
        decimal = "(set-option :pp.decimal {})".format
        text = smt.ask(f"{decimal('true')}(eval {name} :completion true){decimal('false')}")
    top, bottom, *_ = (*map(Fraction, _NUMBER.findall(text)), Fraction(1), Fraction(1))
    return -top / bottom if "-" in text else top / bottom
