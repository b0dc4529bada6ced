"""Games between learners, and the notes that kernel/self_play.py takes of them, as arrays with named columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablerules.engine.host import Host
from tablerules.kernel import memory, rules
from tablerules.kernel.bots import notes as kernel
from tablerules.kernel.bots.tree import UNIT
from tablerules.kernel.intrinsics import Fault
from tablerules.kernel.scores import WON
from tablerules.source.diagnostics import Diagnostic


class Kind(IntEnum):
    DECISION = kernel.A_DECISION
    AFTERSTATE = kernel.AN_AFTERSTATE
    OUTCOME = kernel.AN_OUTCOME
    SAMPLE = kernel.A_SAMPLE
    ENDING = kernel.AN_ENDING
    RIVALS_DECISION = kernel.A_RIVALS_DECISION


@dataclass(frozen=True)
class Lesson:
    """How some games are played. With a `rival`, all seats but one play by that table."""

    table: bytes
    players: int
    seed: int
    steps: int
    random_moves: float  # as a share
    pushed_games: float
    longest: int  # the decisions after which a game is given up
    pushes: Sequence[tuple[int, int]] = ()  # a policy's first feature, and a component or 0 for all of its options
    rival: bytes = b""
    focus: Sequence[tuple[int, int]] = ()  # as `pushes`: options that seats are made to try


@dataclass
class Notes:
    """What the kernel noted, game after game. A game that met a fault, real or imagined, leaves only that fault."""

    players: int
    games: int = 0
    records: bytearray = field(default_factory=bytearray)
    feature_lists: bytearray = field(default_factory=bytearray)
    option_lists: bytearray = field(default_factory=bytearray)
    faults: list[Diagnostic] = field(default_factory=list)
    first_fault_of_rules: Diagnostic | None = None  # One that came of running a rule out of turn is none.
    reading_faults: Counter[int] = field(default_factory=Counter)  # by what a learner was reading, if anything

    @property
    def scoring_faults(self) -> int:
        """How many faults came of reading the score sheet before the end."""
        return self.reading_faults[memory.READING_SCORES]

    @property
    def definition_faults(self) -> int:
        return self.reading_faults[memory.READING_DEFINITIONS]

    def take_over(self, other: Notes) -> None:
        """Leaves the other without its features, which in long games are too many to hold twice."""
        self.games += other.games
        self.records += other.records
        self.feature_lists += other.feature_lists
        other.feature_lists.clear()
        self.option_lists += other.option_lists
        self.faults += other.faults
        self.first_fault_of_rules = self.first_fault_of_rules or other.first_fault_of_rules
        self.reading_faults += other.reading_faults

    def columns(self) -> Columns:
        width = kernel.NOTE_WORDS + kernel.NOTE_VECTORS * self.players
        lists = self.records, self.feature_lists, self.option_lists
        records, features, options = (np.frombuffer(words, np.int32) for words in lists)
        return Columns(records.reshape(-1, width), features, options.reshape(-1, kernel.OPTION_WORDS), self.players)


class Columns:
    """A row for each note, and for vectors a column for each seat. kernel/self_play.py says which note has what."""

    def __init__(
        self, records: NDArray[np.int32], features: NDArray[np.int32], options: NDArray[np.int32], players: int
    ) -> None:
        def vector(which: int) -> NDArray[Any]:
            return records[:, kernel.NOTE_WORDS + which * players :][:, :players]

        self.kind, self.seat = records[:, kernel.NOTE_KIND], records[:, kernel.NOTE_SEAT]
        self.round, self.phase = records[:, kernel.NOTE_ROUND], records[:, kernel.NOTE_PHASE]
        self.feature_count = records[:, kernel.NOTE_FEATURES]
        self.sheet_feature_count = records[:, kernel.NOTE_SHEET_FEATURES]
        self.option_count, self.block = records[:, kernel.NOTE_OPTIONS], records[:, kernel.NOTE_BLOCK]
        self.ratio, self.ends_line = records[:, kernel.NOTE_RATIO] / UNIT, records[:, kernel.NOTE_ENDS_LINE] > 0
        self.is_rut = records[:, kernel.NOTE_IS_RUT] > 0
        self.margins = vector(kernel.OF_MARGINS)
        self.values, self.move_values = vector(kernel.OF_VALUES) / UNIT, vector(kernel.OF_MOVE) / UNIT

        # The features and the options of one note follow those of the note before.
        self.features, self.option_features = features, options[:, kernel.OPTION_FEATURE]
        self.option_logits = options[:, kernel.OPTION_LOGIT] / UNIT
        self.option_weights = options[:, kernel.OPTION_WEIGHT] / UNIT
        self.option_values = options[:, kernel.OPTION_VALUE] / UNIT

        # These have a row for each game.
        ends = self.kind == Kind.ENDING
        self.lengths, self.work = records[ends, kernel.NOTE_LENGTH], records[ends, kernel.NOTE_WORK]
        self.final_margins, self.win_shares = self.margins[ends], vector(kernel.OF_MOVE)[ends] / WON
        self.standings = np.where((raw := vector(kernel.OF_STANDINGS)[ends]) == memory.NONE, np.nan, raw)


def take_notes(host: Host, lesson: Lesson, numbers: range) -> Notes:
    notes, words = Notes(lesson.players, len(numbers)), host.memory
    start = host.work + kernel.NOTES - rules.WORK - host.program.constants["STORES_END"]

    def at(address: int) -> int:
        """The kernel's addresses are those of an empty ruleset until it is linked."""
        return start + address - kernel.NOTES

    lists = (
        (notes.records, kernel.FIRST_NOTE, kernel.NOTES_END),
        (notes.feature_lists, kernel.FIRST_FEATURE, kernel.FEATURES_END),
        (notes.option_lists, kernel.FIRST_OPTION, kernel.OPTIONS_END),
    )
    with host.holding():
        host.call("lay_out", lesson.players, 0)
        host.write(host.work, origin := host.state())
        pushes = host.work + len(origin) // 4
        focus = pushes + 1 + 2 * len(lesson.pushes)
        for address, listed in ((pushes, lesson.pushes), (focus, lesson.focus)):
            host.write(address, np.append(2 * len(listed), listed).astype(np.int32).tobytes())
        network, rival = host.place_values([lesson.table, lesson.rival])
        for address, word in (
            (kernel.LESSON_STEPS, lesson.steps),
            (kernel.LESSON_RANDOM, round(UNIT * lesson.random_moves)),
            (kernel.LESSON_PUSHED, round(UNIT * lesson.pushed_games)),
            (kernel.LESSON_LONGEST, lesson.longest),
            (kernel.LESSON_NETWORK, network),
            (kernel.LESSON_RIVAL, rival),
            (kernel.LESSON_PUSHES, pushes),
            (kernel.LESSON_FOCUS, focus),
        ):
            words[at(address)] = word
        words[memory.BATCH_DONE] = 0
        while words[memory.BATCH_DONE] < len(numbers):
            for _, first, end in lists:
                words[at(end)] = at(first)
            try:
                host.call("play_to_learn", lesson.seed, numbers.start, len(numbers))
            except Fault as fault:
                notes.reading_faults[words[memory.READING]] += 1
                notes.faults.append(host.error(fault).diagnostics[0])
                if not (words[memory.READING] or notes.first_fault_of_rules):
                    notes.first_fault_of_rules = notes.faults[-1]
                words[memory.BATCH_DONE] += 1
            for parts, first, end in lists:
                parts += words[at(first) : words[at(end)]]
    return notes
