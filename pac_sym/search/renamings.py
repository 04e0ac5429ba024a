"""A compiled theorem just as it is stated, under other names. This needs no probability, mean or sum."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from pac_sym.kernel import Theorem
from pac_sym.search.goal import Goal
from pac_sym.search.operators import RELATIONS
from pac_sym.search.rule import Attempts, Rule
from pac_sym.search.universals import clauses_of
from pac_sym.shapes import atoms
from pac_sym.terms import EVERY, Sources, Symbol, Template, Term, TermError
from pac_sym.theories.compiled import Compiled, Part
from pac_sym.theories.logic import as_template, cut
from pac_sym.theories.sources import Instance, body_of

Names = Mapping[Symbol, Term | Template]
_COST = 2


def renaming_rule(theorem: Compiled) -> Rule:
    apply = partial(_apply, theorem)
    return Rule(theorem.name, apply, theorem.heads, _COST, is_theorem=True, idea=theorem.title)


def heads_in(statement: Term) -> set[str]:
    """The operators of the goals that it could be. Nearly every goal has a letter, so that counts last."""
    found = set[str]()
    for body in (clause.body for clause in clauses_of(statement)):
        heads = {atom.op for atom in atoms(body)} if body.op in RELATIONS else {body.op}
        found |= heads - {"symbol"} or heads
    return found


def _apply(theorem: Compiled, goal: Goal) -> Attempts:
    for part in theorem.conclusions:
        for clause in clauses_of(part.statement):
            if (names := _renamed(clause.body, goal.statement, {})) is not None:
                goal.search.spend(0.2)
                whole = next(_from_facts(goal, sorted(part.hypotheses, key=lambda h: -h.depth), names), None)
                if whole is not None:
                    yield instance_of(
                        goal, part, {s: v for s, v in whole.items() if s not in clause.variables}
                    )


def _renamed(pattern: Term, term: Term, names: Names) -> Names | None:
    if pattern.sort is not term.sort:
        return None
    if pattern.op == "symbol":
        value: Term | Template = term
        if pattern.args:
            if term.op != "symbol" or len(term.args) != len(pattern.args):
                return None
            value = as_template(pattern.data, term.data, term.style)
        elif term.loose:
            return None
        if pattern.data in names and body_of(names[pattern.data]) != body_of(value):
            return None
        names = {**names, pattern.data: value}
    elif pattern.op != term.op or (not pattern.args and pattern != term):
        return None
    for ours, theirs in zip(pattern.args, term.args, strict=False):
        if (found := _renamed(ours, theirs, names)) is None:
            return None
        names = found
    return names


def _from_facts(goal: Goal, hypotheses: Sequence[Term], names: Names) -> Iterator[Names]:
    """The names that the goal does not show are read off facts with the form of the hypotheses."""
    waiting = [hypothesis for hypothesis in hypotheses if not hypothesis.symbols <= names.keys()]
    if not waiting:
        yield names
    for fact in goal.context.by_statement if waiting else ():
        if (found := _renamed(waiting[0], fact, names)) is not None:
            goal.search.spend(0.1)
            yield from _from_facts(goal, waiting[1:], found)


def instance_of(goal: Goal, part: Part, names: Names, over: Sources = EVERY) -> Theorem | None:
    """The part at these values, if its hypotheses are met."""
    try:
        instance = Instance([part.statement, *part.hypotheses], names, over)
        hypotheses = [instance.of(hypothesis) for hypothesis in part.hypotheses]
    except TermError:
        return None
    if instance.clash:
        return None
    met = []
    for hypothesis in sorted(hypotheses, key=lambda h: -h.depth):
        if (proof := goal.side(hypothesis)) is None:
            return None
        met.append(proof)
    theorem = instance.theorem(part.theorem)
    for proof in met:
        if proof.statement in theorem.hypotheses and proof.hypotheses != {proof.statement}:
            theorem = cut(theorem, proof)
    return theorem
