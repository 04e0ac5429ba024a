"""The names that a formula presents for words to describe: x, "a, b", X₁, …, Xₙ, f: A → B or 0 < δ < 1."""

import re
from dataclasses import dataclass, replace

from pac_sym.reading.formulas.reading_types import Statement, is_opaque
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.terms import Sort, Symbol, Term, node

_LISTED = re.compile(r"_.*(?:\\[lc]?dots|\.\.\.)|(?:\\\}|\))_")
_LETTER = r"\s*(?:[a-zA-Z]|\\(?!\w*dots)[a-zA-Z]+(?:\s*\{\s*\\?[a-zA-Z]+\s*\}|\s[a-zA-Z])?)\s*"
_BARE_LIST = re.compile(rf"{_LETTER}(?:,{_LETTER})+")
_SUBSCRIPT = re.compile(r"_(?:\{[^{}]*\}|\\[a-zA-Z]+|\w)")
_LAST_INDEX = re.compile(r"[_^]\{?([a-zA-Z]|\d{1,6})(?:\s*([-+])\s*1(?=\}))?\}?(?:\\right|\\\}|[\s)])*$")
_FIRST_INDEX = re.compile(r"_\{?(?:[a-z]\s*=\s*)?(\d{1,6}|[^{},=()]+?)\}?(?=\s*,[^()]*dots|(?<=\})\^)")
_OVER_A_SET = re.compile(r"_\{\s*[a-z]\s*\\in(?![a-z])(?!\s*(?:\[|\\mathbb))")
_UNREAD_INDICES = Symbol("listed", Sort.SET)()
_MAP = re.compile(r"^([^:]+?)(?::|\\colon).*\\(?:to|rightarrow)(?![a-z])")
_ASSIGNING = re.compile(r"\\(?:(?:long)?leftarrow|gets|coloneqq)(?![a-z])|:=|←")
_UPDATING = re.compile(r"(?:[-+*/]|\\mathrel\{[-+*/]\})\s*(?:\\!)*=")
_MAPPING = re.compile(r"\\(?:mapsto|to|rightarrow)(?![a-z])")
_ARGUMENTS = re.compile(r"(?<=[\w}])\(.*\)")
_PAIRS = re.compile(r"\(\s*\w+_\{?\w\}?\s*,\s*\w+_\{?\w\}?\s*(?:\\right)?\)")


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    arguments: tuple[Term, ...] = ()
    is_subscripted: bool = False
    is_family: bool = False  # as in X₁, …, Xₙ
    domain: Term | None = None  # of a family's index, if the list ends
    is_listed: bool = False  # as a member, in S = (x₁, …, xₘ). The noun of its clause is about S
    is_from_one: bool = False  # its list is written from index 1
    is_paired: bool = False  # as in (x₁, y₁), …, (xₘ, yₘ)


def subjects_of(statement: Statement) -> list[Subject]:
    """The names that a formula presents: a name, a list of names, a map, or what a relation confines."""
    links = statement.links
    if not links:
        if mapping := _MAP.match(statement.source):
            return [Subject(name) for name in _names(mapping[1], statement)]
        if statement.term is None and _BARE_LIST.fullmatch(statement.source):  # as a, b, c, which is no term
            return [Subject(name) for name in _names(statement.source, statement)]
        return _family(statement.source, statement) or _listed(statement.term)
    if links[0].sign in ("=", ":="):
        is_list = links[0].right_source.lstrip().removeprefix(r"\left").startswith(("(", r"\{"))
        members = _family(links[0].right_source, statement) if is_list else []
        return [replace(member, is_listed=True) for member in members] or _listed(links[0].left)
    if links[0].sign in ("in", "subset", "~"):
        return _family(statement.source.partition(r"\sim")[0], statement) or _listed(links[0].left)
    sides = (
        [links[0].left]
        if len(links) == 1 and links[0].left is not None and links[0].left.symbols
        else [links[0].right]
    )
    return _listed(sides[0])


def assigned_names(statement: Statement, is_changing: bool) -> list[str]:
    """The Q of Q(s) ← 0, the a and b of (a, b) ← (b, a), and the x of x := x + 1 or x += 1.

    So is the x of x ↦ −x, where the words around it speak of a change.
    """
    mapping = _MAPPING.search(statement.source) if is_changing else None
    if (update := _UPDATING.search(statement.source)) and re.fullmatch(
        _LETTER, statement.source[: update.start()]
    ):
        return _names(statement.source[: update.start()], statement)
    if (sign := _ASSIGNING.search(statement.source) or mapping) is None:
        return []
    target, value = statement.source[: sign.start()], statement.source[sign.end() :]
    names = _names(_ARGUMENTS.sub("", target), statement) if not re.search("[=<>]", target) else []
    is_arrow = sign[0].endswith(("leftarrow", "gets", "←"))
    return [
        name
        for name in names
        if is_arrow or (re.fullmatch(_LETTER, target) and name in _names(value, statement))
    ]


def _listed(term: Term | None) -> list[Subject]:
    if term is None or term.op not in ("symbol", "and", "pair"):
        return []
    if term.op == "symbol":
        return [] if is_opaque(term.data) else [Subject(term.data.name, term.args, term.style == "subscript")]
    parts = [subject for arg in term.args for subject in _listed(arg)]
    return [replace(each, is_paired=term.op == "pair") for each in parts]


def _family(source: str, statement: Statement) -> list[Subject]:
    is_operated_on = re.search(
        r"[+<>]|\\(?:sum|prod|cdot|le|ge|cup|cap|wedge|vee|times)(?:q)?(?![a-z])", _SUBSCRIPT.sub("", source)
    )
    if not _LISTED.search(source) or is_operated_on:
        return []
    last = _LAST_INDEX.search(source)
    domain, first = None, _FIRST_INDEX.search(source)
    start = max(int(first[1]), 1) if first and first[1].isdigit() else 1
    if (first and not first[1].isdigit()) or _OVER_A_SET.search(source):
        domain = _UNREAD_INDICES
    elif last and last[1].isdigit():
        domain = node("range", start, int(last[1]))
    elif last and last[1] in statement.mentions:
        end = Symbol(last[1])()
        domain = node("range", start, {"+": end + 1, "-": end - 1}.get(last[2], end))
    elif start > 1:
        domain = _UNREAD_INDICES
    elif re.search(r"dots[^_]*_\{[^{}]*[-+]", source):  # its last index is not read
        return []
    names = [name for name in _names(source, statement) if not (last and name == last[1])]
    is_from_one = _SUBSCRIPT.findall(source)[:1] in (["_1"], ["_{1}"]) or (
        first is not None and first[1] == "1"
    )
    is_paired = len(names) == 2 and bool(_PAIRS.search(source))
    return [
        Subject(name, is_family=True, domain=domain, is_from_one=is_from_one, is_paired=is_paired)
        for name in names
    ]


def _names(source: str, statement: Statement) -> list[str]:
    """The statement's names that stand in this part of it, other than as subscripts."""
    words = set(re.findall(r"(?<=\\)[a-zA-Z]+|(?<![\\a-zA-Z])[a-zA-Z]", _SUBSCRIPT.sub(" ", source)))
    words |= {word.removeprefix("var") for word in words}
    spellings = {name: spelling_for(name) for name in sorted(statement.mentions)}
    return [
        name for name, spelling in spellings.items() if spelling.base in words and not spelling.subscripts
    ]
