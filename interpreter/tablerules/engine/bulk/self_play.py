"""Games between learners, as the notes that kernel/self_play.py takes of them."""

from __future__ import annotations

import time
from dataclasses import dataclass, field

from tablerules.engine.host import Host
from tablerules.kernel import memory, self_play
from tablerules.kernel.intrinsics import Fault
from tablerules.source.diagnostics import Diagnostic


@dataclass(frozen=True)
class Lesson:
    """How a generation of games is played. `habits` is the part of the value's table that counts what is taken."""

    value: bytes
    habits: range
    players: int
    seed: int
    steps: int
    exploring: int  # how many moves in 1,000 are random
    most_decisions: int


@dataclass
class Notes:
    """The words that the kernel wrote. A game that met a fault, real or imagined, leaves none."""

    games: int
    headers: bytes = b""
    inputs: bytes = b""
    habits: bytes = b""
    lengths: list[int] = field(default_factory=list)  # of the games that finished, in decisions
    faults: list[Diagnostic] = field(default_factory=list)
    seconds: float = 0

    @property
    def words(self) -> int:
        return (len(self.headers) + len(self.inputs)) // 4

    def __len__(self) -> int:
        return self.games


def take_notes(host: Host, lesson: Lesson, numbers: range) -> Notes:
    started, notes, words = time.perf_counter(), Notes(len(numbers)), host.memory
    headers, inputs = [], []
    with host.holding():
        host.call("lay_out", lesson.players, 0)
        host.write(host.work, origin := host.state())
        (value,) = host.place_values([lesson.value])
        words[memory.VALUE] = value
        pad = host.work + len(origin) // 4
        first_header = pad + self_play.NOTES_HEADER
        first_input = first_header + self_play.MOST_NOTES * self_play.NOTE_WORDS
        words[pad + self_play.NOTES_LIMIT] = host.work + memory.BATCH_WORDS
        for number in numbers:
            words[pad + self_play.NOTES_END], words[pad + self_play.NOTES_INPUTS_END] = first_header, first_input
            try:
                how = lesson.steps, lesson.exploring, lesson.most_decisions
                if host.call("play_to_learn", lesson.seed, number, *how, pad) == memory.FINISHED:
                    notes.lengths.append(words[memory.DECISIONS])
            except Fault as fault:
                notes.faults.append(host.error(fault).diagnostics[0])
                continue
            headers.append(words[first_header : words[pad + self_play.NOTES_END]].tobytes())
            inputs.append(words[first_input : words[pad + self_play.NOTES_INPUTS_END]].tobytes())
        habits = lesson.habits
        notes.habits = words[value + habits.start : value + habits.stop].tobytes()
        host.write(value + habits.start, lesson.value[4 * habits.start : 4 * habits.stop])
    notes.headers, notes.inputs, notes.seconds = b"".join(headers), b"".join(inputs), time.perf_counter() - started
    return notes
