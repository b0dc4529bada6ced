"""The rules language: turns a ruleset's tree into checked rules.

`syntax` parses each leaf of the tree, which is one expression or one step. `check` resolves the names and works out the
types. The result is the declarations as plain data (`model`), and the rules in a small typed intermediate
representation (`ir`), called the core, which is all that the compiler has to know. `secrecy` follows secrets through
the core, and `hints` serves the editors.
"""
