"""Copying only the marked lines gives what CPython gets by copying every word."""

from random import Random

import pytest

from tablerules.compiler.runtime.link import parse_unit
from tablerules.compiler.runtime.machine import PythonMachine, bytecode
from tablerules.compiler.runtime.wasm.host import WasmMachine, compile_module

START, END, COPY, MARKS = 48, 1248, 2048, 5000
WRITES = [
    "M[at] = n",
    "M[at & 1023] += n",
    "M[1247] = n",
    "copy_words(at, 1600, n)",
    "copy_words(at, 1600, 33)",
    "fill_words(at, n, n)",
    "fill_words(at, 0, n + 200)",
    "add_halves(at, 1600, 20)",
]


@pytest.mark.parametrize("write", WRITES)
def test_every_kind_of_write_is_taken_back(write):
    unit = parse_unit(f"""
def assumptions() -> None:
    watch_words({START}, {END}, {MARKS})
def main(at: int, n: int) -> None:
    copy_changes({COPY}, 0, {START}, {END}, 0)
    {write.replace("at", "(1300 - at)")}
    copy_changes({COPY}, 0, {START}, {END}, 0)
    {write}
    copy_changes({COPY + END}, 0, {START}, {END}, 7)
    copy_changes(0, {COPY}, {START}, {END}, 0)
    if n % 3 == 0:
        copy_changes(0, {COPY + END}, {START}, {END}, 7)
""")
    both = PythonMachine([bytecode(unit)], 2 * MARKS), WasmMachine(compile_module([unit], ["main"]), 2 * MARKS)
    luck = Random(1)
    for n in range(1, 100):
        at, changed = luck.randrange(1300), luck.randrange(START, END)
        for machine in both:
            machine.memory[1600 + n] = machine.memory[changed] = n
            machine.call("main", at, n)
        assert both[0].memory[:MARKS] == both[1].memory[:MARKS], (at, n)
