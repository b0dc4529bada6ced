"""The index must know every place where a name can be written, those of newer keys included."""

import pytest

from tablerules.lab.editing.problems import all_problems
from tablerules.lab.editing.project import Project
from tablerules.lab.editing.rename import checked_renaming
from tablerules.language.types import Type
from tablerules.source.editing.draft import Draft
from tablerules.source.locate import locate, shipped_names

BIG = ("anachrony", "timelancers", "time-collectors", "lost-in-time")  # slow_big_games.py has these.
OF_BOARDS = {"row", "column", "q", "r", "x", "y", "links", "ends"}


def with_every_name_changed(game):
    """All but the directions and the fields of boards, whose names have a meaning."""
    project = Project(Draft(locate(game)).saved)
    rulesets = [reading.checker.ruleset for reading in project.readings.values()]
    directions = {name for one in rulesets for name in one.enums if one.bearings(Type("enum", name))}
    names = {
        symbol: f"{symbol.name}_too" if symbol.name.isidentifier() else f"{symbol.name} too"
        for symbol in project.index.symbols
        if project.index.declarations(symbol)
        and not (symbol.sort == "value" and symbol.owner in directions)
        and not (symbol.sort == "field" and symbol.name in OF_BOARDS)
    }
    return checked_renaming(project, names)


@pytest.mark.parametrize("game", [name for name in shipped_names() if name not in BIG])
def test_a_shipped_game_stays_sound_with_every_name_changed(game):
    renaming = with_every_name_changed(game)
    assert "game.yaml" in renaming.edit
    assert all_problems(renaming.edited) == []
