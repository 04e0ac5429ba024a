"""How firmly a fact is held, and what ends or replaces it."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.shapes import (
    is_bound,
    is_named,
    is_numerical_value,
    is_subject,
    name_of,
    parameters_of,
)
from pac_sym.shapes import is_parameter
from pac_sym.terms import Term

_LEAST_RIVAL = 3  # symbols

# The worst that a sentence has. Lifting words are unread ones with a "now", a "not" or an "any" among them.
Words = Literal["grammar", "neutral", "unread", "lifting"]


class Hold(IntEnum):
    """What it takes to put a hypothesis in doubt. One that is in doubt serves only as a guess."""

    PASSING = 1  # "for t > 0" and "if t > 0": any later word that is not grammar
    SUPPOSED = 2  # "assume t > 0": any unread word, or another supposition about its names
    INTRODUCED = 3  # "let t > 0": lifting words, or a new paragraph once a step has used it
    DEFINED = 4  # unread words about its name
    STANDING = 5  # of a theorem, or "throughout": its name is introduced again
    PERMANENT = 6  # of the settings


@dataclass(slots=True)
class Entry:
    hold: Hold
    sentence: int
    paragraph: int
    list_item: int
    section: int
    level: int  # of its section; 0 before the first
    is_case: bool = False  # the next case ends it
    is_used: bool = False
    is_doubted: bool = False
    is_brief: bool = False  # the end of its sentence puts it in doubt


def is_ended(fact: Fact, entry: Entry, words: Words, is_left: bool, has_relation: bool) -> bool:
    """Whether a new sentence puts it in doubt. With `is_left`, its paragraph or list item is over."""
    if entry.hold > Hold.INTRODUCED:  # "let y = 2x" may be one case of what is now taken in general
        return defines_a_letter(fact, entry) and entry.is_used and words == "lifting"
    if entry.is_brief:
        return True
    is_concluded = entry.is_case and entry.hold is Hold.PASSING  # as by the "then" of "if A then B"
    if words == "lifting" or ((is_left or is_concluded) and entry.is_used):
        return True
    if entry.hold is Hold.PASSING or (
        entry.is_case and not has_relation
    ):  # "This is trivial." may be all of a case
        return words != "grammar"
    if words != "unread":
        return False
    if entry.hold is Hold.SUPPOSED:
        return not entry.is_case or entry.is_used
    is_range = fact.kind == "bound" and not fact.said.sources
    return is_numerical_value(fact.said) or (entry.is_used and not is_range)


def defines_a_letter(fact: Fact, entry: Entry) -> bool:
    is_of_a_letter = fact.is_hypothesis and fact.head is not None and is_parameter(fact.head)
    return entry.hold is Hold.DEFINED and is_of_a_letter


def may_replace(new: Fact, held: Entry, old: Fact, entry: Entry) -> bool:
    """Whether a new hypothesis may be meant in the place of an old one, rather than beside it."""
    if old.head is not None and old.head == new.head:  # another piece of its definition
        return True
    if entry.sentence == held.sentence:
        return False
    if is_reversed(old, new.said):
        return True
    if is_instance(old) and new.kind != "definition" and new.said.symbols == old.statement.symbols:
        return True  # the formula would decide f(1) = 1, so that is supposed of another f
    names = {symbol.name for symbol in (new.said if new.head is None else new.head).symbols}
    if entry.hold <= Hold.SUPPOSED and new.kind != "definition" and is_about(old, names):
        return True
    if not entry.is_used:
        return False
    if entry.hold is Hold.DEFINED:  # "for t > 0" lets t run
        is_running = is_bound(new.said) and held.hold is Hold.PASSING and not held.is_case
        return is_running and old.head is not None and not old.head.args and name_of(old.head).name in names
    if entry.hold is held.hold is Hold.SUPPOSED:
        return True
    if is_bound(new.said) or (new.head is not None and not new.head.args):
        return entry.hold <= Hold.INTRODUCED and is_about(old, names)
    return entry.hold <= Hold.INTRODUCED and new.kind == "condition" and old.said.symbols == new.said.symbols


def is_reversed(fact: Fact, said: Term) -> bool:
    """Whether they are a ≤ b and a ≥ b, which nobody supposes together."""
    is_order = fact.is_hypothesis and {fact.said.op, said.op} <= {"le", "lt"}
    return is_order and fact.said.args == said.args[::-1]


def is_instance(fact: Fact) -> bool:
    """Whether it gives a function a formula in its arguments alone, as an example does with f(x) = x²."""
    return bool(parameters_of(fact.said)) and len(fact.statement.symbols) == 1


def is_notation(fact: Fact) -> bool:
    """Whether it defines a function in terms of the setting, and so outlasts its section."""
    return bool(parameters_of(fact.said)) and not is_instance(fact)


def is_replaceable(fact: Fact, entry: Entry, name: str, is_ranged_over: bool) -> bool:
    """Whether new words about the name may be meant in the place of this fact."""
    if fact.kind == "definition" and fact.head is not None and name_of(fact.head).name == name:
        return entry.hold < Hold.STANDING and (entry.is_used or bool(fact.head.args))
    return (entry.is_used or is_ranged_over) and entry.hold <= Hold.INTRODUCED and is_about(fact, {name})


def is_rival(fact: Fact, premise: Term) -> bool:
    """Whether the fact is an earlier condition on the same quantities, which this premise replaces."""
    symbols = fact.said.symbols
    is_choice = fact.kind in ("condition", "claim") and is_named(fact.said) and fact.said != premise
    return is_choice and len(symbols) >= _LEAST_RIVAL and symbols <= premise.symbols


def is_relisted(fact: Fact, said: Term) -> bool:
    """Whether both list the values of one name. The later list then replaces the earlier."""
    return (name := _listed(said)) is not None and name == _listed(fact.said)


def is_about(fact: Fact, names: Container[str]) -> bool:
    return any(symbol.name in names for symbol in fact.statement.symbols)


def supersedes(new: Fact, old: Fact) -> bool:
    if new.head is not None and old.head is not None:
        if new.conditions and old.conditions and new.conditions != old.conditions:
            return False  # two pieces of one definition
        is_general = new.statement != new.said and name_of(new.head) == name_of(old.head)
        if new.head == old.head or (
            is_general and old.statement != old.said and new.head.args == old.head.args
        ):
            return True
    if is_relisted(old, new.said):
        return True
    return new.kind == "condition" and is_rival(old, new.said) and "eq" in (new.said.op, old.said.op)


def _listed(said: Term) -> Term | None:
    """The y of y ∈ {−1, 1}."""
    names = {side.args[0] if side.op == "eq" else None for side in said.args} if said.op == "or" else set()
    return names.pop() if len(names) == 1 else None


def is_local(fact: Fact) -> bool:
    """Whether it ends with its section. Names, ranges and what is supposed of a model go on."""
    if fact.kind == "claim":
        return fact.is_setting and not fact.is_solution and not any(map(is_subject, fact.said.symbols))
    return fact.kind == "condition" and fact.head is None and not any(map(is_subject, fact.said.symbols))
