"""Machines run a linked program on a memory of their own. CPython is the reference; WebAssembly is for bulk play."""

import __future__

import ast
import marshal
import mmap
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from types import CodeType, FunctionType
from typing import Any, Protocol

from tablerules.compiler.runtime.cache import cached
from tablerules.compiler.runtime.link import (
    GENERATED,
    INTRINSICS,
    KERNEL,
    Unit,
    kernel_units,
    parse_unit,
    refuse_duplicates,
)
from tablerules.kernel import intrinsics

_GENERATED_FUNCTION = re.compile(r"^def (\w+).*\n(?: .*\n)+", re.MULTILINE)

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
    """Runs the program as it stands, in a fresh namespace. `later` holds the texts of more functions, by name."""

    def __init__(self, units: Iterable[Bytecode], words: int, later: Mapping[str, str] = {}) -> None:
        units = list(units)
        refuse_duplicates([*((file, lines) for file, lines, _, _ in units), (GENERATED, dict.fromkeys(later, 1))])
        # The system hands out zeroed pages as they are first touched, so unused words cost nothing.
        self.memory = memoryview(mmap.mmap(-1, 4 * words, access=mmap.ACCESS_COPY)).cast("i")
        self._names: dict[str, Any] = {**vars(intrinsics), "M": self.memory}
        for name in INTRINSICS:
            if isinstance(self._names[name], FunctionType):
                self._names[name] = FunctionType(self._names[name].__code__, self._names)
        for name, text in later.items():
            stub = self._names[name] = FunctionType(_first_call.__code__, self._names, name)
            stub.__kwdefaults__ = {"compiled": partial(_fill_in, stub, text)}
        values = _Values(self._names)
        for _, _, functions, formulas in units:
            exec(functions, self._names)
            values.formulas.update(formulas)
        self._names.update({name: values[name] for name in list(values.formulas)})

    def call(self, name: str, *args: int) -> int:
        return int(self._names[name](*args) or 0)

    def rebind(self, name: str, value: object) -> None:
        """Puts something else in the place of a function or of the memory, to watch the program run."""
        self._names[name] = value


def _first_call(*args: int, compiled: Callable[[], FunctionType]) -> Any:
    return compiled()(*args)


def _fill_in(stub: FunctionType, text: str) -> FunctionType:
    """Makes the stub into the function itself, so that the tables that hold it need not change."""
    stub.__code__, stub.__kwdefaults__ = _function_code(text), None
    return stub


@lru_cache(maxsize=20_000)
def _function_code(text: str) -> CodeType:
    module = compile(text, GENERATED, "exec", __future__.annotations.compiler_flag)
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))


class _Values(dict[str, Any]):
    """Works out constants as they are asked for, since they may refer to each other in any order."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.formulas: dict[str, CodeType] = {}

    def __missing__(self, name: str) -> Any:
        self[name] = eval(self.formulas.pop(name), self.names, self)
        return self[name]


def python_machine(code: str, words: int) -> Machine:
    """The kernel linked with generated `code`, on CPython. Any function can be called.

    A generated function is compiled when it is first called: a scenario or a short game needs few of them.
    """
    later = {found[1]: found[0] for found in _GENERATED_FUNCTION.finditer(code)}
    values = bytecode(parse_unit(_GENERATED_FUNCTION.sub("", code)))
    return PythonMachine([*_kernel_bytecode(), values], words, later)


def wasm_machine(code: str, words: int) -> Machine:
    """The same as WebAssembly, with the functions of `kernel/entry.py` and `kernel/batch.py` to call.

    Further machines for the same code share its compiled module. Raises `WasmUnavailable`.
    """
    try:
        from tablerules.compiler.runtime.wasm.host import WasmMachine, rules_module
    except (ImportError, OSError, RuntimeError) as error:  # wasmtime raises the last for an unsupported platform.
        raise WasmUnavailable(str(error)) from error
    module = rules_module(code)
    try:
        return WasmMachine(module, words)
    except MemoryError as error:
        raise WasmUnavailable(str(error)) from error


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
