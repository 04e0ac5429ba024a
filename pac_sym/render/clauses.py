"""Choosing the phrases for a formula: its outer logic in words, and a noun where one fits."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pac_sym.latex import Scope, relation_parts, to_latex, width
from pac_sym.latex.dimensions import dimension_of, is_known
from pac_sym.latex.names import Spelling, spelling_of
from pac_sym.latex.operators import space
from pac_sym.latex.scope import bound_spelling, has_operators, shortened
from pac_sym.latex.shapes import chain_links, listed_values
from pac_sym.render.nouns import Nouns
from pac_sym.render.phrases import Phrase, Said, meaning, phrase, phrases_in
from pac_sym.render.sorts import Sorts
from pac_sym.symbolic.layout import chain_of
from pac_sym.terms import BINDERS, EVERY, REALS, Symbol, Term, body_at, conjunction, conjuncts, member

_WIDEST_INLINE, _WIDEST_TALL = 19.0, 10.0  # em
_OPEN_ENDED = ("for_all_first", "for_distributions", "exists", "if", "with_probability")
_TRAILING = ("for_all", "for_all_with")
_Taken = tuple[Spelling, ...]


class Clauses:
    """An open-ended clause, such as “if …, then …”, reaches to the end of its sentence or a semicolon."""

    def __init__(self, sorts: Sorts, nouns: Nouns, free: set[Symbol]) -> None:
        self.nouns, self.supports = nouns, dict(sorts.supports)
        self._free = tuple(filter(None, (spelling_of(symbol.name) for symbol in free)))

    def assumed(self, statements: Sequence[Term]) -> Said:
        """Several formulas as one clause, which may have semicolons."""
        groups: list[list[Said]] = [[]]
        for part in self._parts(_with_shared_ranges(statements), self._free):
            groups[-1].append(part)
            groups += [[]] * is_open_ended(part)
        clauses = [_joined(group) for group in groups if group]
        return phrase("and_further", clauses) if clauses[1:] else clauses[0]

    def concluded(self, statement: Term) -> Said:
        """It ends in a display."""
        return self._clause(statement, self._free, is_shown=True)

    def _parts(self, statements: Iterable[Term], taken: _Taken) -> list[Said]:
        found, rest = self.nouns.taken_from([part for s in statements for part in separate(s)])
        said = [phrase("are" if is_family(subject) else "is", [subject], noun) for subject, noun in found]
        return [*said, *(self._single(part, taken, False) for part in _chained(rest))]

    def _clause(
        self, statement: Term, taken: _Taken, is_shown: bool = False, is_closed: bool = False
    ) -> Said:
        """With `is_closed`, more words follow, so it may not be open-ended."""
        pieces = _chained(separate(statement)) or [statement]
        if is_closed:
            pieces = [part for piece in pieces for part in _by_condition(piece)]
        if is_shown:
            pieces, last = pieces[:-1], [self._single(pieces[-1], taken, True)]
        parts = self._parts(pieces, taken) + (last if is_shown else [])
        for position, part in enumerate(parts):
            if is_open_ended(part) and (is_closed or position < len(parts) - 1):
                parts[position] = formula(meaning(part))
        return _joined(parts)

    def _single(self, statement: Term, taken: _Taken, is_shown: bool) -> Said:
        match statement.op, statement.args:
            case "forall", _:
                return self._for_all(statement, taken, is_shown)
            case "exists", _ if opened := self._opened(statement, taken):
                written, body, taken = opened
                return phrase("exists", written, self._clause(body, taken, is_shown))
            case "implies", (condition, claim):
                while claim.op == "implies":
                    condition, claim = condition & claim.args[0], claim.args[1]
                given = self._clause(condition, taken, is_closed=True)
                if is_shown and isinstance(given, Term) and r"\frac" in to_latex(given):
                    given = phrase("displayed", given)  # a sample size deserves it
                return phrase("if", given, self._clause(claim, taken, is_shown))
            case "le", (least, Term(op="pr", args=(Term(op="forall") as event,)) as chance) if (
                is_shown and chance.data == EVERY and not is_long(least)
            ):
                return phrase("with_probability", least, self._clause(event, taken, True))
            case _ if is_shown:
                return phrase("displayed", statement)
            case "or", (first, second) if not listed_values(statement) and all(
                relation_parts(side) and not is_long(side) for side in statement.args
            ):
                return phrase("or", first, second)
            case "independent_of" | "same_law", sides if statement.data == EVERY and not has_operators(
                statement
            ):
                return phrase(statement.op, *sides)
        return formula(statement)

    def _for_all(self, statement: Term, taken: _Taken, is_shown: bool) -> Said:
        ranges: list[Term] = []
        body = statement
        while body.op == "forall" and (opened := self._opened(body, taken)):
            written, inner, inner_taken = opened
            if written.op == "symbol" and inner.op == "implies":
                found, rest = self.nouns.taken_from(conjuncts(inner.args[0]))
                if not rest and [(s, noun.key) for s, noun in found] == [(written.data, "distribution")]:
                    if ranges:
                        break
                    claim = self._clause(inner.args[1], inner_taken, is_shown)
                    return phrase("for_distributions", written.data, *found[0][1].slots, claim)
                if _bounds(inner.args[0], written):
                    written, inner = inner.args
            ranges.append(written)
            body, taken = inner, inner_taken
        if not ranges:
            return phrase("displayed", statement) if is_shown else formula(statement)
        if not is_shown and _is_short_implication(body):
            return phrase("for_all_with", ranges, *body.args)
        claim = self._clause(body, taken, is_shown)
        is_plain = not phrases_in(claim, "displayed", *_TRAILING, *_OPEN_ENDED)
        return phrase("for_all" if is_plain else "for_all_first", ranges, claim)

    def _opened(self, binder: Term, taken: _Taken) -> tuple[Term, Term, _Taken] | None:
        """The range as it is written, and the body, with a name that is not in use."""
        if shortened(binder, Scope.of(binder).shapes).op != binder.op:
            return None  # it has a notation of its own, as convexity and an equation of vectors do
        spelling, domain = bound_spelling(binder, taken), binder.args[0]
        name = Symbol(spelling.name)()
        body = _unshadowed(body_at(binder, name), spelling)
        scope = Scope.of(body)
        if any(self.supports.get(symbol, own) != own for symbol, own in scope.supports.items()):
            return None
        if shape := scope.shapes.get(name.data, ()):
            if domain == REALS and is_known(shape):
                domain = space(shape)
            elif domain.op != "symbol":
                return None
        self.supports |= scope.supports
        return (name if domain == REALS else member(name, domain)), body, (*taken, spelling)


def separate(statement: Term) -> list[Term]:
    """The conjuncts, but a chain such as 0 < a < 1 stays whole."""
    if statement.op != "and" or chain_links(statement):
        return [statement]
    return [part for side in statement.args for part in separate(side)]


def formula(statement: Term) -> Said:
    return phrase("displayed", statement) if is_long(statement) else as_interval(statement)


def as_interval(statement: Term) -> Term:
    """x ∈ (0, 1), for a name between two numerals."""
    links = chain_links(statement) or []
    is_between = len(links) == 2 and links[0][2].op == "symbol"
    is_simple = is_between and all(end.op == "num" for end in (links[0][0], links[1][2]))
    return statement.styled("interval") if is_simple else statement


def is_long(term: Term) -> bool:
    latex = to_latex(term)
    return width(latex) > (_WIDEST_TALL if r"\frac" in latex else _WIDEST_INLINE)


def is_family(subject: object) -> bool:
    return isinstance(subject, Phrase) or (isinstance(subject, Term) and subject.op == "tuple")


def is_open_ended(said: Said) -> bool:
    if isinstance(said, Term):
        return False
    if said.key == "noted":
        return is_open_ended(said.slots[0])
    if said.key in ("and", "and_apart"):
        return is_open_ended(said.slots[0][-1])
    return said.key in (*_OPEN_ENDED, "and_further")


def _joined(parts: list[Said]) -> Said:
    """A comma shows where a “for all” stops."""
    if len(parts) == 1:
        return parts[0]
    return phrase("and_apart" if phrases_in(parts, *_TRAILING, "or", *_OPEN_ENDED) else "and", parts)


def _unshadowed(term: Term, name: Spelling) -> Term:
    """Under “for all h”, a supremum is over h′."""
    term = term.with_args(*(_unshadowed(arg, name) for arg in term.args))
    return (
        term.styled(f"{name.name}_prime") if term.op in BINDERS and spelling_of(term.style) == name else term
    )


def _bounds(condition: Term, name: Term) -> bool:
    parts = relation_parts(condition) if condition.op in ("le", "lt") else None
    return parts is not None and parts[0] == name and name.data not in parts[2].symbols


def _chained(parts: Sequence[Term]) -> list[Term]:
    """x ≥ 0 and x ≤ 1, side by side, become 0 ≤ x ≤ 1."""
    joined: list[Term] = []
    for part in parts:
        last = joined[-1] if joined else part
        is_link = {last.op, part.op} <= {"le", "lt"} and last.args[1] == part.args[0] and part.args[0].symbols
        joined[len(joined) - bool(is_link) :] = [chain_of([last, part]) if is_link else part]
    return joined


def _with_shared_ranges(statements: Sequence[Term]) -> Iterator[Term]:
    """Neighbours that range over the same set say so once."""
    parts = [part for statement in statements for part in separate(statement)]
    for _, group in groupby(parts, key=lambda s: s.args[0] if is_flat(s) else object()):
        first, *others = group
        bodies = (part.args[1] for part in (first, *others))
        yield first.with_args(first.args[0], conjunction(bodies)) if others else first


def is_flat(statement: Term) -> bool:
    """Whether it is a “for all” that can share its range with another."""
    if statement.op != "forall":
        return False
    domain, body = statement.args
    return domain != REALS and dimension_of(domain) is None and body.op not in ("forall", "exists", "implies")


def _is_short_implication(statement: Term) -> bool:
    return statement.op == "implies" and all(relation_parts(s) and not is_long(s) for s in statement.args)


def _by_condition(statement: Term) -> list[Term]:
    """∀i: A ∧ (B ⟹ C) as “A for all i, and C for all i with B”, which is not open-ended."""
    parts = separate(statement.args[1]) if statement.op == "forall" else []
    plain = [part for part in parts if part.op != "implies"]
    if len(plain) == len(parts) or not plain:
        return [statement]
    bodies = [conjunction(plain), *(part for part in parts if part.op == "implies")]
    return [statement.with_args(statement.args[0], body) for body in bodies]
