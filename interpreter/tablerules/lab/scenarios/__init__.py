"""Scenarios: reading, compiling and running them, their coverage, and validation."""
