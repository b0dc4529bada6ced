import re

import pytest

from tests.support import load_text


def rules(turns, step, more=""):
    return f"""
    players: {{min: 3, max: 3}}
    resources: {{life: {{start: 1}}, gold: {{}}}}
    components:
      Ship: {{starts_in: port, items: [{{name: Ship, count: 3}}]}}
    table:
      port: {{holds: Ship, seen_by: everyone}}
      crew: {{type: list of Player, start: players}}
    each_player:
      sunk: {{type: bool}}
      fleet: {{holds: Ship, seen_by: everyone}}
    definitions:
      afloat: p in players where not p.sunk
    procedures:
      sink(p): set p.sunk = true
      founder: set me.sunk = true
    phases:
      deal: {{each_player: draw 1 from port to me.fleet}}
      battle:
        turns: {turns}
        {more}
        do:
          - may: Fire
            do: {step}
    """


def stale(folder, text):
    return [found for found in load_text(folder, text).warnings if found.code == "stale-turns"]


@pytest.mark.parametrize(
    ("turns", "step"),
    [
        ("p in players where not p.sunk", "set after(me).sunk = true"),
        ("afloat", "sink(after(me))"),
        ("afloat", "after(me).founder"),
        ("p in players where p.life > 0 by p.gold", "gain 1 life from after(me)"),
        ("p in clockwise(seat(1)) where not empty(p.fleet)", "draw 1 from after(me).fleet to port"),
        ("crew", "remove after(me) from crew"),
        ("p in players where p in crew", "remove after(me) from crew"),
    ],
)
def test_the_help_keeps_a_player_who_is_put_out_from_taking_a_turn(tmp_path, turns, step):
    (found,) = stale(tmp_path, rules(turns, step))
    mended = rules(turns, step, re.search("`(skip_if: .*?)`", found.help)[1])
    assert stale(tmp_path, mended) == []
    game = load_text(tmp_path, mended).start(3)
    game.choose(game.options()[0])
    assert game.player == 3


@pytest.mark.parametrize(
    ("turns", "step", "more"),
    [
        ("afloat", "set me.sunk = true", ""),
        ("afloat", "sink(me)", ""),
        ("afloat", "founder", ""),
        ("afloat", "sink(after(me))", "skip_if: false"),
        ("p in players where p.life > 0", "gain 1 gold from after(me)", ""),
        ("p in players where p.life > 0", "lose 1 life", ""),
        ("p in players by p.life", "gain 1 life from after(me)", ""),
        ("p in players where not empty(p.fleet)", "move me.fleet to port", ""),
        ("crew", "remove me from crew", ""),
        ("crew", "set crew = reversed(crew)", ""),
    ],
)
def test_no_warning_where_a_turn_cannot_put_another_player_out(tmp_path, turns, step, more):
    assert stale(tmp_path, rules(turns, step, more)) == []
