"""What is known about the locals at one point in a function: bounds for each, or nothing."""

from tablerules.compiler.runtime.wasm.fold import MIRRORED, OPPOSITE, const
from tablerules.compiler.runtime.wasm.tree import HIGH, LOW, STEERS, Node

Facts = dict[int, tuple[int, int]]
UNKNOWN = (LOW, HIGH)

_SHORT_STEP = 1 << 8
_FURTHEST_COUNT = 1 << 54  # Days of short steps. A finite bound lets arithmetic on a counter keep its sign.


def join(a: Facts | None, b: Facts | None) -> Facts | None:
    """What holds where two paths meet. `None` stands for a path that is never taken."""
    if a is None or b is None:
        return b if a is None else a
    joined = {}
    for local, bounds in a.items():
        other = b.get(local)
        if other is bounds:
            joined[local] = bounds
        elif other is not None:
            joined[local] = min(bounds[0], other[0]), max(bounds[1], other[1])
    return joined


def assume(facts: Facts, condition: Node, holds: bool) -> None:
    """Add what follows from a condition that has just been tested."""
    op = condition.op
    if op in OPPOSITE:
        a, b = condition.args
        op = op if holds else OPPOSITE[op]
        if op in ("eq", "ne") and b.op == "const" and b.key == 0 and a.op != "get":
            assume(facts, a, op == "ne")
        _narrow(facts, a, op, b)
        _narrow(facts, b, MIRRORED[op], a)
    elif op == ("and" if holds else "or"):
        for operand in condition.args:
            assume(facts, operand, holds)
    elif op == "get":
        _narrow(facts, condition, "ne" if holds else "eq", const(0))


def _narrow(facts: Facts, subject: Node, op: str, other: Node) -> None:
    if subject.op != "get":
        return
    lo, hi = facts.get(subject.key, UNKNOWN)
    if op in ("lt", "le", "eq"):
        hi = min(hi, other.hi - (op == "lt"))
    if op in ("gt", "ge", "eq"):
        lo = max(lo, other.lo + (op == "gt"))
    if op == "ne" and other.lo == other.hi:
        lo, hi = lo + (lo == other.lo), hi - (hi == other.lo)
    if lo <= hi:
        facts[subject.key] = lo, hi


def changes(loop: Node) -> dict[int, int]:
    """The locals that a loop sets: 1 for those that it only counts up, -1 for down, 0 for the rest."""
    directions: dict[int, int] = {}
    for node in loop.walk(STEERS):
        if node.op == "set":
            value, direction = node.args[0], 0
            if value.op == "add":
                old, step = value.args
                if old.op == "get" and old.key == node.key and max(-step.lo, step.hi) <= _SHORT_STEP:
                    direction = 1 if step.lo >= 0 else -1 if step.hi <= 0 else 0
            directions[node.key] = direction if directions.get(node.key, direction) == direction else 0
    return directions


def widen(facts: Facts, local: int, direction: int) -> None:
    """Make what is known of a local true for every pass of a loop that changes it in this direction."""
    lo, hi = facts.pop(local, UNKNOWN)
    if direction > 0:
        facts[local] = lo, min(hi + _FURTHEST_COUNT, HIGH)
    elif direction < 0:
        facts[local] = max(lo - _FURTHEST_COUNT, LOW), hi
