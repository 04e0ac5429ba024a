"""The formulas of a document → statements about terms. `reading_types` says what a reading promises.

The stages: tokens (`lexed`), what the document shows of its names (`usage`), chains of sides (`chains`),
terms (`statements`, and the readers in `parse_*`, each of which extends the one before), and last which
names are random (`randomness`) and which are no real numbers (`vector_evidence`).
"""

from pac_sym.checker.formulas.notation import Notation, read_formulas

__all__ = ["Notation", "read_formulas"]
