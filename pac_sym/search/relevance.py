"""The quantifier-free facts that bear on a statement, with the instances of the quantified ones."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from copy import copy
from functools import lru_cache
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.basics import basic_facts
from pac_sym.search.context import Context
from pac_sym.search.curves import is_convexity
from pac_sym.shapes import (
    EITHER,
    LARGER,
    SMALLER,
    Signs,
    atoms,
    compose,
    is_numeric,
    matched,
    offset_of,
)
from pac_sym.terms import (
    REALS,
    DependenceError,
    Sort,
    Symbol,
    Term,
    conjuncts,
    eq,
    member,
    open_binder,
    shared,
)
from pac_sym.theories.logic import at_value, by_logic, parts, without_witness, witness_hypothesis

_ROUNDS = 6
_MAX_FACTS, _MAX_ALIKE = 250, 14
Place = tuple[Hashable, int]  # a function, and a position among its arguments


class Relevant:
    def __init__(self, subject: Term, context: Context, spend: Callable[[float], None]) -> None:
        self.subject, self.context, self._spend = subject, context, spend
        self.facts: dict[Term, Theorem] = {}
        self.seen: dict[Term, None] = {}
        self._dormant = [fact for fact in context.facts if fact.statement.op != "forall"]
        self._universals: dict[Term, Theorem | None] = {
            fact.statement: fact for fact in context.facts if fact.statement.op == "forall"
        }
        self._values: dict[Place, dict[Term, None]] = {}
        self._witnesses: list[tuple[Term, Symbol]] = []
        self._pending: list[tuple[Term, Signs]] = [(subject, SMALLER)]
        self._done: set[Hashable] = set()
        topics = [
            atom for term in (subject, *(fact.statement for fact in context.local)) for atom in atoms(term)
        ]
        self._subjects = [arg for atom in topics if atom.op == "symbol" for arg in atom.args]
        self.add(*context.local)

    def with_lemmas(self, *lemmas: Theorem) -> Relevant:
        """A copy, so that what is only tried leaves no trace here."""
        other = copy(self)
        for name in ("facts", "seen", "_universals", "_witnesses", "_pending", "_done"):
            setattr(other, name, copy(getattr(self, name)))
        other._values = {place: dict(values) for place, values in self._values.items()}
        other.add(*lemmas)
        return other

    def _first_time(self, *key: Hashable) -> bool:
        is_new = key not in self._done
        self._done.add(key)
        return is_new

    def add(self, *theorems: Theorem) -> None:
        """Take in facts, and then all that they bring into view."""
        self._take(*theorems)
        for _ in range(_ROUNDS):
            if not self._pending or len(self.facts) > _MAX_FACTS:
                break
            pending, self._pending = self._pending, []
            self._spend(0.05 * len(pending))
            for statement, polarity in pending:
                self._look_at(statement, polarity)
            self._take(*self._wake(), *self._instances())

    def widen(self) -> bool:
        """Take all the other facts too, and tell whether there were any."""
        before = len(self.facts)
        self.add(*self._dormant)
        return len(self.facts) > before

    def known_atoms(self, op: str) -> list[Term]:
        """Atoms that are in view, or in any quantifier-free fact of the context."""
        dormant = [atom for fact in self._dormant for atom in atoms(fact.statement)]
        return [atom for atom in dict.fromkeys([*self.seen, *dormant]) if atom.op == op]

    def all_facts(self) -> list[Theorem]:
        facts = [*self.detached(), *self.facts.values(), *self._congruences()]
        self._spend(0.02 * len(facts))
        return facts

    def is_about_no_witness(self, fact: Theorem) -> bool:
        return all(witness not in fact.statement.symbols for _, witness in self._witnesses)

    def without_witnesses(self, theorem: Theorem | None) -> Theorem | None:
        for quantified, witness in reversed(self._witnesses if theorem else []):
            theorem = theorem and without_witness(theorem, quantified, witness)
        return theorem

    def detached(self) -> list[Theorem]:
        """The conclusions of the facts whose conditions are facts too."""
        known, waiting = (
            dict(self.facts),
            [f for f in self.facts.values() if f.statement.op in ("implies", "iff")],
        )
        while ready := [f for f in waiting if all(part in known for part in conjuncts(f.statement.args[0]))]:
            waiting = [fact for fact in waiting if fact not in ready]
            for fact in ready:
                met = tuple(known[part] for part in conjuncts(fact.statement.args[0]))
                for found in _detach(fact, met):
                    if known.setdefault(found.statement, found) is found and found.statement.op in (
                        "implies",
                        "iff",
                    ):
                        waiting.append(found)
        return [fact for statement, fact in known.items() if statement not in self.facts]

    def _take(self, *theorems: Theorem) -> None:
        for theorem in theorems:
            for fact in parts(theorem):
                if fact.statement not in self.facts:
                    self.facts[fact.statement] = fact
                    if fact.statement.op == "forall":
                        self._universals[fact.statement] = fact
                    self._pending.append((fact.statement, LARGER))

    def _look_at(self, statement: Term, polarity: Signs) -> None:
        for place, value in _arguments(statement):
            self._values.setdefault(place, {})[value] = None
        for atom, inner in atoms(statement).items():
            if atom not in self.seen:
                self.seen[atom] = None
                self._take(*basic_facts(atom, self.context))
                if atom.op in ("symbol", "at", "member"):
                    self._pending += [
                        (arg, EITHER) for arg in atom.args if arg.args and arg.sort is not Sort.SET
                    ]
            if atom.op in ("forall", "exists"):
                for sign in compose(inner, polarity):
                    if self._first_time("quantifier", atom, sign):
                        self._open_quantifier(atom, sign)

    def _open_quantifier(self, quantified: Term, sign: int) -> None:
        if (quantified.op == "forall") == (sign > 0):
            self._universals.setdefault(quantified, None)
        elif quantified not in self.facts or quantified.op == "exists":
            in_use = self.context.symbols.union(self.subject.symbols, *(fact.symbols for fact in self.facts))
            witness, _ = open_binder(quantified, in_use)
            self._witnesses.append((quantified, witness))
            self._take(kernel.assume(witness_hypothesis(quantified, witness)))

    def _wake(self) -> list[Theorem]:
        """The dormant facts that speak of something in view: of a compound atom, if they have any."""
        applied = {atom.data for atom in self.seen if atom.op == "symbol" and atom.args}
        equations = (term for statement in self.facts for term in _of_kind(statement, "eq"))
        equated = {side for term in equations if term.depth == 2 for side in term.args}
        woken: list[Theorem] = []
        dormant: list[Theorem] = []
        for fact in self._dormant:
            is_relevant = any(
                atom in self.seen or (atom.data in applied and equated.issuperset(atom.args))
                for atom in _keys(fact.statement)
            )
            (woken if is_relevant else dormant).append(fact)
        self._dormant = dormant
        return woken

    def _instances(self) -> Iterator[Theorem]:
        for quantified, fact in list(self._universals.items()):
            if is_convexity(quantified):  # each instance would bring a new point, so a rule chooses them
                continue
            values = [value for place in _places(quantified) for value in self._values.get(place, ())]
            index, patterns = _patterns(quantified)
            candidates = (
                matched(p, index, atom)
                for p in patterns
                for atom in list(self.seen)
                if atom.op == p.op and p.symbols - index.symbols <= atom.symbols
            )
            values += [value for value in candidates if value is not None]
            if fact is None:
                values += [
                    known.args[0] for known in self.context.by_statement if _is_member(known, quantified)
                ]
                values += self._subjects if quantified.args[0].op != "range" else []
            elif is_numeric(self.subject) and self.subject.symbols & quantified.args[1].symbols:
                # What is known at each index may bound a parameter, and then any index will do.
                members = (known.statement for known in self.context.local)
                values += [known.args[0] for known in members if _is_member(known, quantified)][:1]
                values += (
                    quantified.args[0].args[:1] if quantified.args[0].op == "range" and not values else ()
                )
            if quantified.args[0].op == "symbol" and quantified.args[1].op in ("forall", "exists"):
                # Each instance would bring a witness, and that another instance.
                values = [value for value in values if member(value, quantified.args[0]) in self.seen]
            for value in values:
                is_far = _is_shifted_twice(value) and value not in self.subject.subterms()
                if not is_far and self._first_time("instance", quantified, value):
                    try:
                        yield _specialised(fact, value) if fact else at_value(quantified, value)
                    except DependenceError:
                        yield from _by_own_sources(fact, value) if fact else ()
            if fact is None and quantified in self.context.by_statement:
                yield self.context.by_statement[quantified]

    def _congruences(self) -> Iterator[Theorem]:
        """f(a) = f(b) if a = b, wherever the two arguments could be found equal."""
        statements = [self.subject, *self.facts]
        equations = {frozenset(term.args) for statement in statements for term in _of_kind(statement, "eq")}
        powers = dict.fromkeys(term for statement in statements for term in _of_kind(statement, "pow"))
        applied = [atom for atom in self.seen if atom.args and atom.op in ("symbol", "at", "member")]
        alike: dict[tuple[str, Hashable], list[Term]] = {}
        for term in (*applied, *(power for power in powers if power.args[1].op != "num")):
            alike.setdefault((term.op, term.args[1] if term.op == "member" else term.data), []).append(term)
        pairs = (pair for terms in alike.values() for pair in combinations(terms[:_MAX_ALIKE], 2))
        for left, right in pairs:
            if all(_may_be_equal(a, b, equations) for a, b in zip(left.args, right.args, strict=True)):
                yield _congruence(left, right)


_congruence = lru_cache(maxsize=5_000)(kernel.congruence)


@lru_cache(maxsize=5_000)
def _detach(fact: Theorem, conditions: tuple[Theorem, ...]) -> list[Theorem]:
    return parts(by_logic(fact.statement.args[1], [fact, *conditions]))


def _is_shifted_twice(value: Term) -> bool:
    """As k − 1 − 1 is. A recurrence would otherwise be unrolled without end."""
    return bool(offset_of(value)[1] and value.args and offset_of(value.args[0])[1] and value.args[0].args)


def _is_member(statement: Term, quantified: Term) -> bool:
    return statement.op == "member" and statement.args[1] == quantified.args[0]


def _may_be_equal(first: Term, second: Term, equations: set[frozenset[Term]]) -> bool:
    if first == second or frozenset((first, second)) in equations:
        return True
    if first.op == second.op == "symbol":
        pairs = zip(first.args, second.args, strict=False)
        return first.data == second.data and all(_may_be_equal(a, b, equations) for a, b in pairs)
    (base, offset), (other, shift) = offset_of(first), offset_of(second)
    return first.sort is Sort.NUMBER and (base != other or offset == shift)


@lru_cache(maxsize=5_000)
def _specialised(fact: Theorem, value: Term) -> Theorem:
    instance = kernel.specialise(fact, value)
    condition = instance.statement.args[0]
    return kernel.modus_ponens(instance, _is_real(value)) if condition.args[1].op == "reals" else instance


def _by_own_sources(definition: Theorem, value: Term) -> Iterator[Theorem]:
    """R(h) = Pr[…] holds at a learned h too, once Pr ranges over the test point alone."""
    index, body = open_binder(definition.statement, (s for h in definition.hypotheses for s in h.symbols))
    if definition.statement.args[0] == REALS and body.op == "eq" and body.args[1].op in ("pr", "expect"):
        narrowed = kernel.rescope(body.args[1], shared(body.args[1].args[0].sources, body.args[1].data))
        equation = eq(body.args[0], narrowed.statement.args[1])
        each = by_logic(equation, [_specialised(definition, index()), narrowed])
        with suppress(DependenceError):
            yield _specialised(kernel.generalise(each, index, REALS), value)


@lru_cache(maxsize=5_000)
def _patterns(quantified: Term) -> tuple[Term, tuple[Term, ...]]:
    """The bound variable, and the atoms in which it occurs only within larger arguments, as in f(k + 1)."""
    index, body = open_binder(quantified)
    while body.op == "always":
        body = body.args[0]
    direct = [atom for atom in atoms(body) if any(value == index() for _, value in _arguments(atom))]
    return index(), tuple(
        atom for atom in atoms(body) if index in atom.symbols and atom.args and atom not in direct
    )


@lru_cache(maxsize=1_000)
def _is_real(value: Term) -> Theorem:
    return kernel.arithmetic(member(value, REALS))


@lru_cache(maxsize=20_000)
def _of_kind(statement: Term, op: str) -> tuple[Term, ...]:
    return tuple(term for term in statement.subterms() if term.op == op and not term.loose)


@lru_cache(maxsize=20_000)
def _keys(statement: Term) -> tuple[Term, ...]:
    found = atoms(statement)
    keys = [atom for atom in found if (atom.args and atom.op != "card") or atom.sources]
    named = [side for side in statement.args if side in found] if statement.op == "eq" else []
    return (*keys, *named) if keys else tuple(found)


def _slots(term: Term) -> Iterator[tuple[Place, Term]]:
    if term.op in ("symbol", "at"):
        yield from (((term.data or "at", position), arg) for position, arg in enumerate(term.args))
    elif term.op == "member" and term.args[1].op not in ("reals", "integers"):
        yield (term.args[1], 0), term.args[0]


@lru_cache(maxsize=20_000)
def _arguments(statement: Term) -> tuple[tuple[Place, Term], ...]:
    """Where each complete term stands as an argument."""
    return tuple(slot for term in statement.subterms() for slot in _slots(term) if not slot[1].loose)


@lru_cache(maxsize=5_000)
def _places(quantified: Term) -> tuple[Place, ...]:
    """Where the bound variable stands as an argument: a term found in such a place is worth trying."""
    index, body = open_binder(quantified)
    if quantified.args[0].op == "reals" and body.op in ("eq", "iff"):
        body = body.args[0] if index in body.args[0].symbols else body  # a definition is read from the left
    places = [place for place, value in _arguments(body) if value == index()]
    return tuple(dict.fromkeys(places or [(quantified.args[0], 0)]))
