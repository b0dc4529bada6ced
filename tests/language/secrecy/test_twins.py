"""Under rules that get no warning, two games that differ only in what a seat can't know are the same to that seat.

That takes in its views and log, the prompts, labels and offers that are put to it, and its bots' moves.
`python -m tests.language.secrecy.test_twins 2000` tries that many rulesets.
"""

import random
import re
import sys
import tempfile
import traceback
from array import array
from collections import Counter
from itertools import chain
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import tablerules
from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.host import words
from tablerules.engine.inspection import refusals, whereabouts
from tablerules.engine.rules import program_of
from tablerules.engine.views import Viewer
from tablerules.kernel import memory
from tests.kernel.bots.test_sampling import with_unseen_cards_swapped
from tests.language.secrecy.generated import TABLE, phases

WATCHER = 1
THINKERS = [Bot(memory.GREEDY, 8), Bot(memory.SEARCH, 12)]
COUNTS = Counter()


def without_leaks(folder, lines):
    """The rules, less each phase that is warned of; or None if they don't load."""
    while True:
        (folder / "game.yaml").write_text(TABLE + "\n".join(lines) + "\n", encoding="utf-8")
        try:
            rules = tablerules.load(folder)
            found = [each for each in program_of(rules).warnings if each.code in ("secret-leak", "hidden-dependency")]
        except tablerules.RulesetError as refused:
            found = [each for each in refused.diagnostics if each.severity == "error"]
        if not found:
            return rules, lines
        warned = {each.position.line - TABLE.count("\n") - 1 for each in found}
        if min(warned) < 0:  # in a procedure
            warned |= {
                number
                for number, line in enumerate(lines)
                if re.search(r"(tell|count_up|ask|quiz|visit|march)\(", line)
            }
        if not warned & set(range(len(lines))):
            return None, lines
        lines = [line for number, line in enumerate(lines) if number not in warned]


def twin_of(game, luck, mixes_hands):
    """The same game but for the unseen cards, and for what seats 2 and 3 keep secret."""
    twin, program = with_unseen_cards_swapped(game, luck), game._host.program
    state = [0] * memory.STATE + words(twin._state).tolist()
    pools, count, real = program.constants["POOLS"], len(program.ruleset.items), list(state)
    for old, new in zip(chain(*whereabouts(game).values()), chain(*whereabouts(twin).values()), strict=True):
        for seat in (2, 3):  # What the others know of a card goes by its place.
            state[pools + seat * count + new] = real[pools + seat * count + old]
    towns = [item.number for item in program.ruleset.kinds["Town"].items]
    face_up = [*{program.ruleset.item(card).name: card for card in whereabouts(game)["row"]}.values()]  # no two alike
    for place in (place for place in program.places.values() if place.seat != WATCHER):
        name, at = place.store.name, place.address
        if name in ("code", "number") or (name, place.seat) == ("shared", 2):
            state[at] = luck.randrange(4)
        elif name in ("plot", "lair", "kept"):
            state[at] = luck.choice(face_up if name == "kept" else towns)
        elif name == "trail":
            state[at + 1 : at + 3] = luck.sample(towns, 2)
        elif name == "resources":
            state[at + 2 : at + 4] = luck.randrange(5), luck.randrange(5)
        elif name == "hand" and mixes_hands:  # The known card may lie anywhere in it.
            state[at + 1 : at + 1 + state[at]] = luck.sample(state[at + 1 : at + 1 + state[at]], state[at])
    twin._state = array("i", state[memory.STATE :]).tobytes()
    return twin


def known_cards(game):
    viewer = Viewer(game._host.program, game._state, WATCHER)
    return [
        [(place, card) for place, card in enumerate(cards) if viewer.knows(card)]
        for cards in whereabouts(game).values()
    ]


def shown_differently(one, other, lines_read):
    """Whether a step that is meant to show something has shown the watcher a difference."""
    views = [game.view(WATCHER) for game in (one, other)]
    shown = [re.findall("SHOWING(.*?)SHOWN", " ".join(view["log"][lines_read:])) for view in views]
    if any(first != second for first, second in zip(*shown, strict=False)):
        return True
    if all(shown) and known_cards(one) != known_cards(other):  # The log does not say which copy, or where it lies.
        return True
    results = [[(own["pot"], own["mark"], own["resources"]["gold"]) for own in v["seats"].values()] for v in views]
    pots = [[line for line in view["log"][lines_read:] if "pot revealed" in line] for view in views]  # on the way
    have_ended = all("AFTER" in view["log"][lines_read:] for view in views)
    return have_ended and (results[0] != results[1] or pots[0] != pots[1])


def play_unseen(game, luck):
    """Plays on while the watcher is not told who decides, and so must see nothing change."""
    before = None
    while not game.over and (view := game.view(WATCHER))["player"] is None:
        if before is not None and before["phase"] == view["phase"] and view["phase"].startswith("Together"):
            assert view == before
        before = view
        game.choose(luck.choice(game.options()))


def compare(one, other, luck):
    lines_read = 0
    while True:
        for game in (one, other):
            play_unseen(game, luck)
        if shown_differently(one, other, lines_read):
            COUNTS["pairs that were shown the secret"] += 1
            return
        assert one.view(WATCHER) == other.view(WATCHER)
        COUNTS["views"] += 1
        lines_read = len(one.log(WATCHER))
        if one.over:
            COUNTS["pairs that were played to the end"] += 1
            assert not any(own["drift"] for own in one.result.categories.values())
            return
        keys = [[option.key for option in game.options()] for game in (one, other)]
        if one.player == WATCHER:
            assert one.options() == other.options() and refusals(one) == refusals(other)
            COUNTS["questions to the watcher"] += 1
            for bot in THINKERS if len(keys[0]) > 1 else ():
                assert bot_option(one, bot, 3, one._host) == bot_option(other, bot, 3, other._host)
                COUNTS["bots' moves"] += 1
        if one.player != WATCHER and one.view(one.player)["prompt"] == "HIDDEN":
            answers = [luck.choice(each) for each in keys]
        elif common := [key for key in keys[0] if key in keys[1]]:
            answers = [luck.choice(common)] * 2
        else:
            return
        one.choose(answers[0])
        other.choose(answers[1])


def check(lines, seed):
    with tempfile.TemporaryDirectory() as folder:
        rules, kept = without_leaks(Path(folder), lines)
        COUNTS.update({"rulesets": rules is not None, "phases made": len(lines), "phases kept": len(kept)})
        for luck in map(random.Random, range(seed, seed + 3)) if rules else ():
            game = rules.start(3, luck.randrange(1000))
            try:
                compare(*(twin_of(game, luck, "blind:" in kept[0][:9]) for _ in range(2)), luck)
            except tablerules.RulesetError:
                COUNTS["pairs that the rules stopped"] += 1
            except AssertionError as differs:
                differs.add_note("\n".join(kept))
                raise


def run(examples, test, steps):
    chosen = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    settings(chosen, max_examples=examples, phases=steps)(given(phases(), st.integers(0, 999))(test))()


def test_twins_look_the_same():
    run(12, check, [Phase.generate, Phase.shrink])
    assert COUNTS["pairs that were played to the end"] and COUNTS["bots' moves"]


def check_and_go_on(lines, seed):
    try:
        check(lines, seed)
    except AssertionError:
        COUNTS["failures"] += 1
        print(f"With seed {seed}: {traceback.format_exc()}", flush=True)


if __name__ == "__main__":
    COUNTS["failures"] = 0
    run(int(sys.argv[1]), check_and_go_on, [Phase.generate])
    print(*(f"{count:7,} {name}" for name, count in COUNTS.items()), sep="\n")
    sys.exit(bool(COUNTS["failures"]))
