"""Verified derivations of learning theory.

The public names are those below and those of `pac_sym.derive` and `pac_sym.testing`. Every other module is
private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pac_sym.errors import ContradictoryAssumptions, DerivationError, InputError, PacSymError

if TYPE_CHECKING:
    from pac_sym.api.check import Report, check
    from pac_sym.api.load import Bound, load
    from pac_sym.api.prove import Verdict, prove
    from pac_sym.api.solve import Solution, solve
    from pac_sym.api.suffices import Sufficiency, suffices

__all__ = [
    "Bound",
    "ContradictoryAssumptions",
    "DerivationError",
    "InputError",
    "PacSymError",
    "Report",
    "Solution",
    "Sufficiency",
    "Verdict",
    "check",
    "load",
    "prove",
    "solve",
    "suffices",
]

# Imported on first use, so that the command starts without SymPy and Z3.
_MODULES = {
    "Bound": "load",
    "Report": "check",
    "Solution": "solve",
    "Sufficiency": "suffices",
    "Verdict": "prove",
}
_MODULES |= {function: function for function in ("check", "load", "prove", "solve", "suffices")}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'pac_sym' has no attribute {name!r}")
    return getattr(import_module(f"pac_sym.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
