"""What a name or a term suggests, by itself, about being random."""

from collections.abc import Collection, Iterator

from pac_sym.elaborate.shapes import subterms_of
from pac_sym.latex.names import GREEK
from pac_sym.reading.formulas.opaque import atom_kind, functions_in
from pac_sym.reading.formulas.reading_types import SAMPLE, is_opaque
from pac_sym.reading.formulas.spelling import HYPOTHESES, is_estimate, spelling_for
from pac_sym.reuse import kept_by_identity
from pac_sym.terms import BINDERS, EVERY, PROBABILISTIC, ZERO, Sort, Symbol, Term

Key = tuple[str, bool]  # a name, and whether it takes arguments: σ is a deviation, σ_i a random sign
Definition = tuple[Symbol, Term, set[Symbol]]  # a name, its value and its parameters
FROM_SAMPLE = frozenset({SAMPLE})
PARAMETERS = {*"abcdijklmnpqrst", *GREEK} - {"xi", "zeta", "omega", "chi"}
COEFFICIENTS = {*"abcpq", "mu", "lambda", "delta", "Delta", "nu", "pi", "phi", "Phi", "Pi"}  # as sequences
_RARELY_DRAWN = {"epsilon", "delta", "lambda", *"mnijk"}
BOUNDS = tuple("BCGL")
_DRAWN = "XYZUVWSTMN"  # the usual names of random variables
POINTS = set("xyz")
OPTIMA = set("uvwxz")  # with a star, these name the solution of a problem
FIXED_ATOMS: tuple[str, ...] = (
    "argminTrue",
    "argmaxTrue",
    "range",
    "set",
    "space",
    "plane",
    "index",
    "order",
)
FIXED_ATOMS += ("joint", "draw", "measure")
RANDOM_ATOMS = ("argmin", "argmax", "mean", "event", "estimate", "history", "past")
_VALUE_FUNCTIONS = ("V", "Q", "A", "v", "q", "b")
_SILENT_ATOMS = (
    "integral",
    "limit",
    "derivative",
    "cases",
    "aggregate",
    "density",
    "list",
    "words",
    "marked",
)


def key_of(symbol: Symbol) -> Key:
    return symbol.name, symbol.arity > 0


@kept_by_identity
def exposed(term: Term, is_deep: bool = True) -> tuple[Symbol, ...]:
    """The symbols whose value shows in the term's: those that no Pr or E averages out.

    Unless `is_deep`, an atom that can be random by itself hides all but the usual names of points.
    """
    return tuple(_exposed(term, is_deep))


def _exposed(term: Term, is_deep: bool) -> Iterator[Symbol]:
    if term.op == "symbol":
        yield term.data
        if (kind := atom_kind(term.data)) is not None:
            inside = [*functions_in(term), *(symbol for arg in term.args for symbol in exposed(arg))]
            is_open = is_deep or kind in FIXED_ATOMS
            yield from (s for s in inside if is_open or spelling_for(s.name).base.lower() in POINTS)
            return
    if term.op not in PROBABILISTIC or (term.data != EVERY and not _is_sample_mean(term)):
        for arg in term.args:
            yield from _exposed(arg, is_deep)
    elif term.op == "expect_given":
        yield from _exposed(term.args[1], is_deep)


def given_in(mean: Term) -> Iterator[list[Symbol]]:
    """For each variable that a conditional mean is given, the names of which one at least is random."""
    pending = list(mean.args[1:]) if mean.op == "expect_given" else []
    while pending:
        given = pending.pop()
        if given.op in ("pair", "tuple"):
            pending += given.args[given.op == "tuple" :]
        elif given.op == "symbol" and atom_kind(given.data) == "past":
            # E_k may also be a mean over k, so nothing that has the index k is taken out of it.
            indexed = (
                t for t in mean.args[0].subterms() if t.op == "symbol" and set(t.args) & set(given.args)
            )
            yield from ([term.data] for term in indexed if not is_opaque(term.data))
        elif given.op == "symbol" and not is_opaque(given.data) and (given.style or not given.args):
            yield [given.data]
        else:
            yield [symbol for symbol in exposed(given) if symbol.name not in _RARELY_DRAWN | {"t"}]


def is_value_function(symbol: Symbol, drawn: Collection[str]) -> bool:
    """V(s) and Q(s, a) show all that they take from the draw of a state or an action."""
    is_of_policy = all(spelling_for(name.removeprefix("drawn_")).base in ("a", "s") for name in drawn)
    return (
        bool(drawn)
        and is_of_policy
        and symbol.arity > 0
        and spelling_for(symbol.name).base in _VALUE_FUNCTIONS
    )


def shows_its_draw(symbol: Symbol, mean: Term, drawn: Collection[str]) -> bool:
    """The g of E_x[g(x)] varies with the draw through its argument alone."""
    calls = [part for part in mean.args[0].subterms() if part.op == "symbol" and part.data == symbol]
    return not is_opaque(symbol) and all(
        any(s.name in drawn for arg in call.args for s in arg.symbols) for call in calls
    )


def likeliest(mean: Term, under: list[Symbol]) -> list[Symbol]:
    """What is random, if nothing is known to be: the subject of the event, less the usual parameters."""
    body = mean.args[0]
    subject = body.args[body.style == "reversed"] if body.op in ("le", "lt", "eq", "member") else body
    candidates = [s for s in under if not is_opaque(s) and s.sort is not Sort.SET]
    candidates = [s for s in candidates if s in subject.symbols] or candidates
    unusual = [s for s in candidates if s.arity or spelling_for(s.name).base not in _RARELY_DRAWN]
    return unusual or [s for s in candidates if s.name not in ("i", "j")]


def is_telling(symbol: Symbol, parameters: set[Symbol]) -> bool:
    """An integral, say, is random only out of caution, and passes that on to nothing."""
    return symbol not in parameters and atom_kind(symbol) not in _SILENT_ATOMS


def _is_sample_mean(term: Term) -> bool:
    return any(is_sample(*drawn.split("∼", 1)) for drawn in term.data)


def is_law_index(drawn: str) -> bool:
    """The θ of E_θ[θ̂] picks the law, and is not drawn."""
    return drawn.endswith("∼") and spelling_for(drawn[:-1]).base in ("theta", "mu", "nu", "p", "q", "P", "Q")


def source_name(drawn: str) -> str:
    return drawn.replace("\\mathcal ", "cal").replace(" ", "").replace("\\", "")


def is_sample(name: str, law: str) -> bool:
    base = spelling_for(name.rstrip("_")).base
    is_points = name.endswith("_") and base.lower() in POINTS
    return base in ("S", "D") or is_points or ("^" in law and base.lower() in ("s", *POINTS))


def parameters_of(claims: list[Term]) -> set[Symbol]:
    """The x of `f(x) = …`, which is a variable there even if it is a random point elsewhere."""
    found = definition_in(claims[0])
    if found is None or not found[2]:
        return set()
    means = [part for claim in claims for part in subterms_of(claim) if part.op in PROBABILISTIC]
    return found[2] - {symbol for mean in means for symbol in mean.symbols}


def held_in(claims: list[Term], quantified: list[Symbol]) -> frozenset[Symbol]:
    """The quantified variables and the values that stay fixed.

    In ∀X: E[X] ≤ 1, X is a random variable all the same, and so is the x of ∀x: E[Y | x] = 0.
    """
    means = means_in(claims)
    subjects = {s for mean in means if mean.symbols <= set(quantified) for s in mean.symbols}
    capitals = {s for mean in means for s in mean.symbols if s.name[0] in "XYZUVW"}
    given = {symbol for mean in means for group in given_in(mean) for symbol in group}
    return frozenset({*quantified, *_values_in(means)}) - subjects - capitals - given


def _values_in(means: list[Term]) -> set[Symbol]:
    """The x of Pr[X = x], unless some mean is about x itself."""
    values: set[Symbol] = set()
    others: set[Symbol] = set()
    for mean in means:
        for variable, value in (part.args for part in mean.subterms() if part.op == "eq"):
            if variable.op == value.op == "symbol" and not is_opaque(variable.data):
                capital, small = (spelling_for(term.data.name) for term in (variable, value))
                if capital.base.isupper() and small.base == capital.base.lower() and not small.accent:
                    values.add(value.data)
        if not any(symbol.name[0].isupper() for symbol in mean.symbols) or means_in(list(mean.args)):
            others |= mean.symbols
    return values - others


def minimisers_in(terms: list[Term]) -> set[Key]:
    """The g of R̂(g) = min_h R̂(h), of R̂(g) ≤ min_h R̂(h) + ε, and of argmin … = g."""
    found: set[Key] = set()
    for sides in (term.args for term in terms if term.op in ("eq", "le")):
        for one, other in (sides, sides[::-1]):
            if one.op != "symbol" or is_opaque(one.data):
                continue
            if other.op == "symbol" and atom_kind(other.data) in ("argmin", "argmax"):
                found.add(key_of(one.data))
            bodies = (part.args[1] for part in other.subterms() if part.op == "sup")
            if one.args and is_estimate(one.data) and any(one.data in body.symbols for body in bodies):
                is_lowest = any(part.op == "sup" and part.args[1].op == "neg" for part in other.subterms())
                if is_lowest and one is sides[0] and one.args[-1].op == "symbol":
                    found.add(key_of(one.args[-1].data))
    return found


def definition_in(claim: Term) -> Definition | None:
    if claim.op == "and":  # as after an argmin
        return definition_in(claim.args[0])
    if claim.op not in ("eq", "iff", "same_set", "member"):
        return None
    left, value = claim.args
    if claim.op == "member" and not (value.op == "symbol" and is_opaque(value.data)):
        return None
    if left.op != "symbol" or is_opaque(left.data):
        return None
    names = {arg.data for arg in left.args if arg.op == "symbol" and not arg.args}
    plain = {s for s in names if s.name.isalpha() and s.name.islower()}
    return left.data, value, plain if left.style != "subscript" else set()


def regions_in(terms: list[Term]) -> set[Key]:
    """The sets that are introduced as parts of a space, as in A ⊆ ℝⁿ."""
    inclusions = (term.args for term in terms if term.op == "subset")
    return {
        key_of(part.data)
        for part, space in inclusions
        if part.op == "symbol"
        and not part.args
        and space.op == "symbol"
        and atom_kind(space.data) in ("set", "space")
    }


def counts_in(terms: list[Term]) -> set[Key]:
    """The names that say how far a sum runs."""
    ends = (
        t.args[0].args[1]
        for term in terms
        for t in subterms_of(term)
        if t.op in BINDERS and t.args[0].op == "range"
    )
    return {key_of(end.data) for end in ends if end.op == "symbol" and not end.args}


def subjects_in(terms: list[Term]) -> set[Key]:
    """The names that a Pr or E is likeliest to be about."""
    groups = (
        likeliest(m, list({s: None for arg in m.args for s in exposed(arg, False)})) for m in means_in(terms)
    )
    return {key_of(s) for group in groups for s in group if len(group) == 1 or s.arity or s.name[0] in _DRAWN}


def constants_in(terms: list[Term]) -> set[Key]:
    """The names that are called positive or bound a Pr, an E or a ball, and the sets of a union bound."""
    found: set[Symbol] = set()
    for sides in (term.args for term in terms if term.op in ("le", "lt")):
        if any(
            part.op in ("pr", "expect") and part.data == EVERY for part in (sides[0], *sides[0].args[-1:])
        ):
            found |= {s for s in exposed(sides[1]) if not s.arity and s.name[0] not in HYPOTHESES}
        elif sides[0].op == "expect_given":
            found |= {s for s in exposed(sides[1]) if not s.arity and s.name in BOUNDS}
    found |= {
        t.args[1].data
        for t in terms
        if t.op == "lt"
        and t.args[0] == ZERO
        and t.args[1].op == "symbol"
        and not t.args[1].args
        and t.args[1].data.name[0] not in _DRAWN
    }
    for part in (part for term in terms for part in subterms_of(term) if part.op in ("sum", "sup")):
        domain, body = part.args
        if part.op == "sum" and domain.op == "symbol" and body.op == "pr" and body.data == EVERY:
            found.add(domain.data)
        elif part.op == "sup" and domain.op == "setof" and domain.args[1].op == "le":
            found |= {s for s in domain.args[1].args[1].symbols if not s.arity and s.name in BOUNDS}
    plain = (s for s in found if s.name.isalpha() and s.sort is not Sort.TRUTH and not is_opaque(s))
    return set(map(key_of, plain)) - subjects_in(terms)


def means_in(terms: list[Term]) -> list[Term]:
    return list(
        dict.fromkeys(part for term in terms for part in subterms_of(term) if part.op in PROBABILISTIC)
    )
