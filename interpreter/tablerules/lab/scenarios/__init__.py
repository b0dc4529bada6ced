"""Runs a ruleset's scenarios, which are its tests, and validates a ruleset without playing it.

`read` loads the scenarios, `compile` checks their expressions together with the rules, and `run` plays one and checks
its script. `suite` does all that for `tablerules test`. `validation` stops before anything is played.
"""
