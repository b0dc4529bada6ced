"""Notes which lines of memory are written to, so that `copy_changes` copies only those.

Each line has a byte, its mark, with a bit for each mirror. Every store that may fall among the watched words sets all
eight, with no test; most stores are known to fall elsewhere. Marking too much costs only time.
"""

from tablerules.compiler.runtime.wasm.instructions import TO_BYTES
from tablerules.compiler.runtime.wasm.tree import Node
from tablerules.compiler.runtime.wasm.vectors import Site
from tablerules.kernel.intrinsics import LINE_WORDS

_LINE_BYTES = 4 * LINE_WORDS
_TO_LINE = f"i32.wrap_i64 i32.const {LINE_WORDS.bit_length() - 1} i32.shr_u"
_SHORT_RUN = 4 * LINE_WORDS


class Watch:
    """The watched words are those from `start` up to `end`. `marks` is the address of the first line's mark."""

    def __init__(self, start: int, end: int, marks: int) -> None:
        self.start, self.end, self.marks = start, max(start, end), 4 * marks
        self.lines = range(self.start // LINE_WORDS, self.end // LINE_WORDS)

    def may_cover(self, address: Node, words: int = 1) -> bool:
        return max(address.lo, self.start) < min(address.hi + words, self.end)

    def mark(self, address: str) -> str:
        return f"{address} {_TO_LINE} i32.const 255 i32.store8 offset={self.marks}"

    def mark_run(self, address: str, count: str, most: int) -> str:
        """Marks `count` words, which is from 1 to `most`."""
        if most <= _SHORT_RUN:
            steps = [f"{address} i64.const {words} i64.add" for words in range(0, most - 1, LINE_WORDS)]
            return " ".join(map(self.mark, [*steps, f"{address} {count} i64.add i64.const 1 i64.sub"]))
        first, lines = f"{address} {_TO_LINE} i32.const {self.marks} i32.add", f"{count} {_TO_LINE} i32.const 2 i32.add"
        return f"{address} i64.const {self.end} i64.lt_s if {first} i32.const 255 {lines} memory.fill end"

    def copy_changes(self, site: Site) -> str:
        """Gathers the marks of 64 lines at a time into the bits of a number, and copies a line for each bit."""
        to, source, _, _, mirror = site.operands
        start, end = (arg.key // LINE_WORDS for arg in site.node.args[2:4])
        bits, at, own, old, changed = map(site.temporary, ("i64", "i32", "v128", "v128", "v128"))
        code = [f"i32.const 1 {mirror} i32.wrap_i64 i32.shl i8x16.splat local.set {own}"]
        # A line that is put back has changed for the other mirrors.
        others = f"local.get {changed} v128.or" if site.node.args[0].hi == 0 else ""
        for first in range(start, end, 64):
            count = min(64, end - first)
            code.append("i64.const 0")
            for shift in range(0, count, 16):
                marks = f"i32.const {self.marks + first + shift}"
                code.append(f"{marks} v128.load local.tee {old} local.get {own} v128.and local.get {own} i8x16.eq")
                code.append(f"local.tee {changed} i8x16.bitmask i64.extend_i32_u i64.const {shift} i64.shl i64.or")
                code.append(f"{marks} local.get {old} {others} local.get {own} v128.andnot v128.store")
            code.append(f"i64.const {(1 << count) - 1} i64.and local.tee {bits} i64.const 0 i64.ne if loop")
            code.append(f"local.get {bits} i64.ctz i32.wrap_i64 i32.const {_LINE_BYTES} i32.mul local.set {at}")
            ends = [f"{end} {TO_BYTES} local.get {at} i32.add" for end in (to, source)]
            for offset in range(first * _LINE_BYTES, (first + 1) * _LINE_BYTES, 16):
                code.append(f"{ends[0]} {ends[1]} v128.load offset={offset} v128.store offset={offset}")
            code.append(f"local.get {bits} local.get {bits} i64.const 1 i64.sub i64.and local.tee {bits}")
            code.append("i64.const 0 i64.ne br_if 0 end end")
        return " ".join(code)
