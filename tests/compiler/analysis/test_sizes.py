"""Checking without generating code must refuse what compiling refuses, in the same words."""

import pytest

from tablerules.compiler.analysis import sizes
from tablerules.engine.loading import check_rules, load_rules
from tablerules.source.diagnostics import RulesetError
from tests.source.folders import game, write

LIST = "table: {long: {type: list of 9000 int}, n: {type: int}}\n"


def loops(count):
    return game("table: {n: {type: int}}\nsetup: " + "{repeat: n, do: " * count + "add 1 to n" + "}" * count)


def loops_in_a_formula(count):
    formula = "n"
    for level in range(count):
        formula = f"count(a{level} in long where a{level} > {formula})"
    return game(f"{LIST}setup: set n = {formula}")


def loops_in_small_definitions(count):
    """They are written in place, inside the loops of whoever uses them."""
    steps = "{repeat: n, do: " * count + "set n = count(outer)" + "}" * count
    names = "inner(x): (a in long where a > x)\n  outer: (b in long where count(inner(b)) > 0)"
    return game(f"{LIST}definitions:\n  {names}\nsetup: {steps}")


def lists_kept(count):
    steps = "".join(f"  - let a{n} = long\n" for n in range(count))
    return game(f"{LIST}setup:\n{steps}  - {{as: first(players), do: {{choose: x, from: 1..3}}}}")


def lists_made(count):
    return game(f"{LIST}setup:\n" + "  - set long = reversed(long)\n" * count)


def state(count):
    return game("table:\n" + "".join(f"  a{n}: {{type: list of 9000 int}}\n" for n in range(count)))


def cards_in_a_zone(count):
    zone = "table: {deck: {holds: Card, capacity: 3, seen_by: everyone}}"
    return game(f"components: {{Card: {{items: [{{count: {count}}}], starts_in: deck}}}}\n{zone}")


@pytest.mark.parametrize(
    ("rules", "fits", "too_much"),
    [
        (loops, 18, 19),
        (loops_in_a_formula, 10, 19),
        (loops_in_small_definitions, 10, 17),
        (lists_kept, 3, 4),
        (lists_made, 100, 500),
        (state, 20, 30),
        (cards_in_a_zone, 3, 4),
    ],
)
def test_a_limit_is_found_without_loading(tmp_path, rules, fits, too_much):
    assert check_rules(write(tmp_path / "fits", {"game.yaml": rules(fits)})).phases
    folder, found = write(tmp_path / "not", {"game.yaml": rules(too_much)}), []
    for load in (check_rules, load_rules):
        with pytest.raises(RulesetError) as refused:
            load(folder)
        found.append([one for one in refused.value.diagnostics if one.severity == "error"])
    assert found[0] == found[1] and found[0][0].code in ("too-large", "bad-value")


@pytest.mark.parametrize("name", ["anachrony", "timelancers"])
def test_real_games_need_no_code(monkeypatch, name):
    monkeypatch.delattr(sizes, "compile_rules")
    monkeypatch.setattr("tablerules.compiler.runtime.cache.load", lambda *_: None)
    assert check_rules(name).players[0] == 2
