"""Renames things in the four big games, and checks them: `python -m pytest tests/lab/editing/slow_big_games.py`."""

import shutil

import pytest
from click.testing import CliRunner

from tablerules.cli.main import main
from tablerules.lab.editing.problems import all_problems
from tablerules.lab.editing.project import Project
from tablerules.lab.editing.rename import rename
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Folder
from tablerules.source.locate import locate
from tests.lab.editing.test_project import with_every_name_changed

NEW_NAMES = {"resource": "star_dust", "field": "new_field", "action": "do_the_thing", "item": "St. Elmo's fire, No. 2"}
CARDS = {"anachrony": "Building", "lost-in-time": "Card", "time-collectors": "Riches", "timelancers": "Event"}


def comments(edition):
    lines = (line for name in edition.files if name.endswith(".yaml") for line in edition.text(name).split("\n"))
    return [line.partition(" # ")[2] or line for line in lines if " # " in line or line.startswith("#")]


@pytest.mark.parametrize("game", CARDS)
def test_the_most_used_resource_field_action_and_card_are_renamed(game, tmp_path):
    folder = shutil.copytree(locate(game).parent, tmp_path / game)
    draft = Draft(folder / "game.yaml")
    before = comments(draft.saved)
    for sort, new in NEW_NAMES.items():
        project = Project(draft.edited)
        index = project.index
        if (game, sort) == ("lost-in-time", "resource"):
            sort = "zone or variable"  # It has no resources.
        declared = [symbol for symbol in index.symbols if symbol.sort == sort and index.declarations(symbol)]
        declared = [symbol for symbol in declared if sort != "item" or symbol.owner == CARDS[game]]
        symbol = max(declared, key=lambda symbol: len(index.references([symbol])))
        renaming = rename(project, symbol, new)
        print(f"{symbol.phrase}: {len(index.references([symbol]))} places in {len(renaming.edit)} files")
        assert len(renaming.edit) > 1
        draft.apply(renaming.edit)
    draft.save(Folder(tmp_path))
    assert comments(draft.saved) == before
    for command in (["validate", "--strict"], ["test"]):
        result = CliRunner().invoke(main, [*command, str(folder)])
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("game", CARDS)
def test_a_big_game_stays_sound_with_every_name_changed(game):
    assert all_problems(with_every_name_changed(game).edited) == []
