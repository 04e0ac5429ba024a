"""The ideas behind a proof, by the names that a reader knows. They are read off the kernel's proof."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pac_sym.kernel import Theorem
from pac_sym.search.rule import Rule
from pac_sym.shapes import atoms, operators_in
from pac_sym.terms import Term
from pac_sym.theories.compiled import part_of
from pac_sym.theories.lemma import lemma_of

MARKS: WeakKeyDictionary[Theorem, list[Rule]] = WeakKeyDictionary()  # the rules that gave each theorem
_EXISTENCE = ("integrable", "summable", "has_integral", "differentiable", "bounded_above", "function_of")


class Idea(NamedTuple):
    key: str
    title: str
    is_formula: bool = False  # the title of a lemma that has no name, such as 1 + x ≤ eˣ


# For plain rules: the axioms and lemmas that show each idea, and the operators of the steps that it can be
# the idea of. The first is the one that a reader would name.
_SHOWN_BY = [
    (Idea("markov", "Markov’s inequality"), "markov", ""),
    (Idea("union-bound", "union bound"), "union_bound", ""),
    (Idea("tower-rule", "tower rule"), "tower tower_nested", ""),
    (Idea("fubini", "Fubini’s theorem"), "fubini", ""),
    (
        _INDEPENDENCE := Idea("independence", "independence"),
        "independent_events independent_product independent_exponentials independent_squares "
        "independent_of_events independent_of_product given_nothing given_frozen",
        "",
    ),
    (_SAME_LAW := Idea("same-law", "identical distribution"), "same_law_events same_law_mean", ""),
    (_SAME_LAW, "same_law_map same_law_pairs same_law_joint same_law_samples", "same_law"),
    (_INDEPENDENCE, "independent_functions independent_of_functions", "independent independent_of"),
    (Idea("known-factor", "taking out what is known"), "given_factor", ""),
    (_MONOTONE := Idea("monotone-mean", "monotonicity of the mean"), "given_monotone", ""),
    (_MONOTONE, "expect_monotone almost_monotone", "expect"),
    (_LINEAR := Idea("linearity", "linearity"), "given_add given_sum", ""),
    (_LINEAR, "expect_add expect_scale expect_sum expect_series", "expect symbol"),
    (Idea("indicator", "mean of an indicator"), "expect_indicator", "expect symbol"),
    (Idea("termwise", "term by term"), "sum_compare product_compare sup_least least_bound", "sum prod sup"),
    (Idea("conditioning", "conditional probability"), "conditional", ""),
    (Idea("complement", "complement"), "pr_complement", ""),
    (Idea("certain", "sure or impossible event"), "pr_certain", "pr symbol"),
    (Idea("inclusion", "inclusion of events"), "pr_monotone", ""),
    (Idea("counting", "counting"), "subset_size remove_one", "card"),
    (Idea("induction", "induction"), "induction induction_between", ""),
    (CALCULUS := Idea("calculus", "mean value theorem"), "mean_value", ""),
]
_SAME_EVENT, _DISJOINT = Idea("same-event", "the same event"), Idea("disjoint-events", "disjoint events")
_FEW_EVENTS = Idea("two-events", "union bound")
_NUMBERS, ALGEBRA = Idea("numbers", "numerically"), Idea("algebra", "algebra")
TITLES = [idea.title for idea in (*(row[0] for row in _SHOWN_BY), _SAME_EVENT, _DISJOINT, _NUMBERS)]


def mark(theorem: Theorem, rule: Rule) -> None:
    MARKS.setdefault(theorem, []).append(rule)


def argument(theorem: Theorem, earlier: Container[Theorem] = ()) -> Iterator[Theorem]:
    """Its steps, down to lemmas, theorems and earlier results. How a term was shown to exist is left out."""
    seen: set[Theorem] = set()
    pending = [theorem]
    while pending:
        step = pending.pop()
        if step not in seen:
            seen.add(step)
            yield step
            if not (step in earlier or lemma_of(step) or part_of(step) or is_aside(step, theorem)):
                pending += reversed(step.premises)


def is_aside(step: Theorem, theorem: Theorem) -> bool:
    return step.statement.op in _EXISTENCE and step is not theorem


def ideas_of(theorem: Theorem, earlier: Container[Theorem] = ()) -> list[Idea]:
    """The weightiest first: theorems, named rules, what the axioms show, and estimates. Algebra is none."""
    steps = [
        step for step in argument(theorem, earlier) if step not in earlier and not is_aside(step, theorem)
    ]
    parts, lemmas = filter(None, map(part_of, steps)), list(filter(None, map(lemma_of, steps)))
    rules = [rule for step in steps for rule in reversed(MARKS.get(step, ()))]
    used = {step.arguments[0] if step.rule == "axiom" else step.rule for step in steps}
    found = [Idea(part.whole.name, part.whole.title) for part in parts]
    found += [_named(rule.idea) for rule in rules if rule.idea and not rule.is_theorem]
    found += [
        Idea(lemma.name.replace("_", "-"), lemma.title)
        for lemma in lemmas
        if lemma.is_idea and not lemma.is_formula
    ]
    found += list(_shown_by(used | {lemma.name for lemma in lemmas}, theorem.statement))[: not found]
    found += [Idea(lemma.name, lemma.title, True) for lemma in lemmas if lemma.is_idea and lemma.is_formula]
    return list(dict.fromkeys(found))


def _named(title: str) -> Idea:
    return Idea(
        re.sub(r"(’s)? (inequality|theorem)$", "", title).lower().replace(" ", "-").replace("–", "-"), title
    )


def _shown_by(used: set[str], statement: Term) -> Iterator[Idea]:
    inside, outer = operators_in(statement), [atom.op for atom in atoms(statement)]
    is_equation, chances = statement.op == "eq", outer.count("pr")
    if "expect_indicator" in used and "expect" not in inside:  # events, compared by their indicators
        used = used - {"expect_add", "expect_scale", "expect_indicator"}
        if is_equation and any(side.op == "num" for side in statement.args):
            used.add("pr_certain")
        elif len(outer) - outer.count("symbol") * (not is_equation) > 2:
            used.add("pr_additive")
        else:
            used.add("pr_monotone" if chances > 1 or is_equation else "markov")
    elif chances and {"expect_indicator", "expect_monotone"} <= used:
        used.add("markov")
    if "pr_additive" in used and chances > 1 and not any("independent" in name for name in used):
        yield _DISJOINT if is_equation else _FEW_EVENTS
    for idea, names, subjects in _SHOWN_BY:
        if used.intersection(names.split()) and (not subjects or set(outer).intersection(subjects.split())):
            yield _SAME_EVENT if idea.key == "inclusion" and is_equation else idea
    if "interval" in used and not statement.symbols and inside & {"exp", "log", "sqrt", "pi", "pow"}:
        yield _NUMBERS
