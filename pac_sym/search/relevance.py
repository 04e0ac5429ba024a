"""The quantifier-free facts that bear on a statement, with the instances of the quantified ones."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import combinations

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.basics import basic_facts
from pac_sym.search.context import Context
from pac_sym.search.curves import is_convexity
from pac_sym.search.triggers import (
    Place,
    arguments,
    at_call,
    by_own_sources,
    defined_by,
    is_like,
    is_shifted_twice,
    patterns_of,
    places_of,
    specialised,
)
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
    operators_in,
)
from pac_sym.terms import (
    BINDERS,
    PROBABILISTIC,
    DependenceError,
    Sort,
    Symbol,
    Term,
    conjuncts,
    member,
    open_binder,
)
from pac_sym.theories.logic import applied, at_value, by_logic, parts, without_witness, witness_hypothesis

_ROUNDS = 6
_MAX_FACTS, _MAX_ALIKE = 250, 14


class Relevant:
    def __init__(self, subject: Term, context: Context, spend: Callable[[float], None]) -> None:
        self.subject, self.context, self._spend = subject, context, spend
        self.facts: dict[Term, Theorem] = {}
        self.seen: dict[Term, None] = {}
        self._dormant = [fact for fact in context.facts if fact.statement.op != "forall"]
        self._universals: dict[Term, Theorem | None] = {
            fact.statement: fact for fact in context.facts if fact.statement.op == "forall"
        }
        self._calls: dict[Place, dict[Term, None]] = {}  # those in view whose argument there is complete
        self._witnesses: list[tuple[Term, Symbol]] = []
        self._pending: list[tuple[Term, Signs]] = [(subject, SMALLER)]
        self._done: set[Hashable] = set()
        topics = [
            atom for term in (subject, *(fact.statement for fact in context.local)) for atom in atoms(term)
        ]
        self._subjects = [arg for atom in topics if atom.op == "symbol" for arg in atom.args]
        self._topics = subject.symbols.union(*(fact.statement.symbols for fact in context.local))
        self._wanted, self._is_wide = set(_with_meanings(context, topics)), False
        self.add(*context.local)

    def with_lemmas(self, *lemmas: Theorem) -> Relevant:
        """A copy, so that what is only tried leaves no trace here."""
        other = copy(self)
        for name in ("facts", "seen", "_universals", "_witnesses", "_pending", "_done"):
            setattr(other, name, copy(getattr(self, name)))
        other._calls = {place: dict(calls) for place, calls in self._calls.items()}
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
            self._take(*self._wake())
            self._instantiate()

    def widen(self) -> bool:
        """Take all the other facts too, and tell whether there were any."""
        before, self._is_wide = len(self.facts), True
        self._pending.append((self.subject, SMALLER))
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
        for place, call in arguments(statement):
            self._calls.setdefault(place, {})[call] = None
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
            self._take_about(quantified, kernel.assume(witness_hypothesis(quantified, witness)))

    def _take_about(self, quantified: Term, lemma: Theorem) -> None:
        """An implication between a quantified statement and a case of it. Only the case is news."""
        if lemma.statement not in self.facts:
            self.facts[lemma.statement] = lemma
            condition, conclusion = lemma.statement.args
            self._pending.append((conclusion, LARGER) if condition == quantified else (condition, SMALLER))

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

    def _instantiate(self) -> None:
        """A fact about several indices gives one about fewer, which is taken up at once."""
        has_laws, done = self._may_need_laws(), set[Term]()
        while waiting := [quantified for quantified in self._universals if quantified not in done]:
            done.update(waiting)
            for quantified in waiting:
                fact = self._universals[quantified]
                if fact and (name := defined_by(quantified)) and name.arity > 1:
                    self._unfold(fact, name)
                # Each instance of convexity would bring a new point, so a rule chooses them.
                elif not is_convexity(quantified) and (
                    fact is None or has_laws or not _is_about_laws(quantified)
                ):
                    for value in self._values(quantified, fact):
                        self._take_instance(quantified, fact, value)
                if fact is None and quantified in self.context.by_statement:
                    self._take(self.context.by_statement[quantified])

    def _may_need_laws(self) -> bool:
        """A rule looks up what is known of a term, which is no statement, and a parameter may be a chance."""
        is_open = (
            self.subject.sort is not Sort.TRUTH
            or is_numeric(self.subject)
            or len(set(self.subject.args)) == 1
        )
        return is_open or any(not PROBABILISTIC.isdisjoint(operators_in(atom)) for atom in self.seen)

    def _values(self, quantified: Term, fact: Theorem | None) -> list[Term]:
        values = [
            call.args[place[1]]
            for place, pattern in places_of(quantified)
            for call in self._calls.get(place, ())
            if pattern is None or is_like(pattern, call, place[1])
        ]
        if (name := defined_by(quantified)) is not None:
            values = [value for value in values if not self._stays_folded(name(value))]
        index, patterns = patterns_of(quantified)
        candidates = (
            matched(p, index, atom)
            for p in patterns
            for atom in self.seen
            if atom.op == p.op and p.symbols - index.symbols <= atom.symbols
        )
        values += [value for value in candidates if value is not None]
        if fact is None:
            values += [known.args[0] for known in self.context.by_statement if _is_member(known, quantified)]
            values += self._subjects if quantified.args[0].op != "range" else []
        elif is_numeric(self.subject) and self.subject.symbols & quantified.args[1].symbols:
            # What is known at each index may bound a parameter, and then any index will do.
            members = (known.statement for known in self.context.local)
            values += [known.args[0] for known in members if _is_member(known, quantified)][:1]
            values += quantified.args[0].args[:1] if quantified.args[0].op == "range" and not values else ()
        if quantified.args[0].op == "symbol" and operators_in(quantified.args[1]) & {"forall", "exists"}:
            # Each instance would bring a witness, and that another instance.
            values = [
                value
                for value in values
                if (inside := member(value, quantified.args[0])) in self.seen
                or inside in self.context.by_statement
            ]
        return values

    def _unfold(self, definition: Theorem, name: Symbol) -> None:
        """A definition is used at whole calls. One that only other facts use may stay as it is."""
        calls = dict.fromkeys(self._calls.get((name, 0), ()))
        for call in (call for call in calls if not call.loose and not self._stays_folded(call)):
            is_near = not any(map(is_shifted_twice, call.args)) or call in self.subject.subterms()
            if is_near and self._first_time("unfolded", definition, call):
                self._take(*at_call(definition, call))

    def _stays_folded(self, call: Term) -> bool:
        """A name for a sum or a mean is written out only if the goal has it, or has its parts."""
        if call.sort is Sort.TRUTH:
            return call in self.context.by_statement  # the context has spelled it out
        if call.data not in self.context.definitions or self._is_wide or call in self._wanted:
            return False
        body = self.context.definitions[call.data].body
        is_plain = operators_in(body).isdisjoint(BINDERS | PROBABILISTIC)
        return not is_plain and self._topics.isdisjoint(s for s in body.symbols if s.arity or s.sources)

    def _take_instance(self, quantified: Term, fact: Theorem | None, value: Term) -> None:
        if not self._first_time("instance", quantified, value):
            return
        if is_shifted_twice(value) and value not in self.subject.subterms():
            return
        try:
            if fact is None:
                self._take_about(quantified, at_value(quantified, value))
                return
            instance = specialised(fact, value)
        except DependenceError:
            self._take(*(by_own_sources(fact, value) if fact else ()))
            return
        while instance.statement.op == "implies" and "forall" in operators_in(instance.statement.args[1]):
            met = [
                self.facts.get(part) or self.context.by_statement.get(part)
                for part in conjuncts(instance.statement.args[0])
            ]
            if None in met:
                break
            instance = _met(instance, tuple(filter(None, met)))
        self._take(instance)

    def _congruences(self) -> Iterator[Theorem]:
        """f(a) = f(b) if a = b, wherever the two arguments could be found equal."""
        statements = [self.subject, *self.facts]
        equations = {frozenset(term.args) for statement in statements for term in _of_kind(statement, "eq")}
        powers = dict.fromkeys(term for statement in statements for term in _of_kind(statement, "pow"))
        applied = [atom for atom in self.seen if atom.args and atom.op in ("symbol", "at", "member")]
        alike: dict[tuple[str, Hashable], list[Term]] = {}
        for term in (*applied, *(power for power in powers if power.args[1].op != "num")):
            alike.setdefault((term.op, term.args[1] if term.op == "member" else term.data), []).append(term)
        if len(alike.get(("at", None), ())) > _MAX_ALIKE:  # then only those of one function are compared
            for term in alike["at", None]:
                alike.setdefault(("at", term.args[0]), []).append(term)
        pairs = (pair for terms in alike.values() for pair in combinations(terms[:_MAX_ALIKE], 2))
        for left, right in pairs:
            if all(_may_be_equal(a, b, equations) for a, b in zip(left.args, right.args, strict=True)):
                yield _congruence(left, right)


_congruence = lru_cache(maxsize=5_000)(kernel.congruence)


@lru_cache(maxsize=5_000)
def _detach(fact: Theorem, conditions: tuple[Theorem, ...]) -> list[Theorem]:
    return parts(by_logic(fact.statement.args[1], [fact, *conditions]))


@lru_cache(maxsize=5_000)
def _met(fact: Theorem, conditions: tuple[Theorem, ...]) -> Theorem:
    return applied(fact, *conditions)


def _with_meanings(context: Context, found: Iterable[Term]) -> Iterator[Term]:
    for atom in found:
        yield atom
        yield from _with_meanings(
            context, (a for arg in atom.args if atom.op == "symbol" for a in atoms(arg))
        )
        if (meaning := context.meaning(atom)) is not None:
            yield from _with_meanings(context, atoms(meaning))


@lru_cache(maxsize=5_000)
def _is_about_laws(statement: Term) -> bool:
    """Whether it only compares probabilities or means, or says what their variables are like."""
    if statement.op in ("forall", "implies"):
        return _is_about_laws(statement.args[1])
    if statement.op == "and":
        return all(map(_is_about_laws, statement.args))
    found = [atom for atom in atoms(statement) if atom.args and atom.op != "card"]
    return (
        bool(found) and all(atom.op in PROBABILISTIC - {"always"} for atom in found) and statement.op != "eq"
    )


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


@lru_cache(maxsize=20_000)
def _of_kind(statement: Term, op: str) -> tuple[Term, ...]:
    return tuple(term for term in statement.subterms() if term.op == op and not term.loose)


@lru_cache(maxsize=20_000)
def _keys(statement: Term) -> tuple[Term, ...]:
    found = atoms(statement)
    keys = [atom for atom in found if (atom.args and atom.op != "card") or atom.sources]
    named = [side for side in statement.args if side in found] if statement.op == "eq" else []
    return (*keys, *named) if keys else tuple(found)
