"""Lays out a frame of the stack: where each local lies, and which of them hold secrets or tell copies apart."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tablerules.compiler.lowering import secrets
from tablerules.compiler.lowering.assembly import Assembly, Block, Code
from tablerules.compiler.lowering.writer import Writer
from tablerules.compiler.program import Held
from tablerules.kernel import memory
from tablerules.language import ir
from tablerules.language.mistakes import Mistake
from tablerules.language.reads import local_of
from tablerules.language.types import Secrecy
from tablerules.source.tree import Position


class FrameWriter(Writer):
    def __init__(self, assembly: Assembly, at: Position, is_flow: bool) -> None:
        super().__init__(assembly, Code(), at)
        self.frame = str(self.layout.stack) if is_flow else "fp"
        self.finds_frame = "M[FRAME]"
        self.top = memory.FRAME_HEADER
        self.loose = False  # whether the open ends lie inside branches, and so could be closed
        self.hidden: dict[int, ir.Local] = {}  # the secret locals, by their offsets in the frame
        self.pointers: dict[int, ir.Local] = {}  # likewise, those that can tell copies apart
        self._held: list[Held] = []  # every local, for a learner to read
        self._ahead: list[tuple[list[ir.Step], int]] = []  # what may yet run in this turn and frame: steps, from where

    def slot(self, offset: int) -> str:
        return f"fp + {offset}" if self.frame == "fp" else str(int(self.frame) + offset)

    def forget_above_top(self) -> None:
        self._held = [held for held in self._held if held.offset < self.top]
        self.hidden = {offset: held for offset, held in self.hidden.items() if offset < self.top}
        self.pointers = {offset: held for offset, held in self.pointers.items() if offset < self.top}

    def allocate(self, local: ir.Local, secrecy: Secrecy) -> str:
        type = local.type
        self.forget_above_top()
        if secrecy:
            self.top += memory.SECRET_HEADER
            self.hidden[self.top] = local
            self.headers[local] = self.slot(self.top), secrets.owner_of(self, secrecy)
        if self.assembly.copies.may_merge(type):
            self.pointers[self.top] = local
        self._held.append(Held(self.top, local.name, type, bool(secrecy)))
        self.top += self.layout.size(type)
        if self.top > memory.MAX_FRAME:
            raise Mistake(self.at, "too-large", "this rule keeps too many long lists at once", "use shorter lists")
        return self.slot(self.top - self.layout.size(type))

    def pause(self, block: Block, step: ir.Decide | ir.Call) -> None:
        """Notes which secrets the frame holds while the game waits at this question, or for this call to return."""
        self.assembly.program.held[block.number] = [held for held in self._held if held.offset < self.top]
        known = self.layout.checked.findings.known.get(step, set())
        passed = self._passed_on(step) if isinstance(step, ir.Call) else {}
        rows = []
        for offset, local in self.hidden.items():
            if offset < self.top and local.type.sort != "zone":  # A zone is an address, and so can't be guessed.
                flags = memory.KNOWN_TO_ALL if local in known else 0
                rows.append(secrets.description(self.ruleset, offset, local.type, 0, 0, flags, passed.get(local, 0)))
        block.secrets = secrets.table(self.layout, rows)

    def _passed_on(self, call: ir.Call) -> dict[ir.Local | None, int]:
        """For each local that the call gives to a secret parameter, the offset of that parameter from this frame."""
        passed, offset = {}, self.top + memory.FRAME_HEADER
        for param, arg in zip(call.procedure.params, call.args, strict=True):
            if param.secrecy:
                offset += memory.SECRET_HEADER
                passed[local_of(arg)] = offset
            offset += self.layout.size(param.type)
        return passed

    @contextmanager
    def before(self, steps: list[ir.Step], start: int = 0) -> Iterator[None]:
        """What is written in the block may be followed by these steps."""
        self._ahead.append((steps, start))
        yield
        self._ahead.pop()

    def ahead(self) -> list[ir.Step]:
        """The steps of this frame that may yet run, nearest first."""
        return [step for steps, start in reversed(self._ahead) for step in steps[start:]]

    def pointer_table(self) -> int:
        """The locals that hold copies, and that a later step will read."""
        copies, held = self.assembly.copies, [each for each in self.pointers.items() if each[0] < self.top]
        live = set().union(*map(self.assembly.reads.locals_in, self.ahead())) if held else set()
        return self.layout.constant_list(
            word
            for offset, local in held
            if local in live
            for word in copies.pointer(offset, local, offset in self.hidden and not local.by_place)
        )

    def _meet(self, local: ir.Local) -> None:
        if local.name == "me":
            self.me = local

    def function(self, name: str, params: list[str], result: str) -> Code:
        code = self.assembly.function(name, params, result)
        if self.frame == "fp":
            code.lines.append(f"fp = {self.finds_frame}")
        return code

    def bind(
        self, local: ir.Local, value: str, in_frame: bool, faces: int = 0, secrecy: Secrecy = Secrecy.PUBLIC
    ) -> None:
        """Gives the local room of its own, holding the value."""
        secrecy = max(secrecy, local.secrecy)
        self.headers.pop(local, None)
        if local.type.is_block:
            place = f"({self.allocate(local, secrecy)})" if in_frame else self.buffer(local.type, self.at)
            self.copy(place, value, local.type, self.at)
        elif in_frame:
            place = f"M[{self.allocate(local, secrecy)}]"
            self.emit(f"{place} = {value}")
        else:
            place = self.variable(value)
        self.locals[local] = place
        secrets.keep_secret(self, local, faces)
