"""The table of notation: the symbols of the theorems' statements, and the operators."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from pac_sym.latex import Notation, to_latex
from pac_sym.latex import operators as ops
from pac_sym.latex.expansion import expanded
from pac_sym.latex.names import checked_spelling
from pac_sym.latex.scope import Scope, has_operators, shortened
from pac_sym.record import Assumption, Definition, Record
from pac_sym.render.blocks import General, Line, Piece, Reference, Table
from pac_sym.render.bounds import merged_bounds
from pac_sym.render.language import Language
from pac_sym.render.nouns import Nouns
from pac_sym.render.parameters import parameters
from pac_sym.render.phrases import Phrase
from pac_sym.render.sorts import Sorts, sorts_of, typical_forms
from pac_sym.shapes import is_numeric
from pac_sym.terms import EVERY, Sort, Symbol, Term, bind, expect, log, node, pr, variable

_A, _X, _Y = (
    Symbol(name, sort, sources=EVERY)()
    for name, sort in (("A", Sort.TRUTH), ("X", Sort.NUMBER), ("Y", Sort.NUMBER))
)
_I = Symbol("I", Sort.SET)()
_OPERATORS = {
    "pr": pr(_A),
    "expect": expect(_X),
    "indicator": node("indicator", _A),
    "card": node("card", _I),
    "log": log(variable("a")),
    "same_law": node("same_law", _X, _Y),
    "independent_of": node("independent_of", _X, _Y),
    "expect_given": node("expect_given", _X, _Y),
}
_U, _V = (ops.VECTOR(variable(name), variable("d")) for name in "uv")
_Q, _P = (bind("tuple", Symbol("h"), _I, Symbol(name, arity=1)(variable("h"))) for name in "qp")
_DIVERGENCE = expanded(ops.DIVERGENCE(_Q, _P))
# The notation's own operators, each with the parts that its words mention.
_ABBREVIATIONS = {
    ops.INNER: ("inner", expanded(ops.INNER(_U, _V)), (variable("u"), variable("v"))),
    ops.NORM: ("norm", expanded(ops.NORM(_U)), (variable("u"),)),
    ops.DIVERGENCE: (
        "divergence",
        _DIVERGENCE,
        (_DIVERGENCE.with_args(_DIVERGENCE.args[0], _DIVERGENCE.args[1].styled("")),),
    ),
}


def table_of_notation(records: Sequence[Record], language: Language, notation: Notation) -> Table:
    uses: dict[tuple[str, ...], tuple[Term, Line, list[int]]] = {}
    for number, record in enumerate(records, 1):
        sorts = sorts_of(record)
        for shown in _symbols(record):
            meaning = tuple(
                notation.renamed(piece) if isinstance(piece, Term) else piece
                for piece in _meaning(shown, record, sorts, language, notation)
            )
            if not meaning:
                continue
            symbol = notation.renamed(shown)
            printed = (
                to_latex(piece) if isinstance(piece, Term) else str(piece) for piece in (symbol, *meaning)
            )
            uses.setdefault(tuple(printed), (symbol, meaning, []))[2].append(number)
    rows: list[tuple[Line, Line, Line]] = [
        ((symbol,), meaning, _numbers(numbers, language) if records[1:] else ())
        for symbol, meaning, numbers in sorted(uses.values(), key=lambda use: _alphabetical(use[0]))
    ]
    terms = [term for r in records for term in (*_stated(r), *(step.statement for step in r.steps))]
    present = {part.op for term in terms for part in term.subterms()}
    rows += [
        ((General(example),), language.say(f"sign_{op}", *map(General, example.args)), ())
        for op, example in _OPERATORS.items()
        if op in present
    ]
    used = {
        symbol
        for term in terms
        if has_operators(term)
        for symbol in shortened(term, Scope.of(term).shapes).symbols
    }
    rows += [
        ((General(example),), language.say(f"sign_{key}", *map(General, parts)), ())
        for operator, (key, example, parts) in _ABBREVIATIONS.items()
        if operator in used
    ]
    partial = (p for term in terms for p in term.subterms() if p.op in ("pr", "expect") and "*" not in p.data)
    for op, over in dict.fromkeys((part.op, part.data) for part in partial if part.data):
        renamed = notation.renamed(node(op, *_OPERATORS[op].args, over=over)).data
        example = node(op, *_OPERATORS[op].args, over=renamed)
        sources = language.listed([variable(source) for source in sorted(example.data)])
        whole = language.say(f"sign_{op}", *map(General, example.args))
        rows.append(((General(example),), language.say("sign_over", whole, sources), ()))
    where = language.say("theorems") if records[1:] else ()
    return Table((language.say("symbol"), language.say("meaning"), where), tuple(rows))


def _stated(record: Record) -> Iterator[Term]:
    for item in (*record.setting, *record.gaps):
        yield from item.hypotheses
    for conclusion in record.conclusions:
        yield conclusion.statement


def _symbols(record: Record) -> list[Term]:
    """Each symbol of the statement, with typical arguments."""
    shown = {item.symbol: item.equation.args[0] for item in record.setting if isinstance(item, Definition)}
    return list((typical_forms(_stated(record)) | shown).values())


def _meaning(shown: Term, record: Record, sorts: Sorts, language: Language, notation: Notation) -> Line:
    """The user's words, or the glossary's, or else what the theorem says of the symbol, if anything."""
    symbol = shown.data
    if words := notation.meanings.get(checked_spelling(symbol.name)):
        return (words,)
    if words := _glossary().get(record.title, {}).get(symbol.name + "()" * bool(symbol.arity)):
        return (language.translated(words),)
    for item in record.setting:
        if isinstance(item, Definition) and item.symbol == symbol:
            return language.say("defined_as", item.equation.args[1])
    if symbol in sorts.shapes:
        words, declared = language.word(sorts.kind(symbol)), sorts.declared(shown)
        return (words,) if declared is shown else language.say("labelled", words, declared)
    stated = [s for item in record.setting if isinstance(item, Assumption) for s in item.statements]
    own = [s for s in stated if s.symbols == {symbol} and (is_numeric(s) or not symbol.arity)]
    lets, said = parameters(own)
    if len(lets) == 1 and said == set(own) and isinstance(only := lets[0], Phrase) and only.key == "be":
        (subject,), noun = only.slots
        what = language.phrase(noun.key)
        return what if subject == shown else language.say("labelled", what, subject)
    found, rest = Nouns(stated, {symbol}).taken_from(own)
    if len(found) == 1 and not rest:
        return language.phrase(found[0][1].key)
    is_applied = any(p.op == "at" and p.args[0].data == symbol for t in _stated(record) for p in t.subterms())
    conditions = language.listed(merged_bounds(own))
    if is_applied or symbol.arity:
        return conditions
    kind = "kind_set" if symbol.sort is Sort.SET else "kind_random" if symbol.sources else "kind_fixed"
    if not own:
        return language.say(kind) if kind == "kind_random" else ()
    return language.say("labelled", language.say(kind), conditions)


@cache
def _glossary() -> dict[str, dict[str, str]]:
    meanings: dict[str, dict[str, str]] = {}
    groups = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))["group"]
    for group in groups:
        for title in group["theorems"]:
            meanings.setdefault(title, {}).update(group["symbols"])
    return meanings


def _alphabetical(symbol: Term) -> tuple[bool, str, str, str, int]:
    spelling = checked_spelling(symbol.data.name)
    return (
        len(spelling.base) > 1,
        spelling.base.lower(),
        spelling.base.swapcase(),
        spelling.name,
        len(symbol.args),
    )


def _numbers(numbers: list[int], language: Language) -> Line:
    """1, 3–5"""
    parts: list[Line | Piece] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [Reference(number) for _, number in pairs]
        parts += [(run[0], "–", run[-1])] if len(run) > 2 else run
    return language.listed(parts, last="comma")
