"""The turn interpreter, in the integer subset that docs/internals.md describes."""
