"""A step that quotes a built-in theorem by name, in a text that gives the hypotheses in words.

Words are not proved from, so a right quotation is a guess whose need is the theorem's hypotheses.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import islice

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import has_op, has_opaque, symbols_of
from pac_sym.judge.edits import Edit, edits_at, spots, with_constant
from pac_sym.judge.outlines import MAX_FITS, Letters, fits, is_same
from pac_sym.latex import to_text
from pac_sym.shapes import atoms, is_numeric, is_parameter, replace
from pac_sym.terms import Symbol, Term, conjuncts, open_binder
from pac_sym.theories.almost_sure import is_certainty
from pac_sym.theories.compiled import Compiled, Part, compiled_theorems

_COMMON = 3  # a word in this many titles names none of them
_STEM = 8  # letters, which "symmetrization" and "symmetrisation" share
_TOTALS = ("sum", "expect", "pr", "sup")
_MAX_SHOWN = 32  # characters of a hypothesis
_FACTORS = [Fraction(k) ** sign for k in (2, 4, 3, 8, 16) for sign in (1, -1)]


@dataclass(frozen=True)
class Quotation:
    title: str
    instance: Term  # what the theorem gives, in the step's letters
    ranges: tuple[Term, ...]  # those of its hypotheses that are about these letters alone
    need: str
    edit: Edit | None  # that makes the step the instance, unless it is that already


def quotation(step: Obligation, facts: Sequence[Fact]) -> Quotation | None:
    if step.claim.op not in ("le", "lt") or step.arrow:
        return None
    found = [
        (part, event, instance, letters, _has_named_parts(pattern, letters))
        for theorem in _named(step.words)
        for part in theorem.conclusions
        if step.speaks_of_independence or not any(has_op(h, ("independent",)) for h in part.hypotheses)
        for pattern, event in _forms(part.statement)
        for instance, letters in islice(fits(pattern, step.claim, {}), MAX_FITS)
        if not _has_swapped(letters)
    ]
    for edit in _edits(step.claim) if found else ():
        claim = edit.claim if edit else step.claim
        for part, event, instance, letters, is_loose in found:
            if not (edit and is_loose) and is_same(instance, claim) and _agrees_with(facts, part, letters):
                return _described(part, event, instance, letters, edit)
    return None


def _edits(claim: Term) -> Iterator[Edit | None]:
    """None comes first. No letter is changed, since the fits have tried each letter in each place."""
    yield None
    for spot in spots(claim):
        yield from edits_at(spot)
        if spot.term.op == "num" or spot.takes_a_factor:
            scale = spot.term.data if spot.term.op == "num" else 1
            yield from (with_constant(spot, scale * factor) for factor in _FACTORS)


def _stems(text: str) -> frozenset[str]:
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "xmlcharrefreplace").decode()
    return frozenset(word[:_STEM] for word in re.findall("[a-z]{2,}", plain))


@cache
def _names() -> list[tuple[frozenset[str], Compiled]]:
    """A theorem goes by the telling words of its title, and by those of its file."""
    theorems = compiled_theorems().values()
    counts = Counter(stem for theorem in theorems for stem in _stems(theorem.title))
    in_names = frozenset().union(*(_stems(theorem.name.partition("-")[0]) for theorem in theorems))
    common = {stem for stem, count in counts.items() if count >= _COMMON} - in_names
    return [(_stems(text) - common, t) for t in theorems for text in (t.title, t.name)]


def _named(words: str) -> list[Compiled]:
    said = _stems(words)
    return list(dict.fromkeys(theorem for name, theorem in _names() if name and name <= said))


def _forms(statement: Term) -> Iterator[tuple[Term, Term | None]]:
    """Its inequality; and that inside its event, with the chance, for "with probability at least 1 − δ"."""
    for part in _comparisons(statement):
        yield part, None
        chance, event = part.args
        if event.op == "pr":
            yield from ((inner, chance) for inner in _comparisons(event.args[0]))


def _comparisons(statement: Term) -> Iterator[Term]:
    if statement.op in ("le", "lt"):
        yield statement
    elif is_certainty(statement):
        yield from _comparisons(statement.args[0].args[0])
    elif statement.op == "forall":
        yield from _comparisons(open_binder(statement)[1])
    elif statement.op in ("and", "always", "implies"):
        for part in statement.args[statement.op == "implies" :]:
            yield from _comparisons(part)


def _hypotheses(part: Part) -> list[Term]:
    statement, found = part.statement, [h for h in part.hypotheses if h not in part.whole.definitions]
    while statement.op == "implies":
        found, statement = [*conjuncts(statement.args[0]), *found], statement.args[1]
    return found


def _constants(letters: Letters) -> dict[Term | Symbol, Term | Symbol]:
    """The theorem's fixed numbers and sequences."""
    return {
        ours: theirs
        for ours, theirs in letters.items()
        if (not ours.sources if isinstance(ours, Symbol) else is_parameter(ours))
    }


def _has_named_parts(pattern: Term, letters: Letters) -> bool:
    """Whether a letter stands for a mean or a sum within a side. It may as well be its root."""
    return any(
        has_op(ours, _TOTALS) and not has_op(theirs, _TOTALS) and ours not in pattern.args
        for ours, theirs in letters.items()
        if isinstance(ours, Term) and isinstance(theirs, Term)
    )


def _has_swapped(letters: Letters) -> bool:
    """A text that has the theorem's own letters means the same by them."""
    pairs = [(a, b) for a, b in letters.items() if isinstance(a, Term) and is_parameter(a)]
    return any(a != b and (b, a) in pairs for a, b in pairs)


def _agrees_with(facts: Sequence[Fact], part: Part, letters: Letters) -> bool:
    """Where a formula of the text says what a letter bounds, the theorem must mean the same by it."""
    moments = [fact.said for fact in facts if fact.said.op == "eq" and has_op(fact.said, ("expect",))]
    for ours, theirs in letters.items():  # a σ whose square is the variance does not stand for that
        tied = [said for said in moments if isinstance(theirs, Term) and theirs.data in said.symbols]
        if (
            isinstance(ours, Term)
            and ours.op == "expect"
            and tied
            and all(theirs not in s.args for s in tied)
        ):
            return False
    stated = [c for fact in facts if fact.is_hypothesis for c in _comparisons(fact.said) if len(atoms(c)) > 1]
    for ours, theirs in _constants(letters).items():
        own, other = (each if isinstance(each, Symbol) else each.data for each in (ours, theirs))
        wanted = [
            c
            for hypothesis in _hypotheses(part)
            for c in _comparisons(hypothesis)
            if len(atoms(c)) > 1 and own in (atom.data for atom in atoms(c))
        ]
        for said in (c for c in stated if wanted and other in (atom.data for atom in atoms(c))):
            if not any(is_same(c, said) for w in wanted for c, _ in fits(w, said, {ours: theirs})):
                return False
    return True


def _described(
    part: Part, event: Term | None, instance: Term, letters: Letters, edit: Edit | None
) -> Quotation:
    table = {a: b for a, b in letters.items() if isinstance(a, Term) and isinstance(b, Term) and not a.loose}
    numbers = {a: b for a, b in table.items() if is_parameter(a)}
    ranges = [
        replace(h, numbers)
        for h in _hypotheses(part)
        if is_numeric(h) and h.op in ("le", "lt") and h.symbols <= symbols_of(numbers)
    ]
    title = part.whole.title
    need = f"the hypotheses of “{title}” hold"
    shown = [(to_text(a), to_text(b)) for a, b in numbers.items() if not has_opaque(b)]
    if changed := [f"{theirs} for {ours}" for ours, theirs in shown if ours != theirs]:
        need += f", with {', '.join(sorted(changed))}"
    # A reader can then compare them with the words.
    bounds = (c for h in _hypotheses(part) if not is_numeric(h) for c in _comparisons(h))
    written = (_with_functions(replace(c, numbers), letters) for c in bounds)
    texts = dict.fromkeys(to_text(c) for c in written if not has_opaque(c))
    if brief := [text for text in texts if len(text) <= _MAX_SHOWN]:
        need += f", among them {', '.join(brief)}"
    if event is not None:
        need += (
            f", and the outcome is in its event of probability at least {to_text(replace(event, numbers))}"
        )
    return Quotation(title, instance, tuple(ranges), f"{need} (pac-sym derive {part.whole.name})", edit)


def _with_functions(term: Term, letters: Letters) -> Term:
    own = letters.get(term.data) if term.op == "symbol" and term.args else None
    args = tuple(_with_functions(arg, letters) for arg in term.args)
    return Term(term.op, args, own or term.data, term.style)
