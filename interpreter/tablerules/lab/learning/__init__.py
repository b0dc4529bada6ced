"""Bots that teach themselves a ruleset by playing it. docs/training.md has the method."""
