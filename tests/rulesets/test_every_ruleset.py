"""What every ruleset under rulesets/ must do, for its fewest and its most players. A new game needs no test of its own.

One random game is played for each, up to a cap on decisions, and all the tests look at it. slow_every_ruleset.py
does the same for the numbers of players in between.
"""

import functools
import io
import itertools
import json
import re
from collections import Counter
from dataclasses import dataclass

import pytest
from rich.console import Console
from ruamel.yaml import YAML

from tablerules.cli.terminal.drawing import draw_card, draw_score_sheet, draw_table
from tablerules.engine.displaying import Displayer
from tablerules.engine.inspection import broken_invariants, hits, standing, whereabouts
from tablerules.engine.loading import load_rules
from tablerules.engine.reasons import refusals_in_words
from tablerules.engine.records.files import RecordFile
from tablerules.engine.records.replay import Replay
from tablerules.engine.rules import program_of
from tablerules.play.layout import lay_out
from tablerules.play.match import Match
from tablerules.source.discovery import rulesets_under
from tablerules.source.shipped import shipped
from tests.kernel.bots.test_sampling import sample

MOST_DECISIONS = 80
SEED = 11


def tables(between=False):
    for game in rulesets_under(shipped("rulesets")):
        players = YAML(typ="safe").load(game)["players"]
        for count in range(players["min"], players["max"] + 1):
            if between == (players["min"] < count < players["max"]):
                yield pytest.param((game, count), id=f"{game.parent.name}-{count}")


@functools.cache
def rules_at(game):
    return load_rules(game, counting=True)


@dataclass
class Played:
    match: Match
    positions: list  # A copy of the game at the start and after each move.
    reveals: list  # For each position, whether a `reveal` step ran on the way to it.

    @property
    def ruleset(self):
        return program_of(self.match.rules).ruleset

    @property
    def seats(self):
        return range(1, len(self.match.seats) + 1)


@pytest.fixture(scope="module", params=list(tables()))
def played(request):
    return play(*request.param)


def play(game, players):
    rules = rules_at(game)
    rule_lines = [
        number for number, rule_line in enumerate(program_of(rules).rule_lines) if rule_line.text.startswith("reveal ")
    ]

    def reveals_so_far():
        counts = hits(rules)
        return sum(counts[number] for number in rule_lines)

    totals = [reveals_so_far()]
    match = Match.begin(rules, ["random"] * players, SEED)
    positions = []
    while True:
        positions.append(match.game.copy())
        totals.append(reveals_so_far())
        if match.game.over or len(positions) > MOST_DECISIONS:
            return Played(match, positions, [after > before for before, after in itertools.pairwise(totals)])
        match.move_bot()


def knowledge(game, seats):
    return [game.view(seat) for seat in seats], [option.key for option in game.options()], whereabouts(game)


def may_see(audience, owner, seat):
    """Whom a rule lets see is left to the ruleset's own scenarios."""
    return {"owner": owner == seat, "others": owner != seat, "nobody": False}.get(audience, True)


def in_sight(program, game, seat):
    """Going by the zones' declarations alone."""
    zones = [place for place in program.places.values() if place.store.is_zone]
    for place, cards in zip(zones, whereabouts(game).values(), strict=True):
        store, owner = place.store, place.seat
        if may_see(store.seen_by, owner, seat):
            yield from cards
        elif may_see(store.top_seen_by, owner, seat):
            yield from cards[-1:]


def test_components_are_conserved(played):
    in_play = set()
    for game in played.positions:
        places = Counter(number for zone in whereabouts(game).values() for number in zone)
        assert [number for number, zones in places.items() if zones > 1] == []
        assert in_play <= set(places) <= set(range(1, len(played.ruleset.items) + 1))
        in_play = set(places)


def test_invariants_hold(played):
    assert [found for game in played.positions for found in broken_invariants(game)] == []


def test_each_decision_has_options_that_can_be_told_apart(played):
    for game in played.positions:
        keys = [option.key for option in game.options()]
        assert bool(keys) != game.over and len(set(keys)) == len(keys)
        assert all(option.label.strip() for option in game.options())


def test_copies_are_independent(played):
    moves = played.match.record.moves
    middle = len(moves) // 2
    original = played.positions[middle]
    before = knowledge(original, played.seats)
    copy, astray = original.copy(), original.copy()
    for move in moves[middle : middle + 10]:
        copy.choose(move.key)
        if not astray.over:
            astray.choose(astray.options()[-1])
    assert knowledge(original, played.seats) == before
    assert knowledge(copy, played.seats) == knowledge(played.positions[min(middle + 10, len(moves))], played.seats)


def test_the_record_replays(played, tmp_path):
    RecordFile.create(tmp_path / "game.jsonl", played.match.record)
    record = RecordFile.read(tmp_path / "game.jsonl").record
    assert record.setup.ruleset == program_of(played.match.rules).path.resolve()
    replay = Replay(record, played.match.rules)
    game = replay.last_position()
    replay.check_end(game)
    assert knowledge(game, played.seats) == knowledge(played.match.game, played.seats)


def test_views_keep_secrets(played):
    """A seat is told of a card only once it, or a copy, has lain where that seat can see it, or has been revealed."""
    items, program = played.ruleset.items, program_of(played.match.rules)
    starts = program.starting_places.items()
    laid_out = {items[card - 1].label for card, zone in starts if program.places[zone].store.seen_by == "everyone"}
    for seat in played.seats:
        unseen = {items[number - 1].label for zone in whereabouts(played.positions[0]).values() for number in zone}
        unseen -= laid_out
        lines_read = 0
        for game, revealed in zip(played.positions, played.reveals, strict=True):
            view = game.view(seat)
            view["log"], lines_read = view["log"][lines_read:], len(view["log"])
            options = [[option.key, option.label] for option in game.options()] if game.player == seat else []
            told = json.dumps([view, options], ensure_ascii=False)
            unseen -= {items[number - 1].label for number in in_sight(program_of(played.match.rules), game, seat)}
            suspects = {label for label in unseen if label in told}
            for label in {item.label for item in items} - unseen:
                if any(suspect in label for suspect in suspects):  # "Gold" is no leak inside "Gold mine".
                    told = told.replace(label, "")
            named = {label for label in suspects if re.search(rf"\b{re.escape(label)}(?!\w)", told)}
            assert revealed or not named, f"seat {seat} is told of {named}"
            unseen -= named


def test_views_leave_out_secret_variables_and_counts(played):
    for game in played.positions[::10]:
        view = game.view(1)
        for store in played.ruleset.stores:
            if store.internal or store.on_component or store.name in ("resources", "supply"):
                continue
            for owner, held in view["seats"].items() if store.per_player else [(0, view["table"])]:
                if not store.is_zone:
                    assert (store.name in held) == may_see(store.seen_by, int(owner), 1)
                elif store.per is None:
                    assert (held[store.name]["count"] is not None) == may_see(store.count_seen_by, int(owner), 1)


def test_the_layout_meets_no_fault(played):
    for game in played.positions[:: max(1, len(played.positions) // 6)]:
        displayer = Displayer(game, game.player)
        refusals_in_words(game, displayer)
        assert lay_out(displayer, game.view(game.player)).faults == []


def test_the_layout_is_the_same_in_a_game_that_the_seat_cannot_tell_apart(played):
    def laid_out(game):
        return lay_out(Displayer(game, game.player), game.view(game.player))

    for game in played.positions[len(played.positions) // 2 :: max(1, len(played.positions) // 3)]:
        if game.player:
            assert laid_out(sample(game, 5)) == laid_out(game)


def test_the_terminal_can_draw_it(played):
    console = Console(file=io.StringIO(), width=80)
    for game in (played.positions[0], played.positions[-1]):
        console.print(draw_table(game, 1, played.match.seats, console.width))
    console.print(draw_score_sheet(played.ruleset, standing(game), played.match.seats))
    console.print(*(draw_card(played.ruleset, kind.items[0]) for kind in played.ruleset.kinds.values() if kind.items))
    output = console.file.getvalue()
    assert played.ruleset.name in output and "Total" in output
    assert not re.search(r"\{'|\['|\bNone\b|\bTrue\b", output)
