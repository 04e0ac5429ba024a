"""Which names are random. A random quantity read as fixed gives false proofs, so doubt means random."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace

from pac_sym.check.formulas.opaque import atom_kind
from pac_sym.check.formulas.reading_types import SAMPLE, is_opaque
from pac_sym.latex.names import GREEK, Spelling, spelling_of
from pac_sym.terms import BINDERS, EVERY, FIXED, PROBABILISTIC, Sort, Sources, Symbol, Term

Key = tuple[str, bool]  # a name, and whether it takes arguments: σ is a deviation, σ_i a random sign
_FROM_SAMPLE = frozenset({SAMPLE})
_PARAMETERS = {*"abcdijklmnpqrst", *GREEK} - {"xi", "zeta", "omega"}
_NOISE = {"sigma", "epsilon", "eta", "r", "s"}  # as sequences these are often drawn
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


def _is_sample_mean(term: Term) -> bool:
    return any(_is_sample(*drawn.split("∼", 1)) for drawn in term.data)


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
        self._fixed |= _counts(terms) - said_random
        self._define_fixed(definitions, said_random)
        for symbol in symbols:
            self._mark(key_of(symbol), self._evident(symbol, bool(means)))
        for key in said_random:
            self._mark(key, _FROM_SAMPLE)
        for mean in means:
            self._mark_drawn(mean, symbols)
        for mean in means:
            self._mark_under(mean)
        self._spread(definitions, terms if means else [])

    def extended(self, terms: Iterable[Term]) -> "Randomness":
        """A copy that also knows the new names in these terms. The old ones keep their sources."""
        terms, other = list(terms), deepcopy(self)
        for symbol in {symbol for term in terms for symbol in term.symbols}:
            other._mark(key_of(symbol), other._evident(symbol, False))
        for mean in (t for term in terms for t in term.subterms() if t.op in PROBABILISTIC):
            other._mark_under(mean)
        other.sources.update({key: self.sources[key] for key in self._keys})
        return other

    def _mark(self, key: Key, sources: Sources, is_presumed: bool = False) -> bool:
        is_new = not sources <= self.sources[key]
        if is_presumed and sources and not self.sources[key]:
            self.presumed.add(key)
        self.sources[key] |= sources
        return is_new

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
            self.presumed.add(key_of(symbol))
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
                (not symbol.arity
                and spelling.base in "HFGCXYZ"
                and not spelling.primes)
                or spelling.font == "cal"
            )
        if spelling.base in _HYPOTHESES and not symbol.arity:
            return all(word.isdigit() for word in spelling.subscripts)
        if spelling.base in ("f", "g", "c") and not spelling.subscripts:
            return True
        return spelling.base in _PARAMETERS and not (symbol.arity and spelling.base in _NOISE)

    def _is_true_risk(self, symbol: Symbol) -> bool:
        spelling = _spelling(symbol.name)
        if not symbol.arity or spelling.accent or self._is_estimate(symbol) or symbol.sort is not Sort.NUMBER:
            return False
        is_plain = set(spelling.subscripts) <= {"D", "DCal", "P", "out", "true"}
        is_risk = spelling.base in self._estimated or (
            spelling.base in _RISKS and symbol.name not in self._sequences
        )
        return is_plain and is_risk and spelling.base not in "XYZhxyzw"

    def _define_fixed(
        self, definitions: list[tuple[Symbol, Term, set[Symbol]]], said_random: set[Key]
    ) -> None:
        """A name is fixed if it is given as a mean, a size, or a function of its own arguments."""
        for _ in range(3):
            for symbol, value, parameters in definitions:
                is_mean = any(t.op in (*PROBABILISTIC, "card") for t in value.subterms())
                is_function = (
                    bool(parameters)
                    and parameters <= value.symbols
                    and _spelling(symbol.name).base not in "XYZ"
                )
                drawn = {
                    d.split("∼")[0].rstrip("_")
                    for t in value.subterms()
                    if t.op in PROBABILISTIC
                    for d in t.data
                }
                shown = [s for s in _exposed(value) if s not in parameters and s.name not in drawn]
                if (
                    (is_mean or is_function)
                    and key_of(symbol) not in said_random
                    and symbol not in value.symbols
                ):
                    if all(self.is_known_fixed(s) and not self._is_estimate(s) for s in shown):
                        self._fixed.add(key_of(symbol))

    def _source(self, drawn: str) -> str:
        """The source that a subscript such as S∼D^m, σ or x∼D names."""
        name, law = drawn.split("∼", 1)
        if not _is_sample(name, law):
            return (
                name.rstrip("_") if name.endswith("_") or self._is_sequence(name) else drawn.replace(" ", "")
            )
        source = "S_prime" if "prime" in name else SAMPLE
        family = law.split("^")[0].replace(r"\mathcal", "").strip()
        # The same sample under another law is another source.
        return source if not family or self._sample_laws.setdefault(source, family) == family else drawn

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
        sources = {drawn.split("∼")[0]: self._source(drawn) for drawn in mean.data - EVERY}
        local = {name: source for name, source in sources.items() if "∼" in source and not name.endswith("_")}
        return dict.fromkeys(local, ",".join(sorted(local.values())))

    def _mark_under(self, mean: Term) -> None:
        local = self._local(mean)
        named = frozenset(self._over(mean) - EVERY)
        inner_names = {name for t in mean.subterms() if t.op in PROBABILISTIC for name in self._local(t)}
        under = [symbol for arg in mean.args for symbol in _exposed(arg) if symbol.name not in inner_names]
        for symbol in under:
            key = key_of(symbol)
            is_open = key in self.presumed or not self.sources[key]
            if is_open and not self.is_known_fixed(symbol):
                self._mark(key, _FROM_SAMPLE | named, is_presumed=True)
            elif "S_prime" in named and self.sources[key] == _FROM_SAMPLE and "prime" in symbol.name.lower():
                self._mark(key, frozenset({"S_prime"}))
        is_drawn = any(symbol.name in local for symbol in mean.symbols)
        if not is_drawn and not any(
            self.sources[key_of(s)] & (named or self.sources[key_of(s)]) for s in under
        ):
            # Nobody takes the mean of a constant, so something here is random after all.
            candidates = [s for s in under if not is_opaque(s) and s.sort is not Sort.SET]
            is_nested = any(t.op in PROBABILISTIC for arg in mean.args for t in arg.subterms())
            for symbol in [] if is_nested else self._likeliest(candidates):
                self._mark(key_of(symbol), _FROM_SAMPLE | named, is_presumed=True)

    def _likeliest(self, candidates: list[Symbol]) -> list[Symbol]:
        usual = {"epsilon", "delta", "lambda", "m", "n", "t", "i", "j"}
        return [s for s in candidates if s.arity or _spelling(s.name).base not in usual] or candidates[:1]

    def _spread(self, definitions: list[tuple[Symbol, Term, set[Symbol]]], terms: list[Term]) -> None:
        """What is defined from random things is random, and so may be what is only compared with them."""
        has_grown = True
        while has_grown:
            has_grown = False
            for symbol, value, parameters in definitions:
                if not self._is_true_risk(symbol):
                    shown = [
                        s
                        for s in _exposed(value)
                        if s not in parameters and atom_kind(s) not in _SILENT_ATOMS
                    ]
                    sources = self.applied(value, frozenset(parameters)).sources
                    if any(self.sources[key_of(s)] for s in shown) and not _is_fixed_optimum(symbol, value):
                        is_presumed = all(
                            key_of(s) in self.presumed for s in shown if self.sources[key_of(s)]
                        )
                        has_grown |= self._mark(key_of(symbol), sources, is_presumed)
            for term in terms:
                parameters = found[2] if (found := _definition(term)) else set()
                if term.sort is Sort.TRUTH and (sources := self.applied(term, frozenset(parameters)).sources):
                    for symbol in set(_exposed(term)) - parameters:
                        if not self.sources[key_of(symbol)] and not self.is_known_fixed(symbol):
                            drawn = {
                                n for t in term.subterms() if t.op in PROBABILISTIC for n in self._local(t)
                            }
                            if symbol.name not in drawn:
                                has_grown |= self._mark(key_of(symbol), sources, is_presumed=True)

    def _over(self, mean: Term) -> Sources:
        local = self._local(mean)
        return frozenset(
            drawn if drawn == "*" else local.get(drawn.split("∼")[0], self._source(drawn))
            for drawn in mean.data
        )

    def applied(self, term: Term, held: frozenset[Symbol] = frozenset()) -> Term:
        """The term with its symbols' sources. Those in `held` are bound by the statement, and stay fixed."""

        def walk(term: Term, local: Mapping[str, str]) -> Term:
            if not term.symbols and term.op not in PROBABILISTIC and not term.args:
                return term
            if term.op in PROBABILISTIC:
                own = self._local(term)
                args = tuple(walk(arg, {**local, **own}) for arg in term.args)
                over, inside = self._over(term), FIXED.union(*(arg.sources for arg in args))
                return Term(term.op, args, EVERY if inside <= over and not own else over, term.style)
            args = tuple(walk(arg, local) for arg in term.args)
            if term.op != "symbol":
                return term.with_args(*args)
            symbol = term.data
            if symbol.name in local:
                sources = frozenset({local[symbol.name]})
            else:
                sources = FIXED if symbol in held else self.sources.get(key_of(symbol), FIXED)
            return Term("symbol", args, replace(symbol, sources=sources), term.style)

        return walk(term, {})


def parameters_of(claim: Term) -> set[Symbol]:
    """The x of `f(x) = …`, which is a variable there even if it is a random point elsewhere."""
    found = _definition(claim)
    if found is None:
        return set()
    averaged = {s for t in claim.subterms() if t.op in PROBABILISTIC for s in t.symbols}
    return {s for s in found[2] if s not in averaged}


def _definition(claim: Term) -> tuple[Symbol, Term, set[Symbol]] | None:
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


def _counts(terms: list[Term]) -> set[Key]:
    """The names that say how far a sum runs."""
    ends = (
        t.args[0].args[1]
        for term in terms
        for t in term.subterms()
        if t.op in BINDERS and t.args[0].op == "range"
    )
    return {key_of(end.data) for end in ends if end.op == "symbol" and not end.args}
