"""Reads a ruleset's files into one tree, in which every value knows where it was written.

`ruleset.read_ruleset` is the way in. It parses the YAML, merges the included files, reads the tables of items, applies
the variants, and checks the result against the JSON Schema. It knows nothing of what the rules mean. Faults are
collected in a `Report`, and a faulty part becomes a `Broken` node, so that one run finds as many faults as it can.
"""
