"""Vectors and matrices, which come written out in coordinates, and other polynomials in finite sums."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from itertools import product as combined

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.latex.arrays import A_COORDINATE
from pac_sym.search.equations import Rewriting, about_coordinates, entry_of
from pac_sym.search.goal import Goal
from pac_sym.search.normal_form import Binder, NormalForm, best_order, nested, opened, value_of
from pac_sym.search.polynomials import TooLarge, multiplied, unknowns
from pac_sym.search.rule import Attempts, rule
from pac_sym.search.rules.signs import sum_of_squares
from pac_sym.search.universals import Clause, Values, clauses, fits, instance, least_of
from pac_sym.shapes import atoms, factors, operators_in, product
from pac_sym.terms import (
    PROBABILISTIC,
    ZERO,
    Symbol,
    Template,
    Term,
    bind,
    body_at,
    eq,
    ne,
    node,
    open_binder,
    substitute,
)
from pac_sym.theories.lemma import axiom
from pac_sym.theories.logic import by_logic, parts
from pac_sym.theories.matrices import only_inverse

_MAX_FACTS, _MAX_INSTANCES = 10, 4


@rule("sum at symbol", 12)
def multiplied_out(goal: Goal) -> Attempts:
    """Bring the sums of the goal, and those of the facts about the same things, to their normal form."""
    found = [atom for atom in atoms(goal.statement) if is_written_out(atom)]
    coordinates = [x for x in atoms(goal.statement) if x.style == A_COORDINATE and x not in found]
    is_given_by_sums = coordinates and any("sum" in operators_in(x.body) for x in about_coordinates(goal))
    if is_given_by_sums or any(map(_is_about_arrays, found)):
        found += coordinates
        if goal.statement.op == "eq" and "inverse" in operators_in(goal.statement):
            goal.note_progress()  # the normal form decides, and is long where there are many factors
        for backwards in _directions(goal):
            yield goal.close(*lemmas) if (lemmas := normal_forms(goal, found, backwards=backwards)) else None
        if goal.statement.op == "eq" and (mirrors := _symmetric_inverses(goal)):
            yield goal.close(*normal_forms(goal, found, mirrors=mirrors))


def _directions(goal: Goal) -> tuple[bool, ...]:
    """Backwards first, if the goal solves an equation by an inverse that no equation has."""
    if "inverse" not in operators_in(goal.statement) or not (equations := about_coordinates(goal)):
        return (False,)
    is_solved = not any("inverse" in operators_in(equation.body) for equation in equations)
    return is_solved, not is_solved


@rule("at symbol", 12.5)
def at_combinations(goal: Goal) -> Attempts:
    """Use what is known of f(x) for every vector x at a point with no name, such as w − ηg."""
    calls = [x for x in atoms(goal.statement) if x.op != "sum" and is_written_out(x)]
    if all(_name_of(arg).op != "tuple" for call in calls for arg in call.args):
        return
    known = [x for clause in clauses(goal.context) for x in _instances_at(goal, clause, calls)][
        :_MAX_INSTANCES
    ]
    if known:
        statements = (goal.statement, *(fact.statement for fact in known))
        terms = dict.fromkeys(x for statement in statements for x in atoms(statement) if is_written_out(x))
        yield goal.close(*known, *normal_forms(goal, list(terms), known))


def _instances_at(goal: Goal, clause: Clause, calls: list[Term]) -> Iterator[Theorem]:
    points: dict[Symbol, dict[Term, None]] = {variable: {} for variable, _ in clause.binders}
    for pattern in (x for x in atoms(clause.body) if x.op != "sum" and is_written_out(x)):
        for call in calls:
            values: Values = {}
            if fits(_with_names(pattern), _with_names(call), clause.variables, values):
                for variable, value in values.items():
                    points[variable][value] = None
    for chosen in islice(combined(*points.values()), _MAX_FACTS):
        is_new = any(point.op == "tuple" for point in chosen) and len(set(chosen)) == len(chosen)
        if is_new and (found := instance(goal, clause, dict(zip(points, chosen, strict=True)))):
            yield found


def _with_names(call: Term) -> Term:
    return call.with_args(*map(_name_of, call.args))


def _name_of(point: Term) -> Term:
    """w, for the tuple of the coordinates of w."""
    entry = point.args[1] if point.op == "tuple" else point
    is_named = entry.op == "at" and entry.args[1] == Term("bound", (), 0) and not entry.args[0].loose
    return entry.args[0] if is_named else point


@rule("sum", 24.5)
def with_known_terms(goal: Goal) -> Attempts:
    """The same for other sums, where an equation gives their terms."""
    found = [atom for atom in atoms(goal.statement) if is_written_out(atom)]
    if not any(map(_is_about_arrays, found)) and found and about_coordinates(goal):
        yield goal.close(*lemmas) if (lemmas := normal_forms(goal, found)) else None


def normal_forms(
    goal: Goal,
    terms: list[Term],
    lemmas: Sequence[Theorem] = (),
    backwards: bool = False,
    mirrors: Sequence[Theorem] = (),
) -> list[Theorem]:
    """Equations for the terms, and for like ones in the facts; and which of the sums are sums of squares."""
    try:
        context = goal.context.knowing(*mirrors) if mirrors else goal.context
        brief = Goal(goal.search, goal.statement, context, 0)  # its side conditions are many
        form = Rewriting(brief, [*_about_inverses(goal), *mirrors], backwards)
        own = list(filter(None, map(form.of_unknown, terms)))
        values = [*terms, *map(value_of, own)]
        subjects = goal.statement.symbols.union(*(value.symbols for value in values))
        view = goal.view.with_lemmas(*lemmas, *own)
        known = (x for op in ("sum", "symbol") for x in view.known_atoms(op) if x.symbols <= subjects)
        others = nearest(values, (atom for atom in known if not any(atom in atoms(v) for v in values)))
        equations = [*own, *filter(None, map(form.of_unknown, others))]
        divisors = (x.args[1] for each in equations for x in unknowns(value_of(each)) if x.op == "div")
        equations += filter(None, [goal.side(ne(divisor, 0)) for divisor in dict.fromkeys(divisors)])
        sums = [atom for term in (*values, *others) for atom in atoms(term) if atom.op == "sum"]
        if goal.statement.op == "eq" and "sqrt" not in operators_in(goal.statement):
            return equations
        return [*equations, *filter(None, (_not_negative(goal, total) for total in dict.fromkeys(sums)))]
    except TooLarge:
        return []


def nearest(subjects: list[Term], candidates: Iterable[Term]) -> list[Term]:
    """A few that are written out, those first that bring in the fewest new vectors and sequences."""
    seen = {part for term in subjects for part in term.subterms()}

    def strangers(term: Term) -> int:
        return sum(part.op == "symbol" and part not in seen for part in term.subterms())

    return sorted(filter(is_written_out, candidates), key=strangers)[:_MAX_FACTS]


def is_written_out(atom: Term) -> bool:
    inside = operators_in(atom)
    is_finite_sum = atom.op == "sum" and "integers" not in operators_in(atom.args[0])
    return inside.isdisjoint(PROBABILISTIC) and (
        is_finite_sum or (atom.op in ("at", "symbol") and "tuple" in inside)
    )


def _is_about_arrays(atom: Term) -> bool:
    if atom.op != "sum":
        return True
    return any(
        x.op == "sum" or (x.op == "at" and x.args[1].op == "bound") or _is_delta(x)
        for x in unknowns(atom.args[1])
    ) or (
        atom.args[0].op == "range" and any(x.op == "at" and x.args[1].op == "bound" for x in atom.subterms())
    )


def _is_delta(term: Term) -> bool:
    events = term.args[0].subterms() if term.op == "indicator" else ()
    return any(event.op == "eq" and Term("bound", (), 0) in event.args for event in events)


def _not_negative(goal: Goal, total: Term) -> Theorem | None:
    """xᵀAᵀAx is a sum of squares, once the index that its two halves share is the outermost."""
    if evident := sum_of_squares(goal, total):
        return evident
    binders, factors = opened(total, goal.context.symbols)
    for shared in (chosen for size in range(1, len(binders)) for chosen in combinations(binders, size)):
        pieces: dict[tuple[str, ...], list[Term]] = {}
        for own, group in _apart([binder for binder in binders if binder not in shared], factors):
            pieces.setdefault(tuple(best_order(own, group)[0]), []).append(nested(own, multiplied(group)))
        if all(len(alike) % 2 == 0 for alike in pieces.values()):
            squares = nested(shared, product([x for alike in pieces.values() for x in alike[::2]]) ** 2)
            same, sign = NormalForm(goal).of(squares), sum_of_squares(goal, squares)
            return by_logic(0 <= total, [same, sign]) if sign and value_of(same) == total else None
    return None


def _apart(binders: list[Binder], factors: list[Term]) -> list[tuple[list[Binder], list[Term]]]:
    """The factors in groups, no two of which share one of these indices."""
    groups = [[factor] for factor in factors]
    for index, _ in binders:
        joined = [factor for group in groups if any(index in x.symbols for x in group) for factor in group]
        groups = [*(group for group in groups if not any(index in x.symbols for x in group)), joined]
    return [([b for b in binders if any(b[0] in x.symbols for x in group)], group) for group in groups]


@rule("invertible", 12)
def invertible(goal: Goal) -> Attempts:
    yield _known(goal, goal.statement)
    if goal.statement.args[1].op == "tuple" and (found := _inverse_by_parts(goal, *goal.statement.args)):
        yield parts(found)[0]


def _known(goal: Goal, statement: Term) -> Theorem | None:
    """That an inverse exists is a condition of each coordinate, so it may stand under idle quantifiers."""
    for clause in (clause for clause in clauses(goal.context) if clause.body == statement):
        firsts = {index: first for index, domain in clause.binders if (first := least_of(domain)) is not None}
        if len(firsts) == len(clause.binders) and (found := instance(goal, clause, firsts)):
            return found
    return goal.context.by_statement.get(statement)


def _inverses_near(goal: Goal) -> list[Term]:
    """Those in the goal, or in an equation about it."""
    terms = (goal.statement, *(clause.body for clause in about_coordinates(goal)))
    inverses = (x for term in terms for x in term.subterms() if x.op == "inverse" and not x.loose)
    return list(dict.fromkeys(inverse for inverse in inverses if inverse.args[1].op == "tuple"))


def _symmetric_inverses(goal: Goal) -> list[Theorem]:
    """The inverse of a matrix that is symmetric by its form, as XᵀX is, is symmetric too."""
    found = []
    for inverse in _inverses_near(goal):
        entry, form = entry_of(inverse.args[1], goal.context.symbols), NormalForm(goal)
        i, j = entry.parameters
        if value_of(form.of(entry.body - substitute(entry.body, {i: j(), j: i()}))) == ZERO:
            turned = Template((i, j), node("at", node("at", inverse, j()), i()))
            law = only_inverse(n=inverse.args[0], u=entry, w=turned)
            if met := goal.prove(law.statement.args[0]):
                found += parts(kernel.modus_ponens(law, met))[1:]
    return found


def _about_inverses(goal: Goal) -> list[Theorem]:
    """For each inverse near the goal: what it is, or else that it cancels."""
    lemmas: dict[Term, list[Theorem]] = {}
    pending = _inverses_near(goal)
    for inverse in pending:
        size, matrix = inverse.args
        if inverse in lemmas:
            continue
        if found := _inverse_by_parts(goal, size, matrix):
            lemmas[inverse] = parts(found)[1:]
            pending += [x for x in found.statement.subterms() if x.op == "inverse"]
        else:
            cancels = goal.use(axiom("inverse", n=size, u=entry_of(matrix, goal.context.symbols)))
            lemmas[inverse] = parts(cancels) if cancels else []
    return [lemma for group in lemmas.values() for lemma in group]


def _inverse_by_parts(goal: Goal, size: Term, matrix: Term) -> Theorem | None:
    """That the matrix is invertible, and its inverse, if a candidate is found to be a right inverse."""
    entry = entry_of(matrix, goal.context.symbols)
    i, j = entry.parameters
    for candidate in (*_candidates(goal, size, entry.body, i, j), *_stated(goal, entry)):
        if (i in candidate.symbols) and (matrix not in candidate.subterms()):
            law = only_inverse(n=size, u=entry, w=Template((i, j), candidate))
            if met := goal.prove(law.statement.args[0]):
                return kernel.modus_ponens(law, met)
    return None


def _candidates(goal: Goal, size: Term, entry: Term, i: Symbol, j: Symbol) -> Iterator[Term]:
    """The entry (i, j) of the inverse: of a multiple, a product, a transpose or an inverse."""
    indices = node("range", 1, size)
    matrix = bind("tuple", i, indices, bind("tuple", j, indices, entry))
    varying = [factor for factor in factors(entry) if {i, j} & factor.symbols]
    if entry == node("indicator", eq(i(), j())):
        yield entry
    elif entry.op == "mul" and len(varying) == 1:
        scale = product([factor for factor in factors(entry) if factor not in varying])
        yield from (inverse / scale for inverse in _candidates(goal, size, varying[0], i, j))
    elif (
        entry.op == "at" and entry.args[0].op == "at" and (entry.args[0].args[1], entry.args[1]) == (j(), i())
    ):
        yield from _candidates(goal, size, entry, j, i)  # both the matrix and its inverse are transposed
        return
    elif entry.op == "at" and entry.args[0].op == "at" and entry.args[0].args[0].op == "inverse":
        yield body_at(body_at(entry.args[0].args[0].args[1], i()), j())
        return
    elif entry.op == "sum" and entry.args[0] == indices and entry.args[1].op == "mul":
        k, body = open_binder(entry, goal.context.symbols)
        left, right = body.args if i in body.args[0].symbols else body.args[::-1]
        for first in (
            _candidates(goal, size, left, i, k) if j not in left.symbols and i not in right.symbols else ()
        ):
            for second in _candidates(goal, size, right, k, j):
                terms = substitute(second, {k: i(), j: k()}) * substitute(first, {i: k(), k: j()})
                yield bind("sum", k, indices, terms)
    if _known(goal, node("invertible", size, matrix)):
        yield node("at", node("at", node("inverse", size, matrix), i()), j())


def _stated(goal: Goal, entry: Template) -> Iterator[Term]:
    """B, where AB = I is known."""
    i, j = entry.parameters
    for clause in about_coordinates(goal):
        total = next(
            (side for side in clause.body.args if side.op == "sum" and side.args[1].op == "mul"), None
        )
        if (
            total is not None
            and len(clause.binders) == 2
            and any(x.op == "indicator" for x in clause.body.args)
        ):
            (row, _), (column, _) = clause.binders
            left, right = body_at(total, j()).args
            if substitute(left, {row: i()}) == entry.body:
                yield substitute(right, {j: i(), column: j()})
