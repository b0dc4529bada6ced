"""Measures games that people have played, with the same kernel functions that measure the bots' games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablerules.compiler.program import ACTION
from tablerules.engine.bulk.batch import Batch
from tablerules.engine.bulk.measuring import MeasureLayout, Subject
from tablerules.engine.game import Game
from tablerules.engine.host import Host, header
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import memory
from tablerules.kernel.intrinsics import Fault


class Played(NamedTuple):
    """A whole game, as the place of each chosen option among those on offer."""

    start: Game  # At its first decision.
    choices: Sequence[int]
    reseeds: Mapping[int, int]  # New seeds, by the number of choices that came before each.


def stage_of(game: Game) -> str:
    """The round and the phase, in the ruleset's words."""
    number, phase = header(game._state, memory.ROUND), header(game._state, memory.PHASE)
    title = game._host.program.ruleset.phases[phase - 1].text if phase else "Setup"
    return f"round {number}, {title}" if number else title


def option_subjects(game: Game) -> list[Subject | None]:
    """What each present option stands for: its action, or else the component that it picks."""
    program, subjects = game._host.program, []
    for block, value in game._listed():
        wording, subject = program.wordings[block], None
        if wording.action:
            subject = Subject(ACTION, wording.action)
        elif wording.kind and value > 0:
            subject = Subject(wording.kind, program.ruleset.item(value).name)
        subjects.append(subject)
    return subjects


def measure_games(rules: Rules, layout: MeasureLayout, games: Sequence[Played]) -> Batch:
    """The rows that `Runner.batch` would give, had bots made these choices."""
    host = Host(program_of(rules), "python")
    rows = []
    for game in games:
        with host.holding(game.start._state):
            host.memory[memory.MEASURE_ROW_WORDS] = layout.shape.words
            row = layout.install(host, host.work)
            host.write(row, bytes(4 * layout.shape.words))
            host.call("start_measuring")
            for made, index in enumerate(game.choices):
                if made in game.reseeds:
                    host.call("reseed", game.reseeds[made])
                _read(host, "measure_lead")
                host.call("measure_decision", row, index)
                host.call("choose_option", index)
            while not _read(host, "finish_game", 0, row):
                continue
            rows.append(host.memory[row : row + layout.shape.words].tobytes())
    return Batch(layout.shape, 1, b"".join(rows), {}, {}, {}, 0)


def _read(host: Host, function: str, *arguments: int) -> bool:
    """A fault in a measure costs that one reading, as it does in bulk play. Gives whether there was none."""
    try:
        host.call(function, *arguments)
    except Fault:
        if not host.memory[memory.MEASURING]:
            raise
        host.call("abandon_reading")
        return False
    return True
