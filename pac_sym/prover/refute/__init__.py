"""Counterexamples. The search may be wrong; `certify` alone decides that a point is one."""

from pac_sym.prover.refute.counterexample import Counterexample
from pac_sym.prover.refute.hunt import Hunt, find_counterexample

__all__ = ["Counterexample", "Hunt", "find_counterexample"]
