"""The checker. Its parts call each other, as expressions and steps nest; ruleset.py is the way in."""
