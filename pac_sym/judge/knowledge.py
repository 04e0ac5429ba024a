"""What the verdicts so far make of a scope, and the facts in it that bear on a step."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pac_sym.elaborate.arrays import ends_equated
from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.facts import Fact, grounds, in_order
from pac_sym.elaborate.lifetimes import is_relisted, is_rival
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.recording import in_name_order
from pac_sym.elaborate.shapes import RELATIONS, for_all, size
from pac_sym.judge.evidence import Proof
from pac_sym.judge.infinities import has_any, infinite_terms
from pac_sym.judge.instances import at_neighbours, instances
from pac_sym.judge.proving import conditions_of, is_existence
from pac_sym.judge.provisos.citations import at_every_index
from pac_sym.judge.provisos.customary import of_names, sample_means
from pac_sym.judge.provisos.parts import distinct
from pac_sym.judge.provisos.ranges import left_out_indices
from pac_sym.judge.provisos.rows import of_rows
from pac_sym.judge.questions import Questions
from pac_sym.judge.samples import is_of_the_family, sample_facts
from pac_sym.judge.selection import bearing_on
from pac_sym.shapes import fingerprint, is_numeric, without_shared_summands
from pac_sym.terms import Term, always, conjuncts, own_condition, real_or_infinite

_MAX_LEMMAS, _MAX_DROPPED = 60, 6


class Knowledge:
    def __init__(self, conventions: Conventions, questions: Questions) -> None:
        self._conventions, self._questions = conventions, questions
        self._outcomes: dict[
            Fact, list[Fact]
        ] = {}  # of a claim, and what was drawn unasked from a definition
        self._lemmas: deque[Fact] = deque(
            maxlen=_MAX_LEMMAS
        )  # these can be cited when their setting has lapsed
        self._written: set[Fact] = set()  # all that has been in a scope
        self._rejected: set[tuple[int | None, Term]] = set()

    def record(self, written: Fact, outcome: Fact) -> None:
        self._outcomes.setdefault(written, []).append(outcome)
        self._lemmas.append(outcome)

    def reject(self, written: Fact) -> None:
        """A theorem is cited in another form than it is stated in, and must not be once it is a slip."""
        self._rejected.add((written.line, written.said))

    def outcome(self, written: Fact) -> Fact | None:
        """The fact that a relation came to, if it came to one."""
        return written if written.kind != "claim" else next(iter(self._outcomes.get(written, ())), None)

    def at(self, step: Obligation) -> "Context":
        present = {form for fact in step.scope.facts for form in fact.forms}
        self._written |= present
        known = [
            each
            for fact in step.scope.facts
            for each in (*[fact] * (fact.kind != "claim"), *self._outcomes.get(fact, ()))
        ]
        known = [
            fact for fact in known if all(each in present for each in _sources(fact) if each in self._written)
        ]
        known = [
            f for f in dict.fromkeys(known) if f.kind != "theorem" or (f.line, f.said) not in self._rejected
        ]
        said = {fact.said for fact in known}
        reasons = [fact for fact in step.grounds if fact.said not in said]
        citable = present | step.scope.citable
        lemmas = [
            f
            for f in self._lemmas
            if all(
                each in citable
                for each in (f, *f.support)
                if each in self._written and not each.is_hypothesis
            )
        ]
        chain = [self.outcome(link.fact) for link in step.chain if link and link.fact]
        cited = [fact for fact in map(self.outcome, step.cited) if fact] + reasons
        return Context(
            step,
            known + reasons,
            lemmas,
            [fact for fact in chain if fact],
            cited,
            self._conventions,
            self._questions,
        )


class Context:
    """`known` are the facts in force at one step."""

    def __init__(
        self,
        step: Obligation,
        known: list[Fact],
        lemmas: list[Fact],
        chain: list[Fact],
        cited: list[Fact],
        conventions: Conventions,
        questions: Questions,
    ) -> None:
        """`chain` is what the earlier links of the step's own chain came to."""
        rows = {fact for fact in chain if fact.kind == "claim"}
        self._may_be_infinite = any(fact.may_be_infinite for fact in chain[-1:])
        self.known, self.infinite = known, infinite_terms(known)
        self._step, self._lemmas, self._rows, self._cited = step, lemmas, rows, cited
        self._conventions, self._questions = conventions, questions
        # An unproved equation for a name that has a value may be a new choice, in words that were not read.
        last = {
            fact.head: place
            for place, fact in enumerate(known)
            if fact.kind == "claim" and fact.head is not None
        }
        doubted = [
            fact
            for place, fact in enumerate(known)
            if fact.is_hypothesis and (fact in step.scope.doubted or place < last.get(fact.head, 0))  # type: ignore[arg-type]
        ]
        self._doubted = {form for fact in doubted for form in fact.forms}

    def needs(self, facts: Iterable[Fact]) -> list[str]:
        """What the text does not vouch for in these facts."""
        found: list[str] = []
        for fact in in_order(facts):
            found += fact.guesses
            if fact.kind in ("claim", "theorem") and not fact.support:
                found.append(f"line {fact.line}: {fact.text}")
            elif fact in self._doubted and (not fact.guesses or fact.certain):
                found.append(f"line {fact.line} still holds: {fact.text}")
            found += self.needs(fact.support)
        return list(dict.fromkeys(found))

    def certain(self, facts: Iterable[Fact]) -> list[Fact]:
        """As much of each as the text vouches for."""
        return [form for fact in facts if not self.needs([form := fact.forms[-1]])]

    def facts(self, step: Obligation | None = None) -> list[Fact]:
        """The facts that bear on the step, with no contradiction among them that a short search finds."""
        step = step or self._step
        premises = [] if step.premise is None else [step.premise]
        terms = [step.claim, *premises, *step.conditions]
        offered = {each for fact in (*self.known, *self._lemmas) for each in (fact, *fact.support)}
        hidden = {fact for fact in offered if self._is_hidden(fact, step)}
        known = [fact for fact in self.known if fact not in hidden and hidden.isdisjoint(fact.support)]
        in_force = {form for fact in known for form in fact.forms}
        usable = [fact for fact in known if not is_of_the_family(fact)]
        means = sample_means(step, known)
        facts = bearing_on([*terms, *(mean.said for mean in means)], usable)
        named = [fact for fact in self._cited if fact not in hidden]
        lemmas = [
            fact for fact in (*known, *self._lemmas, *named) if not fact.is_hypothesis and fact not in hidden
        ]
        cited = instances(terms, dict.fromkeys(reversed(lemmas)), in_force)
        general = dict.fromkeys(fact for fact in reversed(lemmas) if fact.kind != "result")
        cited += instances(
            [fact.said for fact in facts if fact not in general or not fact.is_setting], general, in_force
        )[:2]
        cited += instances(terms, [fact for fact in named if not fact.is_hypothesis], in_force)[:1]
        cited += [fact for fact in named if fact in usable]
        if cited := list({f.statement: f for f in cited if hidden.isdisjoint(f.support)}.values()):
            facts = list(
                dict.fromkeys(bearing_on([*terms, *(fact.statement for fact in cited)], usable) + cited)
            )
        facts += [Fact(condition, "condition", condition) for condition in step.conditions]
        if step.premise is not None and not step.arrow and all(fact.said != step.premise for fact in facts):
            facts.append(Fact(step.premise, "claim", step.premise, step.position.line))
        statements = [*terms, *(fact.statement for fact in (*facts, *means))]
        facts += sample_facts(statements, known, self._conventions.is_iid, step.scope)
        usual = [*self._conventions.about(terms, [*facts, *means], known, step.scope), *means]
        facts = [*(fact for fact in usual if not self._is_hidden(fact, step) or not fact.guesses), *facts]
        facts += self.guessed(left_out_indices(step), facts)
        supposed = [Fact(premise, "condition", premise) for premise in premises if step.arrow]
        written = _written(step, self._may_be_infinite)
        return facts if step.is_absurd else self._consistent([*facts, *written], supposed, step)

    def with_provisos(self, facts: list[Fact]) -> list[Fact]:
        """With the guesses that a row of a calculation may rest on."""
        step = self._step
        values = [f for f in at_neighbours(step.claim, self.known) if not self._is_hidden(f, step)]
        return [*facts, *values, *self.guessed(of_rows(step, facts, self.known), facts), *self.usual(facts)]

    def usual(self, facts: list[Fact]) -> list[Fact]:
        """What names stand for, and how far ranges reach, by custom. What holds with these is no slip."""
        return self.guessed([*of_names(self._step, self.known), *at_every_index(self._step, facts)], facts)

    def guessed(self, offered: Iterable[Fact], facts: list[Fact]) -> list[Fact]:
        """Those that are new. None if the facts rule one out."""
        stated = {fact.statement for fact in facts}
        guesses = [
            f for f in distinct(offered) if f.statement not in stated and not self._is_hidden(f, self._step)
        ]
        others = [fact for fact in facts if fact.kind != "result"]
        return [] if guesses and self._questions.conflict([*guesses, *others]) else guesses

    def _is_hidden(self, fact: Fact, step: Obligation) -> bool:
        """A step may not rest on an unproved row of its chain, nor on itself in other words."""
        if has_any(fact.statement, self.infinite):  # it would be taken to say that the term is finite
            return True
        is_same = fingerprint(fact.said) in (fingerprint(step.claim), fingerprint(step.goal()))
        if fact.kind == "convention":
            is_cited = fact.source is not None and (fact.source.kind == "theorem" or _is_applied(fact, step))
            return is_same and fact.head is None and not is_cited
        is_needed = fact.kind in ("claim", "theorem") or (
            fact.said == step.claim and bool(self.needs([fact.forms[-1]])) and fact.is_hypothesis
        )
        return (
            fact in self._rows
            or (is_same and is_needed and not _is_applied(fact, step))
            or not step.variables.isdisjoint(fact.statement.symbols)
            or (step.premise is not None and is_rival(fact, step.premise))
            or any(is_relisted(f, condition) for condition in step.conditions for f in (fact, *fact.setting))
        )

    def _consistent(self, facts: list[Fact], supposed: list[Fact], step: Obligation) -> list[Fact]:
        """Of facts in conflict, a guess from a letter gives way first, then a claim, and then the older."""
        for _ in range(_MAX_DROPPED):
            core = self._questions.conflict([*(fact for fact in facts if fact.kind != "result"), *supposed])
            if not (doubted := [fact for fact in core if fact not in supposed]):
                return facts
            # A value in doubt is often stale, but not if it was set after all that it conflicts with.
            latest = max(fact.line or 0 for fact in doubted)
            is_reset = [fact.line for fact in doubted].count(latest) < len(doubted)
            dropped = min(
                doubted,
                key=lambda f: (
                    f.kind not in ("convention", "written"),
                    f.said == step.premise or f.said in step.conditions,
                    f not in self._doubted or f.head is None or (is_reset and f.line == latest),
                    f.is_hypothesis,
                    f not in self._doubted,
                ),
            )
            facts = [fact for fact in facts if fact is not dropped and fact.support.isdisjoint(dropped.forms)]
        return []


def _is_applied(fact: Fact, step: Obligation) -> bool:
    """Whether a row puts it to use among other terms, which it carries along."""
    sides = step.claim.args
    is_apt = step.is_later_link and step.claim.op in RELATIONS and fact.said.op == step.claim.op
    return is_apt and without_shared_summands(*sides) != sides and size(fact.said) < size(step.claim)


def _written(step: Obligation, may_be_infinite: bool) -> list[Fact]:
    """Each term of a chain is asked to have a value once, in the link that first has it.

    A strict inequality asks again, since x < x + 1 turns on nothing else.
    """
    if not step.is_later_link or step.claim.op == "lt" or len(step.sides) != 2 or step.variables:
        return []
    left, own = step.sides[0], set(conditions_of(step.goal()))
    if (of_arrays := ends_equated(step.claim, step.claim, 0)) is not None:
        conditions = conditions_of(of_arrays)
    else:
        conditions = [condition for condition in conditions_of(left) if condition in own]
    if may_be_infinite:
        conditions = [condition for condition in conditions if condition in conjuncts(real_or_infinite(left))]
    ranges = (part for part in left.subterms() if part.op == "range" and not part.loose)
    of_ranges = {condition for part in ranges for condition in conjuncts(own_condition(part))}
    return [
        Fact(condition, "written", condition, assuming=("its left side has a value, as in the link before",))
        for condition in conditions
        if condition not in of_ranges
    ]


def result(step: Obligation, proof: Proof) -> Fact:
    """A proved step holds at every outcome that meets the facts which it used."""
    goal, variables = step.goal(), in_name_order(step.variables)
    # A fact without a line is a convention, or a condition of the step itself.
    own = [
        fact
        for fact in proof.used
        if (fact.line is None and fact.said in step.conditions)
        or not step.variables.isdisjoint(fact.statement.symbols)
    ]
    granted = [*proof.granted, *(fact.said for fact in proof.used if fact.kind == "written")]
    conditions = [fact.statement for fact in own] + [
        c for c in granted if is_numeric(c) and not is_existence(c)
    ]
    statement = for_all(variables, conditions, goal)
    kept = [fact for fact in proof.used if fact not in own and fact.kind != "written"]
    if statement.sources and not any(fact.statement.sources for fact in kept):
        statement = always(statement)
    return drawn(
        Fact(
            statement,
            "result",
            goal if step.arrow else step.claim,
            step.position.line,
            variables=tuple(variables),
            conditions=tuple(conditions),
            quote=step.source,
            guesses=proof.own_needs,
            may_be_infinite=proof.may_be_infinite,
        ),
        kept,
    )


def drawn(fact: Fact, used: list[Fact]) -> Fact:
    """The result, resting on all that these rest on."""
    inherited = (guess for each in used if each.kind == "result" for guess in each.guesses)
    return replace(
        fact,
        support=grounds(used),
        assuming=tuple(dict.fromkeys(text for each in used for text in each.assuming)),
        guesses=tuple(dict.fromkeys((*fact.guesses, *inherited))),
    )


def _sources(fact: Fact) -> Iterator[Fact]:
    for ground in fact.support:
        yield ground
        yield from _sources(ground)
