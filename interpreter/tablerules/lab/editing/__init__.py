"""What an editor asks about a whole ruleset: its problems and their fixes, what a word names, and how to rename it.

Everything here works on an `Edition`, so it sees unsaved text. The language server and the workbench are both front
ends to it. `language/hints` knows the names in one tree of rules; this package adds the variants, the scenarios and
the tables' headers. Start at `project.py` for names, and at `problems.py` for diagnostics.
"""
