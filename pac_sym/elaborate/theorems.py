"""The theorems of a document: what each supposes and claims, and which relations make up its proof."""

from dataclasses import dataclass, field

from pac_sym.elaborate.claim_parts import Unread
from pac_sym.elaborate.conclusions import Conclusion, ConclusionReader, only_supposes
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import Scope
from pac_sym.elaborate.shapes import head_of, name_of
from pac_sym.elaborate.text import Passage
from pac_sym.latex import symbol_text
from pac_sym.reading.document import REFERENCE, Boundary, Position
from pac_sym.terms import Term, TermError


@dataclass(frozen=True, slots=True)
class Claimed:
    conclusion: Conclusion
    hypotheses: tuple[Fact, ...]  # before its sentence, or described in it. Some may be guesses
    doubted: frozenset[Fact]
    scope: Scope


@dataclass(slots=True)
class StatedTheorem:
    """`statement` and `proof` are places among the document's relations."""

    position: Position
    title: str
    labels: tuple[str, ...]
    statement: range
    proof: range = range(0)
    claims: list[Claimed] = field(default_factory=list)
    unread: list[tuple[Position, str]] = field(default_factory=list)  # parts of the statement, and why


class Theorems:
    def __init__(self, notation: Notation) -> None:
        self.found: list[StatedTheorem] = []
        self._notation = notation
        self._open: list[tuple[Boundary, int, StatedTheorem | None]] = []
        self._passing: set[Fact] = set()  # the conditions of earlier claims of the open theorem

    @property
    def stating(self) -> StatedTheorem | None:
        """The theorem whose statement is being read."""
        boundary, _, theorem = self._open[-1] if self._open else (None, 0, None)
        return theorem if boundary and boundary.kind == "theorem" else None

    def cross(self, boundary: Boundary, place: int) -> None:
        if boundary.kind == "section":
            self.close(place)
        elif boundary.kind == "theorem" and boundary.opens:
            self.found.append(StatedTheorem(boundary.position, boundary.title, boundary.labels, range(0)))
            self._open.append((boundary, place, self.found[-1]))
            self._passing = set()
        elif boundary.kind == "proof" and boundary.opens:
            self._open.append((boundary, place, self._proved_by(boundary)))
        elif kinds := [k for k, (each, _, _) in enumerate(self._open) if each.kind == boundary.kind]:
            self.close(place, kinds[-1])

    def close(self, place: int, depth: int = 0) -> None:
        while len(self._open) > depth:
            boundary, start, theorem = self._open.pop()
            if theorem and boundary.kind == "theorem":
                theorem.statement = range(start, place)
            elif theorem:
                theorem.proof = range(start, place)

    def _proved_by(self, proof: Boundary) -> StatedTheorem | None:
        """The theorem that its title refers to, or else the last one, if that has no proof yet."""
        labels = set(REFERENCE.findall(proof.title))
        named = [theorem for theorem in self.found if not labels.isdisjoint(theorem.labels)]
        return next((theorem for theorem in named or self.found[-1:] if not theorem.proof), None)

    def read(self, passage: Passage, before: Scope, after: Scope, base: int | None) -> None:
        """Take a sentence of a statement, with the scopes on its two sides."""
        theorem = self.stating
        if theorem is None or only_supposes(passage):
            return
        own = [fact for fact in after.facts if fact not in before.facts]
        earlier = [f for f in before.facts if f.is_hypothesis and f in after.facts and f not in self._passing]
        texts = {clause.text for clause in passage.clauses}
        described = [fact for fact in own if fact.is_hypothesis and fact.quote in texts]
        self._passing.update(own)
        try:
            reader = ConclusionReader(self._notation, base, [fact.statement for fact in earlier])
            conclusions = reader.read(passage)
            if len(conclusions) > 1 and any(c.premises != conclusions[0].premises for c in conclusions):
                described = []  # it may belong to one case alone
            for conclusion in conclusions:
                kept = [
                    f for f in earlier if conclusion.names.isdisjoint(s.name for s in f.statement.symbols)
                ]
                if conclusion.event is not None:
                    self._require_declared(conclusion, conclusion.event, kept, after)
                theorem.claims.append(Claimed(conclusion, (*kept, *described), before.doubted, after))
        except Unread as unread:
            theorem.unread.append((unread.position or theorem.position, str(unread)))
        except TermError:
            theorem.unread.append((theorem.position, "it is beyond what can be stated to the kernel"))

    def _require_declared(self, conclusion: Conclusion, event: Term, facts: list[Fact], scope: Scope) -> None:
        """Only words put the event under a probability, so nothing has asked whether its names are random."""
        heads = (head_of(said) for said in (*conclusion.premises, *(fact.said for fact in facts)))
        defined = {name_of(head) for head in heads if head is not None}
        for symbol in sorted(event.symbols - defined, key=lambda symbol: symbol.name):
            dependence = scope.declaration(symbol.name).dependence
            is_said_fixed = symbol.name in conclusion.names or (dependence and dependence.value == "fixed")
            if not (symbol.sources or is_said_fixed or self._notation.is_known_fixed(symbol)):
                message = f"the text does not say whether {symbol_text(symbol.name)} is random or fixed"
                raise Unread(message, conclusion.position)
