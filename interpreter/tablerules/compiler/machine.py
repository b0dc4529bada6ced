"""Machines run a linked program on a memory of their own. CPython is the reference; WebAssembly is for bulk play."""

import __future__

import ast
import marshal
import mmap
from collections.abc import Iterable
from functools import cache, lru_cache
from types import CodeType, FunctionType
from typing import Any, Protocol

from tablerules.compiler.cache import cached
from tablerules.compiler.link import INTRINSICS, KERNEL, Unit, kernel_units, parse_unit, refuse_duplicates
from tablerules.kernel import intrinsics

_WORTH_CACHING = 20_000  # Characters of generated code.

Bytecode = tuple[str, dict[str, int], CodeType, dict[str, CodeType]]
"""A unit for CPython: its file, the lines of its names, the code that defines its functions, and each value's code."""


class Machine(Protocol):
    """A program and its memory. Only one thread at a time may use it."""

    memory: "memoryview[int]"

    def call(self, name: str, *args: int) -> int:
        """Run a function; a result of `None` gives 0. Raises `Fault`."""


class WasmUnavailable(Exception):
    """wasmtime cannot be loaded, or cannot run here. The message says why."""


class PythonMachine:
    """Runs the program as it stands, in a fresh namespace."""

    def __init__(self, units: Iterable[Bytecode], words: int) -> None:
        units = list(units)
        refuse_duplicates((file, lines) for file, lines, _, _ in units)
        # The system hands out zeroed pages as they are first touched, so unused words cost nothing.
        self.memory = memoryview(mmap.mmap(-1, 4 * words, access=mmap.ACCESS_COPY)).cast("i")
        self._names: dict[str, Any] = {**vars(intrinsics), "M": self.memory}
        for name in INTRINSICS:
            if isinstance(self._names[name], FunctionType):
                self._names[name] = FunctionType(self._names[name].__code__, self._names)
        values = _Values(self._names)
        for _, _, functions, formulas in units:
            exec(functions, self._names)
            values.formulas.update(formulas)
        self._names.update({name: values[name] for name in list(values.formulas)})

    def call(self, name: str, *args: int) -> int:
        return int(self._names[name](*args) or 0)


class _Values(dict[str, Any]):
    """Works out constants as they are asked for, since they may refer to each other in any order."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.formulas: dict[str, CodeType] = {}

    def __missing__(self, name: str) -> Any:
        self[name] = eval(self.formulas.pop(name), self.names, self)
        return self[name]


def python_machine(code: str, words: int) -> Machine:
    """The kernel linked with generated `code`, on CPython. Any function can be called."""
    return PythonMachine([*_kernel_bytecode(), _rules_bytecode(code)], words)


def wasm_machine(code: str, words: int) -> Machine:
    """The same as WebAssembly, with the functions of `kernel/entry.py` and `kernel/batch.py` to call.

    Further machines for the same code share its compiled module. Raises `WasmUnavailable`.
    """
    try:
        from tablerules.compiler.wasm.host import WasmMachine, rules_module
    except (ImportError, OSError, RuntimeError) as error:  # wasmtime raises the last for an unsupported platform.
        raise WasmUnavailable(str(error)) from error
    return WasmMachine(rules_module(code), words)


def bytecode(unit: Unit) -> Bytecode:
    """Compile a unit for `PythonMachine`."""
    module = ast.Module(list(unit.functions.values()), [])
    functions = compile(module, unit.file, "exec", __future__.annotations.compiler_flag)
    formulas = {name: compile(ast.Expression(value), unit.file, "eval") for name, value in unit.values.items()}
    return unit.file, unit.lines(), functions, formulas


@cache
def _kernel_bytecode() -> list[Bytecode]:
    data = cached("kernel", str(KERNEL), lambda: marshal.dumps([bytecode(unit) for unit in kernel_units()]))
    units: list[Bytecode] = marshal.loads(data)
    return units


@lru_cache(maxsize=16)
def _rules_bytecode(code: str) -> Bytecode:
    if len(code) < _WORTH_CACHING:
        return bytecode(parse_unit(code))
    unit: Bytecode = marshal.loads(cached("python", code, lambda: marshal.dumps(bytecode(parse_unit(code)))))
    return unit
