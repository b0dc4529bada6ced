"""Runs the kernel for the games of one ruleset.

A `Host` is a machine, on CPython or WebAssembly, that has a program's code and tables loaded. Many games share it and
take turns: `holding` locks the machine and copies a game's state in, and the caller copies the new state out.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Literal

from tablerules.compiler.program import Program
from tablerules.compiler.runtime.machine import WasmUnavailable, python_machine, wasm_machine
from tablerules.engine.faults import explain
from tablerules.kernel import memory
from tablerules.kernel.faults import LOG_FULL, NO_FUEL, NOBODY_DECIDES, TOO_MANY_TRIES
from tablerules.kernel.intrinsics import Fault
from tablerules.source.diagnostics import RulesetError

Engine = Literal["python", "wasm"]
_MANY_PASSES = 5


def words(data: bytes) -> memoryview[int]:
    return memoryview(data).cast("i")


def header(state: bytes, address: int) -> int:
    """One word of a state, by its address in memory."""
    return words(state)[address - memory.STATE]


def seed_of(state: bytes) -> int:
    return header(state, memory.SEED_HIGH) << 32 | header(state, memory.SEED_LOW) & 0xFFFFFFFF


class Host:
    def __init__(self, program: Program, engine: Engine) -> None:
        self.program = program
        self.engine = engine
        machine = (wasm_machine if engine == "wasm" else python_machine)(program.code, program.words)
        self.machine, self.call, self.memory = machine, machine.call, machine.memory
        self.work = program.constants["WORK"]
        self.write(program.constants["TABLES"], program.tables)
        self._lock = threading.RLock()
        self._values: list[bytes] = []  # The learned values in memory.

    @cached_property
    def fastest(self) -> Host:
        """A host for the same program on wasm, or this one where that can't be had."""
        try:
            return self if self.engine == "wasm" else Host(self.program, "wasm")
        except WasmUnavailable:
            return self

    def write(self, address: int, data: bytes) -> None:
        self.memory[address : address + len(data) // 4] = words(data)

    def place_values(self, tables: Sequence[bytes]) -> list[int]:
        """The address of each learned value, or 0 for an empty one. Two different ones fit at once."""
        wanted = list(dict.fromkeys(filter(None, tables)))
        room = memory.NETWORK_WORDS // 2
        start = self.work + memory.WORK_WORDS - memory.NETWORK_WORDS
        if any(table not in self._values for table in wanted):
            assert len(wanted) <= 2 and all(len(table) <= 4 * room for table in wanted)
            self._values = wanted
            for index, table in enumerate(wanted):
                self.write(start + index * room, table)
        return [start + self._values.index(table) * room if table else 0 for table in tables]

    def read(self, address: int, count: int) -> list[int]:
        return self.memory[address : address + count].tolist()

    def state(self) -> bytes:
        return self.memory[memory.STATE : self.memory[memory.TOP]].tobytes()

    def log(self) -> list[int]:
        """What the last call logged."""
        start = self.program.constants["LOG"]
        length = self.memory[memory.LOG_END] - start
        if length == memory.LOG_WORDS:
            raise Fault(LOG_FULL, 0, 0)
        return self.read(start, length)

    def hits(self) -> list[int]:
        return self.read(self.program.constants["HITS"], len(self.program.rule_lines))

    def error(self, fault: Fault) -> RulesetError:
        """For a fault of the state that is now in memory. If a bot imagined that, it names the real game's seed."""
        if phase := self._idle_phase(fault):
            fault = Fault(NOBODY_DECIDES, 0, phase)
        elif fault.code == NO_FUEL and self.memory[memory.LOOKING_AHEAD] and self.memory[memory.SEARCH_DEPTH]:
            fault = Fault(TOO_MANY_TRIES, self.memory[memory.SEARCH_RULE_LINE], 0)  # wherever the fuel ran out
        start = self.work + memory.BATCH_WORDS if self.memory[memory.THINKING] else memory.STATE
        head = self.memory[start : start + memory.LAYOUT - memory.STATE].tobytes()
        return RulesetError([explain(self.program, fault, header(head, memory.PLAYERS), seed_of(head))])

    def _idle_phase(self, fault: Fault) -> int:
        """The phase whose many passes have used up the fuel or the log, whichever rule took the last of it; or 0."""
        words, now = self.memory, self.memory[memory.PHASE]
        is_spent = fault.code == NO_FUEL and words[memory.PHASE_FUEL] < memory.FUEL_TANK // 2
        is_full = fault.code == LOG_FULL and words[memory.STATUS] == memory.CAPPED
        if words[memory.PHASES_BEGUN] < _MANY_PASSES or not (is_spent or is_full):
            return 0
        around = (phase for phase in self.program.ruleset.phases if phase.number <= now <= phase.last)
        return max((phase.number for phase in around if phase.repeats), default=0)

    @contextmanager
    def holding(self, state: bytes = b"") -> Iterator[Host]:
        """Takes the machine, with this state in place. A fault in the block becomes a RulesetError."""
        with self._lock:
            self.write(memory.STATE, state)
            try:
                yield self
            except Fault as fault:
                raise self.error(fault) from None
