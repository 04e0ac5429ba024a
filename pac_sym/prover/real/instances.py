"""Algebra, with instances of the lemmas about the functions that occur."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.library import exponential as ex
from pac_sym.library import powers
from pac_sym.library.lemma import axiom
from pac_sym.prover.algebra import by_algebra
from pac_sym.prover.budget import Budget, Exhausted
from pac_sym.terms import INTEGERS, Term, conjuncts, integer_literal, is_integer, log

_OPEN = set(
    "add sub mul div neg pow sqrt exp log abs min max floor ceil indicator eq le lt not and or implies iff".split()
)


def _parts(*terms: Term) -> list[Term]:
    seen: dict[Term, None] = {}

    def walk(term: Term) -> None:
        if term not in seen:
            seen[term] = None
            if term.op in _OPEN or (term.op == "member" and term.args[1] == INTEGERS):
                for arg in term.args:
                    walk(arg)

    for term in terms:
        walk(term)
    return list(seen)


def _atoms(term: Term) -> set[Term]:
    return {t for t in _parts(term) if t.op not in _OPEN and t.symbols and t.args[1:] != (INTEGERS,)}


def prove_real(goal: Term, facts: Sequence[Theorem], budget: Budget, effort: int = 2) -> Theorem | None:
    known = [kernel.regroup(p, f) if p != f.statement else f for f in facts for p in conjuncts(f.statement)]
    try:
        return _prove(goal, known, budget, effort)
    except Exhausted:
        return None


def _prove(goal: Term, known: list[Theorem], budget: Budget, effort: int) -> Theorem | None:
    for fact in known:
        if fact.statement == goal:
            return fact
    if goal.op == "and":
        sides = [_prove(side, known, budget, effort) for side in goal.args]
        return kernel.regroup(goal, sides[0], sides[1]) if sides[0] and sides[1] else None
    atoms = _atoms(goal)
    layers = []
    for _ in range(3):
        layers.append([f for f in known if _atoms(f.statement) <= atoms or not goal.symbols])
        atoms = atoms.union(*[_atoms(f.statement) for f in known if _atoms(f.statement) & atoms])
    for position, chosen in enumerate(layers):
        if position and chosen == layers[position - 1]:
            continue
        if found := by_algebra(goal, chosen, budget) or _with_lemmas(goal, chosen, budget, effort):
            return found
    return None


def _with_lemmas(goal: Term, facts: list[Theorem], budget: Budget, effort: int) -> Theorem | None:
    statements = [goal, *[f.statement for f in facts]]
    basic = [lemma for part in _parts(*statements) for lemma in _signs(part)]
    whole = [t.args[0] for t in _parts(*statements, *[b.statement for b in basic]) if t.op == "member"]
    for part in _parts(*statements):
        if part.op in ("le", "lt") and all(s in whole or s.op == "num" for s in part.args):
            left, right = part.args
            basic += [axiom("integer_gap", a=left, b=right), axiom("integer_gap", a=right, b=left)]
    if not basic:
        return None
    if (found := by_algebra(goal, facts + basic, budget)) or effort == 0:
        return found
    simple = [f for f in facts if not any(t.op in ("exp", "log") for t in _parts(f.statement))]
    signs: dict[Term, Theorem | None] = {}

    def positive(term: Term) -> Theorem | None:
        if term not in signs:
            about = [lemma for part in _parts(term) for lemma in _signs(part)]
            signs[term] = by_algebra(term > 0, simple + about, budget)
        return signs[term]

    terms = _parts(*statements)
    extra = []
    for op in ("exp", "pow"):
        for s, t in combinations([t for t in terms if t.op == op], 2):
            extra.append(kernel.congruence(s, t))
            if op == "exp":
                extra.append(ex.exp_increasing(a=s.args[0], b=t.args[0]))
            elif s.args[1] == t.args[1] and integer_literal(s.args[1]) is None:
                extra += [
                    powers.power_increasing(a=u.args[0], b=v.args[0], c=s.args[1])
                    for u, v in ((s, t), (t, s))
                ]
    if extra and (found := by_algebra(goal, facts + basic + extra, budget)):
        return found
    pending = [t.args[0] for t in terms if t.op == "log"]
    extra = []
    for t in terms:
        if t.op in ("eq", "le", "lt") and any(
            p.op == "exp" or (p.op == "pow" and integer_literal(p.args[1]) is None) for p in _parts(t)
        ):
            extra.append(ex.log_increasing(a=t.args[0], b=t.args[1]))
            pending += t.args
    leaves = []
    for t in pending:
        if sign := positive(t):
            extra.append(sign)
        match t.op, t.args:
            case "mul" | "div", (u, v):
                extra.append((ex.log_product if t.op == "mul" else ex.log_quotient)(a=u, b=v))
                pending += [w for w in (u, v) if w not in pending]
            case "pow", (u, v):
                extra.append(powers.log_power(a=u, b=v))
                pending += [u] * (u not in pending)
            case "exp", (u,):
                extra.append(ex.log_exp(a=u))
            case _ if t not in leaves:
                leaves.append(t)
                extra += [ex.log_sign(a=t), ex.log_tangent(a=t)]
    extra += [ex.log_increasing(a=s, b=t) for s, t in combinations(leaves, 2)]
    return by_algebra(goal, facts + basic + extra, budget)


def _signs(term: Term) -> Iterator[Theorem]:
    match term.op, term.args:
        case "exp", (u,):
            yield ex.exp_positive(a=u)
            yield ex.exp_tangent(a=u)
        case "log", (u,):
            yield ex.log_sign(a=u)
        case "pow", (u, v) if integer_literal(v) is None:
            yield powers.power_positive(a=u, b=v)
            yield powers.power_degenerate(a=u, b=v)
        case "floor" | "ceil", (u,):
            yield axiom("floor" if term.op == "floor" else "ceiling", a=u)
        case "member", (u, _) if u.op in ("add", "sub", "mul", "neg"):
            yield axiom("integer_closure", a=u.args[0], b=u.args[-1])
            for arg in u.args:
                yield from _signs(is_integer(arg))
