"""Checking proofs as their authors wrote them: document → formulas → steps in context → verdicts. Private."""
