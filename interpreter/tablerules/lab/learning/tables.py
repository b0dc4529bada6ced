"""Lays a network out as the table that kernel/bots/value.py reads, for one set of rules and number of players."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tablerules.compiler.program import Program, Wording
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import memory
from tablerules.kernel.bots import habits, value
from tablerules.kernel.intrinsics import LINE_WORDS
from tablerules.lab.learning.inputs import Channel, Reader, Senses, Sight
from tablerules.lab.learning.network import Network
from tablerules.lab.learning.weights import Floats, Habit, Scale, Weights
from tablerules.language.types import Type
from tablerules.language.words import name_of
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.tree import Position

_NUMBERED_HABITS = 16  # for an option whose value is a number, an enum value or a seat
_LEAST_HABIT, _MOST_HABIT = 0.12, 8.0  # as multiples of the usual
_RISKY = 0.1  # the share of second samples in which such an option turns out quite otherwise
_LARGEST_WEIGHT = 30.0  # so that no sum overflows

_Group = tuple[int, int, int, int]  # the start and end of its words, and of its readers


class ValueTable:
    """The part that never changes is written once. `write` adds the weights."""

    def __init__(self, program: Program, players: int, network: Network, side: int = 0) -> None:
        self.program, self.network = program, network
        self.side = side
        senses = Senses(program, players)
        self._channels = list(senses.channels.values())
        self._order = {channel: index for index, channel in enumerate(self._channels)}
        self._starts = np.cumsum([0, *(channel.codes for channel in self._channels)])
        self._slots = np.full(self._starts[-1], -1, np.int32)  # by a code's number in the notes: the network's slot
        self._code_ranges = np.zeros((len(self._channels), 2), np.int64)  # the least and the greatest code with a row
        for channel in self._channels:
            is_number = channel.kind == value.READS_NUMBER
            seen = network.ranges.get(channel.name, (value.ZERO_CODE, value.ZERO_CODE))
            self._cover(channel, *(seen if is_number else (0, channel.codes - 1)))
        self.phases = np.array([0, *(network.phase(phase.name) for phase in program.ruleset.phases)])

        self._words = [0] * (value.VALUE_SEATS + players + 1)
        self._readers: list[tuple[int, int]] = []  # each one's offset, and its channel
        self.habit_names: list[str] = []
        self._marks = {channel: self._add(*channel.marks) for channel in self._channels if channel.marks}
        self._add_habits()
        for seat, sight in senses.sights.items():
            self._add_sight(seat, sight)
        self._align(0)  # The rows come next.
        self._fixed = np.array(self._words, np.int32)

    def _cover(self, channel: Channel, least: int, most: int) -> None:
        index = self._order[channel]
        self._code_ranges[index] = least, most
        for code in range(least, most + 1):
            if self._slots[self._starts[index] + code] < 0:
                self._slots[self._starts[index] + code] = self.network.slot(channel.inputs(code) if code else [])

    def slots_of(self, noted: NDArray[np.int32]) -> NDArray[np.int32]:
        """The network's slots for the inputs in some notes. Numbers that are new get theirs now."""
        for number in np.unique(noted[self._slots[noted] < 0]).tolist():
            index = int(np.searchsorted(self._starts, number, "right")) - 1
            code, (least, most) = number - int(self._starts[index]), self._code_ranges[index].tolist()
            channel = self._channels[index]
            self._cover(channel, min(least, code), max(most, code))
            least, most = self.network.ranges.get(channel.name, (least, most))
            self.network.ranges[channel.name] = min(least, code), max(most, code)
        return self._slots[noted]

    def _add(self, *words: int) -> int:
        self._words += words
        if len(self._words) > memory.VALUE_WORDS // 2:
            raise _too_large(self.program)
        return len(self._words) - len(words)

    def _align(self, offset: int) -> None:
        """So that the word so far from here starts a line. Vectors that straddle two are slow."""
        self._add(*[0] * (-(len(self._words) + offset) % LINE_WORDS))

    def _add_habits(self) -> None:
        wordings = self.program.wordings
        blocks = [[0, 0, 0] for _ in range(max(wordings, default=0) + 1)]
        first = len(self._words)
        for block, wording in wordings.items():
            values, names = self._habits_of(wording)
            blocks[block] = [first + habits.HABIT_WORDS * len(self.habit_names), values[0], values[-1]]
            self.habit_names += names
        self._add(*[0] * habits.HABIT_WORDS * len(self.habit_names))
        self.habits = range(first, len(self._words))
        self._words[value.VALUE_HABITS] = self._add(*(word for block in blocks for word in block))

    def _habits_of(self, wording: Wording) -> tuple[range, list[str]]:
        ruleset, question = self.program.ruleset, self.program.wordings.get(wording.question, wording)
        name = f"{question.sketch}: {wording.key or wording.sketch}"
        if wording.kind and (values := ruleset.values(kind := Type("component", wording.kind))):
            return values, [f"{name}: {name_of(ruleset, kind, number)}" for number in values]
        values = range(_NUMBERED_HABITS if wording.has_subject else 1)
        return values, [f"{name}: {number}" for number in values]

    def _add_sight(self, seat: int, sight: Sight) -> None:
        self._align(value.PART_SUMS)
        part = self._words[value.VALUE_SEATS + seat] = self._add(*[0] * (value.PART_SUMS + value.WIDTH))
        header = {value.PART_READERS: len(self._words)}
        self._add_readers(sight.always)
        header[value.PART_GROUPED] = len(self._words)
        sheet, state = (
            [(words.start, words.stop, *self._add_readers(readers)) for words, readers in groups]
            for groups in (sight.sheet, sight.groups)
        )
        header[value.PART_END] = len(self._words)
        of_sheet, of_state = self._add_spans(sheet), self._add_spans(state)
        header[value.PART_SHEET], header[value.PART_STATE] = self._add(*of_sheet), self._add(*of_state)
        header[value.PART_STATE_END] = len(self._words)
        zones = range(memory.LAYOUT, max(self.program.places, default=0) + 1)
        header[value.PART_PLACES] = self._add(*(sight.zone_codes.get(address, 0) for address in zones))
        for offset, word in header.items():
            self._words[part + offset] = word

    def _add_spans(self, groups: list[_Group]) -> list[int]:
        """Adds what they point to, and gives their own words."""
        group_at: dict[int, int] = {}
        for start, stop, *readers in groups:
            group_at |= dict.fromkeys(range(start, stop), self._add(stop, *readers))
        words: list[int] = []
        span = range(0)
        self._align(0)
        for address in sorted(group_at):
            if address not in span:
                span = range(address - address % 4, address - address % 4 + value.SPAN)
                read = sum(1 << index for index, word in enumerate(span) if word in group_at)
                copy = self._add(*[memory.NONE] * value.SPAN, *(group_at.get(word, 0) for word in span))
                words += span.start, read - (read >> 31 << 32), copy  # A word is signed.
        return words

    def _add_readers(self, readers: list[Reader]) -> tuple[int, int]:
        first = len(self._words)
        for reader in readers:
            channel, words = reader.channel, [0] * value.READER_WORDS
            words[value.READER_KIND], words[value.READER_ADDRESS] = channel.kind, reader.address
            words[value.READER_ITEM], words[value.READER_SEEN] = reader.item, reader.seen
            words[value.READER_FIRST], words[value.READER_USUAL] = (
                self._marks.get(channel, channel.first),
                channel.usual,
            )
            words[value.READER_OWNER], words[value.READER_FACT] = reader.owner, memory.NONE
            words[value.READER_INPUTS] = int(self._starts[self._order[channel]])
            self._readers.append((self._add(*words), self._order[channel]))
        return first, len(self._words)

    def write(self, scale: Scale, averaged: bool = False) -> bytes:
        words, (least, most) = self._fixed.copy(), self._code_ranges.T
        rows, gates = self.network.slot_rows(self.side, averaged), self.network.gates_in_use(averaged)
        counts = most - least + 1
        firsts = np.cumsum(counts) - counts
        slots = self._slots[np.arange(counts.sum()) + np.repeat(self._starts[:-1] + least - firsts, counts)]
        parts = {
            value.VALUE_ROWS: _whole(rows, value.ROW_BITS)[np.concatenate([[0], slots])],
            value.VALUE_ROUND_GATES: _whole(gates[: value.ROUND_GATES], value.GATE_BITS),
            value.VALUE_PHASE_GATES: _whole(gates[value.ROUND_GATES + self.phases], value.GATE_BITS),
        }
        end = len(words)
        for entry, part in parts.items():
            words[entry], end = end, end + part.size
        if end > memory.VALUE_WORDS // 2:
            raise _too_large(self.program)
        readers, channels = np.array(self._readers).T
        words[readers + value.READER_LEAST], words[readers + value.READER_MOST] = least[channels], most[channels]
        words[readers + value.READER_ROWS] = words[value.VALUE_ROWS] + value.WIDTH * (1 + firsts - least)[channels]
        words[value.VALUE_WIN] = round(scale.win * (1 << value.VALUE_BITS))
        words[value.VALUE_MARGIN] = round(scale.point * (256 << value.VALUE_BITS))
        words[value.VALUE_WHIM] = round(scale.whim * (1 << value.VALUE_BITS))
        words[value.VALUE_HAS_RIVALS] = scale.has_rivals
        words[value.VALUE_FLOOR], words[value.VALUE_SCORES] = scale.floor, scale.scoring
        words[words[value.VALUE_HABITS] + habits.HABITS_PATIENCE] = scale.most_decisions // 3
        counted = [self.network.habits.get(name, Habit()) for name in self.habit_names]
        expected, taken, retried, swung = np.array(counted, float).reshape(-1, len(Habit._fields)).T
        liking = np.clip((taken + 3) / (expected + 3), _LEAST_HABIT, _MOST_HABIT)
        rows_of_habits = words[self.habits.start : self.habits.stop].reshape(-1, habits.HABIT_WORDS)
        rows_of_habits[:, habits.HABIT_WEIGHT] = liking * habits.USUAL_HABIT
        rows_of_habits[:, habits.HABIT_IS_RISKY] = swung > _RISKY * (retried + 3)
        return b"".join([words.tobytes(), *(part.tobytes() for part in parts.values())])


def value_table(weights: Weights, rules: Rules, players: int) -> bytes:
    """What a `learned` bot plays by. Weights from other rules are matched by name."""
    return ValueTable(program_of(rules), players, Network(weights, 0)).write(weights.scale)


def likeness(weights: Weights, rules: Rules, players: int) -> float:
    """The share of the inputs of either that both have."""
    network = Network(weights, 0)
    ValueTable(program_of(rules), players, network)
    old, new = set(weights.inputs), set(network.inputs)
    return len(old & new) / len(old | new)


def _whole(weights: Floats, bits: int) -> np.ndarray[tuple[int, ...], np.dtype[np.int32]]:
    return np.rint(np.clip(weights, -_LARGEST_WEIGHT, _LARGEST_WEIGHT) * (1 << bits)).astype(np.int32)


def _too_large(program: Program) -> RulesetError:
    message = "these rules have too many zones, variables and components to be learned"
    help = "give zones a `capacity` and lists a length, or play with `--bots greedy`"
    return RulesetError([Diagnostic(Position(str(program.path)), "error", "too-large", message, help)])
