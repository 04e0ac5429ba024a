"""The few words beside a step, and the note below it that tells all that the step needs."""

from collections.abc import Iterator, Mapping, Sequence

from pac_sym.kernel import AXIOMS, Theorem
from pac_sym.latex import to_text
from pac_sym.record import Choice, Definition, Gap, Reason, Record, Step
from pac_sym.render.blocks import General, Line, Piece, Reference
from pac_sym.render.bounds import merged_bounds
from pac_sym.render.language import Language, followed
from pac_sym.render.statement import gap_label
from pac_sym.shapes import side_conditions
from pac_sym.terms import Symbol, Term, conjuncts
from pac_sym.theories.compiled import part_of
from pac_sym.theories.lemma import LEMMAS, Lemma, lemma_of

_MOST_FACTS, _LONGEST_FACT = 2, 24


class Reasons:
    def __init__(self, record: Record, language: Language, tags: Mapping[Theorem, int]) -> None:
        self.record, self.language, self.tags = record, language, tags
        self.say = language.say
        self._told: set[Term] = set()

    def of(self, step: Step) -> Line:
        reason, gaps = step.reason, self._gaps(step.reason)
        if reason.note:
            return self._joined([self.language.translated(reason.note), *gaps])
        cited = {self.tags[result] for result in reason.results if result in self.tags}
        numbers = [Reference(number, is_equation=True) for number in sorted(cited)]
        parts: list[Line | Piece] = list(self._methods(reason))
        if numbers or gaps:
            parts.append(self.say("by", self.language.listed([*numbers, *gaps], last="comma")))
        if reason.method in ("algebra", "solving") and not gaps:
            parts += [self.say("choice", o.variable()) for o in reason.origins if isinstance(o, Choice)]
        return self._joined(parts) if parts or reason.method != "algebra" else self._plain_grounds(reason)

    def summary(self, steps: Sequence[Step]) -> Line:
        """The named methods of several steps, and whatever is unproved in them."""
        parts: list[Line | Piece] = []
        for reason in (step.reason for step in steps):
            parts += [self.language.translated(reason.note)] if reason.note else self._methods(reason)
            parts += self._gaps(reason)
        return self._joined(list(dict.fromkeys(parts)))

    def note(self, step: Step) -> Line:
        """The step's side conditions, unless an earlier step had them, and its lemmas and axioms."""
        language = self.language
        conditions = [c for c in dict.fromkeys(side_conditions(step.statement)) if c not in self._told]
        self._told.update(conditions)
        needs = language.listed(list(map(self._condition, conditions)), "and_also", "pause")
        facts = list(dict.fromkeys(self._facts(step)))
        uses = language.listed(facts, last="semicolon", between="semicolon")
        return followed(self.say("needs", needs) if needs else (), self.say("uses", uses) if uses else ())

    def _joined(self, parts: Sequence[Line | Piece]) -> Line:
        return self.language.listed(parts, last="pause", between="pause")

    def _gaps(self, reason: Reason) -> list[Line]:
        gaps = (origin for origin in reason.origins if isinstance(origin, Gap))
        return [self.say("unproved", gap_label(self.record, gap)) for gap in gaps]

    def _methods(self, reason: Reason) -> list[Piece]:
        words = self.language.translated if reason.method in reason.theorems else self.language.fact
        parts: list[Piece] = [words(reason.title)] if reason.title else []
        if reason.method in ("algebra", "numbers", "calculus"):
            estimates = (LEMMAS[name] for name in reason.lemmas)
            parts += [_estimate(lemma) for lemma in estimates if lemma.is_idea and lemma.is_formula][:1]
        return parts

    def _plain_grounds(self, reason: Reason) -> Line:
        listed = self.language.listed
        defined = [
            Symbol(origin.symbol.name)() for origin in reason.origins if isinstance(origin, Definition)
        ]
        plain = (fact.args[0] if fact.op == "always" else fact for fact in reason.facts)
        parts = [part for fact in plain for part in conjuncts(fact)]
        facts = merged_bounds([part for part in parts if part.op not in ("member", "finite")])
        if defined and not facts:
            return self.say("definitions" if defined[1:] else "definition", listed(sorted(defined, key=repr)))
        if len(facts) > _MOST_FACTS or any(len(to_text(fact)) > _LONGEST_FACT for fact in facts):
            return self.say("assumption")
        return self.say("since", listed(facts)) if facts else ()

    def _condition(self, condition: Term) -> Line:
        """The three-way condition on a power is too long to read, so it is named instead."""
        match condition.op, condition.args:
            case "or", (Term(op="or", args=(Term(op="lt", args=(_, base)), _)), Term(op="and", args=(_, n))):
                return self.say("is_defined", base ** n.args[0])
        return (condition,)

    def _facts(self, step: Step) -> Iterator[Line | Piece]:
        """The walk stops at earlier steps and theorems, and at lemmas. Logic goes without saying."""
        seen, pending = set(step.reason.results), [step.theorem.premises[0]]
        while pending:
            theorem = pending.pop()
            if part := part_of(theorem) if step.reason.theorems else None:
                yield self.language.translated(part.whole.title)
            if theorem in seen or (theorem.rule == "well_defined" and not lemma_of(theorem)):
                continue
            seen.add(theorem)
            if lemma := lemma_of(theorem):
                yield self._lemma(lemma) if lemma.is_formula else self.language.fact(lemma.title)
            elif theorem.rule == "axiom" and (axiom := AXIOMS[theorem.arguments[0]]).topic != "logic":
                yield self.language.fact(axiom.title)
            else:
                pending += reversed(theorem.premises)

    def _lemma(self, lemma: Lemma) -> Line:
        statement = lemma.theorem.statement
        if statement.op != "implies":
            return (General(statement),)
        given = self.language.listed(list(map(General, conjuncts(statement.args[0]))), "and_also", "pause")
        return self.say("provided", General(statement.args[1]), given)


def _estimate(lemma: Lemma) -> General:
    statement = lemma.theorem.statement
    return General(statement.args[1] if statement.op == "implies" else statement)
