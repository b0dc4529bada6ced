"""Decides what is measured in bulk play, and where.

Each game leaves one row of numbers. This file lays out that row's columns, so that the lab can read them by name, and
writes the tables that tell kernel/measuring.py what to count in each.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablerules.compiler.program import ACTION, Program
from tablerules.engine.bulk.pushes import Chances, PushTargets
from tablerules.engine.host import Host
from tablerules.kernel import measuring, memory, pushes

COURSE_MOMENTS = [
    moment for moment in range(1, 257) if measuring.slots_up_to(moment) > measuring.slots_up_to(moment - 1)
][: measuring.COURSE_SLOTS]
"""The number of the round or turn that each slot of a game's course is for."""

_MOST_USES = 20_000  # Later ones are counted only among their component's takings, so that a row stays small.


@dataclass(frozen=True)
class RowShape:
    """A row holds the outcome, each seat's score sheet, and then the measures, if there are any."""

    players: int
    score_words: int
    categories: tuple[str, ...]
    words: int
    has_teams: bool = False

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def past_scores(self) -> int:
        return memory.OUTCOME_SCORES + self.players * self.score_words

    def total(self, seat: int) -> int:
        return memory.OUTCOME_SCORES + (seat - 1) * self.score_words + memory.SCORE_TOTAL

    @property
    def totals(self) -> slice:
        return slice(self.total(1), self.past_scores, self.score_words)

    @property
    def teams(self) -> slice:
        """The column of each seat's team, in a game that has teams."""
        return slice(self.points(1).start - 1, self.past_scores, self.score_words)

    def points(self, seat: int) -> slice:
        """The columns of the seat's scoring categories."""
        end = memory.OUTCOME_SCORES + seat * self.score_words
        return slice(end - len(self.categories), end)


def plain_shape(program: Program, players: int) -> RowShape:
    size, ruleset = program.constants["SCORE_WORDS"], program.ruleset
    words = memory.OUTCOME_SCORES + players * size
    return RowShape(players, size, tuple(ruleset.categories), words, ruleset.team is not None)


class Subject(NamedTuple):
    """Something that players pick: ACTION and an action's name, or a kind and its components' name."""

    kind: str
    name: str


class Use(NamedTuple):
    """A subject with what it is picked for: an action's name, or a question's words. An action's own is empty."""

    subject: Subject
    purpose: str


class MeasureLayout:
    """The columns of a game's row, and the tables that tell the kernel how to fill them.

    Each of `watches` is a group of rule lines, and its column gets the most hits of any of them; the rules must have
    been loaded with `counting`. `chances` are those of a push at each of the program's `PushTargets`, which then get
    columns too. The row ends with the `uses` and the `course`. Unless it is `detailed` it stops before them, and is
    quicker to fill.
    """

    def __init__(
        self,
        program: Program,
        players: int,
        watches: Sequence[Sequence[int]] = (),
        chances: Sequence[Chances] = (),
        detailed: bool = True,
    ) -> None:
        ruleset, plain = program.ruleset, plain_shape(program, players)
        self._width = plain.words + measuring.FIXED_COLUMNS
        self.by_round = any(phase.is_round for phase in ruleset.phases)
        self.measures = {name: self._columns(1) for name in ruleset.measures}
        self.divisors = {name: self._columns(1) for name in ruleset.measures if name in ruleset.ratios}
        self.groups = {name: self._columns(players) for name in ruleset.groups}  # the column of seat 1
        self.watches = [self._columns(1) for _ in watches]
        self.pushes = slice(self._columns(len(chances) * players * pushes.PUSH_WORDS), self._width)
        self.uses: dict[Use, int] = {}
        self.subjects: dict[Subject, int] = {}  # They lie side by side, USE_WORDS apart.
        blocks, cards = self._lay_out_choices(program, detailed)
        self._course_words = measuring.COURSE_SLOTS * (1 + players)
        self.course = slice(self._columns(self._course_words), self._width) if detailed else slice(0, 0)
        columns = [at for name in self.measures for at in (self.measures[name], self.divisors.get(name)) if at]
        formulas = [(formula, memory.NONE, at) for formula, at in zip(program.measures, columns, strict=True)]
        for formula, first in zip(program.groups, self.groups.values(), strict=True):
            formulas += [(formula, seat, first + seat - 1) for seat in plain.seats]
        watched = [
            (rule_line, column)
            for rule_lines, column in zip(watches, self.watches, strict=True)
            for rule_line in rule_lines
        ]

        self.shape = replace(plain, words=self._width)
        self._tables = {
            memory.MEASURE_BLOCKS: _packed(blocks),
            memory.MEASURE_CARDS: _packed(cards),
            memory.MEASURE_FORMULAS: _packed([len(formulas), *(word for entry in formulas for word in entry)]),
            memory.MEASURE_LAST_OFFERS: _packed([0] * self._width),
            memory.MEASURE_WATCHES: _packed([len(watched), *(word for entry in watched for word in entry)]),
        }
        if chances:
            self._tables[memory.MEASURE_PUSHES] = _packed(
                PushTargets(program).table(self.pushes.start, players, chances)
            )

    def _lay_out_choices(self, program: Program, detailed: bool) -> tuple[list[int], list[int]]:
        """Gives columns to the subjects, and then to the uses. Returns the kernel's tables of blocks and of cards."""
        ruleset, wordings = program.ruleset, program.wordings
        places = {
            name: {item: place for place, item in enumerate(dict.fromkeys(item.name for item in kind.items))}
            for name, kind in ruleset.kinds.items()
        }
        blocks = [0] * measuring.BLOCK_ENTRY * (max(wordings, default=0) + 1)
        for block, wording in wordings.items():
            entry = measuring.BLOCK_ENTRY * block
            if wording.action:
                blocks[entry + measuring.BLOCK_COLUMN] = self._use(ACTION, wording.action)
            if wording.kind in ruleset.kinds:
                has_copies = len(places[wording.kind]) < len(ruleset.kinds[wording.kind].items)
                picks = measuring.PICKS_COPIES if has_copies else measuring.PICKS_SINGLES
                blocks[entry + measuring.BLOCK_PICKS] = picks
        picked = {wording.kind for wording in wordings.values()}
        cards = [0] * measuring.CARD_ENTRY
        for item in ruleset.items:
            column = self._use(item.kind, item.name) if item.kind in picked else 0
            cards += [column, measuring.TAKINGS_WORDS * places[item.kind][item.name]]
        for block, wording in wordings.items() if detailed else ():
            entry = measuring.BLOCK_ENTRY * block
            if wording.action:
                uses = [Use(Subject(ACTION, wording.action), "")]
                blocks[entry + measuring.BLOCK_ACTION_TAKINGS] = self._takings(uses)
            if wording.kind in ruleset.kinds and not ruleset.kinds[wording.kind].shape:
                purpose = wording.action or wordings[wording.question].sketch
                uses = [Use(Subject(wording.kind, name), purpose) for name in places[wording.kind]]
                blocks[entry + measuring.BLOCK_CARD_TAKINGS] = self._takings(uses)
        return blocks, cards

    def _takings(self, uses: Sequence[Use]) -> int:
        """The first column of these uses, which lie side by side, or 0 if there is no room for them."""
        if not uses or (uses[0] not in self.uses and len(self.uses) + len(uses) > _MOST_USES):
            return 0
        if uses[0] not in self.uses:
            self.uses |= {use: self._columns(measuring.TAKINGS_WORDS) for use in uses}
        return self.uses[uses[0]]

    def _columns(self, count: int) -> int:
        self._width += count
        return self._width - count

    def _use(self, kind: str, name: str) -> int:
        subject = Subject(kind, name)
        if subject not in self.subjects:
            self.subjects[subject] = self._columns(measuring.USE_WORDS)
        return self.subjects[subject]

    def install(self, host: Host, address: int) -> int:
        """Writes the tables from this address on, and gives the address past them."""
        host.memory[memory.MEASURE_COLUMNS] = self.shape.past_scores
        host.memory[memory.MEASURE_BY_ROUND] = self.by_round
        host.memory[memory.MEASURE_PUSHES] = 0
        for register, table in self._tables.items():
            host.memory[register] = address
            host.write(address, table)
            address += len(table) // 4
        host.memory[address] = self.course.start
        address += 1 + self._course_words  # Room to gather the course in.
        host.memory[memory.MEASURE_LEADERS] = address
        return address + memory.MAX_DECISIONS + 2


def counting_only(program: Program, rule_lines: Container[int]) -> Program:
    """The same rules, counting the uses of these rule_lines alone. Counting them all can halve the speed of a bot."""
    code = re.sub(r"\bhit\((\d+)\)", lambda call: call[0] if int(call[1]) in rule_lines else "pass", program.code)
    return replace(program, code=code)


def _packed(numbers: list[int]) -> bytes:
    return array("i", numbers).tobytes()
