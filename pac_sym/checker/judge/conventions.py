"""What authors in the field leave unsaid."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from pac_sym.checker.formulas.reading_types import is_opaque
from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.shapes import arguments_in, for_all, parameters_of, symbols_of
from pac_sym.latex import symbol_text, to_text
from pac_sym.latex.names import spelling_of
from pac_sym.terms import (
    BINDERS,
    ONE,
    Sort,
    Symbol,
    Term,
    always,
    bind,
    eq,
    expect,
    forall,
    is_integer,
    is_variable,
    node,
)

CONVENTIONS: Mapping[str, str] = MappingProxyType(
    {
        "confidence": "0 < δ < 1",
        "accuracy": "0 < ε < 1, and ε′ > 0",
        "sample-size": "m, n, N, T and the upper limit of a sum that starts at 1 are positive integers",
        "class-size": "a named set whose size is written, as in |H|, is finite and not empty",
        "risk": "a risk, such as R(h) or err(h), lies in [0, 1]",
        "estimate": "an estimate with a hat and no definition is, for a fixed argument, the mean of m "
        "independent terms in [0, 1], each with the unhatted quantity as its mean",
        "every-index": "a hypothesis about x_i holds for every i, if the document sums or quantifies over i",
        "terms-exist": "a mean, sum or maximum that is written exists; so does a quotient, root or "
        "logarithm of a quantity whose range the text does not give",
    }
)
_COUNTS = ("m", "n", "N", "T")
_RISKS = ("R", "err", "risk", "error")


class Conventions:
    """The conventions as they apply to one document, whose statements show what its names are."""

    def __init__(self, switches: Mapping[str, bool], statements: Sequence[Term]) -> None:
        self._switches = switches
        self._symbols = symbols_of(statements)
        parts = [part for statement in statements for part in statement.subterms()]
        ranges = [part for part in parts if part.op == "range" and part.args[0] == ONE]
        ends = [part.args[1] for part in ranges]
        ends = [end.args[1] if end.op == "mul" and end.args[0].op == "num" else end for end in ends]
        self._limits = {end.data for end in ends if end.op == "symbol"}
        self._sized = {part.args[0] for part in parts if part.op == "card"}
        self._indices = {part.style for part in parts if part.op in BINDERS and part.args[0].op == "range"}
        self._indices |= {"i", "j"}
        self._sizes: dict[Symbol, Counter[Symbol]] = {}
        for statement in statements:
            counts = sorted((s for s in statement.symbols if _is_count(s)), key=lambda s: s.name)
            for symbol in filter(self._target, statement.symbols):
                self._sizes.setdefault(symbol, Counter()).update(counts)

    def is_on(self, name: str) -> bool:
        return self._switches.get(name, True)

    def indices_in(self, statement: Term) -> list[Symbol]:
        """The variables of a hypothesis that stand for every index: those that are only ever subscripts."""
        calls = [part for part in statement.subterms() if part.op == "symbol" and part.args]
        return [
            variable
            for variable in arguments_in(statement)
            if self.is_on("every-index")
            and variable.name in self._indices
            and variable not in self._limits
            and not _occurs_outside(statement, variable, calls)
        ]

    def about(self, terms: Sequence[Term], facts: Sequence[Fact]) -> list[Fact]:
        statements = [*terms, *(fact.statement for fact in facts)]
        heads = [fact.head for fact in facts if fact.head is not None and fact.kind == "definition"]
        general = {fact.head for fact in facts if parameters_of(fact.said)}
        defined = {head.data for head in heads if head.op == "symbol" and (not head.args or head in general)}
        found: list[tuple[str, str, Term]] = []
        symbols = symbols_of(statements)
        targets = filter(None, map(self._target, symbols))
        for symbol in sorted(symbols.union(targets), key=lambda symbol: (symbol.name, symbol.arity)):
            found += self._of_symbol(symbol) if symbol not in defined or not symbol.arity else ()
        for part in dict.fromkeys(part for statement in statements for part in statement.subterms()):
            found += self._of_part(part, defined)
        return [
            Fact(statement, "convention", statement, assuming=(text,))
            for name, text, statement in dict.fromkeys(found)
            if self.is_on(name)
        ]

    def _of_part(self, part: Term, defined: set[Symbol]) -> Iterator[tuple[str, str, Term]]:
        if part.op in ("card", "sum") and (named := part.args[0]).op == "symbol" and not named.args:
            if named in self._sized and named.data not in defined:
                text = f"{to_text(named)} is finite and not empty"
                yield "class-size", text, node("finite", named) & (node("card", named) >= 1)
            elif part.op == "sum":
                yield "terms-exist", f"{to_text(named)} is countable", node("countable", named)
        elif (
            part.op == "symbol"
            and is_opaque(part.data)
            and part.data.name.startswith("norm")
            and not part.loose
        ):
            yield "terms-exist", "a norm is not negative", part >= 0

    def _of_symbol(self, symbol: Symbol) -> Iterator[tuple[str, str, Term]]:
        spelling = spelling_of(symbol.name)
        if spelling is None or symbol.sort is not Sort.NUMBER:
            return
        if is_variable(symbol):
            x = symbol()
            if spelling.base in ("delta", "epsilon") and not spelling.accent:
                name = "confidence" if spelling.base == "delta" else "accuracy"
                yield name, to_text(x > 0), x > 0
                if symbol.name == spelling.base:
                    yield name, to_text(x < 1), x < 1
            elif _is_count(symbol) or symbol in self._limits:
                yield "sample-size", f"{to_text(x)} is a positive integer", is_integer(x) & (x >= 1)
        elif symbol.arity == 1 and not symbol.sources and spelling.base in _RISKS and not spelling.accent:
            h = Symbol("h")
            text = f"{symbol_text(symbol.name)} lies in [0, 1]"
            yield "risk", text, for_all([h], [], (symbol(h()) >= 0) & (symbol(h()) <= 1))
        elif (target := self._target(symbol)) and self._sizes.get(symbol):
            yield from _estimate(symbol, target, self._sizes[symbol].most_common(1)[0][0])

    def _target(self, symbol: Symbol) -> Symbol | None:
        """What the symbol estimates, if it is an estimate: R for R̂."""
        spelling = spelling_of(symbol.name)
        if spelling is None or spelling.accent != "hat" or not symbol.sources or symbol.arity not in (1, 2):
            return None
        plain = replace(spelling, accent="")
        candidates = [Symbol(form.name, arity=1) for form in (plain, plain.without_subscripts())]
        return next((c for c in candidates if c in self._symbols and symbol.arity == 1), None)


def _is_count(symbol: Symbol) -> bool:
    return is_variable(symbol) and symbol.name in _COUNTS


def _occurs_outside(term: Term, variable: Symbol, calls: list[Term]) -> bool:
    if term in calls or variable not in term.symbols:
        return False
    return not term.args or any(_occurs_outside(arg, variable, calls) for arg in term.args)


def _estimate(estimate: Symbol, target: Symbol, count: Symbol) -> Iterator[tuple[str, str, Term]]:
    h, i, m = Symbol("h"), Symbol("i"), count()
    term = Symbol(f"{target.name}_term", arity=2, sources=estimate.sources)(h(), i())
    indices = node("range", 1, m)
    text = (
        f"for a fixed h, {to_text(estimate(h()))} is the mean of {to_text(m)} independent terms in [0, 1] "
        f"with mean {to_text(target(h()))}"
    )
    yield "estimate", text, always(for_all([h], [], eq(estimate(h()), bind("sum", i, indices, term) / m)))
    for statement in (
        bind("independent", i, indices, term),
        forall(i, indices, always((term >= 0) & (term <= 1))),
        forall(i, indices, eq(expect(term), target(h()))),
    ):
        yield "estimate", text, for_all([h], [], statement)
    yield "sample-size", f"{to_text(m)} is a positive integer", is_integer(m) & (m >= 1)
