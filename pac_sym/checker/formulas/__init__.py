"""The formulas of a document → statements about terms. `reading_types` says what a reading promises."""

from pac_sym.checker.formulas.notation import Notation, read_formulas

__all__ = ["Notation", "read_formulas"]
