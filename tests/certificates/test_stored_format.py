"""Certificates must open in every later release.

Nothing in `stored/` may change. When an axiom or an operator is added, run this file to add its lines.
"""

from pathlib import Path

from pac_sym import kernel
from pac_sym.certificates import replay
from pac_sym.certificates.schema import RULES
from pac_sym.terms import (
    EVERY,
    PROBABILISTIC,
    Sort,
    Symbol,
    Term,
    TermError,
    definedness,
    lift,
    variable,
)
from pac_sym.terms.term import SIGNATURES

STORED = Path(__file__).parent / "stored"
PINNED = STORED / "relied-on.txt"


def exactly(term):
    """All of a term but its spelling. A proof names the symbols of an axiom, so they count too."""
    head = term.op if term.data is None else f"{term.op}:{term.data}"
    if term.op == "symbol":
        head = f"{term.data.name}:{term.sort.name[0]}{''.join(sorted(term.data.sources))}"
    elif term.op in PROBABILISTIC:
        head = f"{term.op}:{','.join(sorted(term.data))}"
    return f"{head}({' '.join(map(exactly, term.args))})" if term.args else head


def sequent(theorem):
    return f"{', '.join(sorted(map(exactly, theorem.hypotheses)))} |- {exactly(theorem.statement)}"


def relied_on():
    """What the steps of a stored proof take for granted: each is matched to the letter by the next step."""
    yield from (f"axiom {name}: {exactly(axiom.statement)}" for name, axiom in kernel.AXIOMS.items())
    yield from (f"rule {name}: {shape.premises} {shape.arguments}" for name, shape in RULES.items())
    x, low, high = map(variable, "xab")
    partial = {Sort.NUMBER: 1 / x, Sort.TRUTH: 1 / x > 0, Sort.SET: Symbol("I", Sort.SET, 1)(1 / x)}
    terms = [
        Term(op, tuple(partial[sort] for sort in sorts), EVERY if op in PROBABILISTIC else None)
        for op, (sorts, _) in SIGNATURES.items()
        if op not in ("num", "bound")
    ]
    terms += [x**2, x**3, x**-1, x**0, 2**x, x**low, x / 2, lift(2) * x, (x > 0) & (1 / x > 0)]
    terms += [Term(op, (lift(2),)) for op in ("log", "sqrt")]
    terms += [Term(op, (1 / x > 0, x > 0)) for op in ("and", "or", "implies")]
    for term in terms:
        yield f"defined {exactly(term)}: {exactly(definedness(term))}"
        try:
            yield f"mean value of {exactly(term)}: {sequent(kernel.mean_value(term, x.data, low, high))}"
        except TermError:
            continue
    for position, theorem in enumerate(replay((STORED / "version-1.json").read_text(encoding="utf-8"))):
        yield f"version-1.json, theorem {position}: {sequent(theorem)}"


def pinned():
    return PINNED.read_text(encoding="utf-8").splitlines()


def test_all_that_stored_certificates_rely_on_still_stands():
    current = set(relied_on())
    assert len(pinned()) > 150
    assert [line for line in pinned() if line not in current] == []


def test_a_certificate_of_version_1_opens(run):
    result = run((STORED / "version-1.json").read_bytes())
    assert result.exit_code == 0 and "Theorem 17 of 17" in result.stdout


if __name__ == "__main__":
    PINNED.write_text("\n".join(dict.fromkeys([*pinned(), *relied_on()])) + "\n", encoding="utf-8")
