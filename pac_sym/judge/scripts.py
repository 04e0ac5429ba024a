"""From a theorem as it was elaborated to the script that the kernel is to follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pac_sym.elaborate.conclusions import as_hypothesis
from pac_sym.elaborate.conventions import Conventions
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.recording import in_name_order
from pac_sym.elaborate.shapes import for_all, is_probabilistic, name_of, symbols_of
from pac_sym.elaborate.theorems import Claimed, StatedTheorem
from pac_sym.judge.chains import is_one_way, related
from pac_sym.judge.proving import implied_conditions
from pac_sym.judge.questions import Questions
from pac_sym.judge.samples import is_of_the_family, sample_facts
from pac_sym.judge.written_proofs import Line, Name, Script
from pac_sym.terms import Symbol, Template, Term, conjuncts, is_integer, is_variable

_MAX_HYPOTHESES, _WORK = 60, 100


@dataclass(frozen=True, slots=True)
class Setting:
    """Each hypothesis of a theorem, with the fact that it comes from."""

    stated: dict[Term, Fact]
    unsure: dict[Term, Fact]  # each of these facts has guesses
    conclusions: tuple[Term, ...]  # with the conditions that only some of them have
    induction: tuple[Term, ...] = ()  # the conditions on its index, and last the claim at that index


def setting_of(
    theorem: StatedTheorem, steps: Sequence[Obligation], conventions: Conventions, questions: Questions
) -> Setting:
    each = [list(_hypotheses(claimed)) for claimed in theorem.claims]
    forms = [{(fact.statement, bool(fact.guesses)) for fact in own} for own in each]
    common = [f for f in each[0] if all((f.statement, bool(f.guesses)) in own for own in forms)]
    index = _index_of_induction(theorem, common, steps)
    common = [fact for fact in common if index not in fact.statement.symbols]
    shared, induction = {fact.statement for fact in common}, tuple[Term, ...]()
    conclusions = []
    for claimed, facts in zip(theorem.claims, each, strict=True):
        own = [fact.statement for fact in facts if fact.statement not in shared and not fact.guesses]
        own += [is_integer(index())] if index and is_integer(index()) not in own else []
        claim = claimed.conclusion.claim
        conclusions.append(for_all([index] if index else [], own, claim))
        induction = (*own, claim) if index else ()
    premises = [premise for claimed in theorem.claims for premise in claimed.conclusion.premises]
    facts = _connected([*conclusions, *premises, *(step.claim for step in steps)], common)
    scope, plain = theorem.claims[-1].scope, [fact for fact in facts if not is_of_the_family(fact)]
    terms = [*conclusions, *(fact.statement for fact in plain)]
    for fact in sample_facts(terms, facts, conventions.is_iid, scope):
        inherited = (guess for ground in fact.support for guess in ground.guesses)
        plain.append(replace(fact, guesses=(*fact.guesses, *inherited)))
    plain += conventions.about(conclusions, plain, facts, scope)
    stated: dict[Term, Fact] = {}
    for fact in (fact for fact in plain if not fact.guesses):
        stated.setdefault(fact.statement, fact)
    # To state a hypothesis is also to state that its terms have values. Most do anyway.
    for condition in [each for statement in stated for each in implied_conditions(statement)]:
        if condition not in stated and questions.holds(condition, list(stated.values()), _WORK) is None:
            stated[condition] = Fact(condition, "written", condition)
    unsure = {fact.statement: fact for fact in plain if fact.statement not in stated}
    return Setting(stated, unsure, tuple(conclusions), induction)


def _index_of_induction(
    theorem: StatedTheorem, facts: Sequence[Fact], steps: Sequence[Obligation]
) -> Symbol | None:
    """The n of a claim for all integers n, if its proof goes on to n + 1. It must then not be held fixed."""
    conclusion, *others = (claimed.conclusion for claimed in theorem.claims)
    said = {part for fact in facts for part in conjuncts(fact.statement)}
    parts = {part for step in steps for part in step.claim.subterms()}
    # The t of aₜ is an integer too, in a proof that steps to aₜ₊₁.
    said |= {
        is_integer(p.args[-1])
        for p in conclusion.claim.subterms()
        if p.op == "symbol" and p.args and p.style == "subscript" and not p.loose
    }
    for symbol in in_name_order(conclusion.claim.symbols) if not others else ():
        if symbol.name in conclusion.names and is_integer(symbol()) in said and symbol() + 1 in parts:
            return symbol
    return None


def _hypotheses(claimed: Claimed) -> Iterator[Fact]:
    for fact in claimed.hypotheses:
        for form in fact.forms:
            doubt = (f"line {fact.line} still holds: {fact.text}",) * (fact in claimed.doubted)
            yield replace(form, guesses=form.guesses + doubt, certain=None)
    for premise in claimed.conclusion.premises:
        yield Fact(
            as_hypothesis(premise, claimed.points),
            "condition",
            premise,
            claimed.conclusion.position.line,
            quote=claimed.sentence,
        )


def _connected(terms: Sequence[Term], facts: Sequence[Fact]) -> list[Fact]:
    """The latest facts that some chain of shared names leads to. A definition is about its own name."""
    in_view, found = symbols_of(terms), set[Fact]()
    while len(found) < _MAX_HYPOTHESES:
        more = [
            fact
            for fact in facts
            if fact not in found
            and not in_view.isdisjoint(
                [name_of(fact.head)]
                if fact.kind == "definition" and fact.head is not None
                else fact.statement.symbols
            )
        ][len(found) - _MAX_HYPOTHESES :]
        if not more:
            break
        found.update(more)
        in_view |= symbols_of(fact.statement for fact in more)
    return [fact for fact in facts if fact in found]


class ScriptWriter:
    """`local` has the fact behind each supposition and name of the proof."""

    def __init__(self, theorem: StatedTheorem, setting: Setting) -> None:
        self.local: dict[Term, Fact] = {}
        self._setting = setting
        self._outer = {fact for claimed in theorem.claims for fact in claimed.hypotheses}
        self._fixed = symbols_of(setting.stated)
        self._taken = self._fixed | symbols_of(setting.conclusions)

    def script(self, steps: Sequence[Obligation], tried: Sequence[bool]) -> Script:
        setting = self._setting
        lines = tuple(self._line(step, is_tried, steps) for step, is_tried in zip(steps, tried, strict=True))
        return Script(
            tuple(setting.stated), tuple(setting.unsure), lines, setting.conclusions, setting.induction[-1:]
        )

    def _line(self, step: Obligation, is_tried: bool, steps: Sequence[Obligation]) -> Line:
        names: list[Name] = []
        supposed = list(self._setting.induction[:-1])
        for fact in (fact for fact in step.scope.facts if fact.is_hypothesis and fact not in self._outer):
            statement = fact.forms[-1].statement
            if name := self._name(fact, names):
                names.append(name)
                self.local[name.definition] = fact
            elif (fact.guesses or fact.assuming) and is_probabilistic(fact.said):
                continue  # as "each Xᵢ has mean p", which reminds the reader and supposes nothing
            elif statement not in self._setting.stated and step.variables.isdisjoint(statement.symbols):
                # "Suppose that X ≥ t" in a proof looks at one outcome.
                supposed.append(statement.args[0] if statement.op == "always" else statement)
                self.local[supposed[-1]] = fact
        goal, conditions = step.goal(), step.conditions
        is_bound = not step.variables.isdisjoint(self._fixed | {name.symbol for name in names})
        if is_bound:
            goal, conditions = for_all(in_name_order(step.variables), conditions, goal), ()
        supposed = self._bearing(goal, supposed, names) if not step.is_absurd else supposed
        ends = None if is_bound else _ends(step, steps)
        return Line(
            goal, tuple(dict.fromkeys((*supposed, *conditions))), tuple(names), is_tried, step.is_absurd, ends
        )

    def _name(self, fact: Fact, names: Sequence[Name]) -> Name | None:
        head = fact.head
        if head is None or head.op != "symbol" or fact.conditions or fact.said.args[0] != head:
            return None
        parameters = tuple(arg.data for arg in head.args if arg.op == "symbol" and arg.data in fact.variables)
        used = symbols_of(name.definition for name in names)
        if head.data in self._taken | used or len(set(parameters)) < len(head.args):
            return None
        return Name(fact.statement, head.data, Template(parameters, fact.said.args[1]))

    def _bearing(self, goal: Term, supposed: Sequence[Term], names: Sequence[Name]) -> list[Term]:
        """The text does not show where "fix h" ends. It is over for a line that has no h."""
        settled = self._fixed | {name.symbol for name in names}
        in_view = set(goal.symbols)
        for name in reversed(names):
            in_view |= name.definition.symbols if name.symbol in in_view else set()

        def own(said: Term) -> set[Symbol]:
            return set(filter(is_variable, said.symbols - settled))

        in_view |= {symbol for said in supposed if own(said) & in_view for symbol in own(said)}
        return [
            said
            for said in supposed
            if (own(said) & in_view or not own(said)) and (goal.sources or not said.sources)
        ]


def _ends(step: Obligation, steps: Sequence[Obligation]) -> Term | None:
    """The relation between the first and the last side of the links that lead up to this one."""
    links = [step]
    for link in reversed(step.chain):
        if link is None or not any(link is other for other in steps):
            break
        links.insert(0, link)
    signs = {link.sign for link in links}
    if len(links) < 2 or not is_one_way(signs) or any(len(k.sides) != 2 for k in links):
        return None
    is_of_numbers = all(link.claim.op in ("eq", "le", "lt") for link in links)
    return related(links[0].sides[0], step.sides[1], signs) if is_of_numbers else None
