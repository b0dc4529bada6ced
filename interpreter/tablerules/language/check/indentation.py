"""Refuses a key that is indented too far, where the schema can't see it.

Under `categories` or `measures` the designer picks the names, so `rank_by` there would pass for one more of them.
"""

from __future__ import annotations

import re

from tablerules.language.check import nodes
from tablerules.language.check.context import Checker
from tablerules.source.tree import Node

_TEAM = re.compile(r"everyone|[\W\d]*me\.seat[\W\d]*|me\.side")


def check(checker: Checker, tree: Node) -> None:
    scoring = nodes.get(tree, "scoring")
    sheets = [nodes.get(scoring, "categories"), *(sheet for _, sheet in nodes.pairs(nodes.get(scoring, "rivals")))]
    homes = {"rank_by": "`categories`", "out_if": "`categories`", "team": "`categories`", "round_cap": "`scoring`"}
    for key, value in (pair for sheet in sheets for pair in nodes.pairs(sheet) if pair[0].text in homes):
        # A category may well be called `team`, but it would not just say which side a player is on.
        if key.text != "team" or _TEAM.fullmatch(nodes.text(value)):
            help = f"indent it only as far as {homes[key.text]}; if it is meant as a category, rename it"
            checker.report.error(key.position, "wrong-shape", f"`{key.text}` would be counted as points here", help)
    for key, _ in nodes.pairs(nodes.get(tree, "analysis", "measures")):
        if key.text in ("training_games", "play_for"):
            help = "indent it only as far as `measures`"
            checker.report.error(key.position, "wrong-shape", f"`{key.text}` would be a measure here", help)
