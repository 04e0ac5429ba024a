"""The prover for real and integer arithmetic. Private."""

from pac_sym.prover.real.prove import prove_real

__all__ = ["prove_real"]
