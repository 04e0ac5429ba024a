"""A document → a verdict on each of its steps."""

from pac_sym.check.judge.conventions import CONVENTIONS
from pac_sym.check.judge.judging import judge

__all__ = ["CONVENTIONS", "judge"]
