"""Verified formulas for papers and programs, and programs read back into formulas. Private."""
