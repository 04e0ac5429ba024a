"""Which names are random. A random quantity read as fixed gives false proofs, so doubt means random."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from operator import is_

from pac_sym.elaborate.customs import (
    COEFFICIENTS,
    FIXED_ATOMS,
    FROM_SAMPLE,
    OPTIMA,
    PARAMETERS,
    POINTS,
    RANDOM_ATOMS,
    Definition,
    Key,
    constants_in,
    counts_in,
    definition_in,
    exposed,
    given_in,
    is_law_index,
    is_sample,
    is_telling,
    is_value_function,
    key_of,
    likeliest,
    means_in,
    minimisers_in,
    regions_in,
    shows_its_draw,
    source_name,
    subjects_in,
)
from pac_sym.elaborate.shapes import subterms_of
from pac_sym.reading.formulas.opaque import atom_kind, functions_in
from pac_sym.reading.formulas.reading_types import SAMPLE, is_opaque
from pac_sym.reading.formulas.spelling import HYPOTHESES, RISKS, is_estimate, spelling_for
from pac_sym.terms import EVERY, FIXED, PROBABILISTIC, Sort, Sources, Symbol, Term

_DEFINITION_DEPTH = 3
_FORMULAS = ("div", "sqrt", "log", "ceil", "floor")


class Randomness:
    def __init__(
        self,
        sections: list[list[Term]],
        said_random: set[Key],
        said_fixed: set[Key],
        timed: set[str],
        perhaps_learned: set[Key],
    ) -> None:
        """`timed` names have the subscript t somewhere, so they may follow the course of an algorithm."""
        self._timed = timed
        places = {term: number for number, section in enumerate(sections) for term in section}
        terms = list(places)
        said_random = said_random | minimisers_in(terms)
        symbols = sorted(
            {symbol for term in terms for symbol in term.symbols}, key=lambda s: (s.name, s.arity, s.sort)
        )
        means = [(number, mean) for number, section in enumerate(sections) for mean in means_in(section)]
        self._keys = set(map(key_of, symbols))
        self._sequences = {
            t.data.name
            for term in terms
            for t in subterms_of(term)
            if t.style == "subscript" and t.op == "symbol"
        }
        self._estimated = {spelling_for(s.name).base for s in symbols if s.arity and is_estimate(s)}
        self._sample_laws: dict[str, str] = {}
        self._settled: set[Key] = set()  # a subscript of Pr or E names their one source
        self.sources: dict[Key, Sources] = defaultdict(frozenset)
        self.presumed: set[Key] = set()
        # A parameter such as t that one section uses for something random stays fixed in the others.
        self._in_section: dict[int, dict[Key, Sources]] = defaultdict(dict)
        self._first_use = {
            key_of(symbol): number
            for number, section in reversed(list(enumerate(sections)))
            for term in section
            for symbol in term.symbols
        }
        definitions = [
            (number, found)
            for number, section in enumerate(sections)
            for term in section
            if (found := definition_in(term))
        ]
        self._fixed = (said_fixed | counts_in(terms) | regions_in(terms) | constants_in(terms)) - said_random
        self._fixed |= {
            key_of(s) for s in symbols if s.sort is Sort.SET and self.is_known_fixed(s)
        } - said_random
        self._define_fixed([found for _, found in definitions], said_random, subjects_in(terms))
        for symbol in symbols:
            self._mark(key_of(symbol), self._evident(symbol, bool(means)))
        for key in said_random:
            self._mark(key, FROM_SAMPLE)
        for key in sorted(perhaps_learned):
            self._mark(key, FROM_SAMPLE, is_presumed=True)
        for _, mean in means:
            self._mark_drawn(mean, symbols)
        for _, mean in means:
            self._mark_under(mean)
        self._spread(definitions, [])
        for number, mean in means:
            self._mark_given(mean, number)
        for number, mean in means:
            self._mark_subject(mean, number)
        self._spread(definitions, terms if means else [])

    def _mark(self, key: Key, sources: Sources, is_presumed: bool = False) -> bool:
        is_new = not sources <= self.sources[key]
        if is_presumed and sources and not self.sources[key]:
            self.presumed.add(key)
        self.sources[key] |= sources
        return is_new

    def is_presumed(self, symbol: Symbol) -> bool:
        return bool(symbol.sources) and (
            key_of(symbol) in self.presumed
            or any(key_of(symbol) in keys for keys in self._in_section.values())
        )

    def _evident(self, symbol: Symbol, has_means: bool) -> Sources:
        spelling = spelling_for(symbol.name)
        if atom_kind(symbol) in RANDOM_ATOMS:
            return FROM_SAMPLE
        if any("SPrime" in word for word in spelling.subscripts):
            return frozenset({SAMPLE, "S_prime"})
        is_member = spelling.base in POINTS and symbol.arity > 0 and has_means
        is_sample = spelling.base == "S" and has_means and key_of(symbol) not in self._fixed
        return FROM_SAMPLE if is_estimate(symbol) or is_member or is_sample else FIXED

    def is_known_fixed(self, symbol: Symbol) -> bool:
        if is_opaque(symbol):
            return atom_kind(symbol) in (None, *FIXED_ATOMS)
        spelling = spelling_for(symbol.name)
        if key_of(symbol) in self._fixed or self._is_true_risk(symbol):
            return True
        if spelling.accent or symbol.sort is Sort.TRUTH:
            return False
        if symbol.sort is Sort.SET:
            return (
                not symbol.arity and spelling.base in "HFGCXYZ" and not spelling.primes
            ) or spelling.font == "cal"
        if spelling.base in HYPOTHESES and not symbol.arity:
            if symbol.name == "g" and ("E_in", True) in self._keys:
                return False  # where the errors are E_in and E_out, g is the hypothesis that was learned
            return all(word.isdigit() for word in spelling.subscripts)
        if symbol.arity and (symbol.name in self._timed or (symbol.name == "g" and "g" in self._sequences)):
            return False
        if spelling.base in ("f", "g", "c") and not spelling.subscripts:
            return True
        if not symbol.arity and spelling.star and spelling.base in OPTIMA:
            return True
        is_moment = spelling.base in ("mu", "sigma", "rho") and "".join(spelling.subscripts).isupper()
        if POINTS.intersection(map(str.lower, spelling.subscripts)) and not is_moment:
            return False
        if not is_moment and any(len(word) > 2 and word.isupper() for word in spelling.subscripts):
            return False  # the name of a method, as in θ_MLE
        is_sequence = symbol.arity > 0 and symbol.name in self._sequences
        return spelling.base in (COEFFICIENTS if is_sequence else PARAMETERS)

    def _is_true_risk(self, symbol: Symbol) -> bool:
        spelling = spelling_for(symbol.name)
        if not symbol.arity or spelling.accent or is_estimate(symbol) or symbol.sort is not Sort.NUMBER:
            return False
        is_plain = set(spelling.subscripts) <= {"D", "DCal", "P", "out", "true"}
        is_risk = spelling.base in self._estimated or (
            spelling.base in RISKS and symbol.name not in self._sequences
        )
        return is_plain and is_risk and spelling.base not in "XYZhxyzw"

    def _define_fixed(self, definitions: list[Definition], said_random: set[Key], subjects: set[Key]) -> None:
        """A name is fixed if fixed things give it as a mean, a size, a set or a function of its arguments."""
        candidates = []
        for symbol, value, parameters in definitions:
            parts = list(subterms_of(value))
            is_derived = any(part.op in (*PROBABILISTIC, "card", "setof") for part in parts)
            is_function = bool(parameters) and parameters <= value.symbols and symbol.name[0] not in "XYZ"
            is_own = key_of(symbol) not in said_random and symbol not in value.symbols
            is_formula = (
                bool(value.symbols)
                and value.op in _FORMULAS
                and not symbol.arity
                and key_of(symbol) not in subjects
            )
            if is_own and (is_derived or is_function or is_formula):
                drawn = {d.split("∼")[0].rstrip("_") for t in parts if t.op in PROBABILISTIC for d in t.data}
                candidates.append(
                    (symbol, [s for s in exposed(value) if s not in parameters and s.name not in drawn])
                )
        for _ in range(_DEFINITION_DEPTH):
            for symbol, shown in candidates:
                if all(self.is_known_fixed(s) and not is_estimate(s) for s in shown):
                    self._fixed.add(key_of(symbol))

    def _source(self, drawn: str) -> str:
        """The source that a subscript such as S∼D^m, σ or x∼D names."""
        name, law = drawn.split("∼", 1)
        if not is_sample(name, law):
            return name.rstrip("_") if name.endswith("_") or self._is_sequence(name) else source_name(drawn)
        source = "S_prime" if "prime" in name else SAMPLE
        family = law.split("^")[0].replace(r"\mathcal", "").strip()
        # The same sample under another law is another source.
        return (
            source
            if not family or self._sample_laws.setdefault(source, family) == family
            else source_name(drawn)
        )

    def _is_sequence(self, name: str) -> bool:
        return spelling_for(name).base in ("sigma", "epsilon", "xi")

    def _mark_drawn(self, mean: Term, symbols: list[Symbol]) -> None:
        for drawn in sorted(mean.data - EVERY):
            name, source = drawn.split("∼")[0], self._source(drawn)
            if name.endswith("_") or self._is_sequence(name):
                stem = replace(spelling_for(name.rstrip("_")), font="")
                for symbol in symbols:
                    if replace(spelling_for(symbol.name), font="", subscripts=()) == stem and (
                        symbol.arity or symbol in mean.symbols
                    ):
                        self.sources[key_of(symbol)] = frozenset({source})
                        self._settled.add(key_of(symbol))

    def _local(self, mean: Term) -> dict[str, str]:
        """The variables that this operator alone draws, and the one source that they share."""
        drawn = [each for each in mean.data - EVERY if not is_law_index(each)]
        sources = {each.split("∼")[0]: self._source(each) for each in drawn}
        local = {name: source for name, source in sources.items() if "∼" in source and name[-1] != "_"}
        return dict.fromkeys(local, ",".join(sorted(local.values())))

    def _under(self, mean: Term) -> list[Symbol]:
        drawn = self._drawn_in(mean)
        return list(dict.fromkeys(s for arg in mean.args for s in exposed(arg, False) if s.name not in drawn))

    def _drawn_in(self, term: Term) -> set[str]:
        return {name for t in subterms_of(term) if t.op in PROBABILISTIC for name in self._local(t)}

    def _mark_under(self, mean: Term) -> None:
        named, drawn = self._over(mean) - EVERY, self._local(mean)
        for symbol in self._under(mean):
            key = key_of(symbol)
            is_open = not self.is_known_fixed(symbol) and (
                is_opaque(symbol) or not self._evident(symbol, True)
            )
            if key in self._settled:
                continue
            if (
                is_open
                and symbol.name not in self._sequences
                and (is_value_function(symbol, drawn) or shows_its_draw(symbol, mean, drawn))
            ):
                self._mark(key, FROM_SAMPLE, is_presumed=True)
            elif is_open or (self.sources[key] and any(map(is_law_index, mean.data))):
                self._mark(key, FROM_SAMPLE | named, is_presumed=True)
            elif "S_prime" in named and self.sources[key] == FROM_SAMPLE and "prime" in symbol.name.lower():
                self._mark(key, frozenset({"S_prime"}))

    def _mark_given(self, mean: Term, section: int) -> None:
        """Given a constant, a conditional mean would be the plain one."""
        for group in given_in(mean):
            if not any(self.sources[key_of(symbol)] for symbol in group):
                for symbol in group:
                    self._in_section[section].setdefault(key_of(symbol), FROM_SAMPLE)
            elif len(group) == 1:
                self.presumed.discard(key_of(group[0]))

    def _mark_subject(self, mean: Term, section: int) -> None:
        """Nobody takes the mean of a constant, so something under each Pr and E is random for certain."""
        named, under = self._over(mean) - EVERY, self._under(mean)
        is_nested = any(t.op in PROBABILISTIC for arg in mean.args for t in subterms_of(arg))
        if any(symbol.name in self._local(mean) for symbol in mean.symbols):
            return
        if mean.op == "expect_given":  # what is given says nothing about the subject
            under = [symbol for symbol in under if symbol in mean.args[0].symbols]
        varying = [symbol for symbol in under if self.sources[key_of(symbol)]]
        if not any(not named or self.sources[key_of(symbol)] & named for symbol in varying):
            varying = varying or ([] if is_nested else likeliest(mean, under))
            for symbol in varying:
                key = key_of(symbol)
                if not self.sources[key] and self.is_known_fixed(symbol):
                    self._in_section[section][key] = self._in_section[section].get(key, FROM_SAMPLE) | named
                elif key not in self._settled:
                    self._mark(key, FROM_SAMPLE | named, is_presumed=True)
        if len(varying) == 1:
            self.presumed.discard(key_of(varying[0]))

    def _spread(self, definitions: list[tuple[int, Definition]], terms: list[Term]) -> None:
        """What is defined from random things is random, and so may be what is only compared with them."""
        derived = [
            (
                section,
                symbol,
                value,
                frozenset(held),
                [key_of(s) for s in exposed(value) if is_telling(s, held)],
            )
            for section, (symbol, value, held) in definitions
            if not self._is_true_risk(symbol)
        ]
        compared = []
        for term in (term for term in terms if term.sort is Sort.TRUTH):
            held, drawn = found[2] if (found := definition_in(term)) else set(), self._drawn_in(term)
            shown = [s for s in exposed(term) if is_telling(s, held) and s.name not in drawn]
            compared.append(
                (list(map(key_of, shown)), [key_of(s) for s in shown if not self.is_known_fixed(s)])
            )
        has_grown = True
        while has_grown:
            has_grown = False
            for section, symbol, value, parameters, keys in derived:
                key, local = key_of(symbol), self._in_section[section]
                if varying := [each for each in keys if self.sources[each] or each in local]:
                    sources = self.applied(value, parameters, section).sources
                    is_certain = any(self.sources[each] and each not in self.presumed for each in varying)
                    if symbol.sort is Sort.SET and key in self._fixed and not is_certain:
                        continue
                    if self.is_known_fixed(symbol) and (self._first_use[key] < section or not is_certain):
                        has_grown |= not sources <= local.get(key, FIXED)
                        local[key] = local.get(key, FIXED) | sources
                    else:
                        has_grown |= self._mark(key, sources, not is_certain)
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

    def applied(
        self, term: Term, held: frozenset[Symbol], section: int, known: dict[int, Term] | None = None
    ) -> Term:
        """The term with its symbols' sources. Those in `held` are bound by the statement, and stay fixed.

        `known` keeps the results for parts that several terms share.
        """
        here, done = self._in_section[section], {} if known is None else known

        def sources_of(key: Key, local: Mapping[Key, str]) -> Sources:
            if key in local:
                return frozenset({local[key]})
            return self.sources.get(key, FIXED) | here.get(key, FIXED)

        def walk(term: Term, local: Mapping[Key, str]) -> Term:
            if local:
                return marked(term, local)
            if id(term) not in done:
                done[id(term)] = marked(term, local)
            return done[id(term)]

        def over_everything(mean: Term, own: Mapping[Key, str], local: Mapping[Key, str]) -> Term | None:
            """E_X[E[Y | X]] is E[E[Y | X]], since nothing but X varies in it."""
            has_law = any(not drawn.endswith("∼") for drawn in mean.data)
            if has_law or not any(part.op == "expect_given" for part in mean.args[0].subterms()):
                return None
            shown = {key_of(symbol) for arg in mean.args for symbol in exposed(arg)}
            if any(sources_of(key, local) for key in shown - set(own)):
                return None
            return Term(mean.op, tuple(walk(arg, local) for arg in mean.args), EVERY, mean.style)

        def marked(term: Term, local: Mapping[Key, str]) -> Term:
            if term.op in PROBABILISTIC:
                # In E_x[k(x, x_i)] only x is drawn, but in E_x[x_1 x_2] its components are.
                plain = {symbol.name for symbol in term.symbols if not symbol.arity}
                own = {(name, name not in plain): source for name, source in self._local(term).items()}
                if own and (whole := over_everything(term, own, local)) is not None:
                    return whole
                args = tuple(walk(arg, {**local, **own}) for arg in term.args)
                if term.op == "expect_given":
                    args = _depending_on(args[0], args[1].sources & set(local.values())), args[1]
                over, inside = self._over(term), FIXED.union(*(arg.sources for arg in args))
                return Term(term.op, args, EVERY if inside <= over and not own else over, term.style)
            args = tuple([walk(arg, local) for arg in term.args])
            if term.op == "symbol":
                key = key_of(term.data)
                sources = sources_of(key, local)
                if term.style:
                    sources = sources.union(*(sources_of(key_of(s), local) for s in functions_in(term)))
                if sources and (key in local or term.data not in held):
                    return Term("symbol", args, replace(term.data, sources=sources), term.style)
            return term if all(map(is_, args, term.args)) else term.with_args(*args)

        return walk(term, {})


def _depending_on(term: Term, sources: Sources) -> Term:
    """What is given X may depend on X, also where an outer mean draws X from a source of its own."""
    if not sources or not any(symbol.sources for symbol in term.symbols):
        return term
    args = tuple(_depending_on(arg, sources) for arg in term.args)
    if term.op == "symbol" and term.data.sources and term.data.sources.isdisjoint(sources):
        return Term("symbol", args, replace(term.data, sources=term.data.sources | sources), term.style)
    return term.with_args(*args)
