"""The formulas of a document → statements about terms."""
