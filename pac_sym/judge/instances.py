"""An earlier step, used at other values: for every h under a sum, or at t = ε/2."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from pac_sym.elaborate.facts import Fact, in_order
from pac_sym.elaborate.shapes import arguments_in, for_all, has_op, is_recurrence, matching, size
from pac_sym.latex import to_text
from pac_sym.search.universals import tidied
from pac_sym.shapes import atoms, is_numeric, offset_of, shifted
from pac_sym.terms import Symbol, Term, TermError, always, is_variable, substitute

_MAX_INSTANCES, _MAX_MATCHES = 4, 2
_LEAST_PATTERN = 4  # nodes of a numerical term
_ATOMS, _FUNCTIONS = ("pr", "expect", "sum", "prod", "sup", "symbol", "at"), ("log", "exp", "pow", "binomial")


def instances(terms: Sequence[Term], lemmas: Iterable[Fact], in_force: Collection[Fact]) -> list[Fact]:
    """Whatever a lemma rested on that the new values touch, or that has lapsed, becomes its condition."""
    parts: dict[str, list[Term]] = {}
    for part in dict.fromkeys(part for term in terms for part in term.subterms() if part.args):
        parts.setdefault(part.op, []).append(part)
    found: list[tuple[float, Fact]] = []
    for lemma in lemmas:
        for values, share in sorted(_matches(lemma, parts), key=lambda match: -match[1])[:_MAX_MATCHES]:
            with suppress(TermError):  # a random value cannot stand for a parameter under Pr
                if (values or lemma not in in_force) and (fact := _instance(lemma, values, in_force)):
                    found.append((share + lemma.is_chain / 2 + (lemma.kind != "result"), fact))
    best = {fact.statement: fact for _, fact in sorted(found, key=lambda pair: -pair[0])}
    return list(best.values())[:_MAX_INSTANCES]


def at_neighbours(claim: Term, known: Sequence[Fact]) -> list[Fact]:
    """The formula for a(n + 1), at the a(n) or a(n + 2) of the claim. That it holds there too is a guess."""
    found: dict[Term, Fact] = {}
    calls = dict.fromkeys(p for p in claim.subterms() if p.op == "symbol" and p.args and not p.loose)
    for fact in reversed(known):
        if fact.head is None or fact.said.op != "eq" or fact.conditions or fact.kind == "result":
            continue
        for call in (call for call in calls if call.data == fact.head.data):
            moved = [(a, b) for a, b in zip(fact.head.args, call.args, strict=True) if a != b]
            if len(moved) != 1 or fact.unindexed or (fact.is_hypothesis and fact.variables):
                continue
            (index, old), (base, new) = map(offset_of, moved[0])
            if index is None or index != base or index.op != "symbol" or not is_variable(index.data):
                continue
            if index.data in fact.said.args[1].symbols:  # else it may be about one index alone
                said = tidied(substitute(fact.said, {index.data: shifted(index, new - old)}))
                guess = f"line {fact.line} holds for every {to_text(index)}: {fact.text}"
                found.setdefault(
                    call, Fact(said, "claim", said, fact.line, call, frozenset({fact}), guesses=(guess,))
                )
    return list(found.values())[:_MAX_MATCHES]


def _matches(lemma: Fact, parts: dict[str, list[Term]]) -> Iterator[tuple[dict[Symbol, Term], float]]:
    """The values that differ from the lemma's own, and how much of the lemma they make fit."""
    variables = frozenset(filter(is_variable, lemma.said.symbols))
    for pattern in _patterns(
        lemma.said, lemma.is_unproved or lemma.is_chain or any(map(_is_substantial, lemma.support))
    ):
        # A bound on E[Y] bears on an event about Y, and one on Pr[A] on a union of such events.
        for shape in (pattern, pattern.args[0]) if pattern.op in ("expect", "pr") else (pattern,):
            for part in parts.get(shape.op, ()):
                if (values := matching(shape, part, variables, is_loose=True)) is not None:
                    changed = {s: v for s, v in values.items() if v != s() and s not in lemma.variables}
                    yield changed, size(shape) / size(lemma.said) + (shape.op in ("pr", "expect", "sum"))


@lru_cache(maxsize=4_096)
def _patterns(said: Term, is_worth_citing: bool) -> list[Term]:
    """A step of mere algebra is sooner proved again than cited."""
    found = [atom for atom in atoms(said) if atom.op in _ATOMS and atom.args]
    found = [atom for atom in found if is_worth_citing or atom.op not in ("symbol", "at")]
    if found or not is_worth_citing:
        return sorted(found, key=size)[-2:]
    return [p for p in said.subterms() if p.op in _FUNCTIONS and size(p) >= _LEAST_PATTERN and not p.loose][
        :2
    ]


def _is_substantial(ground: Fact) -> bool:
    is_deep = has_op(ground.said, ("sum", "prod", "sup", "pr", "expect")) or is_recurrence(ground.said)
    return is_deep and ground.kind != "convention"


def _instance(lemma: Fact, values: dict[Symbol, Term], in_force: Collection[Fact]) -> Fact | None:
    if values and any(not fact.unindexed.isdisjoint(lemma.said.symbols) for fact in (lemma, *lemma.support)):
        return None
    conditions, support, notes = list(lemma.conditions), set(), list(lemma.assuming)
    for fact in in_order(lemma.support) if lemma.kind == "result" else [lemma]:
        touched = fact.statement.symbols.intersection(values)
        is_cited = fact.kind in ("claim", "theorem") and (touched <= fact.parameters or fact is lemma)
        if is_cited and not touched <= fact.parameters:
            return None
        if is_cited:
            support.add(fact)
            notes += [f"line {fact.line} holds for every {to_text(s())}" for s in sorted(touched, key=repr)]
        for ground in in_order(fact.setting) if is_cited else [fact]:
            # The range that a letter suggested then may not be one that it suggests now.
            is_usual = ground.line is None and is_numeric(ground.statement)
            has_lapsed = is_usual or (
                ground.line is not None and not all(f in in_force for f in ground.support or [ground])
            )
            if (
                is_cited
                and ground.kind == "claim"
                and ground.statement.symbols.intersection(values) <= ground.parameters
                and not has_lapsed
            ):
                continue
            if has_lapsed or not ground.statement.symbols.isdisjoint(values):
                conditions.append(ground.statement)
            elif not is_cited:
                support.add(ground)
    # The prover finds the arguments for itself. That also serves an index that is bound.
    general = [*lemma.variables, *(s for s in values if values[s].loose or s in arguments_in(lemma.said))]
    fixed = {symbol: value for symbol, value in values.items() if symbol not in general}
    if any(not value.symbols.isdisjoint(general) for value in fixed.values()):
        return None
    said = substitute(lemma.said, fixed)
    statement = for_all(general, [substitute(c, fixed) for c in dict.fromkeys(conditions)], said)
    if statement.sources and not lemma.statement.sources:
        statement = always(statement)
    assuming = tuple(dict.fromkeys(notes))
    return Fact(
        statement,
        "result",
        said,
        lemma.line,
        None,
        frozenset(support),
        assuming,
        guesses=lemma.guesses,
        is_instance=bool(fixed) and lemma.kind != "result",
    )
