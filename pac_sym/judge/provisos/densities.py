"""What the notation of densities takes for granted: p(x) is a law, and p(x, y) has p(x) as its marginal."""

from collections.abc import Iterator, Sequence

from pac_sym.elaborate.shapes import for_all, has_opaque
from pac_sym.judge.provisos.parts import Proviso, opened
from pac_sym.latex import to_text
from pac_sym.reading.formulas.opaque import atom, atom_kind, is_unsaid_range
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import factors, is_random, replace
from pac_sym.terms import (
    EVERY,
    ONE,
    REALS,
    Sort,
    Sources,
    Symbol,
    Term,
    always,
    bind,
    body_at,
    eq,
    forall,
    member,
    node,
    open_binder,
    pr,
)
from pac_sym.theories.domains import onwards, start_of

LAW_LETTERS = ("p", "q", "pi", "P")
_Binders = list[tuple[str, Symbol, Term]]  # each operator, with its variable and its domain
_EXISTS = {"sum": "summable", "integral": "has_integral"}


def of_densities(goal: Term) -> Iterator[Proviso]:
    """For the sums and integrals over a whole space."""
    parts = list(dict.fromkeys(opened(goal, goal.symbols)))
    yield from _as_totals(goal, parts)
    for total, outer in parts:
        if total.op not in _EXISTS:
            continue
        domain, (value, body) = total.args[0], open_binder(total, goal.symbols.union(outer))
        if not _is_whole_space(domain):
            yield from _values(value, domain, body) if domain.symbols.isdisjoint(outer) else ()
            continue
        means = [part for part, _ in parts if part.op in ("expect", "pr")]
        found = [
            *_values(value, domain, body),
            *_marginals(total, value, body, outer, parts),
            *(each for weight in _weights(body, value) for each in _law(total, value, weight, outer, means)),
        ]
        yield from found
        if found and total.op == "sum" and not domain.args:
            yield node("finite", domain), "each sum over the values of a variable has finitely many terms"


def _as_totals(goal: Term, parts: Sequence[tuple[Term, tuple[Symbol, ...]]]) -> Iterator[Proviso]:
    """E[g(X)] is ∫ p(x)g(x) dx beside such a total, and E_{θ∼ρ}[g(θ)] is Σ ρ(θ)g(θ) beside a ρ(θ)."""
    totals = [part for part, outer in parts if part.op in _EXISTS and not outer]
    for mean in (part for part, outer in parts if part.op == "expect" and not outer):
        drawn = {x.data.name.lower(): x for x in _drawn(mean.args[0], mean.data) if not x.args}
        forms = [
            *(_weighted(total, goal.symbols) for total in totals),
            *_by_its_law(mean, goal, bool(totals)),
        ]
        for binders, weight in filter(None, forms):
            if {v.name for _, v, _ in binders} != drawn.keys():
                continue
            value = weight * replace(mean.args[0], {drawn[v.name]: v() for _, v, _ in binders})
            if not value.sources and _may_be_law(weight, mean.data):
                law = "the density" if has_opaque(weight) else to_text(weight).partition("(")[0]
                text = f"{law} is the law of {', '.join(map(to_text, drawn.values()))} in the mean"
                for op, variable, domain in reversed(binders):
                    inner, value = value, bind(op, variable, domain, value)
                yield eq(mean, value), text
                yield (
                    (
                        bind(_EXISTS[op], variable, domain, inner)
                        if op == "integral"
                        else node("finite", domain)
                    ),
                    text,
                )
                break


def _weighted(total: Term, taken: frozenset[Symbol]) -> tuple[_Binders, Term] | None:
    """The variables of nested totals over whole spaces, and the factor that is their density."""
    binders: _Binders = []
    while total.op in _EXISTS and _is_whole_space(total.args[0]) and Symbol(total.style) not in taken:
        binders.append((total.op, Symbol(total.style), total.args[0]))
        total = body_at(total, binders[-1][1]())
    variables = {variable for _, variable, _ in binders}
    weights = [w for w in factors(total) if _is_joint(w) and {arg.data for arg in w.args} == variables]
    weights += (w for v in variables for w in _weights(total, v) if w.op != "div" and variables <= w.symbols)
    return next(((binders, weight) for weight in weights), None)


def _by_its_law(mean: Term, goal: Term, has_totals: bool) -> Iterator[tuple[_Binders, Term]]:
    for name, _, law in (source.partition("∼") for source in mean.data if not has_totals):
        for density in (s for s in goal.symbols if s.name == law and s.arity == 1 and not s.sources):
            yield [("sum", Symbol(name), atom("range", f"d {name}", sort=Sort.SET))], density(Symbol(name)())


def _is_whole_space(domain: Term) -> bool:
    if domain.op != "symbol" or domain.sources or domain.args:
        return domain == REALS
    return is_unsaid_range(domain) or spelling_for(domain.data.name).font == "cal"


def _values(value: Symbol, domain: Term, body: Term) -> Iterator[Proviso]:
    """A sum of Pr[X = x] runs over all the values of X."""
    means = (part for part in body.subterms() if part.op in ("pr", "pr_given", "expect", "indicator"))
    for x, other in (part.args for mean in means for part in mean.subterms() if part.op == "eq"):
        if other == value() and x.sources and not x.loose and value not in x.symbols and domain != REALS:
            if start_of(domain) == ONE and value() in factors(body):
                text = f"{to_text(x)} has values in {to_text(onwards(0))}"
                yield always(member(x, onwards(0))) & bind("summable", value, onwards(0), body), text
            else:
                yield always(member(x, domain)), f"the sum runs over all the values of {to_text(x)}"


def _is_joint(term: Term) -> bool:
    return term.op == "symbol" and atom_kind(term.data) == "joint"


def _marginals(
    total: Term, value: Symbol, body: Term, outer: Sequence[Symbol], parts: Sequence[tuple[Term, object]]
) -> Iterator[Proviso]:
    for joint in dict.fromkeys(
        p for p in body.subterms() if _is_joint(p) and value() in p.args and not p.loose
    ):
        rest = tuple(arg for arg in joint.args if arg != value())
        marginals = list({part for part, _ in parts if _is_joint(part) and part.args == rest})
        if len(marginals) == 1:
            text = "to sum a joint density over one variable gives the density of the others"
            yield from ((each, text) for each in _adds_up(total, value, joint, marginals[0], outer))


def _weights(body: Term, value: Symbol) -> Iterator[Term]:
    """The factors p(x), p(x | y) and π(a | s), as functions of what stands before the bar."""
    for factor in factors(body):
        top, *below = factor.args if factor.op == "div" else (factor,)
        if _is_joint(top) and value() in top.args:
            given = tuple(arg for arg in top.args if arg != value())
            if [part.args for part in below if _is_joint(part)] == [given] * bool(given):
                yield factor if given else top
        elif top.op == "symbol" and top.args and not top.sources and not is_opaque(top.data):
            first = top.args[0]
            first = first.args[0] if first.op == "symbol" and atom_kind(first.data) == "list" else first
            is_alone = len(top.args) == 1 and top.style != "subscript"
            if is_alone and spelling_for(top.data.name).base in LAW_LETTERS and first == value():
                yield top


def _law(
    total: Term, value: Symbol, weight: Term, outer: Sequence[Symbol], means: Sequence[Term]
) -> Iterator[Proviso]:
    domain = total.args[0]
    name = "the density" if _is_joint(weight) or weight.op == "div" else to_text(weight.data(value()))
    name = name.partition("(")[0] if has_opaque(weight) else name
    text = f"{name} is a distribution on the range of the {total.op}"
    yield from ((each, text) for each in _adds_up(total, value, weight, ONE, outer))
    yield for_all([v for v in outer if v in weight.symbols], [], forall(value, domain, weight >= 0)), text
    for mean in means if total.op == "sum" and weight.symbols.isdisjoint(outer) else ():
        drawn = list(dict.fromkeys(_drawn(mean.args[0], mean.data)))
        if len(drawn) == 1 and not drawn[0].loose and _may_be_law(weight, mean.data):
            text = f"{name} is the law under which the mean is taken, and the sum runs over all its values"
            yield always(member(drawn[0], domain), mean.data), text
            yield forall(value, domain, eq(pr(eq(drawn[0], value()), mean.data), weight)), text


def _adds_up(total: Term, value: Symbol, weight: Term, result: Term, outer: Sequence[Symbol]) -> list[Term]:
    exists, whole = (bind(op, value, total.args[0], weight) for op in (_EXISTS[total.op], total.op))
    variables = [variable for variable in outer if variable in weight.symbols]
    return [for_all(variables, [], statement) for statement in (exists, eq(whole, result))]


def _drawn(term: Term, over: Sources) -> Iterator[Term]:
    if term.op == "symbol" and (
        atom_kind(term.data) == "draw" or is_random(over, term.data(*[ONE] * len(term.args)))
    ):
        yield term
    elif is_random(over, term):
        for arg in term.args:
            yield from _drawn(arg, over)


def _may_be_law(weight: Term, over: Sources) -> bool:
    """A subscript that names a law must name this one."""
    if over == EVERY or weight.op != "symbol" or is_opaque(weight.data):
        return True
    laws = [
        source.removesuffix("∼").rpartition("∼")[2].partition("(")[0].partition("_")[0] for source in over
    ]
    return laws == [spelling_for(weight.data.name).base]
