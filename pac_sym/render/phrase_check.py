"""The read-back of a statement: its phrases must mean what the theorem assumes and concludes, and no more."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations

from pac_sym import kernel
from pac_sym.latex import ReadBackError, to_text
from pac_sym.latex.operators import space_shape
from pac_sym.record import Definition, Record
from pac_sym.render.phrases import RANDOM_NOUNS, Phrase, Said, meaning, parts_of, phrase, phrases_in
from pac_sym.render.sorts import formulas_of, sorts_of
from pac_sym.shapes import is_numeric
from pac_sym.terms import EVERY, FIXED, REALS, Symbol, Term, conjunction, conjuncts, forall


def facts(statement: Term) -> frozenset[Term]:
    """Its conjuncts, also from within “for all” and “if”, in a form that ignores their order."""
    match statement.op, statement.args:
        case "and" | "true", _:
            return frozenset().union(*map(facts, conjuncts(statement)))
        case "forall", (domain, body):
            return frozenset(statement.with_args(domain, fact) for fact in facts(body))
        case "implies", (condition, claim):
            return frozenset(
                _in_order(condition & fact.args[0]) >> fact.args[1]
                if fact.op == "implies"
                else _in_order(condition) >> fact
                for fact in facts(claim)
            )
        case "exists", (domain, body):
            return frozenset({statement.with_args(domain, _in_order(body))})
        case "le", (least, Term(op="pr") as chance):
            return frozenset({least <= chance.with_args(_in_order(chance.args[0]))})
    return frozenset({statement})


def _in_order(statement: Term) -> Term:
    return conjunction(sorted(facts(statement), key=repr))


def check_claim(said: Said, statement: Term) -> None:
    _compare(facts(meaning(said)), facts(statement))


def check_setting(sentences: Sequence[Phrase], randomness: Phrase | None, record: Record) -> None:
    said = {fact for sentence in sentences for fact in facts(_read(sentence))}
    declared = {fact for fact in said if fact.op in ("member", "subset") and space_shape(fact.args[1])}
    assumed = (fact for item in record.setting for h in item.hypotheses for fact in _at_any_outcome(facts(h)))
    _compare(frozenset(_at_any_outcome(said - declared)), frozenset(assumed))
    if {fact.args[0].data: fact.args[1].args for fact in declared} != sorts_of(record).stated_shapes():
        raise ReadBackError("the statement does not give its vectors and matrices their dimensions")
    _check_randomness(sentences, randomness, record)


def _read(sentence: Phrase) -> Term:
    """A definition holds at all values of its arguments."""
    if sentence.key == "led_definition":
        sentence = phrase("define", sentence.slots[:1])
    if sentence.key != "define":
        return meaning(sentence)
    return conjunction(
        reduce(lambda claim, x: forall(x.data, REALS, claim), reversed(equation.args[0].args), equation)
        for equation in map(meaning, sentence.slots[0])
    )


def _at_any_outcome(stated: Iterable[Term]) -> Iterable[Term]:
    """As in any textbook, what is assumed without “almost surely” is assumed at every outcome."""
    for fact in stated:
        is_sure = fact.op == "always" and fact.data == EVERY
        yield from _at_any_outcome(facts(fact.args[0])) if is_sure else [fact]


def _compare(said: frozenset[Term], meant: frozenset[Term]) -> None:
    for fact in said - meant:
        raise ReadBackError(f"the statement says {to_text(fact)}, which the theorem does not")
    for fact in meant - said:
        if not _follows(fact, said):
            raise ReadBackError(f"the statement does not say {to_text(fact)}")


def _follows(fact: Term, said: Iterable[Term]) -> bool:
    if not is_numeric(fact):
        return False
    premises = (premise for premise in said if is_numeric(premise) and premise.symbols <= fact.symbols)
    try:
        kernel.arithmetic(conjunction(premises) >> fact)
    except kernel.Refusal:
        return False
    return True


def _check_randomness(sentences: Sequence[Phrase], randomness: Phrase | None, record: Record) -> None:
    defined = {item.symbol for item in record.setting if isinstance(item, Definition)}
    random = {s for term in formulas_of(record) for s in term.symbols if s.sources} - defined
    called_random = {
        symbol
        for claim in phrases_in(sentences, "be")
        if claim.slots[1].key in RANDOM_NOUNS
        for symbol in _heads(claim.slots[0])
    }
    samples = [c.slots[0] for c in phrases_in(sentences, "be", "is", "are") if c.slots[1].key == "iid"]
    groups = [(called_random, FIXED)] if called_random and randomness is None else []
    for group in phrases_in(randomness, "group", "group_from", "group_from_several"):
        sample = _heads(samples) if len(samples) == 1 and phrases_in(group, "sample") else set()
        names = frozenset(x if isinstance(x, str) else x.data.name for slot in group.slots[1:] for x in slot)
        groups.append((_heads(group.slots[0]) | sample, names))
    # A group has one set of sources, which are those that it names. Groups that name none share none.
    sources = [names or next(iter(symbols)).sources if symbols else FIXED for symbols, names in groups]
    are_apart = all(not first & second for first, second in combinations(sources, 2))
    if not (
        set().union(*(symbols for symbols, _ in groups)) == random >= called_random
        and all(s.sources == own for (symbols, _), own in zip(groups, sources, strict=True) for s in symbols)
        and (are_apart or (phrases_in(randomness, "random_shared") and all(names for _, names in groups)))
    ):
        raise ReadBackError("the statement does not say rightly what is random, and what is independent")


def _heads(said: object) -> set[Symbol]:
    """The symbols that are listed, without their indices."""
    found: set[Symbol] = set()
    for term in (part for part in parts_of(said) if isinstance(part, Term)):
        found |= {term.data} if term.op == "symbol" else _heads(term.args[term.op == "tuple" :])
    return found
