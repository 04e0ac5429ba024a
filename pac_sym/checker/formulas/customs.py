"""What a name or a term suggests, by itself, about being random."""

from collections.abc import Iterator
from functools import lru_cache

from pac_sym.checker.formulas.opaque import atom_kind, functions_in
from pac_sym.checker.formulas.reading_types import SAMPLE, is_opaque
from pac_sym.latex.names import GREEK, Spelling, spelling_of
from pac_sym.terms import BINDERS, EVERY, PROBABILISTIC, ZERO, Sort, Symbol, Term

Key = tuple[str, bool]  # a name, and whether it takes arguments: σ is a deviation, σ_i a random sign
Definition = tuple[Symbol, Term, set[Symbol]]  # a name, its value and its parameters
FROM_SAMPLE = frozenset({SAMPLE})
PARAMETERS = {*"abcdijklmnpqrst", *GREEK} - {"xi", "zeta", "omega"}
COEFFICIENTS = {*"abcpq", "mu", "lambda", "delta", "Delta", "nu", "pi", "phi", "Phi", "Pi"}  # as sequences
_RARELY_DRAWN = {"epsilon", "delta", "lambda", *"mnijk"}
_DRAWN = "XYZUVWSTMN"  # the usual names of random variables
POINTS = set("xyz")
HYPOTHESES = set("hfgc")
_OF_POPULATION = frozenset({"D", "DCal", "P", "out", "true"})
RISKS = {"R", "L", "err", "error", "risk", "ell", "loss", "E_out"}
_EMPIRICAL = {"emp", "train", "in", "upEmp", "ERM", "erm"}
FIXED_ATOMS = ("argminTrue", "argmaxTrue", "range", "set", "space", "plane", "index", "order")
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


@lru_cache(maxsize=4096)
def spelling_for(name: str) -> Spelling:
    return spelling_of(name) or Spelling(name)


def exposed(term: Term, is_deep: bool = True) -> Iterator[Symbol]:
    """The symbols whose value shows in the term's: those that no Pr or E averages out.

    Unless `is_deep`, an atom that can be random by itself hides all but the usual names of points.
    """
    if term.op == "symbol":
        yield term.data
        if (kind := atom_kind(term.data)) is not None:
            inside = [*functions_in(term), *(symbol for arg in term.args for symbol in exposed(arg))]
            is_open = is_deep or kind in FIXED_ATOMS
            yield from (s for s in inside if is_open or spelling_for(s.name).base.lower() in POINTS)
            return
    if term.op not in PROBABILISTIC or (term.data != EVERY and not _is_sample_mean(term)):
        for arg in term.args:
            yield from exposed(arg, is_deep)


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
    means = [part for claim in claims for part in claim.subterms() if part.op in PROBABILISTIC]
    return found[2] - {symbol for mean in means for symbol in mean.symbols}


def held_in(claims: list[Term], quantified: list[Symbol]) -> frozenset[Symbol]:
    """The quantified variables that stay fixed. In ∀X: E[X] ≤ 1, X is a random variable all the same."""
    means = means_in(claims) if quantified else []
    subjects = {s for mean in means if mean.symbols <= set(quantified) for s in mean.symbols}
    capitals = {s for mean in means for s in mean.symbols if s.name[0] in "XYZUVW"}
    return frozenset(quantified) - subjects - capitals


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


def is_true_risk_name(symbol: Symbol) -> bool:
    spelling = spelling_for(symbol.name)
    is_plain = not spelling.accent and _OF_POPULATION.issuperset(spelling.subscripts)
    return is_plain and symbol.arity == 1 and (spelling.base in RISKS or symbol.name == "E_out")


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
        for t in term.subterms()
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
    """The names that are called positive or bound a Pr or E, and the sets of a union bound."""
    found: set[Symbol] = set()
    for sides in (term.args for term in terms if term.op in ("le", "lt")):
        if any(
            part.op in ("pr", "expect") and part.data == EVERY for part in (sides[0], *sides[0].args[-1:])
        ):
            found |= {s for s in exposed(sides[1]) if not s.arity and s.name[0] not in HYPOTHESES}
    found |= {
        t.args[1].data
        for t in terms
        if t.op == "lt"
        and t.args[0] == ZERO
        and t.args[1].op == "symbol"
        and not t.args[1].args
        and t.args[1].data.name[0] not in _DRAWN
    }
    for part in (part for term in terms for part in term.subterms() if part.op == "sum"):
        if part.args[0].op == "symbol" and part.args[1].op == "pr" and part.args[1].data == EVERY:
            found.add(part.args[0].data)
    plain = (s for s in found if s.name.isalpha() and s.sort is not Sort.TRUTH and not is_opaque(s))
    return set(map(key_of, plain)) - subjects_in(terms)


def is_estimate(symbol: Symbol) -> bool:
    spelling = spelling_for(symbol.name)
    is_of_sample = any(
        word in _EMPIRICAL or (word.startswith("S") and word[1:2] in ("", "P", "C"))
        for word in spelling.subscripts
    )
    is_learned = spelling.base in HYPOTHESES and "s" in spelling.subscripts
    return not is_opaque(symbol) and (spelling.accent == "hat" or is_of_sample or is_learned)


def means_in(terms: list[Term]) -> list[Term]:
    return list(dict.fromkeys(part for term in terms for part in term.subterms() if part.op in PROBABILISTIC))
