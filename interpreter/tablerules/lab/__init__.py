"""Experiments on a ruleset: scenarios, coverage, playtests, simulations and comparisons."""
