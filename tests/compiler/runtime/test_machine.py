"""Making machines: each has its own memory, and compiled modules are found again."""

import sys

import pytest

from tablerules.compiler.runtime import cache
from tablerules.compiler.runtime.link import parse_unit
from tablerules.compiler.runtime.machine import PythonMachine, WasmUnavailable, bytecode, python_machine, wasm_machine
from tablerules.compiler.runtime.wasm import host
from tablerules.engine.loading import load_rules
from tablerules.engine.rules import program_of
from tablerules.kernel.memory import SEED_LOW


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLERULES_CACHE", str(tmp_path))
    host._rules_module.cache_clear()
    return program_of(load_rules("tic-tac-toe"))


def seeded(make, program, seed):
    machine = make(program.code, program.words)
    assert machine.call("reseed", seed) == 0
    return machine


def test_constants_may_come_in_any_order():
    first = parse_unit("A: Final = B + 1\nT = (f,)\ndef g() -> int: return T[0]()", "first.py")
    second = parse_unit("B = max(C, 2)\nC = 5\ndef f() -> int: return A", "second.py")
    assert PythonMachine([bytecode(first), bytecode(second)], 1).call("g") == 6


@pytest.mark.parametrize("make", [python_machine, wasm_machine])
def test_machines_share_no_memory(make, program):
    machines = [seeded(make, program, seed) for seed in (3, 4)]
    assert [machine.memory[SEED_LOW] for machine in machines] == [3, 4]
    assert len(machines[0].memory) == program.words


def test_a_module_comes_back_from_disk(program, monkeypatch):
    wasm_machine(program.code, program.words)
    host._rules_module.cache_clear()
    monkeypatch.delattr(host, "compile_with_kernel")
    assert seeded(wasm_machine, program, 3).memory[SEED_LOW] == 3


def test_a_module_that_wasmtime_refuses_is_replaced(program):
    cache.store("wasm", program.code, b"made by another version")
    assert seeded(wasm_machine, program, 3).memory[SEED_LOW] == 3
    assert cache.load("wasm", program.code) != b"made by another version"


def test_without_wasmtime(program, monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.delitem(sys.modules, host.__name__)
    with pytest.raises(WasmUnavailable, match="wasmtime"):
        wasm_machine(program.code, program.words)
