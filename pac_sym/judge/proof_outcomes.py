"""What came of following a written proof, as data that the cache can keep."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pac_sym.certificates import dumps, replay
from pac_sym.judge.existence import existence_text
from pac_sym.judge.proving import is_vacuous_proof, method_of
from pac_sym.judge.questions import Questions
from pac_sym.judge.written_proofs import Script, follow
from pac_sym.kernel import Theorem
from pac_sym.terms import Term


@dataclass(frozen=True, slots=True)
class Derived:
    method: str
    used: tuple[Term, ...]  # hypotheses of the theorem, and what the proof supposes
    gaps: tuple[int, ...]  # lines
    is_vacuous: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    lines: tuple[Derived | None, ...]
    conclusions: tuple[Derived | None, ...]
    undefined: str
    certificate: str


def outcome_of(script: Script, lemmas: Sequence[str], questions: Questions) -> Outcome:
    """`lemmas` are the certificates of theorems that it may use."""
    terms = [*script.stated, *script.unsure, *script.conclusions, *script.induction]
    shape: list[Any] = [
        len(script.stated),
        len(script.unsure),
        len(script.conclusions),
        len(script.induction),
    ]
    for line in script.lines:
        terms += [line.goal, *line.supposed, *(name.definition for name in line.names)]
        shape.append((len(line.supposed), len(line.names), line.is_tried, line.is_absurd, line.ends is None))

    def decoded(data: Any) -> Derived | None:
        return data and Derived(data[0], tuple(terms[k] for k in data[1]), tuple(data[2]), data[3])

    return questions.recall(
        f"theorem {shape} {lemmas}",
        terms,
        lambda: _as_data(script, terms, [lemma for text in lemmas for lemma in replay(text)]),
        lambda data: Outcome(tuple(map(decoded, data[0])), tuple(map(decoded, data[1])), data[2], data[3]),
    )


def _as_data(script: Script, terms: Sequence[Term], lemmas: Sequence[Theorem]) -> list[Any]:
    followed, stated = follow(script, lemmas), set(script.stated)

    def data(theorem: Theorem | None, may_be_vacuous: bool) -> list[Any] | None:
        if theorem is None:
            return None
        used = sorted(
            terms.index(said) for said in theorem.hypotheses if said in terms and said not in followed.gaps
        )
        gaps = sorted(line for said, line in followed.gaps.items() if said in theorem.hypotheses)
        return [
            method_of(theorem, followed.earlier),
            used,
            gaps,
            may_be_vacuous and not gaps and is_vacuous_proof(theorem, []),
        ]

    proved = [theorem for theorem in followed.conclusions if theorem and theorem.hypotheses <= stated]
    is_whole = tuple(theorem.statement for theorem in proved) == script.conclusions
    return [
        [data(each, not line.is_absurd) for each, line in zip(followed.lines, script.lines, strict=True)],
        [data(theorem, True) for theorem in followed.conclusions],
        "" if followed.undefined is None else existence_text(followed.undefined),
        dumps(proved) if is_whole else "",
    ]
