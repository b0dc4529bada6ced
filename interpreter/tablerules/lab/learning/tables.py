"""Lays a network out as the table that a learner plays by, for one set of rules and number of players.

kernel/bots/table.py and features.py describe the layout. The readers are written once, and the rows for each new set of
weights. Rows are rounded to 16 bits, with as many of those after the point as their sizes allow.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tablerules.compiler.program import Program
from tablerules.engine.rules import Rules, program_of
from tablerules.kernel import memory
from tablerules.kernel.bots import beliefs, constants, features, table
from tablerules.kernel.bots.network import GUIDE_BITS
from tablerules.kernel.bots.tree import UNIT
from tablerules.kernel.intrinsics import LINE_WORDS
from tablerules.lab.learning import fitting
from tablerules.lab.learning.features import Belief, Channel, Reader, Senses, Sight
from tablerules.lab.learning.network import Network, phase_inputs, round_inputs
from tablerules.lab.learning.weights import Floats, Scale, Weights
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.tree import Position

_MOST_WORDS = memory.NETWORK_WORDS // 2
_HEADROOM = 3  # The sums of the hidden units may be so many times the largest seen before they wrap.
_LARGEST_OUTPUT = 1023  # With this, no dot product wraps unless nearly all units are near their limit.

_Group = tuple[int, int, int, int]  # the start and end of its words, and of its readers


class Table:
    def __init__(self, program: Program, players: int, heads: int, network: Network) -> None:
        self.program, self.network = program, network
        self.senses = senses = Senses(program, players)
        self._channels = sorted(senses.channels.values(), key=lambda channel: channel.is_policy)
        self._order = {channel: index for index, channel in enumerate(self._channels)}
        self._starts = np.cumsum([0, *(channel.codes for channel in self._channels)])
        self._slots = np.full(self._starts[-1], -1, np.int32)  # by a feature's number in the notes
        self._code_ranges = np.zeros((len(self._channels), 2), np.int64)  # the least and the greatest code with a row
        for channel in self._channels:
            self._cover(channel, 0, 0)
            seen = network.ranges.get(channel.name, (features.ZERO_CODE, features.ZERO_CODE))
            self._cover(channel, *(seen if channel.kind == features.READS_NUMBER else (0, channel.codes - 1)))
        phases = ["", *(phase.name for phase in program.ruleset.phases)]
        rounds = range(table.LAST_ROUND + 1)
        self.round_slots = np.array([[network.slot(round_inputs(h, each)) for h in range(heads)] for each in rounds])
        self.phase_slots = np.array([[network.slot(phase_inputs(h, each)) for h in range(heads)] for each in phases])

        self._words = [0] * (table.NET_PARTS + players + 1)
        self._readers: list[tuple[int, int]] = []  # each one's offset, and its channel
        self._add_blocks()
        for seat, sight in senses.sights.items():
            self._add_sight(seat, sight)
        self._align()  # The rows come next.
        self._fixed, self._reader_array = np.array(self._words, np.int32), np.array(self._readers).T
        self._fixed[table.NET_READING_WORK] = 100 + len(self._readers) // players // 4

    def first_feature(self, channel: Channel) -> int:
        return int(self._starts[self._order[channel]])

    def feature_of(self, number: int) -> tuple[Channel, int]:
        """The channel and the code of a feature in the notes."""
        index = int(np.searchsorted(self._starts, number, "right")) - 1
        return self._channels[index], number - int(self._starts[index])

    def _cover(self, channel: Channel, least: int, most: int) -> None:
        self._code_ranges[self._order[channel]] = least, most
        first = self.first_feature(channel)
        for code in range(least, most + 1):
            if self._slots[first + code] < 0:
                self._slots[first + code] = self.network.slot(channel.inputs(code) if code or channel.has_none else [])

    def slots_of(self, noted: NDArray[np.int32]) -> NDArray[np.int32]:
        """The network's slots for some features in the notes. Numbers that are new get theirs now."""
        slots = self._slots[noted]
        if slots.min(initial=0) >= 0:
            return slots
        for number in np.unique(noted[slots < 0]).tolist():
            channel, code = self.feature_of(number)
            least, most = self._code_ranges[self._order[channel]].tolist()
            self._cover(channel, min(least, code), max(most, code))
            least, most = self.network.ranges.get(channel.name, (least, most))
            self.network.ranges[channel.name] = min(least, code), max(most, code)
        return self._slots[noted]

    def _add(self, *words: int) -> int:
        self._words += words
        if len(self._words) > _MOST_WORDS:
            raise _too_large(self.program)
        return len(self._words) - len(words)

    def _align(self) -> None:
        """So that the next word starts a line. Vectors that straddle two are slow."""
        self._add(*[0] * (-len(self._words) % LINE_WORDS))

    def _add_blocks(self) -> None:
        senses = self.senses
        entries = np.zeros((max([0, *senses.locals, *senses.policies]) + 1, table.ENTRY_WORDS), np.int64)
        for block, readers in senses.locals.items():
            entries[block, [table.ENTRY_LOCALS, table.ENTRY_LOCALS_END]] = self._add_readers(readers)
        for block, channel in senses.policies.items():
            entries[block, table.ENTRY_POLICY] = self._add_readers([Reader(channel, 0)])[0]
            entries[block, table.ENTRY_CHOSEN] = self._add_readers([Reader(senses.chosen[block], 0)])[0]
        self._words[table.NET_BLOCKS] = self._add(*entries.ravel().tolist())

    def _add_sight(self, seat: int, sight: Sight) -> None:
        self._align()
        part = self._words[table.NET_PARTS + seat] = self._add(*[0] * features.PART_WORDS)
        header = {features.PART_READERS: len(self._words)}
        self._add_readers(sight.always)
        header[features.PART_GROUPED] = len(self._words)
        state = [(words.start, words.stop, *self._add_readers(readers)) for words, readers in sight.groups]
        header[features.PART_SHEET_READERS] = len(self._words)
        sheet = [(words.start, words.stop, *self._add_readers(readers)) for words, readers in sight.sheet]
        header[features.PART_END] = len(self._words)
        of_sheet, of_state = self._add_spans(sheet), self._add_spans(state)
        header[features.PART_SHEET], header[features.PART_STATE] = self._add(*of_sheet), self._add(*of_state)
        header[features.PART_STATE_END] = len(self._words)
        zones = range(memory.LAYOUT, max(self.program.places, default=0) + 1)
        header[features.PART_PLACES] = self._add(*(sight.zone_codes.get(address, 0) for address in zones))
        entries = [word for belief in sight.beliefs for word in self._add_belief(belief)]
        header[features.PART_BELIEFS], header[features.PART_BELIEFS_END] = self._add(*entries), len(self._words)
        for offset, word in header.items():
            self._words[part + offset] = word

    def _add_belief(self, belief: Belief) -> list[int]:
        """Adds its readers, and gives its entry."""
        entry, items = [0] * beliefs.BELIEF_WORDS, belief.kind.items
        entry[beliefs.BELIEF_ZONE], entry[beliefs.BELIEF_ITEMS] = belief.zone, len(belief.kind.different)
        entry[beliefs.BELIEF_FIRST], entry[beliefs.BELIEF_PAST] = items[0].number, items[-1].number + 1
        entry[beliefs.BELIEF_TEST] = memory.NONE if belief.test is None else belief.test
        entry[beliefs.BELIEF_READERS] = self._add_readers([Reader(channel, 0) for channel in belief.places])[0]
        return entry

    def _add_spans(self, groups: list[_Group]) -> list[int]:
        """Adds what they point to, and gives their own words."""
        group_at: dict[int, int] = {}
        for start, stop, *readers in groups:
            group_at |= dict.fromkeys(range(start, stop), self._add(stop, *readers))
        words: list[int] = []
        span = range(0)
        self._align()
        for address in sorted(group_at):
            if address not in span:
                span = range(address - address % 4, address - address % 4 + features.SPAN)
                read = sum(1 << index for index, word in enumerate(span) if word in group_at)
                copy = self._add(*[memory.NONE] * features.SPAN, *(group_at.get(word, 0) for word in span))
                words += span.start, read - (read >> 31 << 32), copy  # A word is signed.
        return words

    def _add_readers(self, readers: list[Reader]) -> tuple[int, int]:
        first = len(self._words)
        for reader in readers:
            channel, words = reader.channel, [0] * features.READER_WORDS
            words[features.READER_KIND], words[features.READER_ADDRESS] = channel.kind, reader.address
            words[features.READER_ITEM], words[features.READER_SEEN] = reader.item, reader.seen
            words[features.READER_FIRST], words[features.READER_USUAL] = channel.first, channel.usual
            words[features.READER_OWNER], words[features.READER_FACT] = reader.owner, memory.NONE
            words[features.READER_FEATURES] = self.first_feature(channel)
            self._readers.append((self._add(*words), self._order[channel]))
        return first, len(self._words)

    def write(self, scale: Scale) -> bytes:
        """Each channel has the row for the code 0, and then those of its range of codes."""
        words, (least, most) = self._fixed.copy(), self._code_ranges.T
        counts = most - least + 2
        firsts = np.cumsum(counts) - counts
        numbers = np.arange(counts.sum()) + np.repeat(self._starts[:-1] + least - 1 - firsts, counts)
        numbers[firsts] = self._starts[:-1]
        slots = self._slots[numbers]
        feature_count = int(counts[[not channel.is_policy for channel in self._channels]].sum())
        outputs = np.concatenate([self.round_slots.ravel(), self.phase_slots.ravel()]).astype(np.int32)
        if len(words) + table.ROW_WORDS_EACH * (len(slots) + len(outputs)) > _MOST_WORDS:
            raise _too_large(self.program)

        sums = self.network.slot_rows(slots[:feature_count], True)
        policies, values = (self.network.slot_rows(part, False) for part in (slots[feature_count:], outputs))
        bits = _bits(32767, _HEADROOM * scale.reach), _output_bits(policies), _output_bits(values)
        words[[table.NET_SUM_BITS, table.NET_POLICY_BITS, table.NET_VALUE_BITS]] = bits
        readers, channels = self._reader_array
        words[readers + features.READER_LEAST], words[readers + features.READER_MOST] = least[channels], most[channels]
        words[readers + features.READER_NONE_ROW] = len(words) + table.ROW_WORDS_EACH * firsts[channels]
        words[readers + features.READER_ROWS] = len(words) + table.ROW_WORDS_EACH * (1 + firsts - least)[channels]
        words[table.NET_BY_ROUND] = len(words) + table.ROW_WORDS_EACH * len(slots)
        words[table.NET_BY_PHASE] = words[table.NET_BY_ROUND] + table.ROW_WORDS_EACH * self.round_slots.size
        for block, channel in self.senses.chosen.items():
            credit = self.network.credits.get(channel.name, self.network.start.usual_credit)
            words[words[table.NET_BLOCKS] + block * table.ENTRY_WORDS + table.ENTRY_CREDIT] = credit
        for entry, word in _settings(scale).items():
            words[entry] = min(round(word), memory.MAX_INT)
        rows = [fitting.whole_numbers(*pair) for pair in zip((sums, policies, values), bits, strict=True)]
        return b"".join([words.data, *(part.data for part in rows)])


def _settings(scale: Scale) -> dict[int, float]:
    return {
        table.NET_WIN: scale.win * UNIT,
        table.NET_POINT: scale.point * 256 * UNIT,
        table.NET_FLOOR: scale.floor,
        table.NET_GUIDE: scale.guide * (1 << GUIDE_BITS),
        table.NET_HAS_RIVALS: scale.has_rivals,
        table.NET_SCORING: scale.scoring,
        table.NET_READS_DEFINITIONS: scale.reads_definitions,
        table.NET_GUESSES: scale.guesses_secrets,
        table.NET_HEADS: scale.heads,
        table.NET_ADVANTAGE: max(scale.advantage * UNIT, 1),
        table.NET_ENTROPY: scale.entropy * UNIT,
        table.NET_EXPLORATION: constants.EXPLORATION * scale.advantage * UNIT,
        table.NET_LEAST_VISITS: constants.TRAINING_STEPS * scale.scarcity,
        table.NET_PATIENCE: scale.most_decisions // 3,
    }


def _bits(most: int, largest: float) -> int:
    """By how many bits a number as large as this can be shifted, and stay within `most`."""
    return min(max(math.frexp(most / max(largest, 1e-3))[1] - 1, 0), 20)


def _output_bits(rows: Floats) -> int:
    """The first two weights of a row are no part of a dot product, so they may have all 16 bits."""
    sizes = np.abs(rows).max(axis=0, initial=0)
    return min(_bits(_LARGEST_OUTPUT, float(sizes[2:].max())), _bits(32767, float(sizes[:2].max())))


def value_table(weights: Weights, rules: Rules, players: int) -> bytes:
    """What a `learned` bot plays by. Weights from other rules are matched by name.

    Only a bluff needs the mix of moves that the policy has learned. Any other player trusts its search over the policy.
    """
    scale = weights.scale if weights.scale.can_bluff else replace(weights.scale, scarcity=1)
    return Table(program_of(rules), players, scale.heads, Network(weights)).write(scale)


def _too_large(program: Program) -> RulesetError:
    message = "these rules have too many zones, variables and components to be learned"
    help = "give zones a `capacity` and lists a length, or play with `--bots greedy`"
    return RulesetError([Diagnostic(Position(str(program.path)), "error", "too-large", message, help)])
