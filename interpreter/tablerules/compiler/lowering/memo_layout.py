"""Chooses the definitions that are memoized, and lays out their memos.

A memo holds a costly definition's last results, with a copy of the words of the state that they came from.
A call first brings that copy up to date, and drops the results if anything had changed. So no step needs to know of
memos, and they hold across look-aheads, samples and games. memos.py writes the code that uses one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablerules.compiler.analysis.caching import Costs, is_cacheable
from tablerules.compiler.lowering.layout import Layout
from tablerules.kernel import memory
from tablerules.kernel.memos import MEMO_HEADER, MEMO_SLOTS, RECORD_HEADER
from tablerules.language import build, ir
from tablerules.language.operations import Operation, State, Trait
from tablerules.language.reads import Reads, ReadSet, Slot

_LEAST_GAIN = 3  # how many times more work than its memo a definition must take
_LOOKUP_WORK = 25
_LIST_WORK = 12
_LONG_LIST = 16  # words; of a longer list, only the part in use is compared
_MOST_RUNS = 28  # Among more, some word has nearly always changed.
_LARGEST_MEMO = 1 << 14  # words
_ROOM = 1 << 20  # words, for all of them


class Run(NamedTuple):
    """Words of the state, from `start + seat * per_seat` on. For a list, `words` is the most that there can be."""

    per_seat: int
    start: int
    words: int
    is_list: bool = False


@dataclass(frozen=True)
class Memo:
    """Each value of `seat` has records of its own. With no `runs`, it lasts only while the state is still."""

    seat: ir.Local | None
    keys: list[ir.Local]  # the other parameters that matter
    runs: list[Run]
    entry_words: int
    versions: int = 1  # records for each seat, one of which is picked by a hash of the runs

    @property
    def first_entry(self) -> int:
        return RECORD_HEADER + sum(in_vectors(run.words) for run in self.runs)

    @property
    def record_words(self) -> int:
        return self.first_entry + self.entry_words * (MEMO_SLOTS if self.keys else 1)

    @property
    def work(self) -> float:
        return _LOOKUP_WORK + sum(_LIST_WORK if run.is_list else in_vectors(run.words) / 3 for run in self.runs)


class Memos:
    """Chooses the functions that get one."""

    def __init__(self, layout: Layout, reads: Reads, are_wanted: bool) -> None:
        self.costs = Costs()
        self._layout, self._reads = layout, reads
        self._room = _ROOM if are_wanted else 0
        self._chosen: dict[ir.Function, Memo | None] = {}

    def of(self, function: ir.Function, versions: int = 1) -> Memo | None:
        """`versions` counts the first time that a function is asked about."""
        if function not in self._chosen:
            self._chosen[function] = self._choose(function, versions)
        return self._chosen[function]

    @property
    def any_chosen(self) -> bool:
        return any(self._chosen.values())

    def _choose(self, function: ir.Function, versions: int) -> Memo | None:
        body = function.body
        read, work = self._reads.read_set(body), self.costs.work(body)
        used = [param for param in function.params if param in read.variables]
        by_address = body.type.sort == "zone" or any(p.type.is_block or p.type.sort == "zone" for p in used)
        if work < 2 * _LOOKUP_WORK or by_address or not is_cacheable(self._layout.ruleset, read) or not _fits(body):
            return None
        seat = next((param for param in used if any(each.owner is param for each in read.slots)), None)
        keys = [param for param in used if param is not seat or param.type.optional]
        runs = _merged(sorted(set(self._runs(read, seat))))
        memo = Memo(seat, keys, runs, MEMO_HEADER + len(keys) + self._layout.size(body.type))
        if work < _LEAST_GAIN * memo.work or len(runs) > _MOST_RUNS:
            # What is the same for all seats recurs in a score sheet, and a seat's list or amount among its options.
            recurs = not used or (not keys and body.type.is_block)
            if not recurs or versions > 1:  # Versions are told apart by their runs.
                return None
            memo = replace(memo, runs=[])
        words = memo.record_words * self._layout.ruleset.max_players
        if words > min(_LARGEST_MEMO, self._room):
            return None
        if memo.runs and not any(run.is_list for run in runs) and words * versions <= self._room // 4:
            memo = replace(memo, versions=versions)
        self._room -= words * memo.versions
        return memo

    def _runs(self, read: ReadSet, seat: ir.Local | None) -> Iterator[Run]:
        yield Run(0, memory.PLAYERS, 2)  # It is never 0, so a memo's first use finds a change.
        if State.PHASE in read.variables:
            yield Run(0, memory.PHASE, 1)
        for card in (node.args[0] for node in read.nodes if isinstance(node, ir.Op)):  # Each of these locates it.
            known = build.scalar(card)
            cards = range(known, known + 1) if known else self._layout.ruleset.values(card.type)
            yield Run(0, self._layout.locations + cards.start, len(cards))
        for slot in read.slots:
            yield from self._runs_of(slot, seat)

    def _runs_of(self, read: Slot, seat: ir.Local | None) -> Iterator[Run]:
        layout, store = self._layout, read.store
        if store.register:
            yield Run(0, getattr(memory, store.register), 1)
            return
        slots, indexes = layout.slots[store], layout.indexes(store)
        if read.key is not None:
            indexes = range(read.key, read.key + 1)
        is_own = store.per_player and read.owner is seat and seat is not None
        header = memory.SECRET_HEADER if store.is_secret else 0
        for owner in [0] if is_own else layout.seats(store):
            per_seat = slots.per_seat if is_own else 0
            if store.type.item and store.type.bound >= _LONG_LIST:
                for place in (layout.address(store, owner, index) for index in indexes):
                    yield Run(per_seat, place - header, header)
                    yield Run(per_seat, place, 1 + store.type.bound, is_list=True)
            else:
                words = slots.stride * len(indexes) - (memory.ZONE_HEADER if store.is_zone else 0)
                yield Run(per_seat, layout.address(store, owner, indexes.start) - header, words)


def in_vectors(words: int) -> int:
    return words + -words % 4


def _merged(runs: list[Run]) -> list[Run]:
    merged: list[Run] = []
    for run in runs:
        last = merged[-1] if merged else run._replace(is_list=True)
        if not (run.is_list or last.is_list) and run.per_seat == last.per_seat and run.start <= last.start + last.words:
            merged[-1] = last._replace(words=max(last.words, run.start + run.words - last.start))
        elif run.words:
            merged.append(run)
    return merged


def _fits(expr: ir.Expr) -> bool:
    """Whether a list can be written down in its type's room. One that is only ever walked may outgrow it."""
    match expr:
        case ir.Apply():
            return _fits(expr.function.body)
        case ir.Counted():
            return _fits(expr.value)
        case ir.Each(source=source, value=value):
            inner = value if expr.flat and value else None
            most = source.type.bound * (inner.type.bound if inner else 1)
            return most <= expr.type.bound and _fits(source) and (inner is None or _fits(inner))
        case ir.Op() if ir.has(expr, Trait.WRAPS):
            return _fits(expr.args[0])
        case ir.Op(operation=Operation.SPAN) | ir.Network():
            return False
    return True
