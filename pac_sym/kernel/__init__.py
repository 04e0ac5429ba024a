"""Trusted: theorems, the rules that make them, and the axioms. Private."""

from pac_sym.kernel.axioms import AXIOMS, Axiom
from pac_sym.kernel.gates import arithmetic, interval
from pac_sym.kernel.rules import (
    assume,
    at_every_outcome,
    axiom,
    congruence,
    derivative,
    discharge,
    drop_sample,
    extensionality,
    fubini,
    generalise,
    instantiate,
    mean_value,
    modus_ponens,
    move_sources,
    regroup,
    rescope,
    separate_sources,
    specialise,
    well_defined,
)
from pac_sym.kernel.theorem import Refusal, Theorem

__all__ = [
    "AXIOMS",
    "Axiom",
    "Refusal",
    "Theorem",
    "arithmetic",
    "assume",
    "at_every_outcome",
    "axiom",
    "congruence",
    "derivative",
    "discharge",
    "drop_sample",
    "extensionality",
    "fubini",
    "generalise",
    "instantiate",
    "interval",
    "mean_value",
    "modus_ponens",
    "move_sources",
    "regroup",
    "rescope",
    "separate_sources",
    "specialise",
    "well_defined",
]
