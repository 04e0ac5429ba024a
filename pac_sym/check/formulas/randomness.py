"""Which names are random. A random quantity read as fixed gives false proofs, so doubt means random."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from operator import is_

from pac_sym.check.formulas.opaque import atom_kind
from pac_sym.check.formulas.reading_types import SAMPLE, is_opaque
from pac_sym.latex.names import GREEK, Spelling, spelling_of
from pac_sym.terms import BINDERS, EVERY, FIXED, PROBABILISTIC, Sort, Sources, Symbol, Term

Key = tuple[str, bool]  # a name, and whether it takes arguments: σ is a deviation, σ_i a random sign
Definition = tuple[Symbol, Term, set[Symbol]]  # a name, its value and its parameters
_DEFINITION_DEPTH = 3
_FROM_SAMPLE = frozenset({SAMPLE})
_PARAMETERS = {*"abcdijklmnpqrst", *GREEK} - {"xi", "zeta", "omega"}
_COEFFICIENTS = {*"abcpq", "mu", "lambda", "delta", "Delta", "nu", "pi", "phi", "Phi", "Pi"}  # as sequences
_RARELY_DRAWN = {"epsilon", "delta", "lambda", *"mnijk"}
_POINTS = set("xyz")
_HYPOTHESES = set("hfgc")
_RISKS = {"R", "L", "err", "error", "risk", "ell", "loss", "E_out"}
_EMPIRICAL = {"emp", "train", "in", "upEmp", "ERM", "erm"}
_FIXED_ATOMS = ("range", "set", "index", "order")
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


def _spelling(name: str) -> Spelling:
    return spelling_of(name) or Spelling(name)


def _exposed(term: Term) -> Iterator[Symbol]:
    """The symbols whose value shows in the term's: those that no Pr or E averages out."""
    if term.op == "symbol":
        yield term.data
    if term.op not in PROBABILISTIC or (term.data != EVERY and not _is_sample_mean(term)):
        for arg in term.args:
            yield from _exposed(arg)


def _likeliest(mean: Term, under: list[Symbol]) -> list[Symbol]:
    """What is random, if nothing is known to be: the subject of the event, less the usual parameters."""
    body = mean.args[0]
    subject = body.args[body.style == "reversed"] if body.op in ("le", "lt", "eq", "member") else body
    candidates = [s for s in under if not is_opaque(s) and s.sort is not Sort.SET]
    candidates = [s for s in candidates if s in subject.symbols] or candidates
    unusual = [s for s in candidates if s.arity or _spelling(s.name).base not in _RARELY_DRAWN]
    return unusual or [s for s in candidates if s.name not in ("i", "j")]


def _is_telling(symbol: Symbol, parameters: set[Symbol]) -> bool:
    """An integral, say, is random only out of caution, and passes that on to nothing."""
    return symbol not in parameters and atom_kind(symbol) not in _SILENT_ATOMS


def _is_sample_mean(term: Term) -> bool:
    return any(_is_sample(*drawn.split("∼", 1)) for drawn in term.data)


def _is_law_index(drawn: str) -> bool:
    """The θ of E_θ[θ̂] picks the law, and is not drawn."""
    return drawn.endswith("∼") and _spelling(drawn[:-1]).base in ("theta", "mu", "nu", "p", "q", "P", "Q")


def _tidy(drawn: str) -> str:
    return drawn.replace("\\mathcal ", "cal").replace(" ", "").replace("\\", "")


def _is_sample(name: str, law: str) -> bool:
    base = _spelling(name.rstrip("_")).base
    is_points = name.endswith("_") and base.lower() in _POINTS
    return base in ("S", "D") or is_points or ("^" in law and base.lower() in ("s", *_POINTS))


class Randomness:
    def __init__(self, terms: Iterable[Term], said_random: set[Key], said_fixed: set[Key]) -> None:
        terms = list(dict.fromkeys(terms))
        symbols = sorted({symbol for term in terms for symbol in term.symbols}, key=key_of)
        means = list(dict.fromkeys(t for term in terms for t in term.subterms() if t.op in PROBABILISTIC))
        self._sequences = {t.data.name for term in terms for t in term.subterms() if t.style == "subscript"}
        self._estimated = {_spelling(s.name).base for s in symbols if s.arity and self._is_estimate(s)}
        self._keys = set(map(key_of, symbols))
        self._sample_laws: dict[str, str] = {}
        self.sources: dict[Key, Sources] = defaultdict(frozenset)
        self.presumed: set[Key] = set()
        self._fixed = set(said_fixed - said_random)
        definitions = [found for term in terms if (found := _definition(term))]
        self._fixed |= (_counts(terms) | _regions(terms)) - said_random
        self._define_fixed(definitions, said_random)
        for symbol in symbols:
            self._mark(key_of(symbol), self._evident(symbol, bool(means)))
        for key in said_random:
            self._mark(key, _FROM_SAMPLE)
        for mean in means:
            self._mark_drawn(mean, symbols)
        for mean in means:
            self._mark_under(mean)
        self._spread(definitions, [])
        for mean in means:
            self._mark_subject(mean)
        self._spread(definitions, terms if means else [])

    def extended(self, terms: Iterable[Term]) -> "Randomness":
        """A copy that also knows the new names in these terms. The old ones keep their sources."""
        terms, other = list(terms), deepcopy(self)
        for symbol in {symbol for term in terms for symbol in term.symbols}:
            other._mark(key_of(symbol), other._evident(symbol, False))
        for mean in (t for term in terms for t in term.subterms() if t.op in PROBABILISTIC):
            other._mark_under(mean)
            other._mark_subject(mean)
        other.sources.update({key: self.sources[key] for key in self._keys})
        return other

    def _mark(self, key: Key, sources: Sources, is_presumed: bool = False) -> bool:
        is_new = not sources <= self.sources[key]
        if is_presumed and sources and not self.sources[key]:
            self.presumed.add(key)
        self.sources[key] |= sources
        return is_new

    def is_presumed(self, symbol: Symbol) -> bool:
        return bool(symbol.sources) and key_of(symbol) in self.presumed

    def _is_estimate(self, symbol: Symbol) -> bool:
        spelling = _spelling(symbol.name)
        is_of_sample = any(
            word in _EMPIRICAL or (word.startswith("S") and word[1:2] in ("", "P", "C"))
            for word in spelling.subscripts
        )
        is_learned = spelling.base in _HYPOTHESES and "s" in spelling.subscripts
        return not is_opaque(symbol) and (spelling.accent == "hat" or is_of_sample or is_learned)

    def _evident(self, symbol: Symbol, has_means: bool) -> Sources:
        spelling = _spelling(symbol.name)
        if atom_kind(symbol) in ("argmin", "argmax", "mean", "event"):
            return _FROM_SAMPLE
        if any("SPrime" in word for word in spelling.subscripts):
            return frozenset({SAMPLE, "S_prime"})
        is_member = spelling.base in _POINTS and symbol.arity > 0 and has_means
        is_sample = spelling.base == "S" and has_means and key_of(symbol) not in self._fixed
        return _FROM_SAMPLE if self._is_estimate(symbol) or is_member or is_sample else FIXED

    def is_known_fixed(self, symbol: Symbol) -> bool:
        if is_opaque(symbol):
            return atom_kind(symbol) in (None, *_FIXED_ATOMS)
        spelling = _spelling(symbol.name)
        if key_of(symbol) in self._fixed or self._is_true_risk(symbol):
            return True
        if spelling.accent or symbol.sort is Sort.TRUTH:
            return False
        if symbol.sort is Sort.SET:
            return (
                not symbol.arity and spelling.base in "HFGCXYZ" and not spelling.primes
            ) or spelling.font == "cal"
        if spelling.base in _HYPOTHESES and not symbol.arity:
            return all(word.isdigit() for word in spelling.subscripts)
        if spelling.base in ("f", "g", "c") and not spelling.subscripts:
            return True
        if _POINTS.intersection(map(str.lower, spelling.subscripts)):
            return False
        is_sequence = symbol.arity > 0 and symbol.name in self._sequences
        return spelling.base in (_COEFFICIENTS if is_sequence else _PARAMETERS)

    def _is_true_risk(self, symbol: Symbol) -> bool:
        spelling = _spelling(symbol.name)
        if not symbol.arity or spelling.accent or self._is_estimate(symbol) or symbol.sort is not Sort.NUMBER:
            return False
        is_plain = set(spelling.subscripts) <= {"D", "DCal", "P", "out", "true"}
        is_risk = spelling.base in self._estimated or (
            spelling.base in _RISKS and symbol.name not in self._sequences
        )
        return is_plain and is_risk and spelling.base not in "XYZhxyzw"

    def _define_fixed(self, definitions: list[Definition], said_random: set[Key]) -> None:
        """A name is fixed if fixed things give it as a mean, a size, a set or a function of its arguments."""
        candidates = []
        for symbol, value, parameters in definitions:
            parts = list(value.subterms())
            is_derived = any(part.op in (*PROBABILISTIC, "card", "setof") for part in parts)
            is_function = bool(parameters) and parameters <= value.symbols and symbol.name[0] not in "XYZ"
            is_own = key_of(symbol) not in said_random and symbol not in value.symbols
            if is_own and (is_derived or is_function):
                drawn = {d.split("∼")[0].rstrip("_") for t in parts if t.op in PROBABILISTIC for d in t.data}
                candidates.append(
                    (symbol, [s for s in _exposed(value) if s not in parameters and s.name not in drawn])
                )
        for _ in range(_DEFINITION_DEPTH):
            for symbol, shown in candidates:
                if all(self.is_known_fixed(s) and not self._is_estimate(s) for s in shown):
                    self._fixed.add(key_of(symbol))

    def _source(self, drawn: str) -> str:
        """The source that a subscript such as S∼D^m, σ or x∼D names."""
        name, law = drawn.split("∼", 1)
        if not _is_sample(name, law):
            return name.rstrip("_") if name.endswith("_") or self._is_sequence(name) else _tidy(drawn)
        source = "S_prime" if "prime" in name else SAMPLE
        family = law.split("^")[0].replace(r"\mathcal", "").strip()
        # The same sample under another law is another source.
        return (
            source if not family or self._sample_laws.setdefault(source, family) == family else _tidy(drawn)
        )

    def _is_sequence(self, name: str) -> bool:
        return _spelling(name).base in ("sigma", "epsilon", "xi")

    def _mark_drawn(self, mean: Term, symbols: list[Symbol]) -> None:
        for drawn in sorted(mean.data - EVERY):
            name, source = drawn.split("∼")[0], self._source(drawn)
            if name.endswith("_") or self._is_sequence(name):
                stem = replace(_spelling(name.rstrip("_")), font="")
                for symbol in symbols:
                    if replace(_spelling(symbol.name), font="", subscripts=()) == stem and (
                        symbol.arity or symbol in mean.symbols
                    ):
                        self.sources[key_of(symbol)] = frozenset({source})
                        self._fixed.discard(key_of(symbol))

    def _local(self, mean: Term) -> dict[str, str]:
        """The variables that this operator alone draws, and the one source that they share."""
        drawn = [each for each in mean.data - EVERY if not _is_law_index(each)]
        sources = {each.split("∼")[0]: self._source(each) for each in drawn}
        local = {name: source for name, source in sources.items() if "∼" in source and name[-1] != "_"}
        return dict.fromkeys(local, ",".join(sorted(local.values())))

    def _under(self, mean: Term) -> list[Symbol]:
        drawn = self._drawn_in(mean)
        return list(dict.fromkeys(s for arg in mean.args for s in _exposed(arg) if s.name not in drawn))

    def _drawn_in(self, term: Term) -> set[str]:
        return {name for t in term.subterms() if t.op in PROBABILISTIC for name in self._local(t)}

    def _mark_under(self, mean: Term) -> None:
        named = self._over(mean) - EVERY
        for symbol in self._under(mean):
            key = key_of(symbol)
            is_open = not self.is_known_fixed(symbol) and (
                is_opaque(symbol) or not self._evident(symbol, True)
            )
            if is_open or (self.sources[key] and any(map(_is_law_index, mean.data))):
                self._mark(key, _FROM_SAMPLE | named, is_presumed=True)
            elif "S_prime" in named and self.sources[key] == _FROM_SAMPLE and "prime" in symbol.name.lower():
                self._mark(key, frozenset({"S_prime"}))

    def _mark_subject(self, mean: Term) -> None:
        """Nobody takes the mean of a constant, so something under each Pr and E is random for certain."""
        named, under = self._over(mean) - EVERY, self._under(mean)
        is_nested = any(t.op in PROBABILISTIC for arg in mean.args for t in arg.subterms())
        if any(symbol.name in self._local(mean) for symbol in mean.symbols):
            return
        varying = [symbol for symbol in under if self.sources[key_of(symbol)]]
        if not any(not named or self.sources[key_of(symbol)] & named for symbol in varying):
            varying = varying or ([] if is_nested else _likeliest(mean, under))
            for symbol in varying:
                self._mark(key_of(symbol), _FROM_SAMPLE | named, is_presumed=True)
        if len(varying) == 1:
            self.presumed.discard(key_of(varying[0]))

    def _spread(self, definitions: list[Definition], terms: list[Term]) -> None:
        """What is defined from random things is random, and so may be what is only compared with them."""
        derived = [
            (symbol, value, frozenset(held), [key_of(s) for s in _exposed(value) if _is_telling(s, held)])
            for symbol, value, held in definitions
            if not self._is_true_risk(symbol) and not _is_fixed_optimum(symbol, value)
        ]
        compared = []
        for term in (term for term in terms if term.sort is Sort.TRUTH):
            held, drawn = found[2] if (found := _definition(term)) else set(), self._drawn_in(term)
            shown = [s for s in _exposed(term) if _is_telling(s, held) and s.name not in drawn]
            compared.append(
                (list(map(key_of, shown)), [key_of(s) for s in shown if not self.is_known_fixed(s)])
            )
        has_grown = True
        while has_grown:
            has_grown = False
            for symbol, value, parameters, keys in derived:
                if varying := [key for key in keys if self.sources[key]]:
                    sources = self.applied(value, parameters).sources
                    has_grown |= self._mark(key_of(symbol), sources, self.presumed.issuperset(varying))
            for keys, doubtful in compared:
                sources = FIXED.union(*(self.sources[key] for key in keys))
                for key in doubtful:
                    has_grown |= not self.sources[key] and self._mark(key, sources, is_presumed=True)

    def _over(self, mean: Term) -> Sources:
        local = self._local(mean)
        return frozenset(
            drawn if drawn == "*" else local.get(drawn.split("∼")[0], self._source(drawn))
            for drawn in mean.data
        )

    def applied(self, term: Term, held: frozenset[Symbol] = frozenset()) -> Term:
        """The term with its symbols' sources. Those in `held` are bound by the statement, and stay fixed."""

        def walk(term: Term, local: Mapping[Key, str]) -> Term:
            if term.op in PROBABILISTIC:
                # In E_x[k(x, x_i)] only x is drawn, but in E_x[x_1 x_2] its components are.
                plain = {symbol.name for symbol in term.symbols if not symbol.arity}
                own = {(name, name not in plain): source for name, source in self._local(term).items()}
                args = tuple(walk(arg, {**local, **own}) for arg in term.args)
                over, inside = self._over(term), FIXED.union(*(arg.sources for arg in args))
                return Term(term.op, args, EVERY if inside <= over and not own else over, term.style)
            args = tuple([walk(arg, local) for arg in term.args])
            if term.op == "symbol":
                key = key_of(term.data)
                sources = frozenset({local[key]}) if key in local else self.sources.get(key, FIXED)
                if sources and (key in local or term.data not in held):
                    return Term("symbol", args, replace(term.data, sources=sources), term.style)
            return term if all(map(is_, args, term.args)) else term.with_args(*args)

        return walk(term, {})


def parameters_of(claims: list[Term]) -> set[Symbol]:
    """The x of `f(x) = …`, which is a variable there even if it is a random point elsewhere."""
    found = _definition(claims[0])
    if found is None or not found[2]:
        return set()
    means = [part for claim in claims for part in claim.subterms() if part.op in PROBABILISTIC]
    return found[2] - {symbol for mean in means for symbol in mean.symbols}


def _definition(claim: Term) -> Definition | None:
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


def _is_fixed_optimum(symbol: Symbol, value: Term) -> bool:
    """h* is the best hypothesis for the true risk, whatever the sample."""
    return _spelling(symbol.name).star and any(atom_kind(s) in ("argmin", "argmax") for s in value.symbols)


def _regions(terms: list[Term]) -> set[Key]:
    """The sets that are introduced as parts of a space, as in A ⊆ ℝⁿ."""
    inclusions = (term.args for term in terms if term.op == "subset")
    return {
        key_of(part.data)
        for part, space in inclusions
        if part.op == "symbol" and not part.args and space.op == "symbol" and atom_kind(space.data) == "set"
    }


def _counts(terms: list[Term]) -> set[Key]:
    """The names that say how far a sum runs."""
    ends = (
        t.args[0].args[1]
        for term in terms
        for t in term.subterms()
        if t.op in BINDERS and t.args[0].op == "range"
    )
    return {key_of(end.data) for end in ends if end.op == "symbol" and not end.args}
