"""A written proof as one kernel theorem: each line from those before it, and the statement from them all.

The steps of a document are judged apart, each from facts that it takes as given. Here nothing is given but
the theorem's hypotheses. What the proof supposes on its way is discharged, and its own names are put in.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pac_sym import kernel
from pac_sym.elaborate.shapes import for_all, symbols_of
from pac_sym.judge.existence import parts_of
from pac_sym.judge.proving import SEARCH_FAILURES, budget_of, conditions_of, is_existence
from pac_sym.kernel import Theorem
from pac_sym.search import Context, Search
from pac_sym.terms import REALS, Symbol, Template, Term, always, definedness, is_variable
from pac_sym.theories.logic import by_logic, cut

_LINE_WORK, _TRIAL_WORK, _CONDITION_WORK, _GLANCE_WORK = 1_500, 800, 200, 40
_MAX_FAILURES = 3  # searches; the lines after them are not tried


@dataclass(frozen=True, slots=True)
class Name:
    """Something that only the proof defines."""

    definition: Term
    symbol: Symbol
    meaning: Template


@dataclass(frozen=True, slots=True)
class Line:
    goal: Term
    supposed: tuple[Term, ...] = ()  # by the proof, at this point
    names: tuple[Name, ...] = ()  # in force, the oldest first
    is_tried: bool = True  # or else it is a gap, and taken as given
    is_absurd: bool = False
    ends: Term | None = None  # of its chain so far


@dataclass(frozen=True, slots=True)
class Script:
    stated: tuple[Term, ...]  # the hypotheses
    unsure: tuple[Term, ...]  # further ones that the text may mean, for a line that fails without them
    lines: tuple[Line, ...]
    conclusions: tuple[Term, ...]
    induction: tuple[Term, ...] = ()  # its hypothesis, which a line may use though only words suppose it


@dataclass(slots=True)
class Followed:
    """What came of each line and each conclusion. A gap is a hypothesis of what rests on it."""

    lines: list[Theorem | None] = field(default_factory=list)
    conclusions: list[Theorem | None] = field(default_factory=list)
    gaps: dict[Term, int] = field(default_factory=dict)  # to their lines
    earlier: set[Theorem] = field(default_factory=set)  # what lines have drawn on, and did not prove anew
    undefined: Term | None = None  # a condition without which a conclusion has no meaning


def follow(script: Script, lemmas: Sequence[Theorem]) -> Followed:
    return _Follower(script, lemmas).followed


class _Follower:
    def __init__(self, script: Script, lemmas: Sequence[Theorem]) -> None:
        self.followed = Followed()
        self._script, self._search, self._failures = script, Search(trial_work=_TRIAL_WORK), 0
        self._fixed = symbols_of(script.stated)
        self._results: list[Theorem] = []
        self._links: list[Theorem] = []  # of the chain that is under way
        self._missing: Term | None = None  # the condition at which the last goal failed
        self._names: dict[Term, Name] = {}
        self._closed_forms: dict[tuple[Theorem, tuple[Name, ...]], Theorem | None] = {}
        self._lemmas = [closed for lemma in lemmas if (closed := self._closed(lemma, (), script.stated))]
        chain: Theorem | None = None
        for number, line in enumerate(script.lines):
            chain = self._line(number, line, chain)
        self._end_chain()
        for conclusion in script.conclusions:
            self.followed.conclusions.append(self._conclusion(conclusion))

    def _line(self, number: int, line: Line, chain: Theorem | None) -> Theorem | None:
        """Returns what its chain has come to."""
        self._names |= {name.definition: name for name in line.names}
        if line.ends is None:
            self._end_chain()
        context = self._context(line.names)
        for supposed in line.supposed:
            # A remark that was read as a supposition may simply be true.
            is_remark = supposed.symbols <= context.symbols and not supposed.sources
            proof = self._prove(supposed, context, _GLANCE_WORK, False) if is_remark else None
            context = context.knowing(proof) if proof else context.supposing(supposed)
        in_view = symbols_of([line.goal, *line.supposed])
        direct = (
            result
            for result in self._results
            if result.hypotheses <= context.hypotheses
            and result.statement not in context.by_statement
            and in_view.issuperset(self._general([result.statement], line.names))
        )
        context = context.knowing(*direct)
        theorem = None
        if line.is_tried and self._failures < _MAX_FAILURES:
            theorem = self._defined_and_true(line.goal, context, line.is_absurd)
            if theorem is None and (induction := self._script.induction):
                context = context.supposing(*induction)
                theorem = self._defined_and_true(line.goal, context, line.is_absurd)
            self._failures += theorem is None
        self.followed.lines.append(theorem)
        if (theorem := theorem or self._given(number, line, context)) is None:
            return None
        self._results.append(theorem)
        self._links.append(theorem)
        if line.ends is not None and chain:
            with suppress(*SEARCH_FAILURES):
                joined = by_logic(line.ends, [chain, theorem])
                self._results = [
                    *(each for each in self._results if each is not chain or each in self._links),
                    joined,
                ]
                return joined
        self._links = [theorem]
        return theorem

    def _end_chain(self) -> None:
        """Later lines go on from the two ends of a calculation. Of 0 ≤ t ≤ 1 they need each link."""
        if len(self._links) > 2:
            self._results = [result for result in self._results if result not in self._links]
        self._links = []

    def _given(self, number: int, line: Line, context: Context) -> Theorem | None:
        with suppress(*SEARCH_FAILURES):
            statement = for_all(
                self._general([line.goal, *line.supposed], line.names), line.supposed, line.goal
            )
            gap = always(statement) if statement.sources else statement
            self.followed.gaps.setdefault(gap, number)
            return self._prove(line.goal, Context(context.local).knowing(kernel.assume(gap)), _CONDITION_WORK)
        return None

    def _conclusion(self, goal: Term) -> Theorem | None:
        context, self._missing = self._context(()), None
        theorem = self._defined_and_true(goal, context, False)
        if self._missing is not None and self.followed.undefined is None:
            parts = parts_of(self._missing, context.symbols | goal.symbols)
            lacking = (part for part, whole in parts if not self._prove(whole, context, _GLANCE_WORK))
            self.followed.undefined = next(lacking, self._missing)
        return theorem

    def _context(self, names: Sequence[Name]) -> Context:
        given = (*self._script.stated, *(name.definition for name in names))
        kept = self._lasting(names)
        closed: list[Theorem] = []
        for result in self._results:
            if (result, kept) not in self._closed_forms:
                granted = (*self._script.stated, *self._script.unsure, *self.followed.gaps)
                self._closed_forms[result, kept] = self._closed(result, kept, granted)
            closed += filter(None, [self._closed_forms[result, kept]])
        self.followed.earlier.update(self._results, self._lemmas, closed)
        return Context().knowing(*map(kernel.assume, given), *self._lemmas, *closed)

    def _lasting(self, names: Iterable[Name]) -> tuple[Name, ...]:
        """Those that mean the same everywhere in the proof, unlike p = R(h) for an h that was just fixed."""
        kept: list[Name] = []
        for name in names:
            if not self._general([name.definition], [*kept, name]):
                kept.append(name)
        return tuple(kept)

    def _general(self, terms: Iterable[Term], names: Iterable[Name]) -> list[Symbol]:
        """The variables of which nothing is known beyond these terms."""
        symbols = symbols_of(terms) - self._fixed - {name.symbol for name in names}
        return sorted(filter(is_variable, symbols), key=lambda symbol: symbol.name)

    def _closed(self, theorem: Theorem, kept: Sequence[Name], granted: Collection[Term]) -> Theorem | None:
        """What a result says away from the suppositions under which it was drawn."""
        with suppress(*SEARCH_FAILURES):
            passing = [name for name in self._names.values() if name not in kept]
            if (shorter := self._without(theorem, passing)) is None:
                return None
            theorem = shorter
            supposed = sorted(theorem.hypotheses - {*granted, *(name.definition for name in kept)}, key=repr)
            variables = self._general([theorem.statement, *supposed], kept)
            domains = {
                said.args[0].data: said
                for said in supposed
                if said.op == "member"
                and said.args[0].data in variables
                and not self._general(said.args[1:], kept)
            }
            for said in (said for said in supposed if said not in domains.values()):
                theorem = kernel.discharge(said, theorem)
            for variable in variables:
                with suppress(kernel.Refusal):  # a gap or an unsure hypothesis may speak of it
                    domain = domains[variable].args[1] if variable in domains else REALS
                    theorem = kernel.generalise(theorem, variable, domain)
            for said in (said for said in domains.values() if said in theorem.hypotheses):
                theorem = kernel.discharge(said, theorem)
            is_sure = theorem.statement.sources and not any(said.sources for said in theorem.hypotheses)
            return kernel.at_every_outcome(theorem) if is_sure else theorem
        return None

    def _without(self, theorem: Theorem, names: Sequence[Name]) -> Theorem | None:
        """With the meaning of each name in its place, its definition says nothing."""
        with suppress(*SEARCH_FAILURES):
            for name in reversed(names):
                if name.definition in theorem.hypotheses:
                    values = {name.symbol: name.meaning}
                    (trivial,) = kernel.instantiate(kernel.assume(name.definition), values).hypotheses
                    if (proof := self._prove(trivial, Context(), _CONDITION_WORK)) is None:
                        return None
                    theorem = cut(kernel.instantiate(theorem, values), proof)
            return theorem
        return None

    def _defined_and_true(self, goal: Term, context: Context, is_absurd: bool) -> Theorem | None:
        for known in self._with_guesses(context):
            conditions: list[Theorem] = []
            for condition in conditions_of(goal):
                if (proof := self._prove(condition, known, _CONDITION_WORK)) is None:
                    self._missing = condition
                    break
                conditions.append(proof)
                known = known.knowing(proof) if is_existence(condition) or condition.op == "lt" else known
            else:
                self._missing = None
                absurdity = (
                    self._search.contradiction(known, budget_of(_CONDITION_WORK)) if is_absurd else None
                )
                if proof := by_logic(goal, [absurdity]) if absurdity else self._step(goal, known):
                    return kernel.well_defined(proof, kernel.regroup(definedness(goal), *conditions))
        return None

    def _step(self, goal: Term, context: Context) -> Theorem | None:
        with suppress(*SEARCH_FAILURES):
            earlier, brief = (*self._results, *self._lemmas), budget_of(_CONDITION_WORK)
            if theorem := self._search.from_results(goal, context, brief, earlier):
                return theorem
        return self._prove(goal, context, _LINE_WORK)

    def _with_guesses(self, context: Context) -> Iterator[Context]:
        yield context
        if self._script.unsure:
            yield context.knowing(*map(kernel.assume, self._script.unsure))

    def _prove(self, goal: Term, context: Context, work: int, thorough: bool = True) -> Theorem | None:
        with suppress(*SEARCH_FAILURES):
            return self._search.prove(goal, context, budget_of(work), thorough)
        return None
