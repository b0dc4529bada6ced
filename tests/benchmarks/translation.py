"""Compiling to machine code, which a ruleset pays once, against CPython compiling the same kernel and rule code."""

import time

import tablerules
from tablerules.compiler.runtime.link import link
from tablerules.compiler.runtime.machine import bytecode
from tablerules.compiler.runtime.wasm.host import compile_with_kernel
from tablerules.engine.rules import program_of
from tests.benchmarks.timing import interleave, one_core, report


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(name):
    code = program_of(tablerules.load(name)).code
    pairs = interleave(
        lambda: seconds(lambda: compile_with_kernel(code)),
        lambda: seconds(lambda: [bytecode(unit) for unit in link(code)]),
        rounds=3,
    )
    report(f"{name}, {len(code.splitlines()):,} lines: wasm / CPython", pairs, "s")


if __name__ == "__main__":
    with one_core():
        for name in ("hearts", "anachrony"):
            compare(name)
