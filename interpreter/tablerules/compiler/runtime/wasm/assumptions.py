"""Reads a program's function `assumptions`, which says what is always true of its memory."""

from tablerules.compiler.runtime.subset import LinkedProgram
from tablerules.compiler.runtime.wasm.changes import Watch
from tablerules.compiler.runtime.wasm.tree import ACTS


class Assumptions:
    """`bounds` are those of a word's value, by its address."""

    def __init__(self, program: LinkedProgram) -> None:
        self.bounds: dict[int, tuple[int, int]] = {}
        self.watch = Watch(0, 0, 0)
        for node in program.function("assumptions").body.walk(ACTS) if "assumptions" in program.functions else ():
            if node.op == "call":
                first, second, third = (arg.key for arg in node.args)
                if node.key == "assume_word":
                    self.bounds[first] = second, third
                else:
                    self.watch = Watch(first, second, third)
