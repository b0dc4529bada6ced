"""A tree to a checked ruleset: parsing, names and types."""
