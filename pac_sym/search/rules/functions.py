"""A term as a fixed function of a variable, a pair, a history or a block."""

from collections.abc import Container, Iterator
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.search.conversion import converted, sameness, with_arguments
from pac_sym.search.facts import has, in_scope, mentions
from pac_sym.search.goal import Goal
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.spelling import same
from pac_sym.search.universals import Values, clauses, fits, instance
from pac_sym.shapes import fingerprint, is_random, matched
from pac_sym.terms import (
    BINDERS,
    PROBABILISTIC,
    REALS,
    ZERO,
    Sort,
    Sources,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    eq,
    fresh,
    node,
    open_binder,
    shared,
    substitute,
)
from pac_sym.theories.conditioning import earlier_history
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import applied, axiom_over, by_logic, family, parts
from pac_sym.theories.pairs import component, components
from pac_sym.theories.rewriting import restated, substituted

_MAX_FACTS_IN_A_ROW = 3
Path = tuple[int | Term, ...]  # positions in pairs, and indices in tuples


class Function(NamedTuple):
    """The template takes the variable, or the components of a pair. The equation is `term = its value`."""

    template: Template
    equation: Theorem


@lru_cache(maxsize=20_000)
def random_symbols(term: Term, over: Sources) -> frozenset[Symbol]:
    """Those that make the term vary."""
    if not is_random(over, term):
        return frozenset()
    own = [term.data] if term.op == "symbol" and shared(term.data.sources, over) else []
    args = term.args[1:] if term.op == "expect_given" and term.data == over else term.args
    found = frozenset(own).union(*(random_symbols(arg, over) for arg in args))
    return frozenset(symbol for symbol in found if shared(symbol.sources, term.sources))


def paired(terms: list[Term]) -> Term:
    return reduce(partial(node, "pair"), terms)


def abstracted(term: Term, variable: Term, over: Sources) -> Template | None:
    """For a term that is random only where the variable, or a component of the pair, is written out."""
    parameters: dict[Term, Symbol] = {}
    for part in _arguments(variable):
        parameters[part] = fresh("z", term.symbols.union(variable.symbols, parameters.values()))

    def walk(part: Term, averaged: Sources) -> Term:
        if part in parameters and not shared(part.sources, averaged):
            return parameters[part]()
        if not is_random(over, part):
            return part
        inside = averaged | part.data if part.op in PROBABILISTIC else averaged
        return part.with_args(*(walk(arg, inside) for arg in part.args))

    body = walk(term, frozenset())
    if is_random(over, body) or len(parameters) < len(_arguments(variable)):
        return None
    return Template(tuple(parameters.values()), body)


def as_function(goal: Goal, term: Term, variable: Term, over: Sources) -> Function | None:
    """Also through definitions, and the entries and components that lie deeper in the variable."""
    if template := abstracted(term, variable, over):
        return Function(template, by_logic(eq(term, term)))
    needed = random_symbols(goal.context.unfolded(term), over)
    if not needed <= variable.symbols | goal.context.unfolded(variable).symbols:
        return None
    equation = _through(variable, over, goal.at(term, goal.context.at_every_outcome(over)), term)
    template = equation and abstracted(equation.statement.args[1], variable, over)
    return Function(template, equation) if equation and template else None


def _arguments(variable: Term) -> tuple[Term, ...]:
    return variable.args if variable.op == "pair" else (variable,)


def _through(variable: Term, over: Sources, goal: Goal, term: Term) -> Theorem | None:
    """`term = other`, in which whatever can be read off the variable is."""
    if not is_random(over, term) or term in _arguments(variable) or term.op == "expect_given":
        return None
    for whole in _arguments(variable) if term.sort is Sort.NUMBER else ():
        for path in _paths(whole, term):
            if equation := _read(goal, whole, path, term):
                return equation
    if (meaning := goal.context.meaning(term)) is not None and (defined := goal.side(eq(term, meaning))):
        rest = _through(variable, over, goal, meaning)
        return by_logic(eq(term, rest.statement.args[1]), [defined, rest]) if rest else defined
    return with_arguments(goal, term, partial(_through, variable, over)) if term.args else None


def _paths(whole: Term, term: Term) -> Iterator[Path]:
    if fingerprint(whole) == fingerprint(term):
        yield ()
    elif whole.op == "pair":
        for position, part in enumerate(whole.args):
            yield from ((position, *path) for path in _paths(part, term))
    elif whole.op == "tuple":
        index, body = open_binder(whole, term.symbols)
        for value in dict.fromkeys(indices_of(body, index, term)):
            if not value.sources:
                yield from ((value, *path) for path in _paths(body_at(whole, value), term))


def indices_of(body: Term, index: Symbol, term: Term) -> Iterator[Term]:
    """The values of the index at which the body may hold the term."""
    if (value := matched(body, index(), term)) is not None:
        yield value
        return
    patterns = [part for part in body.subterms() if part.op == "symbol" and index in part.symbols]
    for pattern in (pattern for pattern in patterns if pattern.args and pattern.data.sources):
        for part in (part for part in term.subterms() if part.data == pattern.data and not part.loose):
            if (value := matched(pattern, index(), part)) is not None:
                yield value
            elif len(part.args) == 1 and not pattern.loose:
                yield part.args[0] - substitute(pattern.args[0], {index: ZERO})


def _read(goal: Goal, whole: Term, path: Path, term: Term) -> Theorem | None:
    reading = by_logic(eq(whole, whole))
    for step in path:
        access, value = reading.statement.args
        hole = fresh("z", reading.statement.symbols | term.symbols | goal.context.symbols)
        if isinstance(step, int):
            law, pattern = parts(components(a=value.args[0], b=value.args[1]))[step], component(step, hole())
        elif entry := goal.use(axiom("tuple_entry", I=value.args[0], f=family(value), a=step)):
            law, pattern = entry, node("at", hole(), step)
        else:
            return None
        backwards = by_logic(eq(value, access), [reading])
        reading = substituted(backwards, Template((hole,), eq(pattern, law.statement.args[1])), law)
    access, value = reading.statement.args
    spelling = same(goal, term, value)
    return spelling and by_logic(eq(term, access), [spelling, reading])


def unfolding(goal: Goal, term: Term) -> Theorem | None:
    """`term = other`, with the random names written out once."""

    def step(inner: Goal, name: Term) -> Theorem | None:
        meaning = inner.context.meaning(name)
        return None if meaning is None else inner.side(sameness(name, meaning))

    names = goal.context.definitions
    return converted(
        goal, term, lambda p: p.op == "symbol" and p.data in names and bool(p.data.sources), step
    )


def unfoldings(goal: Goal, term: Term) -> Iterator[Theorem]:
    """The equations that lead from the term to one with no random names."""
    while equation := unfolding(goal, term):
        term = equation.statement.args[1]
        yield equation


def determined(
    goal: Goal, term: Term, given: Term, over: Sources, facts_left: int = _MAX_FACTS_IN_A_ROW
) -> Theorem | None:
    """That the term is a function of what is given."""
    claim = node("function_of", term, given, over=over)
    if function := as_function(goal, term, given, over):
        return _explicitly(claim, function)
    goal = goal.at(claim, goal.context.at_every_outcome(over))
    if (equation := unfolding(goal, given)) is not None:
        meaning = equation.statement.args[1]
        if found := determined(goal, term, meaning, over, facts_left):
            return restated(found, claim, equation)
    if not mentions(goal, "function_of") and not has(goal.context.unfolded(term), "expect_given"):
        return None
    if found := _by_history(goal, claim):
        return found
    for step in determinants(goal, term, over) if facts_left else ():
        if rest := determined(goal, step.statement.args[1], given, over, facts_left - 1):
            return _composed(step, rest)
    return _by_parts(goal, claim, facts_left)


def _by_history(goal: Goal, claim: Term) -> Theorem | None:
    """F(j) is a function of F(k), for j ≤ k, if each member of the sequence determines the one before."""
    early, late = claim.args
    if early.op != "symbol" or early.data != late.data or len(early.args) != 1:
        return None
    links = (clause.body for clause in clauses(goal.context) if clause.body.op == "function_of")
    if not any(link.args[0].data == link.args[1].data == early.data for link in links):
        return None
    i = fresh("i", claim.symbols)
    law = earlier_history(claim.data, F=Template((i,), early.with_args(i())), a=early.args[0], b=late.args[0])
    ends, grows = law.statement.args[0].args
    index, step, context = goal.inside(grows)
    inner = goal.at(step.args[1], context.supposing(step.args[0]))
    link = goal.side(ends) and next(_stated_as(inner, step.args[1]), None)
    each = link and kernel.generalise(kernel.discharge(step.args[0], link), index, REALS)
    return each and goal.use(law, each)


def _stated_as(goal: Goal, claim: Term) -> Iterator[Theorem]:
    """The claim from a general fact, in which its indices may be spelled otherwise."""
    for clause in clauses(goal.context):
        values: Values = {}
        if clause.body.op == claim.op and fits(clause.body.args[1], claim.args[1], clause.variables, values):
            found = instance(goal, clause, values) if clause.variables <= values.keys() else None
            spellings = (
                [same(goal, *pair) for pair in zip(found.statement.args, claim.args, strict=True)]
                if found
                else []
            )
            if found and all(spellings):
                yield restated(found, claim, *filter(None, spellings))


def determinants(goal: Goal, term: Term, over: Sources) -> Iterator[Theorem]:
    """That the term is a function of something: by a fact, or as a conditional mean is."""
    if term.op == "expect_given" and term.data == over:
        yield axiom_over("given_known", over, X=term.args[0], Y=term.args[1])
    elif mentions(goal, "function_of"):
        near = goal.at(term)
        for known in near.view.known_atoms("function_of"):
            is_apt = fingerprint(known.args[0]) == fingerprint(term) != fingerprint(known.args[1])
            theorem = in_scope(near, known, over) if is_apt else None
            if theorem and (spelling := same(near, known.args[0], term)):
                yield restated(theorem, theorem.statement.with_args(term, known.args[1]), spelling)


def _explicitly(claim: Term, function: Function) -> Theorem:
    (term, given), over, (template, equation) = claim.args, claim.data, function
    if given.op != "pair":
        law = axiom_over("function_of", over, X=term, Y=given, f=template)
        return applied(law, kernel.at_every_outcome(equation, over))
    first, second = given.args
    law = axiom_over("function_of_both", over, X=first, Z=second, Y=given, u=template)
    return restated(applied(law, axiom_over("function_of_pair", over, X=first, Y=second)), claim, equation)


def _composed(first: Theorem, second: Theorem) -> Theorem:
    (x, y), z = first.statement.args, second.statement.args[1]
    return applied(axiom_over("function_of_function", first.statement.data, X=x, Y=y, Z=z), first, second)


def _by_parts(goal: Goal, claim: Term, facts_left: int) -> Theorem | None:
    """The term is a function of its parts, or of the tuple of its terms, and each of those is known."""
    (term, given), over = claim.args, claim.data
    if term.op == "pair":
        first = determined(goal, term.args[0], given, over, facts_left)
        second = first and determined(goal, term.args[1], given, over, facts_left)
        s, t = Symbol("s"), Symbol("t")
        pairing = Template((s, t), node("pair", s(), t()))
        law = axiom_over("function_of_both", over, X=term.args[0], Z=term.args[1], Y=given, u=pairing)
        return first and second and applied(law, first, second)
    if term.op == "tuple" and not is_random(over, term.args[0]):
        index, body, context = goal.inside(term)
        each = determined(goal.at(body, context), body, given, over, facts_left)
        law = axiom_over("function_of_tuple", over, I=term.args[0], X=family(term), Y=given)
        return each and goal.use(law, kernel.generalise(each, index, term.args[0]))
    if goal.context.meaning(term) is not None and (equation := unfolding(goal, term)):
        found = determined(goal, equation.statement.args[1], given, over, facts_left)
        return found and restated(found, claim, equation)
    if term.op in PROBABILISTIC or (term.op == "symbol" and shared(term.data.sources, over)):
        return None
    pieces = list(dict.fromkeys(_pieces(term, over)))
    if (
        not pieces
        or term in pieces
        or (known := determined(goal, paired(pieces), given, over, facts_left)) is None
    ):
        return None
    function = as_function(goal, term, paired(pieces), over)
    return function and _composed(_explicitly(claim.with_args(term, paired(pieces)), function), known)


def _pieces(term: Term, over: Sources) -> Iterator[Term]:
    """The random numbers of which the term is made. Those that depend on its index come as a tuple."""
    index, inside = open_binder(term) if term.op in BINDERS else (None, None)
    for arg in term.args if inside is None else (inside,):
        if is_random(over, arg):
            is_whole = arg.sort is Sort.NUMBER and (arg.op in ("symbol", "tuple") or arg.op in PROBABILISTIC)
            for piece in (arg,) if is_whole else _pieces(arg, over):
                yield bind("tuple", index, term.args[0], piece) if index and index in piece.symbols else piece


class Occurrence(NamedTuple):
    """A random symbol at its arguments, with the indices that are bound around it and their domains."""

    leaf: Term
    bound: tuple[tuple[Symbol, Term], ...]


def occurrences(
    term: Term, over: Sources, in_use: frozenset[Symbol], among: Container[Symbol] | None = None
) -> Iterator[Occurrence]:
    among = random_symbols(term, over) if among is None else among
    if not is_random(over, term):
        return
    if term.op == "symbol" and term.data in among:
        yield Occurrence(term, ())
    elif term.op in BINDERS:
        index, body = open_binder(term, in_use)
        for leaf, bound in occurrences(body, over, in_use | {index}, among):
            is_used = any(index in part.symbols for part in (leaf, *(domain for _, domain in bound)))
            yield Occurrence(leaf, ((index, term.args[0]), *bound) if is_used else bound)
    else:
        for arg in term.args[1:] if term.op == "expect_given" else term.args:
            yield from occurrences(arg, over, in_use, among)


@rule("function_of", 1, forward=True)
def function_of(goal: Goal) -> Attempts:
    for atom, signs in goal.aimed("function_of"):
        if 1 in signs and goal.first_time("function of", atom):
            yield determined(goal, atom.args[0], atom.args[1], atom.data)
