"""The game on the table, without a browser."""

import asyncio
from textwrap import dedent

import pytest

from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Declined, Folder
from tablerules.web.dealer import Dealer
from tablerules.web.table import draw_table
from tablerules.web.workbench import Workbench
from tests.web import marked_cards


@pytest.fixture
def home(tmp_path):
    marked_cards.write(tmp_path / "home")
    return tmp_path / "home"


def workbench_for(game, folder):
    return Workbench(Folder(folder), Draft(game))


def retype(workbench, name, old, new):
    assert old in workbench.draft.text(name)
    workbench.draft.apply({name: workbench.draft.text(name).replace(old, new)})


def test_a_fault_in_play_is_shown_without_the_seed_and_a_stale_click_does_nothing(home):
    workbench = workbench_for(home / "game.yaml", home)
    dealer = Dealer(workbench)
    retype(workbench, "game.yaml", "default: false", "default: true")
    asyncio.run(dealer.start(["human", "human"], "987654321"))
    screen = workbench.screen
    screen.choose(screen.ticket, 0)  # Nobody has taken the screen yet.
    screen.take_seat(screen.ticket)
    screen.choose("stale", 0)
    assert not screen.match.record.entries
    screen.choose(screen.ticket, 0)
    shown = draw_table(screen.scene(), source_name=workbench.draft.name_of).decision
    assert "game.yaml:36" in shown and "zero" in shown and "987654321" not in shown
    with pytest.raises(Declined, match="holds the seed"):
        dealer.finished_record()


def test_a_fault_that_a_bot_only_imagines_is_shown_and_play_goes_on(home):
    workbench = workbench_for(home / "game.yaml", home)
    retype(workbench, "game.yaml", "display:", "analysis:\n  estimate: 1 / (count(deck) - count(deck))\ndisplay:")

    async def story():
        await Dealer(workbench).start(["greedy", "human"], "987654321")
        while workbench.screen.waits_for_bot:
            await asyncio.sleep(0.01)

    asyncio.run(story())
    shown = draw_table(workbench.screen.scene(), source_name=workbench.draft.name_of).decision
    assert shown.count('data-act="choose') == 3 and "divides by zero" in shown and "987654321" not in shown


def test_a_graph_is_drawn_with_its_links(home):
    rules = """
        format: 1
        name: Roads
        players: {min: 1, max: 1}
        components:
          Town:
            board: {shape: graph}
            items: [{id: a, links: [b, c]}, {id: b}, {id: c}]
        each_player:
          town: {type: Town, start: a}
        phases:
          go:
            each_player:
              - {choose: next, from: neighbours(me.town)}
              - set me.town = next
    """
    (home / "game.yaml").write_text(dedent(rules), encoding="utf-8")
    workbench = workbench_for(home / "game.yaml", home)
    asyncio.run(Dealer(workbench).start(["human"]))
    middle = draw_table(workbench.screen.scene()).felt
    assert [middle.count(part) for part in ("<line", 'class="space', 'data-act="choose', "pawn seat-1")] == [2, 3, 2, 1]
