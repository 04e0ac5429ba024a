"""Choosing the phrases for plain numbers: let m be a positive integer, and let δ ∈ (0, 1)."""

from collections.abc import Sequence

from pac_sym.latex.shapes import chain_links
from pac_sym.render.bounds import merged_bounds, tightest
from pac_sym.render.clauses import as_interval
from pac_sym.render.phrases import Said, named, phrase
from pac_sym.shapes import is_parameter, replace
from pac_sym.terms import INTEGERS, ONE, Symbol, Term, conjuncts, is_integer


def parameters(statements: Sequence[Term]) -> tuple[list[Said], set[Term]]:
    """The parts of a “let”, and which of the statements they say."""
    whole = (s.args[0] for s in statements if s.op == "member" and s.args[1] == INTEGERS)
    integers = list(dict.fromkeys(filter(_is_name, whole)))
    bounds = [s for s in statements if all(map(_is_simple_bound, conjuncts(s)))]
    said = set(map(is_integer, integers))
    kinds: dict[str, list[Term]] = {}
    lets: list[Said] = []
    for name in integers:
        below = [s for s in bounds if s.op != "and" and s.args[1] == name and not s.args[0].symbols]
        kept = tightest(below)
        least = kept[0] if kept else None
        said.update(s for s in below if s not in kept[1:])
        if least is None or least in (name >= 0, name >= 1):
            kind = "integer" if least is None else "positive_integer" if least.args[0] == ONE else "natural"
            kinds.setdefault(kind, []).append(name)
        else:
            lets.append(phrase("be", [least.styled("reversed")], phrase("integer")))
    lets += [phrase("be", names, phrase(kind)) for kind, names in kinds.items()]
    real = [s for s in bounds if s.symbols.isdisjoint(name.data for name in integers)]
    chains = merged_bounds(tightest([link for s in real for link in conjuncts(s)]))
    lets += [phrase("and", alike(list(map(as_interval, chains))))] if chains else []
    return lets, said.union(real)


def alike(statements: Sequence[Term]) -> list[Said]:
    """a > 0 and b > 0 become a, b > 0."""
    groups: dict[Term, list[tuple[Term, Term]]] = {}
    for statement in statements:
        name = statement.args[0].args[1] if statement.style == "interval" else named(statement)
        is_declaration = statement.op in ("member", "subset")
        is_shared = is_declaration or (len(statement.symbols) == 1 and not chain_links(statement))
        is_shared = is_shared and name.op == "symbol"
        key = replace(statement, {name: Symbol("", name.sort)()}) if is_shared else statement
        groups.setdefault(key, []).append((name, statement))
    return [
        phrase("alike", [name for name, _ in others], last) if others else last
        for *others, (_, last) in groups.values()
    ]


def _is_name(term: Term) -> bool:
    return term.op == "symbol" and is_parameter(term)


def _is_simple_bound(statement: Term) -> bool:
    if statement.op not in ("le", "lt") or not statement.symbols:
        return False
    return all(_is_name(side) or (not side.symbols and side.depth < 4) for side in statement.args)
