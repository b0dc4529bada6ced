"""Icons: how a ruleset names them, and where they go in a card's text."""

import pytest

from tablerules import RulesetError
from tablerules.engine.rules import program_of
from tablerules.play.icons import Icon, Icons
from tests.support import load_text

MINE = """
players: {min: 2, max: 2}
resources: {coin: {plural: coins}}
enums: {Ore: [tin, lead]}
components:
  Card:
    fields: {ore: Ore, depth: int}
    items: [{name: Mine, ore: tin, depth: 3, text: "TEXT"}]
phases: {play: {turns: players, do: {choose: card, from: Card}}}
scoring: {categories: {coins: me.coin}}
"""
ICONS = "{tap: rotate-right, coin: circle-multiple, tin: tin.svg, depth: arrow-down}"


def mine(folder, text="Dig", icons=ICONS):
    (folder / "tin.svg").write_text("<svg/>")
    return load_text(folder, f"{MINE.replace('TEXT', text)}display: {{colours: {{coin: gold}}, icons: {icons}}}")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("{tap}: take {coin}", "<tap>: take <coin>"),
        ("Pay 2 coins, or lose all coins", "Pay 2 <coins>, or lose all <>coins"),
        ("No coinage, and no tap", "No coinage, and no tap"),
        ("Dig {depth} deep", "Dig 3 deep"),
    ],
)
def test_icons_take_their_places_in_a_text(tmp_path, text, drawn):
    ruleset = program_of(mine(tmp_path, text)).ruleset
    pieces = Icons(ruleset, tmp_path).in_text(ruleset.item(1).text)
    assert "".join(f"<{piece.words}>" if isinstance(piece, Icon) else piece for piece in pieces) == drawn


def test_an_icon_comes_from_the_set_or_from_the_folder(tmp_path):
    ruleset = program_of(mine(tmp_path)).ruleset
    icons = Icons(ruleset, tmp_path)
    assert icons.named("coins").svg.startswith("<svg") and icons.named("coins").colour == "gold"
    assert icons.of_item(ruleset.item(1)).picture == (tmp_path / "tin.svg").resolve()


@pytest.mark.parametrize(("path", "code"), [("gone.png", "missing-file"), ("../out.svg", "outside-folder")])
def test_a_picture_that_is_not_in_the_folder_is_left_out(tmp_path, path, code):
    icons = Icons(program_of(mine(tmp_path, icons=f"{{coin: {path}}}")).ruleset, tmp_path)
    assert icons.named("coin") is None and [fault.code for fault in icons.faults] == [code]


def test_a_misspelt_icon_is_an_error_with_the_nearest_name(tmp_path):
    with pytest.raises(RulesetError) as raised:
        mine(tmp_path, icons="{coin: tresure-chest}")
    assert raised.value.diagnostics[0].help == "did you mean `treasure-chest`?"


@pytest.mark.parametrize("symbol", ["exhaust", "2/W", "+1 Card"])
def test_an_unknown_symbol_is_an_error_that_offers_both_fixes(tmp_path, symbol):
    with pytest.raises(RulesetError) as raised:
        mine(tmp_path, f"{{{symbol}}}: dig")
    help = raised.value.diagnostics[0].help
    assert f"`{{{{{symbol}}}}}`" in help and "display.icons" in help


def test_icons_are_no_part_of_the_rules(tmp_path):
    assert mine(tmp_path).digest == mine(tmp_path, icons="{coin: cash}").digest
