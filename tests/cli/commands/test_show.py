"""`tablerules list` and `tablerules show`."""

import pytest

import tablerules
from tablerules.source.diagnostics import Report
from tablerules.source.locate import shipped_names
from tablerules.source.nodes import plain
from tablerules.source.ruleset import read_ruleset
from tests.cli.running import run, write_ruleset

FILES = {
    "game.yaml": """
        name: "[bold]Dates[/bold]"
        text: "One\\nline"
        settings:
          goal: {default: 3, min: 1, text: Points to win}
        components:
          Card:
            fields: {year: int}
            stand_in: The years are invented
            items: cards.csv
        scoring:
          categories:
            years: sum(card.year for card in Card)
          out_if: total < goal
    """,
    "cards.csv": 'name,year\n"Apollo 11: Moon, #1",1969\nno,0476\n',
    "variants/late.yaml": """
        format: 1
        text: Rome falls later
        changes:
          - set: components.Card.items.no.year
            to: 1453
    """,
}


@pytest.fixture
def game(tmp_path):
    return write_ruleset(tmp_path / "dates", FILES)


def test_list_names_every_shipped_ruleset():
    titles = [line for line in run("list").stdout.splitlines() if not line.startswith(" ")]
    assert [title.partition(":")[0] for title in titles] == shipped_names()


def test_list_shows_stand_in_data_and_keeps_markup_as_text(game):
    assert run("list", game.parent).stdout.splitlines() == [
        f"{game}: [bold]Dates[/bold], 2-4 players",
        "  One line",
        "  variants: late",
        "  stand-in data: The years are invented",
    ]


def test_the_overview(game):
    lines = [" ".join(line.split()) for line in run("show", game, "--set", "goal=5").stdout.splitlines()]
    for line in (
        "goal=5 Points to win [at least 1, default 3]",
        "late Rome falls later",
        "The years are invented",
        "Card 2",
    ):
        assert line in lines


def test_resolved_rules_are_a_ruleset_that_plays_the_same(game, tmp_path):
    copy = write_ruleset(tmp_path / "copy", {"game.yaml": run("show", game, "--variant", "late").stdout})
    assert tablerules.load(copy).start().result.scores[1] == 1969 + 1453


def test_resolved_rules_keep_every_text_as_typed(game, tmp_path):
    copy = write_ruleset(tmp_path / "copy", {"game.yaml": run("show", game, "--rules").stdout})
    assert plain(read_ruleset(copy, [], Report()).tree) == plain(read_ruleset(game, [], Report()).tree)


def test_diff_shows_only_what_changed_and_where(game):
    lines = run("show", game, "--variant", "late", "--set", "goal=5", "--diff").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines if line[0] != " "] == [
        "@@ settings.goal @@",
        "- default: 3",
        "+ default: 5",
        "@@ components.Card.items @@",
        "- - {name: no, year: 476}",
        "+ - {name: no, year: 1453}",
    ]


@pytest.mark.parametrize("options", [("--diff",), ("--variant", "lat"), ("--set", "goal"), ("--set", "goal=0")])
def test_wrong_usage(game, options):
    assert run("show", game, *options).exit_code == 2
