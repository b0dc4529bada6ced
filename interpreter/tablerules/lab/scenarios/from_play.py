"""Writes a position from play as a scenario: the seed and the moves that lead to it, and what holds there."""

from __future__ import annotations

import re
from contextlib import suppress

from tablerules.engine.inspection import standing
from tablerules.engine.records.replay import Replay
from tablerules.play.match import Match
from tablerules.source.diagnostics import RulesetError
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.overlay import Data, yaml_text

_HEADING = "# Saved from play: the seed and the moves lead to the position. The checks say what the rules did there.\n"


def scenario_text(match: Match, name: str, made: int) -> str:
    """For the position after so many moves."""
    record, script = match.record, []
    for number, game in enumerate(Replay(record, match.rules).positions()):
        in_setup = not game.over and game.view(None)["phase"] == "Setup" and not game.view(None)["round"]
        if in_setup and (number == made or record.moves[number].key != game.options()[0].key):
            raise Declined("A scenario takes the first option of each decision in `setup`, and this game did not.")
        if number == made:
            break
        script += [] if in_setup else [record.moves[number].key]
    checks: dict[str, Data] = {"over": "true"}
    if not game.over:
        checks = {"player": game.player, "options": [option.key for option in game.options()]}
    with suppress(RulesetError):  # Scoring need only make sense at the end.
        result = standing(game)
        checks |= {"scores": result.scores, **({"winners": list(result.winners)} if game.over else {})}
    scenario: dict[str, Data] = {"name": name, "players": record.start.players, "seed": record.start.seed}
    if record.setup.variants:
        scenario["variants"] = [variant.stem for variant in record.setup.variants]
    if record.setup.settings:
        scenario["settings"] = dict(record.setup.settings)
    scenario["script"] = [{"moves": script}, checks] if script else [checks]
    return _HEADING + yaml_text({"format": 1, "scenarios": [scenario]})


def tells_seed(text: str, seed: int) -> bool:
    """Whether a file was saved from the game with this seed, and so gives away all its secrets."""
    return text.startswith(_HEADING) and re.search(rf"\bseed: {seed}\b", text) is not None
