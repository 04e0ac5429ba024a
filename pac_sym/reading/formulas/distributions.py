"""What a document shows of its distributions: which have densities p(x | y), and what each is summed over."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.signs import (
    BIG,
    RELATIONS,
    Tokens,
    after_group,
    after_scripts,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.written import occurrences, written_at


@dataclass(frozen=True, slots=True)
class Item:
    """`x`, `y = 1` or `x_1, …, x_n`, among the arguments of a density."""

    letter: str
    name: Tokens
    value: Tokens = ()


@dataclass(frozen=True, slots=True)
class Density:
    """p(subjects | givens; parameters), which ends before the index `end`."""

    family: str
    scripts: Tokens
    subjects: list[Item]
    givens: list[Item]
    parameters: list[Item]
    end: int


@dataclass(frozen=True, slots=True)
class Summation:
    """The scripts of ∑_x, and the (x) or _x with which a distribution is written under it."""

    scripts: Tokens
    suffix: Tokens


class Distributions:
    def __init__(self, formulas: Iterable[Tokens]) -> None:
        self._variables: dict[str, set[str]] = defaultdict(set)  # of each family of densities
        self._sums: dict[str, dict[tuple[str, str], Summation]] = defaultdict(dict)
        self._integrated: set[str] = set()
        self._summed: set[str] = set()
        self.logarithms: set[str] = set()  # \log, \ln, and "based" for any other
        self.has_entropy = False
        self.has_information = False  # an H(X | Y) or an I(X; Y)
        for tokens in formulas:
            self._note(tokens)

    def is_density(self, found: Density) -> bool:
        """Rather than a function like any other, or the probability of events."""
        items = [*found.subjects, *found.givens]
        if found.family == "P" and all(item.value and item.letter.isupper() for item in found.subjects):
            return False
        known = self._variables.get(found.family, set())
        return bool(known) if found.family != "P" else any(item.letter in known for item in items)

    @property
    def logarithm(self) -> str:
        """The sign with which an entropy or a divergence is written out."""
        return r"\log" if r"\log" in self.logarithms else r"\ln"

    def are_summed(self, variables: Iterable[str]) -> bool:
        """Whether the document has their densities p, and sums these."""
        return "p" in self._summed and {name.lower() for name in variables} <= self._variables.get("p", set())

    def summation(self, *names: Tokens) -> Summation | None:
        """The one way in which the document sums the first of these, if it sums the others so too."""
        first, *others = (self._sums.get(spelled(name), {}) for name in names)
        if len(first) != 1 or self._integrated.intersection(map(spelled, names)):
            return None
        return next((found for key, found in first.items() if all(key in each for each in others)), None)

    def _note(self, tokens: Tokens) -> None:
        logarithms = set()
        for index, token in enumerate(tokens):
            if token.kind in (r"\log", r"\ln") or token.value == "lg":
                is_based = kind_at(tokens, index + 1) == "_" or token.value == "lg"
                logarithms.add("based" if is_based else token.kind)
            elif token.kind in (r"\sum", r"\int"):
                self._note_operator(tokens, index)
            elif call := entropy_at(tokens, index):
                self.has_information |= len(call[0]) > 1 or bool(call[1])
            elif found := density_at(tokens, index):
                is_variable = any(
                    not i.value and (i.letter.islower() or i.letter in "XYZ") for i in found.subjects
                )
                if found.givens and (is_variable or found.family != "P"):
                    self._variables[found.family].update(i.letter for i in (*found.subjects, *found.givens))
        self.logarithms |= logarithms
        self.has_entropy |= bool(logarithms) and "H (" in spelled(tokens)

    def _note_operator(self, tokens: Tokens, index: int) -> None:
        start = after_scripts(tokens, index + 1)
        body = split(tokens[start:], (*RELATIONS, *BIG, r"\int"))[0]
        declared = split(inner(tokens, index + 2), RELATIONS)[0] if kind_at(tokens, index + 1) == "_" else []
        for written in occurrences(body):
            is_applied = kind_at(body, written.end) == "("
            mark = written.end if is_applied or written.subscript is None else written.subscript - 1
            name, argument = spelled(body[written.start : mark]), inner(body, mark + (not is_applied))
            (self._integrated if tokens[index].kind == r"\int" else self._summed).add(name)
            if (
                tokens[index].kind == r"\sum"
                and is_name(declared)
                and spelled(argument) == spelled(declared)
                and kind_at(body, mark) in ("(", "_")
            ):
                suffix = body[mark : after_group(body, mark + (not is_applied))]
                scripts = tokens[index + 1 : start]
                self._sums[name][_bare(scripts), _bare(suffix)] = Summation(scripts, suffix)


def density_at(tokens: Tokens, index: int) -> Density | None:
    """The p(x, y | z; θ) at the index, if all that it holds are variables."""
    head = tokens[index]
    if head.kind != r"\Pr" and not (head.kind == "letter" and head.value in ("p", "q", "P", "f")):
        return None
    opener = after_scripts(tokens, index + 1)
    if kind_at(tokens, opener) not in ("(", "[" if head.kind == r"\Pr" else "("):
        return None
    variables, *parameters = split(inner(tokens, opener), (";",))
    subjects, *givens = split(variables, ("|", r"\mid"))
    groups = [_items(part) for part in (subjects, *givens, *parameters)]
    if len(givens) > 1 or len(parameters) > 1 or not all(groups):
        return None
    scripts = tokens[index + 1 : opener]
    items = [*groups[0], *(groups[1] if givens else [])]
    if scripts and list(letters(scripts)) == [item.letter.upper() for item in items]:
        scripts = []  # f_{X|Y}(x | y)
    elif head.value == "f" or any(name.isupper() and len(name) == 1 for name in letters(scripts)):
        return None
    family = "P" if head.kind == r"\Pr" else head.value
    return Density(
        family,
        scripts,
        groups[0],
        groups[1] if givens else [],
        groups[-1] if parameters else [],
        after_group(tokens, opener),
    )


def entropy_at(tokens: Tokens, index: int) -> tuple[Sequence[Sequence[Tokens]], Sequence[Tokens]] | None:
    """The one group of variables of H(X, Y | Z) or the two of I(X; Y | Z), and those that are given."""
    head = tokens[index].value
    if (
        head not in ("H", "I")
        or kind_at(tokens, index + 1) != "("
        or kind_at(tokens, index - 1) in ("_", "^")
    ):
        return None
    subjects, *rest = split(inner(tokens, index + 1), ("|", r"\mid"))
    groups = [split(part, (",",)) for part in split(subjects, (";",))]
    givens = split(rest[0], (",",)) if rest else []
    names = [name for group in (*groups, givens) for name in group]
    is_apt = len(groups) == 1 + (head == "I") and len(rest) < 2
    are_variables = all(name and (next(iter(letters(name)), "")).isupper() for name in names)
    return (groups, givens) if is_apt and are_variables else None


def _items(tokens: Tokens) -> list[Item]:
    """Empty if one of them is no variable."""
    items: list[Item] = []
    is_listing = False
    for part in split(tokens, (",",)):
        if spelled(part) == r"\dots" and items and not items[-1].value:
            is_listing = True
            continue
        name, *value = split(part, ("=",))
        written = written_at(name, 0)
        if written is None or len(value) > 1 or (is_listing and value) or not _is_variable(name, written.end):
            return []
        letter = Spelling(written.stem.base, accent=written.stem.accent).name
        if is_listing:
            name, is_listing = (
                [*items.pop().name, Token(r"\dots", "", name[0].start, name[0].start), *name],
                False,
            )
        items.append(Item(letter, name, value[0] if value else ()))
    return [] if is_listing else items


def _is_variable(name: Tokens, end: int) -> bool:
    """x^{(i)} is one, and A^c is none."""
    has_upper_index = kind_at(name, end) == "^" and kind_at(inner(name, end + 1), 0) == "("
    is_word = bool(outermost(name[:1], ("word",)))
    return not is_word and len(name) == (after_scripts(name, end) if has_upper_index else end)


def _bare(tokens: Tokens) -> str:
    return spelled([token for token in tokens if token.kind not in ("{", "}")])
