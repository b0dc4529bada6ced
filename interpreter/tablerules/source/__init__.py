"""Files to a tree with positions: YAML, CSV, includes, variants and the schema check."""
