"""Lowers steps, expressions and decisions to rule code in the integer subset."""
