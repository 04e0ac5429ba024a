"""What the scripts of Pr and E say is drawn, and from which law."""

from dataclasses import dataclass, field

from pac_sym import shapes
from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.opaque import atom, functions_in
from pac_sym.reading.formulas.parse_integrals import IntegralReader
from pac_sym.reading.formulas.parse_operators import MEANS
from pac_sym.reading.formulas.reading_types import is_opaque
from pac_sym.reading.formulas.signs import (
    Tokens,
    after_group,
    after_name,
    after_scripts,
    inner,
    kind_at,
    letters,
    limits_of,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.written import Written, occurrences, written_at
from pac_sym.terms import EVERY, Sources, Symbol, Term

_TIMES = ("t", "k", "n")
_INDICES = ("i", "j", "tau")
_DRAWING = (r"\sim", r"\in", r"\leftarrow", r"\gets")


@dataclass(slots=True)
class Draw:
    """`over` has "name∼law" for each thing drawn, and a sequence's name ends in "_".

    A law may vary with other names, as π(· | s) does. What it draws is then an unknown function of those and
    of a variable that is independent of them, and `values` has that function for each name.
    """

    over: Sources = EVERY
    values: dict[Term, Term] = field(default_factory=dict)
    history: Term | None = None  # what E_t is given


class DrawReader(IntegralReader):
    def drawn(self, body: Tokens) -> Draw:
        """It leaves an exponent, as in E²[X], to be read."""
        self.put_subscript_first()
        head, marked = self.next, after_scripts(self.tokens, self.index, ())
        limits = limits_of(self.tokens, marked)
        held, upper = limits.get("_", []), [*self.tokens[self.index : marked], *limits.get("^", [])]
        is_power = all(token.kind == "digit" for token in upper) and spelled(upper) != "0"
        self.index = after_scripts(self.tokens, self.index, ("_",) if is_power else ("_", "^"))
        draw = self.subscript(held, body, head) if held else Draw()
        if not is_power:  # E^π
            if draw.history is not None or self.bound_letters().intersection(letters(upper)):
                raise self.refusal("a law that varies with an index is not supported", head)
            named = {f"{each} {spelled(upper)}" for each in draw.over - EVERY}
            draw.over = frozenset(named or {f"law∼{spelled(upper)}"})
        return draw

    def subscript(self, held: Tokens, body: Tokens, head: Token) -> Draw:
        if points := _points_under_law(held, body):
            return Draw(frozenset(f"{name}∼{spelled(held)}" for name in points))
        is_shifted = len(held) == 3 and held[1].kind in ("+", "-") and held[2].kind == "digit"
        if held[0].value in (*_TIMES, *_INDICES[:2] * is_shifted) and (len(held) == 1 or is_shifted):
            if _is_operand(held[0].value, body):
                raise self.refusal("this may be a time, or be drawn", head)
            return Draw(history=atom("past", "", self.number_in(held)))
        is_tested = spelled(held).startswith("H _") or bool(outermost(held, ("=", "+")))
        if (is_tested and not outermost(held, (*_DRAWING, r"\dots"))) or not any(letters(held)):
            return Draw(frozenset({f"law∼{spelled(held)}"}))  # P₀ and P₁ are two laws
        draw, found, pending = Draw(), set[str](), list[tuple[Tokens, Written]]()
        is_listed = any(token.kind in (r"\dots", r"\{", ":") for token in held)
        parts = _parts(held)
        for number, (subject, law) in enumerate(parts, 1):
            if any(token.kind in ("|", "phrase", r"\ne", "-") for token in subject):
                raise self.refusal("it is not clear what is drawn here", head)
            pending += [(subject, written) for written in _subjects(subject)]
            if law or number == len(parts):
                found |= {self.one_draw(*each, law, body, is_listed, draw) for each in pending}
                pending = []
        draw.over = frozenset(found) or EVERY
        return draw

    def one_draw(
        self, subject: Tokens, written: Written, law: Tokens, body: Tokens, is_listed: bool, draw: Draw
    ) -> str:
        name = subject[written.start : after_scripts(subject, written.end)]
        stem, indices = self.usage.canonical(written.stem), set(letters(name[1:])) - {written.stem.base}
        is_member = bool(outermost(name, ("_", "^"))) and not self.is_set_name(subject) and stem.base != "S"
        is_single = is_member and not is_listed and (not indices or self.is_free(indices, _unscripted(body)))
        givens = [part for k, token in enumerate(law) if token.kind == "|" for part in occurrences(law[k:])]
        varying = {*self.bound_letters(), *"it", *(each.stem.base for each in givens)} - {stem.base}
        if not is_single and not varying.intersection(letters(law)) and stem.base not in _INDICES[:2]:
            if stem in self.bound:
                raise self.refusal("a bound variable is not drawn")
            return f"{stem.name}{'_' * is_member}∼{spelled(law)}"
        if stem in self.bound or (is_member and not is_single) or stem.base in ("S", "D"):
            raise self.refusal("a law that varies with an index is not supported")
        noise = Symbol(Spelling("drawn", subscripts=(stem.base,), primes=stem.primes).name)
        with self.binding({stem: noise} if not is_member else {}):
            scripts = name[after_group(name, 0) :]
            function = self.atom_of("draw", [*scripts, *law])
        arguments = [arg for arg in function.args if arg != noise()]
        value = atom("draw", f"{stem.name} {function.data.name}", noise(), *arguments)
        draw.values[self.number_in(name)] = value.styled(function.style)
        return f"{noise.name}∼{spelled(law)}"

    def under(self, draw: Draw, body: Term) -> Term:
        """The body with the values that are drawn. Refused if other names in it may stand for them."""
        if not draw.values:
            return body
        result = shapes.replace(body, draw.values)
        parts = [part for part in result.subterms() if part.op == "symbol"]
        left = {
            s.name
            for part in parts
            if part not in draw.values.values()
            for s in (part.data, *functions_in(part))
        }
        is_indexed = any("\0" in symbol.name for value in draw.values.values() for symbol in value.symbols)
        has_variable = any(
            part.data.name[0].isupper() and not is_opaque(part.data) and (not part.args or part.style)
            for part in parts
        )
        names = {
            symbol.name
            for old in draw.values
            for symbol in old.symbols
            if old.op != "symbol" or symbol == old.data
        }
        if not set(draw.values) <= set(body.subterms()) or names & left or (is_indexed and has_variable):
            raise self.refusal("it is not clear what depends on this draw")
        return result


def _parts(held: Tokens) -> list[tuple[Tokens, Tokens]]:
    """Each subject with its law. In `q(z | x)` and `Y | X` the whole is the law."""
    opener = after_scripts(held, after_name(held, 0))
    if opener and kind_at(held, opener) == "(" and after_group(held, opener) == len(held):
        subjects = split(inner(held, opener), ("|", ";"))[0]
        return [(subjects, held)]
    if outermost(held, ("|",)) and not outermost(held, _DRAWING):
        return [(split(held, ("|",))[0], held)]
    pieces = [(part, outermost(part, _DRAWING)) for part in split(held, (",", ";"))]
    return [(part[: cuts[0]], part[cuts[0] + 1 :]) if cuts else (part, []) for part, cuts in pieces]


def _unscripted(body: Tokens) -> Tokens:
    """Without the subscripts of its means, which name what is drawn and use no index."""
    starts = (k + 1 for k, token in enumerate(body) if token.kind in MEANS and kind_at(body, k + 1) == "_")
    skipped = {place for start in starts for place in range(start, after_group(body, start + 1))}
    return [token for place, token in enumerate(body) if place not in skipped]


def _subjects(subject: Tokens) -> list[Written]:
    return [
        written
        for written in occurrences(subject)
        if kind_at(subject, written.start - 1) in ("end", "(", ",", r"\{")
        and kind_at(subject, written.start - 2) != "{"
    ]


def _is_operand(letter: str, body: Tokens) -> bool:
    """Whether the letter occurs other than in a script."""
    in_scripts = {
        place
        for index, token in enumerate(body)
        if token.kind in ("_", "^")
        for place in range(index, after_group(body, index + 1))
    }
    return any(token.value == letter and index not in in_scripts for index, token in enumerate(body))


def _points_under_law(subscript: Tokens, body: Tokens) -> set[str]:
    """In E_D[ℓ(h, x, y)] the subscript is a law, and what it draws is the point."""
    law = written_at(subscript, 0)
    if law is None or law.end != len(subscript) or law.stem.base not in ("D", "P", "Q") or law.subscript:
        return set()
    if any(w.stem == law.stem and kind_at(body, w.start - 1) == "(" for w in occurrences(body)):
        return set()  # the D of E_D[g^{(D)}(x)] is the data
    points = [w for w in occurrences(body) if w.stem.base in ("x", "y", "z")]
    is_single = all(w.subscript is None and kind_at(body, w.end + 2) != "(" for w in points)
    return {written.stem.name for written in points} if is_single else set()
