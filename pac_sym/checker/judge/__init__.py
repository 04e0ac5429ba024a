"""A document → a verdict on each of its steps."""

from pac_sym.checker.judge.conventions import CONVENTIONS
from pac_sym.checker.judge.judging import judge

__all__ = ["CONVENTIONS", "judge"]
