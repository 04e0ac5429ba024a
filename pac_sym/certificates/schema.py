"""What a certificate may hold. Stored files rely on every name here: add, and never change or remove."""

from typing import Any, NamedTuple

from pac_sym.terms import Sort

FORMAT = "pac-sym certificate"
VERSION = 1
SORTS = {"number": Sort.NUMBER, "truth": Sort.TRUTH, "set": Sort.SET}
STRATEGIES = ("field", "linear", "nlsat", "smt")
LARGEST_PLAIN_INTEGER = 2**53 - 1  # many readers of JSON round larger ones


class Shape(NamedTuple):
    premises: int | None  # None for any number
    arguments: tuple[str, ...]  # their kinds, in the order of `Theorem.arguments`


RULES = {
    "assume": Shape(0, ("term",)),
    "discharge": Shape(1, ("term",)),
    "modus_ponens": Shape(2, ()),
    "regroup": Shape(None, ("term",)),
    "instantiate": Shape(1, ("replacements",)),
    "generalise": Shape(1, ("symbol", "term")),
    "specialise": Shape(1, ("term",)),
    "congruence": Shape(0, ("term", "term")),
    "at_every_outcome": Shape(1, ("sources",)),
    "rescope": Shape(0, ("term", "sources")),
    "move_sources": Shape(1, ("images",)),
    "separate_sources": Shape(0, ("term", "term", "sources")),
    "drop_sample": Shape(1, ("symbol", "term", "term")),
    "extensionality": Shape(0, ("term", "term")),
    "fubini": Shape(0, ("term", "sources", "sources")),
    "derivative": Shape(0, ("term", "symbol")),
    "mean_value": Shape(0, ("term", "symbol", "term", "term")),
    "axiom": Shape(0, ("name", "sources")),
    "well_defined": Shape(2, ()),
    "arithmetic": Shape(None, ("term", "strategy")),
    "interval": Shape(0, ("term", "box", "precision")),
}


class Step(NamedTuple):
    rule: str
    premises: tuple[int, ...]
    arguments: tuple[Any, ...]
