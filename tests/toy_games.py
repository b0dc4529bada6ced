"""Tiny rulesets for the tests of records, play and bulk play."""

from pathlib import Path

from click.testing import CliRunner, Result

from tablerules.cli.main import main

# No luck and no secrets: each player steps or leaps, twice. A leap costs the one coin.
RACE = """\
format: 1
name: Race
players: {min: 2, max: 3}
settings:
  leap_length: {default: 3, min: 1, text: Spaces in a leap}
resources:
  coin: {start: 1}
each_player:
  distance: {type: int}
actions:
  step:
    text: Take a step
    do: add 1 to me.distance
  leap:
    text: Take a leap
    cost: 1 coin
    do: add leap_length to me.distance
  rest:
    text: Sit down
    do: []
phases:
  race:
    until: round == 2
    turns: players
    do:
      - one_of: [step, leap, rest]
scoring:
  categories:
    distance: me.distance
"""
LONG_LEAP = "format: 1\nsettings:\n  leap_length: 5\n"

# Hidden hands: twice, each player plays a card or draws one.
CARDS = """\
format: 1
name: Cards
players: {min: 2, max: 2}
stand_in: The ranks are invented
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items:
      - {name: Aardvark, rank: 1, text: "Digs [bold]deep[/bold]"}
      - {name: Badger, rank: 2}
      - {name: Coyote, rank: 3}
      - {name: Dingo, rank: 4}
      - {name: Ermine, rank: 5}
      - {name: Ferret, rank: 6}
      - {name: Gibbon, rank: 7}
      - {name: Hyena, rank: 8}
      - {name: Impala, rank: 9}
      - {name: Jackal, rank: 10}
table:
  deck: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
  played: {holds: Card, seen_by: everyone}
setup:
  - shuffle deck
  - for: player in players
    do: draw 2 from deck to player.hand
actions:
  play_card:
    text: Play {card}
    for: card in me.hand
    do: move card to me.played
  draw_card:
    text: Draw a card
    do: draw 1 from deck to me.hand
  wait:
    text: Wait
    do: []
phases:
  game_round:
    until: round == 2
    turns: players
    do:
      - one_of: [play_card, draw_card, wait]
scoring:
  categories:
    ranks: sum(card.rank for card in me.played)
"""

# Leaping divides by zero, at line 17.
FAULTY_RACE = RACE.replace("add leap_length to me.distance", "add leap_length / me.coin to me.distance")
FAULT_LINE = 17


def write_game(folder: Path, text: str, **variants: str) -> Path:
    """Returns the game.yaml."""
    (folder / "variants").mkdir(parents=True, exist_ok=True)
    for name, variant in variants.items():
        (folder / "variants" / f"{name}.yaml").write_text(variant, encoding="utf-8")
    (folder / "game.yaml").write_text(text, encoding="utf-8")
    return folder / "game.yaml"


def run(*arguments: object, typed: str = "") -> Result:
    return CliRunner().invoke(main, [str(word) for word in arguments], input=typed, catch_exceptions=False)
