"""Collects the generated module. Its text is made of numbers and of names from here: never a word of the ruleset."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tablerules.compiler.analysis.copies import Copies
from tablerules.compiler.analysis.relevance import Relevance
from tablerules.compiler.lowering.layout import Layout
from tablerules.compiler.lowering.memo_layout import Memos
from tablerules.compiler.program import Program, RuleLine
from tablerules.kernel import journal
from tablerules.language import ir
from tablerules.language.early_tests import EarlyTests
from tablerules.language.types import PLACE, Type
from tablerules.source.tree import Position

_TAGS = {
    "int": journal.A_NUMBER,
    "none": journal.A_NUMBER,
    "bool": journal.A_TRUTH,
    "player": journal.A_SEAT,
    "component": journal.A_COMPONENT,
    "zone": journal.A_PLACE,
    "text": journal.A_TEXT,
}
_MANY_BLOCKS = 100  # The translator inlines fewer than so many into the kernel's loop, which leaves no call to save.


@dataclass(frozen=True)
class JumpAhead:
    """A jump that may call its block. That costs the same fuel as a return to the kernel's loop, and less time."""

    block: Block

    def lines(self, calls: bool) -> list[str]:
        if calls:
            return [f"spend(BLOCK_FUEL, {self.block.rule_line})", f"return block_{self.block.number}()"]
        return [f"return {self.block.number}"]


@dataclass(eq=False)
class Code:
    """Lines at one level of indentation; a Code among them is the body of the line before it, or just more lines."""

    depth: int = 1
    loops: int = 0
    lines: list[str | Code | JumpAhead] = field(default_factory=list)
    is_body: bool = True
    chain: int = 0  # that of its block

    def render(self, calls_ahead: bool = False) -> Iterator[str]:
        for line in self.lines or (["pass"] if self.is_body else []):
            if isinstance(line, Code):
                yield from line.render(calls_ahead)
            elif isinstance(line, JumpAhead):
                yield from ("    " * self.depth + each for each in line.lines(calls_ahead))
            else:
                yield "    " * self.depth + line


@dataclass(eq=False)
class Block:
    number: int
    rule_line: int
    flags: int = 0
    secrets: int = 0
    pointers: int = 0
    is_written: bool = False
    chain: int = 0  # the most blocks that call each other on the way to this one
    label: str = "no_label"


class Assembly:
    def __init__(self, layout: Layout, copies: Copies, counting: bool, shortcuts: bool) -> None:
        self.layout = layout
        self.copies, self.reads = copies, copies.reads
        self.ruleset = layout.ruleset
        self.counting = counting
        self.shortcuts = shortcuts  # Only tests turn them off, to see that they change no rule.
        self.traced_lets: dict[object, Position] | None = None  # by local, if steps are traced
        self.relevance = Relevance(layout.checked, self.reads)
        self.early_tests = EarlyTests(layout.checked.flow, self.reads).before
        self.looks_ahead = False  # whether a step can fail after some decision or call
        self.program = Program(layout.ruleset)
        self.functions: list[tuple[str, Code]] = []
        self.for_screen: list[tuple[str, Code]] = []  # functions that no rule calls; see display.py
        self.blocks: list[Block] = []
        self.pending: list[Callable[[], None]] = []  # functions that are named, and still to be written
        self.names: dict[ir.Function | ir.Procedure, str] = {}
        self.entries: dict[ir.Procedure | ir.Label, Block] = {}
        self.weights: dict[ir.Function, int] = {}
        self.sure_decisions: set[ir.Decide] = set()
        self.memos = Memos(layout, self.reads, shortcuts)
        self._rule_lines: dict[RuleLine, int] = {}
        self._count = 0
        self.block(layout.checked.supply.position)  # block 0 means "paused"; rule_line 0 is the ruleset as a whole

    def fresh(self, prefix: str) -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def rule_line(self, position: Position, kind: str = "", text: str = "") -> int:
        rule_line = RuleLine(position, kind, text)
        if rule_line not in self._rule_lines:
            self._rule_lines[rule_line] = len(self.program.rule_lines)
            self.program.rule_lines.append(rule_line)
        return self._rule_lines[rule_line]

    def function(self, name: str, params: list[str], result: str) -> Code:
        code = Code()
        self.functions.append((f"def {name}({', '.join(f'{param}: int' for param in params)}) -> {result}:", code))
        return code

    def block(self, position: Position) -> Block:
        self.blocks.append(Block(len(self.blocks), self.rule_line(position)))
        return self.blocks[-1]

    def tag(self, type: Type) -> int:
        """How the log marks a value of this type."""
        if type.same_sort(PLACE):
            return journal.A_BOARD_PLACE
        return journal.AN_ENUM + list(self.ruleset.enums).index(type.name) if type.sort == "enum" else _TAGS[type.sort]

    def finish(self) -> None:
        while self.pending:
            self.pending.pop()()

    def render(self) -> Iterator[str]:
        for header, code in self.functions:
            yield header
            yield from code.render(calls_ahead=len(self.blocks) >= _MANY_BLOCKS)
