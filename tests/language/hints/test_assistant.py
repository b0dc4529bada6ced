import pytest

from tablerules.language.hints.assistant import Assistant
from tablerules.source.diagnostics import Report
from tablerules.source.ruleset import read_ruleset

GAME = """\
format: 1
name: Hints
players: {min: 2, max: 2}
settings:
  hand_size: {default: 3, text: Cards dealt}
enums:
  Suit: [hearts, spades]
resources:
  gold: {start: 1}
components:
  Card:
    fields: {rank: int}
    items: [{name: Ace, rank: 1}]
table:
  deck: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
actions:
  dig: {tags: [main], do: gain 1 gold}
phases:
  play:
    turns: players
    do:
      - one_of: [main]
"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    game = tmp_path_factory.mktemp("hints") / "game.yaml"
    game.write_text(GAME, encoding="utf-8")
    return read_ruleset(game, (), Report()).tree


@pytest.mark.parametrize(
    ("before", "offered", "left_out"),
    [
        ("", "format actions scoring", "holds"),
        (GAME, "scoring", "holds gold"),
        ("table:\n  pile:\n    holds: Card\n    ", "seen_by capacity", "holds deck"),
        ("table:\n  pile: {holds: Card, ", "seen_by", "holds"),
        ("table:\n  pile: {holds: ", "Card", "deck seen_by"),
        ("table:\n  pile: {holds: Card, seen_by: ", "everyone owner nobody", "deck"),
        ("table:\n  trump: {type: optional ", "Suit int", "hearts"),
        ("components:\n  Hex:\n    board: {shape: ", "grid hex", "deck"),
        (GAME + "      - ", "choose if may draw gain dig", "from then deck"),
        (GAME + "      - choose: card\n        ", "from where up_to", "if choose draw"),
        (GAME + "      - if: true\n        then:\n          - ", "choose draw", "else"),
        (GAME + "      - draw ", "hand_size deck count me hearts Ace", "hand draw choose"),
        (GAME + "      - draw 1 from deck to me.", "hand gold seat total", "deck rank"),
        (GAME + "      - require top(deck).", "rank", "deck"),
        (GAME + "      - one_of: [", "main dig", "deck"),
        (GAME + '      - say: "You have {me.', "gold", "deck"),
        ("players: [oops\n" + "setup:\n  - shuffle ", "deck", "setup"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_can_be_typed_next(tree, before, offered, left_out):
    names = {word.name for word in Assistant(tree, "game.yaml").complete(before)}
    assert set(offered.split()) <= names and not names & set(left_out.split())


@pytest.mark.parametrize(
    "before", ["text: Dig for ", "actions:\n  ", GAME + "      - choose: ", "setup:\n  # shuffle ", "setup: [{]]\n  - "]
)
def test_nothing_is_offered_in_words_new_names_comments_or_broken_yaml(tree, before):
    assert Assistant(tree, "game.yaml").complete(before) == []


def test_variants_and_scenarios_have_their_own_keys(tree):
    def names(file, before):
        return {word.name for word in Assistant(tree, file).complete(before)}

    assert {"set", "insert"} <= names("variants/a.yaml", "changes:\n  - ")
    assert names("variants/a.yaml", "changes:\n  - set: components.Card.items.") == {"Ace"}
    assert "cost" in names("variants/a.yaml", "actions:\n  rest:\n    ")
    assert {"given", "script"} <= names("scenarios/a.yaml", "scenarios:\n  - name: One\n    ")


def test_a_key_a_step_a_function_and_a_name_are_explained(tree):
    explain = Assistant(tree, "game.yaml").explain
    assert explain("table:\n  deck: {holds: Card, ", "seen_by", ": nobody}").about.startswith("Who sees")
    assert "from deck" in explain("setup:\n  - ", "draw", " hand_size from deck").about
    assert "count(list)" in explain("setup:\n  - draw ", "count", "(deck) from deck").about
    setting = explain("setup:\n  - draw ", "hand_size", " from deck")
    assert (setting.sort, setting.about) == ("setting", "Cards dealt\n`default: 3`\ngame.yaml:5")
    assert explain("text: Dig for ", "gold", ".") is None
