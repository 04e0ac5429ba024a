"""Taking statements into a branch: equations are solved, bounds indexed, and easy consequences drawn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import chain

from pac_sym import kernel
from pac_sym.arithmetic import sides, signs
from pac_sym.arithmetic.atoms import COMPARISONS, is_integrality
from pac_sym.arithmetic.knowledge import Bound, Clause, Knowledge, KnownSign, MayBeZero
from pac_sym.arithmetic.polynomial import Atom, Poly, Ratio, TooLarge
from pac_sym.arithmetic.proof import (
    A,
    B,
    C,
    Proof,
    above_zero,
    by_shape,
    chained,
    follows,
    identity,
    negation,
    numerically,
)
from pac_sym.terms import FALSE, TRUE, ZERO, Term, conjuncts, eq, integer_literal, is_integer, ne
from pac_sym.theories.lemma import axiom

_MAX_PROPAGATED_ATOMS = 4


def alternatives(statement: Term) -> list[Term]:
    """Statements of which one holds exactly when this one does, with negations pushed inwards."""
    statement = pushed(statement)
    if statement.op == "or":
        return [*alternatives(statement.args[0]), *alternatives(statement.args[1])]
    if statement.op == "not" and statement.args[0].op == "eq":
        a, b = statement.args[0].args
        return [a < b, b < a]
    return [] if statement == FALSE else [statement]


def pushed(statement: Term) -> Term:
    """An equivalent statement whose outermost connective is `and` or `or`, or which has none left."""
    if statement.op == "implies":
        return negation(statement.args[0]) | statement.args[1]
    if statement.op == "iff":
        p, q = statement.args
        return (p >> q) & (q >> p)
    if statement.op != "not":
        return statement
    inner = pushed(statement.args[0])
    if inner.op in ("and", "or"):
        return Term("or" if inner.op == "and" else "and", tuple(map(negation, inner.args)))
    if inner.op in ("true", "false"):
        return TRUE if inner == FALSE else FALSE
    return negation(inner) if inner.op != "not" else pushed(inner.args[0])


def evident(knowledge: Knowledge, statement: Term) -> Proof | None:
    """A proof by signs and closure alone."""
    plain = pushed(statement)
    proof: Proof | None = None
    if plain.op in ("le", "lt"):
        proof = knowledge.term_sign(difference(plain), plain.op == "lt", solver=False)
    elif plain.op == "eq" and (same := _identical(knowledge, plain)):
        proof = same
    elif plain.op in ("and", "eq"):
        a, b = plain.args
        first = evident(knowledge, a if plain.op == "and" else a <= b)
        second = evident(knowledge, b if plain.op == "and" else b <= a) if first else None
        return follows(statement, first, second) if second else None
    elif is_integrality(plain):
        proof = knowledge.integral(plain.args[0])
    elif plain == TRUE:
        return follows(statement)
    elif (options := alternatives(plain)) != [plain]:
        proof = next(filter(None, (evident(knowledge, option) for option in options)), None)
    if proof is None:
        proof = next((c.source for c in knowledge.clauses if c.source.statement in (statement, plain)), None)
    return follows(statement, proof) if proof else None


def _identical(knowledge: Knowledge, equation: Term) -> Proof | None:
    try:
        normal = knowledge.normal(difference(equation))
    except (MayBeZero, TooLarge):
        return None
    return None if normal.ratio.top else follows(equation, normal.equation)


def difference(comparison: Term) -> Term:
    """The right side minus the left."""
    left, right = comparison.args
    return right if left.op == "num" and left.data == 0 else right - left


def _parts(proof: Proof) -> Iterator[Proof]:
    statement = pushed(proof.statement)
    if statement.op == "and":
        for part in conjuncts(statement):
            if statement is proof.statement:
                yield from _parts(Proof(part, partial(_regrouped, part, proof)))
            else:
                yield from _parts(follows(part, proof))
    elif statement.op in ("le", "lt") and (pieces := _without_extremum(statement)):
        for piece in pieces:
            yield from _parts(follows(piece, proof))
    elif statement != TRUE:
        yield follows(statement, proof)


def _regrouped(part: Term, proof: Proof) -> kernel.Theorem:
    return kernel.regroup(part, proof())


def _without_extremum(comparison: Term) -> list[Term]:
    """max(a, b) ≤ c says that a ≤ c and b ≤ c."""
    left, right = comparison.args
    if left.op in ("max", "abs"):
        lefts = left.args if left.op == "max" else (left.args[0], -left.args[0])
        return [comparison.with_args(part, right) for part in lefts]
    return [comparison.with_args(left, part) for part in right.args] if right.op == "min" else []


def _urgency(proof: Proof) -> tuple[int, int]:
    """Simple facts come first, since they give the signs that the normal forms of the others need."""
    statement = proof.statement
    if statement.op not in COMPARISONS:
        return (0 if is_integrality(statement) else 3 if statement.op == "or" else 1), statement.depth
    return 1, statement.depth + (statement.op == "eq")


def absorb(knowledge: Knowledge, proofs: list[Proof]) -> None:
    """Add the statements, and look again at older ones that they may simplify."""
    pending = [part for proof in proofs for part in _parts(proof)]
    for _ in range(2 + sum(proof.statement.op == "eq" for proof in pending)):
        before = len(knowledge.solved), len(knowledge.facts)
        for proof in sorted(pending, key=_urgency):
            _take(knowledge, proof)
        _propagate_bounds(knowledge)
        if knowledge.absurd or before == (len(knowledge.solved), len(knowledge.facts)):
            break
        pending = _withdraw_stale(knowledge)
    else:
        for proof in sorted(pending, key=_urgency):
            _take(knowledge, proof)
    if knowledge.search.effort:
        _reformulate(knowledge)


def _withdraw_stale(knowledge: Knowledge) -> list[Proof]:
    stale = {
        fact.source: None
        for fact in knowledge.facts
        if not fact.settled or not fact.poly.inside.isdisjoint(knowledge.solved)
    }
    stale.update(dict.fromkeys(clause.source for clause in knowledge.clauses))
    knowledge.facts = [fact for fact in knowledge.facts if fact.source not in stale]
    knowledge.clauses = []
    return list(stale)


def _take(knowledge: Knowledge, proof: Proof) -> None:
    statement = proof.statement
    knowledge.search.spend(0.05)
    try:
        if is_integrality(statement):
            _integer(knowledge, proof)
        elif statement.op in ("le", "lt"):
            sign = follows(above_zero(difference(statement), statement.op == "lt"), proof)
            _inequality(knowledge, sign, proof)
        elif statement.op == "eq":
            _equation(knowledge, proof)
        else:
            _clause(knowledge, proof)
    except (MayBeZero, TooLarge):
        knowledge.clauses.append(Clause((statement,), proof, proof))


def _integer(knowledge: Knowledge, proof: Proof) -> None:
    """With n − 1, as at the end of a range, n is an integer too."""
    whole = proof.statement.args[0]
    knowledge.integers[whole] = proof
    if whole.op in ("add", "sub") and integer_literal(step := whole.args[1]) is not None:
        back, statement = (whole - step if whole.op == "add" else whole + step), is_integer(whole.args[0])
        laws = (
            partial(axiom, "integer_closure", a=whole, b=step),
            partial(kernel.congruence, statement, is_integer(back)),
        )
        if whole.args[0] not in knowledge.integers:
            _integer(knowledge, follows(statement, proof, numerically(is_integer(step)), *laws))


def _inequality(knowledge: Knowledge, sign: Proof, source: Proof, derived: bool = False) -> None:
    split, settled = knowledge.split(sign.right), knowledge.normal(sign.right).settled
    poly, sign = split.core, split.lower(sign)
    if not poly.variables:
        if opposite := knowledge.sign(-poly, not sign.strict, solver=False):
            knowledge.absurd = follows(FALSE, sign, opposite)
        return
    if (atom := poly.as_atom) is not None and atom.kind == "exp":
        return
    if tighter := signs.rounded(knowledge, poly, sign):
        _index(knowledge, poly, sign)
        poly, sign = tighter
    if opposite := knowledge.sign(-poly, strict=False, solver=False):
        if sign.strict or opposite.strict:
            knowledge.absurd = follows(FALSE, sign, opposite)
        elif _solve(knowledge, poly, follows(eq(poly.term, 0), sign, opposite)):
            return
    if not any(fact.poly == poly and fact.proof.strict >= sign.strict for fact in knowledge.facts):
        knowledge.facts.append(KnownSign(poly, sign, source, settled, derived))
        _index(knowledge, poly, sign)


def _index(knowledge: Knowledge, poly: Poly, sign: Proof) -> None:
    part, value = signs.varying_part(poly)
    known = knowledge.lower.get(part, [])
    if not known or not known[-1].exceeds(value, sign.strict):
        knowledge.lower[part] = [*known, Bound(value, sign.strict, sign)]
    knowledge.remember(poly, sign)
    knowledge.memo.clear()


def _equation(knowledge: Knowledge, proof: Proof) -> None:
    left, right = proof.statement.args
    if left.op == "symbol" and (known := knowledge.normal(left)).equation is None:
        (x,), value = known.ratio.top.atoms, knowledge.normal(right)
        if x not in value.ratio.inside:
            _eliminate(knowledge, x, chained(proof, value.equation) or proof)
            return
    split = knowledge.split(left - right)
    above, below = follows(0 <= left - right, proof), follows(0 <= right - left, proof)
    if split.core.variables:
        zero = follows(eq(split.core.term, 0), proof, split.equation)
        if split.scale and split.equation:
            values = {"A": left - right, "B": split.scale.right, "C": split.core.term}
            premises = follows(eq(left - right, 0), proof), split.scale, split.equation
            zero = by_shape(
                zero.statement, lambda: (eq(A, 0) & (0 < B) & eq(A, B * C)) >> eq(C, 0), *premises, **values
            )
        if _solve(knowledge, split.core, zero, left):
            return
    _inequality(knowledge, above, proof)
    _inequality(knowledge, below, proof)
    if split.core.variables and knowledge.search.effort and split.core.inside.isdisjoint(knowledge.solved):
        _solve(knowledge, split.core, zero, left)  # the equation itself may show that a coefficient is not 0


def _solve(knowledge: Knowledge, poly: Poly, zero: Proof, preferred: Term | None = None) -> bool:
    """Eliminate a variable by an equation poly = 0."""
    options = [(x, parts) for x in poly.atoms if x.kind == "variable" and (parts := poly.linear_in(x))]
    options.sort(
        key=lambda o: (o[0].term != preferred, o[0].term in knowledge.integers, o[1][0].total_degree)
    )
    for x, (a, b) in options:
        if nonzero := knowledge.nonzero(a):
            try:
                value = knowledge.normal(-b.term / a.term)
            except MayBeZero:
                continue
            solution = by_shape(
                eq(x.term, -b.term / a.term),
                lambda: (eq(A * C + B, 0) & ne(A, 0)) >> eq(C, -B / A),
                chained(identity(a.term * x.term + b.term, poly.term), zero) or zero,
                follows(ne(a.term, 0), nonzero),
                A=a.term,
                B=b.term,
                C=x.term,
            )
            _eliminate(knowledge, x, follows(eq(x.term, value.ratio.term), solution, value.equation))
            return True
    return False


def _eliminate(knowledge: Knowledge, x: Atom, solution: Proof) -> None:
    knowledge.solved[x], value = solution, solution.right
    if whole := knowledge.integers.get(x.term):
        same = partial(kernel.congruence, whole.statement, is_integer(value))
        knowledge.integers.setdefault(value, follows(is_integer(value), whole, same, solution))
    knowledge.memo.clear()


def _clause(knowledge: Knowledge, proof: Proof) -> None:
    statement = proof.statement
    if statement.op == "not" and statement.args[0].op == "eq":
        _disequation(knowledge, proof)
    options, refutations = [], []
    match alternatives(statement):
        case [Term(op="lt", args=(zero, base)), Term(op="and"), Term(op="and")] if zero == ZERO:
            if knowledge.term_sign(base, strict=True, solver=knowledge.search.effort > 0):
                return  # the definedness of a power says nothing more once its base is positive
    for option in alternatives(statement):
        if statement.op == "or" and evident(knowledge, option):
            return
        if refutation := evident(knowledge, negation(option)):
            refutations.append(refutation)
        else:
            options.append(option)
    if not options:
        knowledge.absurd = follows(FALSE, proof, *refutations)
    elif len(options) == 1 and options[0] != statement:
        for part in _parts(follows(options[0], proof, *refutations)):
            _take(knowledge, part)
    else:
        remaining = follows(reduce(Term.__or__, options), proof, *refutations)
        knowledge.clauses.append(Clause(tuple(options), proof, remaining))


def _disequation(knowledge: Knowledge, proof: Proof) -> None:
    """No factor of the difference is zero."""
    gap = difference(proof.statement.args[0])
    normal = knowledge.normal(gap)
    for factor, _ in normal.ratio.top.factors[1]:
        if factor not in knowledge.distinct:
            cofactor = Ratio(divmod(normal.ratio.top, factor)[0], normal.ratio.bottom).term
            divisors = [knowledge.nonzero(part) for part in normal.ratio.bottom]
            spelled = identity(normal.ratio.term, factor.term * cofactor, *divisors)
            same = chained(normal.equation, spelled) or spelled
            knowledge.distinct[factor] = by_shape(
                ne(factor.term, 0),
                lambda: (ne(A, 0) & eq(A, B * C)) >> ne(B, 0),
                follows(ne(gap, 0), proof),
                same,
                A=gap,
                B=factor.term,
                C=cofactor,
            )
            knowledge.memo.clear()


def _propagate_bounds(knowledge: Knowledge) -> None:
    """From p < q and q < 1, conclude p < 1."""
    linear = [
        f
        for f in knowledge.facts
        if f.poly.total_degree == 1 and 1 < len(f.poly.atoms) <= _MAX_PROPAGATED_ATOMS
    ]
    for fact in [*linear, *reversed(linear)]:
        for monomial, coefficient in fact.poly.terms.items():
            if not monomial or monomial[0][0].kind != "variable":
                continue
            own = Poly({monomial: coefficient})
            if rest := signs.linear_bound(knowledge, own - fact.poly):
                poly, strict = (own - Poly.of(rest[0])).primitive[1], rest[1] or fact.proof.strict
                part, value = signs.varying_part(poly)
                known = knowledge.lower.get(part)
                if not known or not known[-1].exceeds(value, strict):
                    sign = follows(above_zero(poly.term, strict), fact.proof, *rest[2])
                    _inequality(knowledge, sign, fact.source, derived=True)


def _reformulate(knowledge: Knowledge) -> None:
    """Take logarithms of H·e⁻ˣ ≤ δ, square ε ≥ √x, and exponentiate ln x ≥ 2."""
    inherited = set(knowledge.parent.facts) if knowledge.parent else set()
    for fact in [fact for fact in knowledge.facts if fact not in inherited and not fact.derived]:
        for way in chain(sides.logarithms(fact.poly), sides.powers(fact.poly), sides.exponentials(fact.poly)):
            if not way.complete or (way.conditions and evident(knowledge, negation(way.conditions[0]))):
                continue
            small = [knowledge.term_sign(c.args[1], c.op == "lt") for c in way.conditions[:1]]
            if all(small):
                sign = follows(above_zero(way.difference, fact.proof.strict), fact.proof, way.law, *small)
                try:
                    for condition in [c for c in way.conditions[1:] if not evident(knowledge, c)]:
                        _inequality(
                            knowledge, follows(condition, fact.proof, *small), fact.source, derived=True
                        )
                    _inequality(knowledge, sign, fact.source, derived=True)
                except (MayBeZero, TooLarge):
                    continue
                if way.conditions:
                    knowledge.facts = [
                        replace(f, superseded=True) if f is fact else f for f in knowledge.facts
                    ]
                break
