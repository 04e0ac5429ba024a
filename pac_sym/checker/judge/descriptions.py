"""What the words beside a name say about it: "independent", "Bernoulli", "an integer", "with mean μ"."""

import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from pac_sym.checker.formulas.reading_types import Statement, is_opaque
from pac_sym.checker.judge.cues import Cues
from pac_sym.checker.judge.facts import Fact
from pac_sym.checker.judge.passages import Passage
from pac_sym.checker.judge.shapes import for_all, head_of
from pac_sym.latex import to_text
from pac_sym.terms import (
    INTEGERS,
    ONE,
    ZERO,
    Sort,
    Symbol,
    Term,
    always,
    bind,
    eq,
    expect,
    is_integer,
    is_variable,
    node,
    number,
    pr,
)

_INDICES = (Symbol("i"), Symbol("j"), Symbol("k"))
_NEAR, _LONGEST_PHRASE = 34, 70  # characters before a formula
_SPACE = re.compile(r"\\left|\\right|\\[,;! ]|\s")
_NUMBER = r"([-+]?\d+(?:/[1-9]\d*)?)"
_INTERVAL = re.compile(rf"\[{_NUMBER},{_NUMBER}\]$")
_TWO_VALUES = re.compile(rf"\\\{{(?:{_NUMBER},{_NUMBER}|\\pm1)\\\}}$")
_PAIRS = re.compile(r"\(\w+_\{?\w\}?,\w+_\{?\w\}?\)")
_LISTED = re.compile(r"_\{?1\b.*\\[lc]?dots|\.\.\.|_\{?[ijkt]\b")
_MAP = re.compile(r"^(\\?[A-Za-z]+)(?:_\{?\w\}?)?(?::|\\colon).*\\(?:to|rightarrow|mapsto)(?![a-z])")
_BERNOULLI, _UNIFORM, _SIGNS = (re.compile(name, re.IGNORECASE) for name in (r"\bber", r"unif", r"\brad"))


class Descriptions:
    """Follows the subject of each sentence: the names that its last naming formula is about."""

    def __init__(self, cues: Cues, symbols: Iterable[Symbol], applied: Collection[Symbol]) -> None:
        """`applied` are the names that are themselves applied to a point, as h is in h(x)."""
        self._cues, self._applied = cues, applied
        self._symbols = sorted(
            (s for s in symbols if s.sort is Sort.NUMBER and not is_opaque(s) and s.arity <= len(_INDICES)),
            key=lambda symbol: (symbol.name, symbol.arity),
        )
        self._subjects: list[Term] = []
        self._sentence = -1
        self._is_paired = False
        self._value: Term | None = None  # the last "Z = 1 if …"
        self._last: Term | None = None  # the formula before, if it is a bare term
        self._both: list[Term] = []  # X and Y, in "X and Y are independent"

    def facts(self, passage: Passage) -> list[Fact]:
        if passage.sentence != self._sentence:
            self._subjects, self._both, self._sentence = [], [], passage.sentence
        if passage.is_withheld or passage.ignored or self._cues.has("dependent", passage.words):
            return []
        found = [
            _fact(said, passage, statement)
            for statement in passage.reading.statements
            for said in self._said(passage, statement)
        ]
        return list({fact.statement: fact for fact in found}.values())

    def _said(self, passage: Passage, statement: Statement) -> Iterator[Term]:
        source = _SPACE.sub("", statement.source)
        claim = statement.links[0].claim if len(statement.links) == 1 else None
        if claim is not None and is_one_value(self._cues, passage, claim):
            earlier, self._value = self._value, claim
            is_last = self._cues.opens("otherwise", passage.after)
            if (
                earlier is not None
                and earlier.args[0] == claim.args[0]
                and (is_last or {earlier.args[1], claim.args[1]} == {ZERO, ONE})
            ):
                x = _applied(claim.args[0].data)
                yield eq(x, claim.args[1]) | eq(x, earlier.args[1])
        if (count := self._count(passage, statement)) is not None and self._last is not None:
            yield from self._averaged(self._last, count)
        elif (
            self._subjects
            and len(passage.before) <= _LONGEST_PHRASE
            and (values := list(self._given_a_value(passage.before, statement, source)))
        ):
            yield from values
        elif subjects := self._named(statement, source):
            is_second = self._cues.pattern("and").fullmatch(passage.before.strip()) is not None
            self._both = [
                x for x in (*(self._subjects if is_second else ()), *subjects) if x.sources and not x.args
            ]
            subjects = [*self._subjects, *subjects] if is_second and not statement.links else subjects
            self._subjects, self._is_paired = subjects, len(subjects) == 2 and bool(_PAIRS.search(source))
            yield from self._of_the_formula(statement, source)
            yield from self._qualities(passage.before[-_NEAR:], is_before=True)
        elif statement.links and not self._cues.has("with", passage.before[-_NEAR:]):
            self._subjects = []
        yield from self._qualities(passage.after, is_before=False)
        self._last = statement.term if not statement.links else None

    def _count(self, passage: Passage, statement: Statement) -> Term | None:
        """The n of "… is the average of n independent terms"."""
        count, before = statement.term, passage.before
        is_average = self._cues.opens("being", before) and self._cues.ending(("average",), before)
        return (
            count
            if is_average and count is not None and count.op == "symbol" and is_variable(count.data)
            else None
        )

    def _averaged(self, mean: Term, count: Term) -> Iterator[Term]:
        """Give the terms a name, so that the rest of the sentence can describe them."""
        if (
            mean.sources
            and mean.sort is Sort.NUMBER
            and not any(
                part.args
                for part in mean.subterms()
                if part.op == "symbol" and any(a.symbols for a in part.args)
            )
        ):
            term = _applied(Symbol("term", arity=1, sources=mean.sources))
            self._subjects, self._is_paired = [term], False
            yield eq(mean, bind("sum", _INDICES[0], node("range", 1, count), term) / count)

    def _named(self, statement: Statement, source: str) -> list[Term]:
        """The names that the formula introduces, each at arbitrary arguments."""
        link = statement.links[0] if statement.links else None
        if mapping := _MAP.match(source):
            names = {mapping[1].lstrip("\\")} & statement.mentions
            return [_applied(s) for s in self._symbols if s.name in names and s.arity]
        is_list = bool(_LISTED.search(source))
        if link is None or (link.sign in ("=", ":=") and link.right_source.lstrip().startswith(("(", r"\{"))):
            if is_list and not (statement.term is not None and statement.term.op in ("sum", "add", "mul")):
                return [_applied(s) for s in self._symbols if s.arity == 1 and s.name in statement.mentions]
            sides = [] if link else [statement.term]
            if link is None and re.fullmatch(r"[A-Z],[A-Z]", source):
                return [_applied(s) for s in self._symbols if not s.arity and s.name in statement.mentions]
        elif link.sign in ("=", ":="):
            sides = []
        else:
            sides = [side for other in statement.links for side in (other.left, other.right)]
            sides = sides[:1] if link.sign in ("in", "~") else sides
        terms = [side for side in dict.fromkeys(sides) if side is not None and side.op == "symbol"]
        plain = [term.data for term in terms if all(arg.op == "symbol" and not arg.args for arg in term.args)]
        return [_applied(symbol) for symbol in plain[:1] if symbol in self._symbols]

    def _of_the_formula(self, statement: Statement, source: str) -> Iterator[Term]:
        """X ∼ Ber(p), and the values of f: A → [0, 1]."""
        if _MAP.match(source):
            yield from self._ranges(source)
        for link in statement.links if statement.links and statement.links[0].sign == "~" else ():
            yield from self._law(_SPACE.sub("", link.right_source), link.right)
            if re.search(r"i\.?i\.?d", link.source + link.reason, re.IGNORECASE):
                yield from self._qualities("i.i.d", is_before=False)

    def _given_a_value(self, before: str, statement: Statement, source: str) -> Iterator[Term]:
        """The formula completes a phrase, as in "with mean μ" and "uniform on {−1, 1}"."""
        kind = self._cues.ending(("mean", "variance", "copies", "uniform", "within"), before)
        link = statement.links[0] if statement.links else None
        value = statement.term if link is None else link.left
        random = [subject for subject in self._subjects if subject.sources]
        if link is None and _BERNOULLI.search(source):
            yield from self._law(source, value)
        elif link is None and value is not None and self._cues.ending(("bernoulli",), before.rstrip(" (")):
            yield from self._law("ber", Symbol("Ber", arity=1)(value) if value.sort is Sort.NUMBER else None)
        elif kind in ("uniform", "within") and link is None:
            if len(before) > _NEAR and not any(x.sources for x in self._subjects):
                return  # the sentence has gone on to something else
            yield from self._law("unif" + source, None) if kind == "uniform" else self._ranges(source)
        elif value is not None and value.sort is Sort.NUMBER and len(random) == 1:
            (x,) = random
            if kind == "copies" and value.op == "symbol" and x.args and not value.args:
                yield node("same_law", x, value)
            elif kind in ("mean", "variance") and not value.sources and not value.loose:
                moment = expect(x) if kind == "mean" else expect((x - expect(x)) ** 2)
                yield from (eq(moment, v) for v in _at_the_same_index(value, x))

    def _law(self, source: str, law: Term | None) -> Iterator[Term]:
        values = _TWO_VALUES.search(source)
        for x in (subject for subject in self._subjects if subject.sources):
            if _BERNOULLI.search(source):
                yield _either(x, 0, 1)
                chances = _at_the_same_index(law.args[0], x) if law is not None and len(law.args) == 1 else ()
                yield from (eq(pr(eq(x, 1)), chance) for chance in chances if not chance.sources)
            elif _SIGNS.search(source) or (_UNIFORM.search(source) and values):
                low, high = _ends(values) if values else (-1, 1)
                yield _either(x, low, high)
                yield eq(pr(eq(x, number(high))), ONE / 2)
            elif _UNIFORM.search(source):
                yield from self._ranges(source.removesuffix(")"))

    def _ranges(self, source: str) -> Iterator[Term]:
        for x in self._subjects if not self._is_paired else ():
            x = node("at", x, _INDICES[-1]()) if x.data in self._applied else x
            if values := _TWO_VALUES.search(source):
                yield _either(x, *_ends(values))
            elif values := _INTERVAL.search(source):
                low, high = map(number, _ends(values))
                yield (low <= x) & (x <= high)

    def _qualities(self, words: str, is_before: bool) -> Iterator[Term]:
        cues = self._cues
        families = [x for x in self._subjects if x.sources and len(x.args) == 1]
        draws = [node("pair", *families)] if self._is_paired and len(families) == 2 else families
        for draw in draws:
            if cues.has("independent", words):
                yield bind("independent", _INDICES[0], INTEGERS, draw)
            if cues.has("identical", words):
                first = [x.data(1, style="subscript") for x in (draw.args if draw.op == "pair" else (draw,))]
                yield node("same_law", draw, node("pair", *first) if draw.op == "pair" else first[0])
        if not self._is_paired:
            yield from self._law("ber", None) if cues.has("bernoulli", words) else ()
            yield from self._law("rad", None) if cues.has("signs", words) else ()
        random = [x for x in self._subjects if x.sources]
        if cues.has("centred", words):
            yield from (eq(expect(x), 0) for x in random)
        if len(self._both) == 2 and cues.has("independent", words) and not is_before:
            yield node("independent_of", *self._both)
        phrase = cues.ending(("integer", "positive", "non-negative"), words) if is_before else None
        for x in self._subjects:
            if is_variable(x.data) and (phrase == "integer" or cues.predicates("integer", words)):
                yield is_integer(x)
            if not is_before and cues.predicates("count", words):
                yield is_integer(x) & (x >= 0)
            elif not is_before and cues.predicates("chance", words):
                yield (0 <= x) & (x <= 1)
            elif cues.predicates("non-negative", words) or (is_before and cues.has("non-negative", words)):
                yield x >= 0
            elif cues.predicates("positive", words) or (is_before and phrase and cues.has("positive", words)):
                yield x > 0


def is_one_value(cues: Cues, passage: Passage, claim: Term) -> bool:
    """As in "Z = 1 if the answer is wrong, and Z = 0 otherwise"."""
    is_value = (
        claim.op == "eq"
        and claim.args[0].op == "symbol"
        and bool(claim.sources)
        and not claim.args[1].symbols
    )
    return is_value and (cues.opens("case", passage.after) or cues.opens("otherwise", passage.after))


def _applied(symbol: Symbol) -> Term:
    return symbol(*(index() for index in _INDICES[: symbol.arity]), style="subscript")


def _at_the_same_index(value: Term, subject: Term) -> list[Term]:
    """p for Xᵢ, and pᵢ for pⱼ. Any other value with an index in it is left alone."""
    if value.op == "symbol" and len(value.args) == len(subject.args) == 1:
        return [value.with_args(*subject.args)]
    is_indexed = any(part.op == "symbol" and part.args for part in value.subterms())
    return [] if is_indexed or (subject.args and not value.symbols.isdisjoint(_INDICES)) else [value]


def _ends(match: re.Match[str]) -> tuple[Fraction, Fraction]:
    low, high = sorted(map(Fraction, match.groups() if match[1] else ("-1", "1")))
    return low, high


def _either(x: Term, first: Fraction | int, second: Fraction | int) -> Term:
    return eq(x, number(first)) | eq(x, number(second))


def _fact(said: Term, passage: Passage, statement: Statement) -> Fact:
    calls = [part for part in said.subterms() if part.op in ("symbol", "at") and part.args]
    indices = [index for index in _INDICES if any(index() in call.args for call in calls)]
    general = for_all(indices, [], said)
    text = f"{to_text(said)}, as the text says"
    is_range = said.op in ("and", "or", "le", "lt", "member")
    return Fact(
        always(general) if general.sources else general,
        "claim"
        if passage.role == "conclude"
        else "definition"
        if said.sources and head_of(said) is not None
        else "bound"
        if is_range
        else "condition",
        said,
        statement.position.line,
        head_of(said) if said.sources else None,
        assuming=(text,),
    )
