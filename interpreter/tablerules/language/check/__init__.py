"""The checker: resolves every name, works out every type, and rewrites the rules into the core (`ir`).

ruleset.py is the way in. It declares all names first, and then checks the phases, which lead to every rule that is
used. Two groups of modules call one another, because the syntax nests: those for expressions, from expressions.py, and
those for steps, from steps.py. Steps use expressions, but never the reverse. A `Mistake` abandons the smallest piece
that it can, and the value left in its place has an unknown type, which causes no further messages.
"""
