"""The tree that subset code is read into, optimised in and emitted from.

Statements are nodes without a value. Children run from left to right. Every integer node carries bounds on its value,
so a constant is just the narrowest case of what is known.

| op | key | args |
|---|---|---|
| const | the number | |
| get, set | a local's number | set: the value |
| load, store | | the address; store: the value, then the address, as Python runs them |
| call | a function's or table's name | its arguments; a table's index comes first |
| seq | | steps; the last gives the value |
| if, and, or | | as in Python, and `if` may give a value |
| while | | the condition, the body |
| switch | each index's arm | the index, then the arms |
| block, leave | a label | block: its body; leave: the block's value, if it has one |
| scope | | an inlined body: its locals and labels mean nothing outside it |
| fault, trap | | fault: code, rule_line and detail; trap marks what must never be reached |
| any other | | operands |
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

LOW, HIGH = -(1 << 63), (1 << 63) - 1
WORD_LOW, WORD_HIGH = -(1 << 31), (1 << 31) - 1

INT, FLOAT, VOID = "i64", "f64", ""

READS = 1
"""The effect of a node that depends on memory."""
ACTS = 2
"""The effect of a node that may write to memory or fault."""
STEERS = 4
"""The effect of a node that may set a local or jump."""


class Node:
    """One operation. Nodes are never changed once built, so they can be shared."""

    __slots__ = ("args", "effects", "hi", "key", "lo", "op", "size", "type")

    def __init__(
        self,
        op: str,
        args: Sequence["Node"] = (),
        type: str = VOID,
        key: Any = None,
        lo: int = LOW,
        hi: int = HIGH,
        effects: int = 0,
    ) -> None:
        size = 1
        for arg in args:
            size += arg.size
            effects |= arg.effects
        self.op = op
        self.args = args
        self.type = type
        self.key = key
        self.lo = lo
        self.hi = hi
        self.effects: int = effects
        self.size: int = size

    def walk(self, effects: int) -> Iterator["Node"]:
        """Every node from here down that has one of these effects, in no particular order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if node.effects & effects:
                yield node
                waiting.extend(node.args)


@dataclass
class Function:
    """`locals` lists types, and starts with the parameters. Labels are numbered from 0 up to `labels`."""

    name: str
    parameters: int
    result: str
    locals: list[str]
    labels: int
    body: Node


NOTHING = Node("seq")
TRAP = Node("trap", effects=ACTS)
