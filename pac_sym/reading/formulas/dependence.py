"""Which names may vary with which. The y of d/dx (xy) is a constant only if nothing suggests otherwise."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.signs import (
    ARROWS,
    BIG,
    BRACKETS,
    LAYOUT,
    RELATIONS,
    Tokens,
    after_group,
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
from pac_sym.reuse import kept_by_identity

Letter = tuple[str, str]  # with its accent: ŷ varies with the weights, and y does not
ANTIDERIVATIVE = "antiderivative"
_BEFORE, _AFTER = 30, 8  # definitions
_OF_CALCULUS = (r"\int", r"\partial", r"\argmin", r"\argmax", "restricted", "'", "]")
_DEFINING = ("=", ":=", "=:", r"\sim", r"\leftarrow")
_ENDS_OF_CHAINS = (",", ";", ":", "phrase", "gap", *ARROWS)


def letter_of(spelling: Spelling) -> Letter:
    return spelling.base, spelling.accent


def differential_at(tokens: Tokens, index: int) -> Written | None:
    """The x of dx or ∂x, if one starts at the index."""
    kind = kind_at(tokens, index)
    is_sign = kind == r"\partial" or (kind == "letter" and tokens[index].value == "d")
    return written_at(tokens, index + 1) if is_sign and kind_at(tokens, index - 1) not in ("_", "^") else None


class Dependence:
    def __init__(self, formulas: Iterable[Tokens]) -> None:
        self.integrated: set[Spelling] = set()  # the variables of integrals
        self.limits: set[tuple[str, str]] = set()  # of integrals, as spelled
        self.heads: dict[Spelling, dict[str, Tokens]] = {}  # the ψ(w, s) of each formula for ψ, by spelling
        self._definitions: list[tuple[Letter, set[Letter]]] = []  # each name with what it is made of
        self._uses: list[tuple[int, set[str]]] = []  # of calculus: the definitions before it, and its letters
        for tokens in formulas:
            if any(token.kind in _OF_CALCULUS or token.value == "d" for token in tokens):
                self._uses.append((len(self._definitions), {t.value for t in tokens if t.value.isalpha()}))
                self._note_calculus(tokens)
            for sides in _equations(tokens):
                self._note_definitions(sides)

    def varies_anywhere(self, name: Spelling, variable: Spelling) -> bool:
        return letter_of(variable) in _ingredients(name, self._definitions)

    def varies_nearby(self, name: Spelling, variable: Spelling) -> bool:
        """By the definitions around some calculus on the two, since a long text re-uses its letters."""
        places = {place for place, used in self._uses if {name.base, variable.base} <= used}
        windows = (self._definitions[max(place - _BEFORE, 0) : place + _AFTER] for place in places)
        return any(letter_of(variable) in _ingredients(name, window) for window in windows)

    def _note_calculus(self, tokens: Tokens) -> None:
        for index, token in enumerate(tokens):
            if token.kind == r"\int":
                limits = limits_of(tokens, index + 1)
                self.limits.add((spelled(limits.get("_", [])), spelled(limits.get("^", []))))
                self.integrated.update(written.stem for written in _differentials(tokens[index:]))
            elif token.kind == r"\frac":
                top, bottom = inner(tokens, index + 1), inner(tokens, after_group(tokens, index + 1))
                name, variable = differential_at(top, 0), differential_at(bottom, 0)
                if name and variable and name.end == len(top):
                    self._definitions.append((letter_of(name.stem), {letter_of(variable.stem)}))

    def _is_slope(self, name: Spelling, first: Tokens) -> bool:
        """After z = wx + b, the equation ∂z/∂w = x finds x, and does not define it."""
        top = inner(first, 1) if kind_at(first, 0) == r"\frac" else []
        is_derivative = kind_at(top, 0) == r"\partial" or differential_at(top, 0) is not None
        written = written_at(top, after_scripts(top, 1)) if is_derivative else None
        return written is not None and letter_of(name) in _ingredients(written.stem, self._definitions)

    def _note_definitions(self, sides: list[list[Token]]) -> None:
        for side in sides:
            name = differential_at(side, 0) or written_at(side, 0)
            if name is None:
                continue
            opener = after_scripts(side, name.end)
            is_call = kind_at(side, opener) == "("
            if (after_group(side, opener) if is_call else opener) != len(side):
                continue
            if is_call and side is sides[0] and opener == name.end and name.start == 0:
                self.heads.setdefault(name.stem, {})[spelled(side)] = side
            if side is not sides[0] and self._is_slope(name.stem, sides[0]):
                continue
            used = {
                letter
                for other in sides
                if other is not side
                for letter in _free_letters(other, ("x", "y", "z"))
            }
            is_observed = name.stem in (Spelling("y"), Spelling("Y")) and ("epsilon", "") in used
            is_equation = letter_of(name.stem) in used and (is_call or name.subscript is None)
            is_equation &= side is not sides[0] or is_call  # but w = w − ηx is an update
            if not is_observed and not is_equation:
                shown = {letter_of(written.stem) for written in occurrences(side[opener:])}
                if used - shown:
                    self._definitions.append((letter_of(name.stem), used - shown))


def _ingredients(name: Spelling, definitions: list[tuple[Letter, set[Letter]]]) -> set[Letter]:
    seen, latest = set[Letter](), {letter_of(name)}
    while latest:
        latest = {part for defined, parts in definitions if defined in latest for part in parts} - seen
        seen |= latest
    return seen


def with_antiderivatives(tokens: list[Token]) -> list[Token]:
    """Mark each integral with no limits whose variable is free in its chain, as in ∫ 2x dx = x² + C."""
    marked = set[Token]()
    for chain in _chains(tokens) if any(token.kind == r"\int" for token in tokens) else []:
        sides = split(chain, RELATIONS)
        for side in sides:
            variables = {written.stem.base for written in _differentials(side)}
            if any(base in variables for other in sides for base, _ in _free_letters(other, variables)):
                signs = outermost(side, (r"\int",))
                marked.update(side[k] for k in signs if kind_at(side, k + 1) not in ("_", "^"))
    return (
        [replace(token, value=ANTIDERIVATIVE) if token in marked else token for token in tokens]
        if marked
        else tokens
    )


def _chains(tokens: Tokens) -> Iterator[Tokens]:
    """A row that has a left side of its own starts a new chain."""
    for piece in split(tokens, _ENDS_OF_CHAINS):
        chain: list[Token] = []
        for row in split(piece, ("row",)):
            shown = [token for token in row if token.kind not in LAYOUT]
            if outermost(shown, RELATIONS)[:1] not in ([], [0]):
                yield chain
                chain = []
            chain += shown
        yield chain


@kept_by_identity
def _equations(formula: Tokens) -> list[list[list[Token]]]:
    """The sides of each chain that may define a name."""
    return [sides for chain in _chains(formula) if len(sides := split(chain, _DEFINING)) > 1]


def _differentials(tokens: Tokens) -> Iterator[Written]:
    return filter(None, (differential_at(tokens, k) for k, token in enumerate(tokens) if token.value == "d"))


def _free_letters(tokens: Tokens, drawn: Collection[str]) -> set[Letter]:
    """Without those that an integral or a sum has bound, or that a mean or a divergence draws."""
    found, bound, averaged_until = set[Letter](), set[str](), 0
    names = {written.start: written.stem for written in occurrences(tokens)}
    for index, token in enumerate(tokens):
        if token.kind == r"\int":
            bound.update(written.stem.base for written in _differentials(tokens[index:]))
        elif token.kind in (*BIG, r"\lim") and kind_at(tokens, index + 1) == "_":
            bound.update(letters(split(inner(tokens, index + 2), RELATIONS)[0]))
        elif token.kind in (r"\mathbb{E}", r"\Var"):
            opener = after_scripts(tokens, index + 1)
            is_plain = kind_at(tokens, opener) in BRACKETS and not outermost(inner(tokens, opener), ("|",))
            averaged_until = max(averaged_until, after_group(tokens, opener) if is_plain else opener)
        elif token.kind in BRACKETS and len(outermost(inner(tokens, index), (r"\|",))) == 1:
            averaged_until = max(averaged_until, after_group(tokens, index))
        elif index in names and names[index].base not in (*bound, *(drawn if index < averaged_until else ())):
            found.add(letter_of(names[index]))
    return found
