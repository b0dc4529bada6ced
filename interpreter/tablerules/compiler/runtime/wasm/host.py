"""Compiles and runs translated programs with wasmtime."""

import ctypes
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import wasmtime

from tablerules.compiler.deep_trees import room_for_deep_trees
from tablerules.compiler.runtime import cache as disk
from tablerules.compiler.runtime.link import FOR_RANDOM_PLAY, Unit, link
from tablerules.kernel.intrinsics import Fault

_EXPORTED_FILES = ("entry.py", "batch.py", "self_play.py")
_PAGE_BYTES = 1 << 16
_SPARE_WORDS = 32  # The prelude may read this far past the end of a range.
_NO_FAULT = -(1 << 63)
_compiling = threading.Lock()


class WasmMachine:
    """One instance of a module. A call releases the GIL, so machines on different threads run in parallel."""

    _exports: Any

    def __init__(self, module: wasmtime.Module, words: int) -> None:
        self._store = wasmtime.Store(_engine())
        try:
            self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
            memory = self._exports["M"]
            memory.grow(self._store, -(-4 * (words + _SPARE_WORDS) // _PAGE_BYTES))
        except wasmtime.WasmtimeError as error:  # Most likely a limit on address space: each memory reserves 4 GB.
            raise MemoryError(str(error).splitlines()[0]) from error
        self._exports["fault.code"].set_value(self._store, _NO_FAULT)
        content: Any = (ctypes.c_ubyte * (4 * words)).from_address(
            ctypes.addressof(memory.data_ptr(self._store).contents)
        )
        content.owner = self._store  # A view of the memory may outlive the machine.
        self.memory = memoryview(content).cast("B").cast("i")
        first, count = (self._exports[f"marks.{part}"].value(self._store) for part in ("first", "count"))
        self._marks, self._all_changed = self.memory.cast("B")[first : first + count], b"\xff" * count

    def call(self, name: str, *args: int) -> int:
        self._marks[:] = self._all_changed
        try:
            return int(self._exports[name](self._store, *map(int, args)) or 0)
        except wasmtime.Trap:
            parts = [self._exports[f"fault.{part}"].value(self._store) for part in ("code", "rule_line", "detail")]
            if parts[0] == _NO_FAULT:
                raise
            self._exports["fault.code"].set_value(self._store, _NO_FAULT)
            raise Fault(*parts) from None


def compile_module(units: Sequence[Unit], exports: Sequence[str]) -> wasmtime.Module:
    """Translate a program and compile it to machine code."""
    from tablerules.compiler.runtime.wasm.translate import translate

    return wasmtime.Module(_engine(), translate(units, exports))


def compile_with_kernel(code: str) -> wasmtime.Module:
    """Compile the kernel with this generated code."""
    from tablerules.compiler.runtime.wasm.translate import RECURSION

    with room_for_deep_trees(RECURSION):
        units = link(code)
    files = ("batch.py",) if FOR_RANDOM_PLAY in code else _EXPORTED_FILES
    exports = [name for unit in units if Path(unit.file).name in files for name in unit.functions]
    return compile_module(units, list(dict.fromkeys([*exports, "lay_out"])))


def rules_module(code: str) -> wasmtime.Module:
    """The same through the caches, compiled at most once however many threads ask."""
    with _compiling:
        return _rules_module(code)


@lru_cache(maxsize=8)
def _rules_module(code: str) -> wasmtime.Module:
    if (stored := disk.load("wasm", code)) is not None:
        with suppress(wasmtime.WasmtimeError):  # It was made by another wasmtime, or for another processor.
            return wasmtime.Module.deserialize(_engine(), stored)
    module = compile_with_kernel(code)
    disk.store("wasm", code, bytes(module.serialize()))
    return module


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.cranelift_opt_level = "speed"
    return wasmtime.Engine(config)
