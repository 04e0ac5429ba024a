"""What `pac-sym replay` finds in a file: only what the kernel has made, and nothing that the file says."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from pac_sym import kernel
from pac_sym.certificates.display import Display, kind_of, source_names
from pac_sym.certificates.isolation import MAX_MEMORY, Stopped, isolated
from pac_sym.certificates.reading import MAX_BYTES, UnusableCertificate, read
from pac_sym.certificates.replaying import InvalidProof, checked_steps, claimed
from pac_sym.certificates.second_solver import Gate, gates_of
from pac_sym.kernel import Refusal, Theorem
from pac_sym.terms import FALSE, TRUE, Term, conjuncts, definedness

_CONTRADICTION_WORK, _CONTRADICTION_SECONDS = 20_000, 0.5


@dataclass(frozen=True)
class FoundSymbol:
    name: str
    kind: str
    sources: list[str]


@dataclass(frozen=True)
class FoundTheorem:
    statement: str
    hypotheses: list[str]
    axioms: list[str]
    symbols: list[FoundSymbol]
    contradictory: bool  # whether algebra alone shows that the hypotheses cannot hold together


@dataclass(frozen=True)
class Report:
    theorems: list[FoundTheorem]
    steps: int
    gates: list[Gate]  # only if they were asked for


def report_on(file: BinaryIO, seconds: float, with_gates: bool = False) -> Report:
    content = file.read(MAX_BYTES + 1)
    deadline, latest = time.monotonic() + seconds, "reading the file"
    try:
        for item in isolated(_check, (content, with_gates), lambda: deadline - time.monotonic()):
            if isinstance(item, Report):
                break
            latest = item
        else:
            raise Stopped(is_late=False)
    except Stopped as stop:
        cause = (
            f"the check was stopped after {seconds:g} seconds; --timeout gives it longer"
            if stop.is_late
            else f"the check ended early, perhaps for want of memory (it may use {MAX_MEMORY // 2**30} GiB)"
        )
        raise UnusableCertificate(f"{latest}: {cause}") from None
    return item


def _check(content: bytes, with_gates: bool) -> Iterator[str | Report]:
    """Each place as its turn comes, and then the report."""
    certificate = read(content)
    if not certificate.claims:
        raise UnusableCertificate("the list of theorems is empty")
    steps: list[Theorem] = []
    yield "steps[0]"
    for step in checked_steps(certificate):
        steps.append(step)
        yield f"steps[{len(steps)}]" if len(steps) < len(certificate.steps) else "theorems"
    found = []
    for position, theorem in enumerate(claimed(certificate, steps)):
        yield (place := f"theorems[{position}]")
        found.append(_found(theorem, place))
    yield Report(found, len(steps), gates_of(steps) if with_gates else [])


def _found(theorem: Theorem, place: str) -> FoundTheorem:
    display = Display([theorem.statement, *theorem.hypotheses])
    if theorem.rule != "well_defined" and (conditions := definedness(theorem.statement)) != TRUE:
        raise InvalidProof(
            f"{place}: the proof does not end by showing that its statement has a value, "
            f"which needs {display.text(conjuncts(conditions)[0]):.300}"
        )
    return FoundTheorem(
        display.text(theorem.statement),
        sorted(map(display.text, theorem.hypotheses), key=lambda text: (len(text), text)),
        sorted(theorem.axioms),
        [FoundSymbol(display.head(s), kind_of(s), source_names(s.sources)) for s in display.names],
        _are_contradictory(theorem.hypotheses),
    )


def _are_contradictory(hypotheses: frozenset[Term]) -> bool:
    premises = [kernel.assume(hypothesis) for hypothesis in hypotheses]
    try:
        kernel.arithmetic(FALSE, premises, "smt", _CONTRADICTION_WORK, _CONTRADICTION_SECONDS)
    except Refusal:
        return False
    return True
