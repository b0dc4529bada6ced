"""The table as `display` lays it out: what is shown, what can be clicked, and what must never show."""

import io
import os
import re

import pytest
from rich.console import Console

import tablerules
from tablerules import RulesetError
from tablerules.cli.terminal.drawing import draw_table
from tablerules.engine.displaying import Displayer
from tablerules.engine.reasons import refusals_in_words
from tablerules.engine.rules import program_of
from tablerules.play.match import Match
from tablerules.web.screen import Screen
from tablerules.web.table import draw_table as draw_page
from tests.support import load_text

STALLS = """
players: {min: 2, max: 2}
resources: {gold: {start: 1}, wood: {start: 1}, ore: }
components:
  Card:
    fields: {rank: int, price: cost}
    state: {stamp: {type: int}}
    starts_in: deck
    items:
      - {name: Ant, rank: 1, price: 2 gold + 1 wood}
      - {name: Bee, rank: 2, price: 3 ore or 3 gold}
      - {name: Cat, rank: 10}
      - {name: Dog, rank: 20}
      - {name: Elk, rank: 30}
  Hole: {board: {shape: grid, rows: 2, columns: 2}}
table:
  deck: {holds: Card, seen_by: nobody}
  stall: {holds: Card, seen_by: everyone}
  lucky: {type: optional Card}
  ledger: {type: int, start: 7}
each_player:
  hand: {holds: Card, seen_by: owner}
  dice: {type: list of int, seen_by: owner, start: "[4, 4, 6]"}
definitions:
  best: max(card.rank for card in me.hand)
  affords(card): can_pay(card.price)
setup:
  - move [Bee, Ant] to stall
  - shuffle deck
  - set lucky = top(deck)
  - add lucky.rank to lucky.stamp
  - for: p in players
    do: draw 1 from deck to p.hand
phases:
  fair:
    text: Day
    until: round == 1
    turns: players
    do: {one_of: [buy, haggle, sulk, nap, drop, arrange, rest]}
actions:
  buy: {for: card in stall, cost: card.price, do: move card to me.hand}
  haggle: {for: card in stall, when: card.rank == 1 and affords(card), do: []}
  sulk: {when: ledger > 7, do: []}
  nap: {when: ledger > 8, do: []}
  drop: {do: [{choose: column, from: 1..2}]}
  arrange: {do: [{choose: order, from: me.dice, exactly: all}]}
  rest: {do: []}
scoring:
  categories: {gold: me.gold}
"""


def stalls(folder, display, seed=1, rules=STALLS, **options):
    return Screen(Match.begin(load_text(folder, f"{rules}display: {display}", **options), ["human", "random"], seed))


def page(screen):
    return "".join(draw_page(screen.scene(), picture_address=str)[:3])


def terminal(screen, seat=1):
    console = Console(file=io.StringIO(), width=150)
    console.print(draw_table(screen.match.game, seat, (), 150))
    return " ".join(re.sub(r"[│─╭╮╰╯]", " ", console.file.getvalue()).split())


def lit(screen):
    """The classes of each thing on offer, and the key of the option that a click on it takes."""
    keys = [option.key for option in screen.match.game.options()]
    found = re.findall(r'class="([^"]*) offered"[^>]*data-act="choose (\d+)', page(screen))
    return [(classes.strip(), keys[int(index)]) for classes, index in found]


def test_areas_show_values_and_the_rest_follows(tmp_path):
    display = """
  table:
    market: {sorted_by: rank, show: stall}
    prices: {for: card in stall, marked: card.rank == 2, note: "{card.price}"}
    never: {when: ledger > 7, text: Unseen}
  each_player: {purse: [me.gold, me.ore]}
  hide: [deck]"""
    shown = terminal(stalls(tmp_path, display))
    assert "Day 1" in shown and "Market Ant, Bee Prices * Bee 3 ore or 3 gold Ant 2 gold + 1 wood" in shown
    assert "Purse 1 gold, 0 ore Has 1 wood" in shown and "Lucky" in shown
    assert not re.search("Unseen|Deck|Stall", shown)


PRYING = [
    "top(deck)",
    "count(card in deck where card.rank > 15)",
    "card in deck where card.rank > 15",
    "card in Card where card in deck",
    "seat(2).best",
    "if seat(2).best > 15 then stall else deck",
    "10 / (seat(2).best - 20)",
    "owner(Dog)",
    "lucky.rank",
    "sum(card.stamp for card in Card)",
    "card for p in players for card in p.hand by card.rank",
]


def test_no_expression_tells_a_secret(tmp_path):
    """Games that look the same to an onlooker are drawn the same, wherever the three hidden cards lie."""
    areas = [f'shown{n}: {{show: "{one}", note: "{{{one}}}"}}' for n, one in enumerate(PRYING)]
    areas += ["each: {for: card in deck}", "test: {when: Dog in deck, text: Dog}", "own: {marked: best > 15}"]
    rules = stalls(tmp_path, f"{{table: {{{', '.join(areas)}}}, each_player: {{best: best}}}}").match.rules
    drawn, hands = set(), set()
    for seed in range(12):
        screen = Screen(Match.begin(rules, ["random", "random"], seed))
        hands.add(held := screen.match.game.view(2)["seats"]["2"]["hand"]["top"])
        drawn.add((page(screen), terminal(screen, None)))
        assert f"Best { ({'Cat': 10, 'Dog': 20, 'Elk': 30}[held]) }" in terminal(screen, 2)
    assert len(hands) == 3 and len(drawn) == 1


def test_a_layout_leaves_the_rules_code_and_digest_alone(tmp_path):
    bare = load_text(tmp_path, STALLS)
    laid = stalls(tmp_path, "{table: {a: 'best + sum(c.rank for c in stall)'}, reasons: {ledger > 7: no}}").match.rules
    assert (program_of(laid).code, laid.digest) == (program_of(bare).code, bare.digest)


def test_refusals_are_in_the_players_words(tmp_path):
    scene = stalls(tmp_path, "{reasons: {ledger > 7: 'the ledger stands at {ledger}', ledger > 8: ''}}").scene()
    assert {one.key: one.reason for one in scene.refusals} == {
        "buy Ant": "you lack 1 gold",
        "buy Bee": "you lack 2 gold",
        "haggle Ant": "you lack 1 gold",
        "haggle Bee": "`card.rank == 1 and affords(card)` does not hold",
        "sulk": "the ledger stands at 7",
    }


@pytest.mark.parametrize(
    ("scoring", "line"),
    [
        ("out_if: me.seat == 2", "Seat 2 is out: 2 is even."),
        ("out_if: me.seat > 0", "Seats 1 and 2 are out: `me.seat > 0` holds."),
        ("rank_by: [total, me.seat]", "The tie is broken by Seat 2's chair 2 against Seat 1's chair 1."),
    ],
)
def test_the_end_says_why(tmp_path, scoring, line):
    reasons = "{reasons: {me.seat == 2: '{me.seat} is even', me.seat: 'chair {me.seat}'}}"
    screen = stalls(tmp_path, reasons, rules=f"{STALLS}  {scoring}\n")
    screen.make("rest")
    screen.make("rest")
    assert screen.scene().ending == [line]


def test_what_an_option_concerns_can_be_clicked(tmp_path):
    screen = stalls(
        tmp_path, "{table: {bed: {picks: rest}, grid: Hole}, each_player: {cup: {picks: order, show: me.dice}}}"
    )
    assert lit(screen) == [("area spot", "rest")]
    screen.make("drop")
    assert [key for _, key in lit(screen)] == ["1", "2", "1", "2"]
    screen.undo()
    screen.make("arrange")
    screen.make("4")
    assert page(screen).count('class="die picked"') == 1 and "Order: <b>4</b>" in page(screen)
    assert lit(screen) == [("die", "4"), ("die", "6")]


def test_a_pick_stays_marked_until_its_move_shows_on_the_table(tmp_path):
    rules = STALLS.replace("do: []}\n  sulk", "do: [{choose: bid, from: 1..2}, add bid to ledger]}\n  sulk")
    screen = stalls(tmp_path, "{table: {a: stall}}", rules=rules.replace("card.rank == 1 and affords(card)", "true"))
    keys = [option.key for option in screen.match.game.options()]
    screen.choose(screen.ticket, keys.index("haggle Bee"))
    assert "Card: <b>Bee</b>" in page(screen) and page(screen).count(" picked") == 1
    screen.choose(screen.ticket, 0)
    assert " picked" not in page(screen)
    screen.undo()
    assert "Card: <b>Bee</b>" in page(screen)


def test_a_face_is_that_of_the_copy_in_sight(tmp_path):
    rules = STALLS.replace("    state: {stamp: {type: int}}\n", "").replace("  - add lucky.rank to lucky.stamp\n", "")
    rules = rules.replace("Cat, rank: 10", "Cat, rank: 10, count: 60")
    display = """{each_player: {a: me.hand}, faces: {Card: {text: "{this}", corner: "{owner(this)}"}}}"""
    assert '<b class="seat-1">Otter</b></span>Cat' in page(stalls(tmp_path, display, rules=rules))


def test_a_variable_is_a_pawn_on_its_board_unless_it_is_hidden(tmp_path):
    rules = STALLS.replace(
        "  ledger:", "  scout: {type: Hole, start: r1c1}\n  last_seen: {type: Hole, start: r2c2}\n  ledger:", 1
    )
    shown = terminal(stalls(tmp_path, "{table: {grid: Hole}, hide: last_seen}", rules=rules))
    assert shown.count("Scout") == 1 and "Last seen" not in shown


def test_words_stay_words_and_pictures_stay_inside(tmp_path):
    (home := tmp_path / "game").mkdir()
    for path in (tmp_path / "out.svg", home / "Ant.svg"):
        path.write_text("<svg/>")
    screen = stalls(home, "{faces: {Card: {corner: <i>, note: <b>, picture: '{this.name}.svg'}}}")
    assert page(screen).count('<img class="art"') == 1 and "&lt;i&gt;" in page(screen) and "<i>" not in page(screen)
    assert [fault.code for fault in screen.scene().layout.faults] == ["missing-file"]
    refused = {"../out.svg": "outside-folder", tmp_path / "out.svg": "outside-folder", "game.yaml": "unreadable-file"}
    if os.name != "nt":
        (home / "link.svg").symlink_to(tmp_path / "out.svg")
        refused["link.svg"] = "outside-folder"
    for name, code in refused.items():
        screen = stalls(home, f"{{faces: {{Card: {{picture: '{name}'}}}}}}")
        assert "<img" not in page(screen) and [fault.code for fault in screen.scene().layout.faults] == [code]


def test_mistakes_are_located_and_a_fault_in_play_stops_nothing(tmp_path):
    with pytest.raises(RulesetError) as raised:
        stalls(tmp_path, "{table: {a: stal, b: {for: x in nowhere, show: x}}, faces: {Crad: {}}, hide: [dek]}")
    assert {found.help for found in raised.value.diagnostics} >= {
        f"did you mean `{n}`?" for n in ("stall", "Card", "deck")
    }
    screen = stalls(tmp_path, "{table: {a: 1 / (ledger - 7)}, reasons: {ledger > 9: no}}")
    assert any("no condition reads `ledger > 9`" in found.message for found in screen.match.rules.warnings)
    assert [fault.message for fault in screen.scene().layout.faults] == ["this divides by zero"]


def test_a_slip_in_the_name_of_a_pick_a_shortcut_or_a_region_is_found(tmp_path):
    screen = stalls(tmp_path, "{table: {bed: {picks: [rets, order], ends: colum}}}")
    assert {found.help for found in screen.match.rules.warnings} >= {"did you mean `rest`?", "did you mean `column`?"}
    with pytest.raises(RulesetError) as raised:
        stalls(tmp_path, "{shortcuts: [hagle], regions: [Hoel]}")
    assert {found.help for found in raised.value.diagnostics} >= {"did you mean `haggle`?", "did you mean `Hole`?"}


def test_a_variant_outranks_the_layout(tmp_path):
    (variant := tmp_path / "plain.yaml").write_text(
        "format: 1\nname: Plain\ndisplay: {colours: {Ant: blue}, hide: lucky}\n"
        "changes: [{remove: definitions.best}, {add: {colours: {Bee: pink}}, to: display}]\n"
    )
    display = "{colours: {Ant: red, Bee: red}, hide: [deck], each_player: {a: [best, me.hand]}}"
    screen = stalls(tmp_path, display, variants=[variant])
    assert screen.ruleset.colours == {"Ant": "blue", "Bee": "pink"}
    assert any(found.message.startswith("`a` is left out") for found in screen.match.rules.warnings)
    assert "Hand" in terminal(screen) and not re.search("Deck|Lucky", terminal(screen))


@pytest.mark.parametrize("shown", ["Town", "[Town, Road]", "{show: [Road, Town]}"])
def test_a_map_is_drawn_once(tmp_path, shown):
    roads = """
  Town: {board: {shape: graph}, items: [{name: Ash}, {name: Elm}]}
  Road:
    board: {shape: edges, of: Town}
    fields: {miles: int, paving: text}
    state: {builder: {type: optional Player}}
    items: [{ends: [Ash, Elm], miles: 2, paving: mud}, {ends: [Ash, Elm], miles: 2, paving: stone}]
table:"""
    drawn = terminal(stalls(tmp_path, f"{{table: {{map: {shown}}}}}", rules=STALLS.replace("\ntable:", roads)))
    assert re.findall(r"Ash-Elm \(.*?\)", drawn) == ["Ash-Elm (2, mud)", "Ash-Elm (2, stone)"]


TWINS = """
players: {min: 2, max: 2}
components:
  Card: {starts_in: stall, items: [{name: Ant, count: 3}]}
table:
  stall: {holds: Card, seen_by: everyone}
each_player:
  hand: {holds: Card, seen_by: owner}
  kept: {holds: Card, seen_by: everyone}
setup:
  - draw 1 from stall to seat(1).hand
  - draw 1 from stall to seat(1).kept
phases:
  fair: {turns: players, do: {one_of: [buy, keep]}}
actions:
  buy: {for: card in stall, do: move card to me.hand}
  keep: {for: card in me.hand, do: move card to me.kept}
"""


@pytest.mark.parametrize("display", ["{}", "{table: {market: stall}, each_player: {a: me.hand, b: me.kept}}"])
def test_a_copy_answers_only_the_options_about_its_own_zone(tmp_path, display):
    assert [key for _, key in lit(stalls(tmp_path, display, rules=TWINS))] == ["buy Ant", "keep Ant"]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("[pay 3 gold]", "you lack 2 gold"),
        ("[gain 1 gold, pay 3 gold]", "you lack 1 gold"),
        ("[pay 1 gold, pay 1 gold + 1 wood]", "you lack 1 gold"),
        ("[pay 2 gold or 1 ore]", "you lack 1 gold or 1 ore"),
        ("[{choose: card, from: stall}, pay card.price]", "you lack 1 gold"),  # The Ant is the nearer.
        ("[gain 3 gold from seat(2)]", "there is not `3 gold` to take"),
    ],
)
def test_a_payment_further_on_says_what_is_lacking(tmp_path, steps, reason):
    screen = stalls(tmp_path, "{}", rules=STALLS.replace("{when: ledger > 7, do: []}", f"{{do: {steps}}}"))
    assert {one.key: one.reason for one in screen.scene().refusals}["sulk"] == reason


@pytest.mark.parametrize(
    ("game", "reasons"),
    [
        ("hearts", {"the 2 of clubs leads the first trick", "hearts are not broken yet", "you must follow suit"}),
        ("euchre", {"you must follow clubs", "you must follow hearts"}),
    ],
)
def test_each_card_in_hand_is_playable_or_says_why_not(game, reasons):
    rules, said = tablerules.load(game), set()
    for seed in range(3):
        played = rules.start(players=4, seed=seed)
        while played.player:
            view, options = played.view(played.player), played.options()
            if view["prompt"] == "Play a card":
                refused = refusals_in_words(played, Displayer(played, played.player))
                hand = view["seats"][str(played.player)]["hand"]["cards"]
                assert sorted(one.label for one in (*options, *refused)) == sorted(hand)
                said |= {one.reason for one in refused}
            played.choose(options[0].key)
    assert reasons <= said
