"""What authors in the field leave unsaid."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from pac_sym.elaborate.arrays import facts_about
from pac_sym.elaborate.declarations import CHANCE, COUNT, COUNTS, NATURAL, Declaration, complemented
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.laws import laws_of, laws_of_entropy
from pac_sym.elaborate.notation import Notation
from pac_sym.elaborate.obligations import Scope
from pac_sym.elaborate.shapes import (
    arguments_in,
    for_all,
    is_bound,
    is_numerical_range,
    is_recurrence,
    named_value,
    parameters_of,
    subterms_of,
    symbols_of,
)
from pac_sym.elaborate.text import Passage
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.names import spelling_of
from pac_sym.reading.formulas.opaque import is_unsaid_range, opaque_name
from pac_sym.reading.formulas.spelling import HYPOTHESES, spelling_for
from pac_sym.shapes import factors, offset_of
from pac_sym.terms import (
    BINDERS,
    ONE,
    ZERO,
    Sort,
    Symbol,
    Term,
    always,
    bind,
    conjuncts,
    eq,
    expect,
    is_integer,
    is_variable,
    node,
)
from pac_sym.theories.domains import start_of

CONVENTIONS: Mapping[str, str] = MappingProxyType(
    {
        "confidence": "0 < δ < 1",
        "accuracy": "0 < ε < 1, and ε′ > 0",
        "sample-size": "m, n, N, T and the upper limit of a sum that starts at 1 are positive integers",
        "class-size": "a named set whose size is written, as in |H|, is finite and not empty",
        "risk": "a risk, such as R(h) or err(h), lies in [0, 1]",
        "estimate": "an estimate such as R̂ or L_S that has no definition is, for a fixed argument, the mean "
        "of m independent terms in [0, 1], each with the true quantity as its mean",
        "sample": "if the text speaks of i.i.d. data, the points x_i, y_i and z_i are independent draws "
        "from the law of the test point x, y or z",
        "vectors": "a dimension is a positive integer, and norms obey their laws",
        "functions": "sin, cos, their kin, sign, Γ, limits and entropies obey their usual laws",
        "scale": "d, k, K, σ and η are positive; M, m* and a loss ℓ are not negative",
        "weights": "weights w, W, D, p or q that are updated by an exponential factor are positive",
        "every-index": "a hypothesis about x_i holds for every i, if the document sums or quantifies over i",
        "terms-exist": "a mean, sum or maximum that is written exists; so does a quotient, root or "
        "logarithm of a quantity whose range the text does not give",
    }
)
_SCALES, _TALLIES, _WEIGHTS = ("d", "k", "K", "sigma", "eta"), ("M", "m_star"), ("w", "W", "D", "p", "q")
_RISKS = ("R", "err", "risk", "error")
_INNER_PRODUCT = re.compile(r"\\langle|\\top|\\intercal|\^\{?(?:\\math\w+\{?)?\s*T\b")
_BARE_NORM = re.compile(r"(?:\\\||\\[lr]?Vert)\s*\{?\\(?:cdot|bullet)")


class _Usual(NamedTuple):
    name: str  # of its convention
    text: str
    statement: Term
    is_shown: bool = False  # by use; otherwise it is a guess
    certain: "_Usual | None" = None  # as much of a guess as use shows

    def as_fact(self) -> Fact:
        return Fact(
            self.statement,
            "convention",
            self.statement,
            assuming=(self.text,) * self.is_shown,
            guesses=(self.text,) * (not self.is_shown),
            certain=self.certain and self.certain.as_fact(),
        )


class Conventions:
    """The conventions as they apply to one document, whose statements show what its names are."""

    def __init__(self, switches: Mapping[str, bool], notation: Notation, is_foreign: bool) -> None:
        self._switches = switches
        passages = [each for each in notation.text if isinstance(each, Passage)]
        clauses = [clause for passage in passages for clause in passage.clauses]
        self.is_iid = self.is_on("sample") and any(
            passage.has("identical", "drawn")
            and passage.has("independent")
            and not passage.has("negation", "qualified")
            for passage in passages
        )
        formulas = [slot.formula.text for clause in clauses for slot in clause.slots]
        is_euclidean = any(map(_INNER_PRODUCT.search, formulas)) or any(
            each.has("euclidean") for each in passages
        )
        self.is_norm_open = (
            is_foreign
            or not is_euclidean
            or any(
                not clause.has("euclidean")
                and (
                    (clause.has("norm") and not clause.is_neutral)
                    or any(_BARE_NORM.search(slot.formula.text) for slot in clause.slots)
                )
                for clause in clauses
            )
        )
        written = [statement for reading in notation.readings.values() for statement in reading.statements]
        terms = [*(link.claim for each in written for link in each.links), *(each.term for each in written)]
        terms += [link.left for each in written for link in each.links if link.claim is None]
        statements = [term for term in terms if term is not None]
        self.symbols = symbols_of(statements)
        names = {symbol.name for symbol in self.symbols if symbol.sort is Sort.NUMBER}
        # The terms of a mean X̄ may stand in no formula but their list.
        bars = ((symbol, unbarred(symbol)) for symbol in self.symbols)
        self.symbols |= {replace(bar, name=name, arity=1) for bar, name in bars if name and name not in names}
        self.by_name: dict[str, list[Symbol]] = {}
        for symbol in sorted(
            self.symbols, key=lambda s: (s.arity, s.sort is not Sort.NUMBER, sorted(s.sources))
        ):
            self.by_name.setdefault(symbol.name, []).append(symbol)
        parts = [part for statement in statements for part in subterms_of(statement)]
        ranges = [part for part in parts if part.op == "range" and part.args[0] == ONE]
        ends = [part.args[1] for part in ranges]
        ends = [end.args[1] if end.op == "mul" and end.args[0].op == "num" else end for end in ends]
        self._limits = {end.data for end in ends if end.op == "symbol"}
        self._counts = {
            p.args[1].data
            for p in parts
            if p.op == "range" and p.args[0] == ZERO and p.args[1].op == "symbol"
        }
        recurring = {p.data for p in parts if p.op == "symbol" and any(_stepped(p))}
        self._counts |= {
            a.data
            for p in parts
            if p.op == "symbol" and p.data in recurring and len(p.args) == 1
            for a in p.args
            if a.op == "symbol" and a.data.name.isupper()
        }
        self.called = {p.data for p in parts if p.op == "symbol" and p.args and p.style != "subscript"}
        self.applied = {p.args[0].data for p in parts if p.op == "at" and p.args[0].op == "symbol"}
        # An empty sum has a value, so words may allow one. A quotient, a logarithm or a maximum has none.
        self._nonzero = symbols_of(part.args[-1] for part in parts if part.op in ("div", "log"))
        self._nonzero |= symbols_of(part.args[0] for part in parts if part.op == "sup")
        self._has_unread_words = is_foreign or not all(passage.is_neutral for passage in passages)
        self._sized = {part.args[0] for part in parts if part.op == "card"}
        self._indices = {part.style for part in parts if part.op in BINDERS and part.args[0].op == "range"}
        self._indices |= {name for part in parts for name in _stepped(part)}
        self._running = frozenset(self._indices)
        self._indices |= {"i", "j"}
        self._members = {part.style for part in parts if part.op in BINDERS}
        self._sizes: dict[Symbol, Counter[Symbol]] = {}
        for statement in statements:
            counts = sorted((s for s in statement.symbols if is_count(s)), key=lambda s: s.name)
            for symbol in filter(self._target, statement.symbols):
                self._sizes.setdefault(symbol, Counter()).update(counts)

    def is_on(self, name: str) -> bool:
        return self._switches.get(name, True)

    def is_running(self, index: Symbol) -> bool:
        """Whether the document sums or recurs over it, which shows that it stands for any index."""
        return index.name in self._running

    def indices_of_hypothesis(self, statement: Term, is_for_all: bool) -> list[Symbol]:
        """The variables that stand for every index: usual ones that are only ever arguments.

        With `is_for_all` any argument is one, and in a range even a random point, but no learner’s output.
        """
        calls = _calls(statement)
        points = [
            arg.data
            for call in calls
            if not opaque_name(call)
            for arg in call.args
            if arg.sources and arg.op == "symbol" and not arg.args
        ]
        points = [point for point in points if spelling_for(point.name).base not in HYPOTHESES]
        candidates = [*arguments_in(statement), *(points if is_for_all and is_bound(statement) else ())]
        of_rule = _indices_of_rule(statement)
        return [
            variable
            for variable in dict.fromkeys(candidates if self.is_on("every-index") else ())
            if (is_for_all or variable.name in self._indices or variable in of_rule)
            and variable not in self._limits
            and (variable in of_rule or not _occurs_outside(statement, variable, calls))
        ]

    def indices_of_claim(self, statement: Term, is_for_all: bool) -> list[Symbol]:
        """The arguments over which the document sums or quantifies."""
        names = self._indices | self._members
        candidates = arguments_in(statement) if self.is_on("every-index") else []
        return [v for v in candidates if (is_for_all or v.name in names) and v not in self._limits]

    def about(
        self, terms: Sequence[Term], facts: Sequence[Fact], known: Sequence[Fact], scope: Scope
    ) -> list[Fact]:
        """For the step's terms and facts. `known` are all the facts in force."""
        statements = [*terms, *(fact.statement for fact in facts)]
        heads = [fact.head for fact in known if fact.head is not None and fact.kind == "definition"]
        general = {fact.head for fact in known if parameters_of(fact.said)}
        defined = {head.data for head in heads if head.op == "symbol" and (not head.args or head in general)}
        ranges = [fact.said for fact in known if is_numerical_range(fact.said) and fact.is_hypothesis]
        symbols = symbols_of(statements)
        parts = dict.fromkeys(part for statement in statements for part in subterms_of(statement))
        complements = {complemented(part) for part in parts}
        found: list[_Usual] = []
        targets = filter(None, map(self._target, symbols))
        for symbol in sorted(symbols.union(targets), key=lambda symbol: (symbol.name, symbol.arity)):
            declaration = scope.declaration(symbol.name)
            if is_variable(symbol):
                own = [part for said in ranges for part in conjuncts(said) if symbol in part.symbols]
                found += self._of_variable(symbol, declaration, own, symbol.name in complements)
            elif symbol not in defined and (not declaration.is_free or self._target(symbol)):
                found += self._of_function(symbol, declaration)
        for part in parts:
            found += self._of_part(part, defined)
        found += (_Usual("vectors", CONVENTIONS["vectors"], fact, True) for fact in facts_about(statements))
        found += (_Usual("functions", words, law) for words, law in laws_of(statements))
        found += (
            _Usual("functions", "entropy obeys Shannon’s inequalities", law, True)
            for law in laws_of_entropy(parts)
        )
        for head in (fact.said.args[0] for fact in known if _is_multiplicative(fact)):
            arguments = [Symbol(f"i_{position}") for position in range(len(head.args))]
            positive = for_all(arguments, [], head.with_args(*(argument() for argument in arguments)) > 0)
            text = f"the weights {symbol_text(head.data.name)} are positive"
            found += [_Usual("weights", text, always(positive) if positive.sources else positive)] * (
                head.data in symbols
            )
        return [each.as_fact() for each in dict.fromkeys(found) if self.is_on(each.name)]

    def _of_part(self, part: Term, defined: set[Symbol]) -> Iterator[_Usual]:
        end = part.args[1] if part.op == "range" and part.args[0] in (ZERO, ONE) else ZERO
        if end.op == "symbol" and end.sources and not end.args:  # a random count may be 0
            text = f"{symbol_text(end.data.name)} is a natural number"
            yield _Usual("sample-size", text, always(is_integer(end) & (end >= 0)), True)
        for size in factors(_dividend(part.args[0])) if part.op == "log" else ():
            if size.op == "card" and (named := size.args[0]).op == "symbol" and not named.args:
                text = f"{to_text(named)} is not empty"
                yield from [_Usual("class-size", text, size >= 1, True)] * (named.data not in defined)
        domain = part.args[0] if part.op in ("sum", "prod") else part
        if (
            domain is not part
            and (start := start_of(domain)) is not None
            and start.symbols
            and not start.loose
        ):
            yield _Usual("sample-size", f"{to_text(start)} is an integer", is_integer(start), True)
        domain = domain.args[0] if domain.op == "setof" else domain
        if part.op in ("sum", "prod") and is_unsaid_range(domain) and not domain.loose:
            yield _Usual("terms-exist", "a sum with no range has finitely many terms", node("finite", domain))
        elif part.op in ("card", "sum", "sup") and (named := part.args[0]).op == "symbol" and not named.args:
            if named in self._sized:
                yield _Usual("class-size", f"{to_text(named)} is finite", node("finite", named), True)
                if named.data not in defined:
                    yield _Usual("class-size", f"{to_text(named)} is not empty", node("card", named) >= 1)
            elif part.op == "sum":
                yield _Usual("terms-exist", f"{to_text(named)} is countable", node("countable", named))

    def _of_variable(
        self, symbol: Symbol, declaration: Declaration, ranges: list[Term], is_complemented: bool
    ) -> Iterator[_Usual]:
        """A letter suggests no more than the text leaves room for."""
        x, spelling = symbol(), spelling_of(symbol.name)
        shown = declaration.range.value if declaration.range else ""
        shown = NATURAL if shown == COUNT and (x >= 0) in ranges else shown
        count = is_integer(x) & (x >= 1)
        # Words may let the limit of a sum be any real number.
        is_shown = not declaration.is_free
        natural = _Usual(
            "sample-size", f"{to_text(x)} is a natural number", is_integer(x) & (x >= 0), is_shown
        )
        if shown == COUNT:
            positive = _Usual("sample-size", f"{to_text(x)} is a positive integer", count, is_shown)
            may_be_zero = is_shown and (
                declaration.is_drawn or (symbol not in self._nonzero and self._has_unread_words)
            )
            yield positive._replace(is_shown=False, certain=natural) if may_be_zero else positive
        elif shown == CHANCE:
            yield from (_Usual("confidence", to_text(part), part, True) for part in (x > 0, x < 1))
        elif shown == NATURAL:
            yield natural
        if shown in (COUNT, CHANCE) or spelling is None or declaration.is_free or declaration.has_caveat:
            return
        if spelling.base in ("delta", "epsilon") and not spelling.accent:
            name = "confidence" if spelling.base == "delta" else "accuracy"
            if not (ranges and declaration.is_arbitrary):
                yield _Usual(name, to_text(x > 0), x > 0)
                if symbol.name == spelling.base and (
                    is_complemented or not (ranges or declaration.is_described)
                ):
                    yield _Usual(name, to_text(x < 1), x < 1)
        elif is_count(symbol) or symbol in self._limits:
            if (x > 0) not in ranges and not declaration.is_described:
                yield _Usual("sample-size", f"{to_text(x)} is a positive integer", count)
            elif not ranges and not declaration.is_open("kind"):
                yield _Usual("sample-size", to_text(x > 0), x > 0)
        elif symbol in self._counts and not shown:
            yield _Usual("sample-size", f"{to_text(x)} is a natural number", is_integer(x) & (x >= 0))
        elif symbol.name in (*_SCALES, *_TALLIES) and not ranges:
            sign = x > 0 if symbol.name in _SCALES else x >= 0
            yield _Usual("scale", to_text(sign), sign)

    def _of_function(self, symbol: Symbol, declaration: Declaration) -> Iterator[_Usual]:
        spelling = spelling_of(symbol.name)
        if spelling is None or symbol.sort is not Sort.NUMBER:
            return
        if symbol.arity == 1 and not symbol.sources and spelling.base in _RISKS and not spelling.accent:
            h = Symbol("h")
            text = f"{symbol_text(symbol.name)} lies in [0, 1]"
            if symbol.name != "R" or not declaration.is_described or any(map(self._target, self.symbols)):
                yield _Usual("risk", text, for_all([h], [], (symbol(h()) >= 0) & (symbol(h()) <= 1)))
        elif spelling.base == "ell" and not spelling.accent and symbol.arity <= 2:
            arguments = [Symbol(name) for name in "hz"[: symbol.arity]]
            signed = for_all(arguments, [], symbol(*(argument() for argument in arguments)) >= 0)
            yield _Usual("scale", "ℓ is not negative", always(signed) if signed.sources else signed)
        elif (target := self._target(symbol)) and symbol.arity == 2:
            yield from _estimate(symbol, target, None)
        elif target and self._sizes.get(symbol):
            yield from _estimate(symbol, target, self._sizes[symbol].most_common(1)[0][0])

    def _target(self, symbol: Symbol) -> Symbol | None:
        """What the symbol estimates, if it is an estimate: R for R̂."""
        spelling = spelling_of(symbol.name)
        if spelling is None or not symbol.sources or symbol.arity not in (1, 2):
            return None
        is_of_the_sample = spelling.base in (*_RISKS, "L") and spelling.subscripts in (("S",), ("emp",))
        has_own_count = any(s.name in COUNTS and s.arity for s in self.symbols)
        if not (spelling.accent == "hat" or is_of_the_sample) or (symbol.arity == 2 and has_own_count):
            return None
        plain = replace(spelling, accent="")
        bare = plain.without_subscripts()
        forms = (plain, bare, *(replace(bare, subscripts=(law,)) for law in ("D", "DCal")))
        return next((c for form in forms if (c := Symbol(form.name, arity=1)) in self.symbols), None)


def unbarred(symbol: Symbol) -> str | None:
    spelling = spelling_of(symbol.name)
    is_barred = spelling is not None and spelling.accent == "bar" and not symbol.arity
    return replace(spelling, accent="").name if spelling and is_barred else None


def _dividend(term: Term) -> Term:
    return term.args[0] if term.op == "div" else term


def _calls(statement: Term) -> list[Term]:
    return [part for part in subterms_of(statement) if part.op in ("symbol", "at") and part.args]


def _is_multiplicative(fact: Fact) -> bool:
    """Whether it is an update such as wₜ₊₁ = wₜ·e^(−ηℓ)/Z."""
    if fact.said.op != "eq" or not is_recurrence(fact.said) or fact.said.args[0].data.name not in _WEIGHTS:
        return False
    head, value = fact.said.args
    value = value.args[0] if value.op == "div" else value
    parts = factors(value)
    return any(part.data == head.data for part in parts) and any(part.op in ("exp", "pow") for part in parts)


def _stepped(part: Term) -> Iterator[str]:
    """k, for an argument k + 1 or k − 1, as a recurrence has."""
    for base, offset in map(offset_of, part.args if part.op == "symbol" else ()):
        if offset and base is not None and base.op == "symbol" and not is_count(base.data):
            yield base.data.name


def is_count(symbol: Symbol) -> bool:
    return is_variable(symbol) and symbol.name in COUNTS


def _indices_of_rule(statement: Term) -> list[Symbol]:
    """The t of a formula for bₜ or bₜ₊₁ in other members of that sequence."""
    head, value = named_value(statement) or (statement, statement)
    is_rule = head.op == "symbol" and head.data in value.symbols and head not in subterms_of(value)
    return arguments_in(head) if is_rule and head.style == "subscript" else []


def _occurs_outside(term: Term, variable: Symbol, calls: list[Term]) -> bool:
    if term in calls or variable not in term.symbols:
        return False
    return not term.args or any(_occurs_outside(arg, variable, calls) for arg in term.args)


def _estimate(estimate: Symbol, target: Symbol, count: Symbol | None) -> Iterator[_Usual]:
    """Without a count, the estimate's second argument is the number of terms, as in μ̂ₐ,ₛ."""
    h, i, m = Symbol("h"), Symbol("i"), (count or Symbol("s"))()
    variables = [h] if count else [h, m.data]
    term = Symbol(f"{target.name}_term", arity=2, sources=estimate.sources)(h(), i())
    indices, value = node("range", 1, m), estimate(*(variable() for variable in variables))
    text = (
        f"for a fixed h, {to_text(value)} is the mean of {to_text(m)} independent terms in [0, 1] "
        f"with mean {to_text(target(h()))}"
    )
    yield _Usual(
        "estimate", text, always(for_all(variables, [], eq(value, bind("sum", i, indices, term) / m)))
    )
    yield _Usual("estimate", text, for_all(variables, [], bind("independent", i, indices, term)))
    for statement in (always((term >= 0) & (term <= 1)), eq(expect(term), target(h()))):
        yield _Usual("estimate", text, for_all([h, i], [], statement))
    if count:
        yield _Usual("sample-size", f"{to_text(m)} is a positive integer", is_integer(m) & (m >= 1))
