"""Builds nodes in their simplest form: folds constants, works out bounds, and applies identities.

A constant term is kept outermost and on the right, `(a + b) + 3`, where the emitter can make it part of an address.
Bounds rely on the subset's rule that only the wrapping intrinsics overflow.
"""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache

from tablerules.compiler.runtime.wasm.tree import (
    ACTS,
    FLOAT,
    HIGH,
    INT,
    LOW,
    NOTHING,
    READS,
    STEERS,
    VOID,
    WORD_HIGH,
    WORD_LOW,
    Node,
)
from tablerules.kernel.intrinsics import shift_right, wrap_add, wrap_mul

OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "floordiv", "mod", "lshift", "rshift", "xor")},
    "bit_and": operator.and_,
    "bit_or": operator.or_,
    "min": min,
    "max": max,
    "wrap_add": wrap_add,
    "wrap_mul": wrap_mul,
    "shift_right": shift_right,
}
_COMMUTATIVE = {"add", "mul", "bit_and", "bit_or", "xor", "min", "max", "wrap_add", "wrap_mul"}
_SHIFTS = ("lshift", "rshift", "shift_right")
_NEUTRAL = dict.fromkeys(("add", "bit_or", "xor", "lshift", "rshift"), 0) | {"mul": 1, "floordiv": 1, "bit_and": -1}
_KEPT = ACTS | STEERS


@lru_cache(maxsize=4096)
def const(value: int) -> Node:
    """An integer. Its key is exact, so that `(1 << 63) - 1` folds as it does in Python; its bounds are wrapped."""
    wrapped = wrap_add(value, 0)
    return Node("const", (), INT, int(value), wrapped, wrapped)


def bounded(op: str, args: Sequence[Node], lo: int, hi: int) -> Node:
    """An integer operation, or the constant that its bounds leave."""
    node = Node(op, args, INT, None, max(lo, LOW), min(hi, HIGH))
    return const(lo) if lo == hi and not node.effects & _KEPT else node


def arithmetic(op: str, a: Node, b: Node) -> Node:
    """One of the `ARITHMETIC` operations."""
    if a.op == "const":
        if b.op == "const":
            if (op in ("floordiv", "mod") and b.key == 0) or (op in _SHIFTS and not 0 <= b.key <= 64):
                return Node(op, (a, b), INT)  # Code that a test on the operands keeps from running.
            return const(ARITHMETIC[op](a.key, b.key))
        if op in _COMMUTATIVE:
            a, b = b, a
    if b.op == "const":
        if op == "sub":
            op, b = "add", const(-b.key)
        if _NEUTRAL.get(op) == b.key:
            return a
        if op in ("add", "mul") and a.op == op and a.args[1].op == "const":
            return arithmetic(op, a.args[0], arithmetic(op, a.args[1], b))
        if op == "mul" and has_offset(a) and _is_modest(b):
            return arithmetic("add", arithmetic("mul", a.args[0], b), const(a.args[1].key * b.key))
        if op == "mod" and 0 <= a.lo <= a.hi < b.key:
            return a
    elif op in ("add", "sub"):
        if has_offset(a) and _is_modest(b):
            return arithmetic("add", arithmetic(op, a.args[0], b), a.args[1])
        if has_offset(b) and _is_modest(a):
            return arithmetic(op, arithmetic(op, a, b.args[0]), b.args[1])
    if op in ("min", "max"):
        for winner, loser in ((a, b), (b, a)):
            if (winner.hi <= loser.lo if op == "min" else winner.lo >= loser.hi) and not loser.effects & _KEPT:
                return winner
    return bounded(op, (a, b), *_bounds(op, a, b))


def has_offset(node: Node) -> bool:
    """Whether a node is a term plus a constant."""
    return node.op == "add" and node.args[1].op == "const" and _is_modest(node.args[1])


def _is_modest(node: Node) -> bool:
    return node.op != "const" or WORD_LOW <= node.lo <= WORD_HIGH


def _bounds(op: str, a: Node, b: Node) -> tuple[int, int]:
    """Regrouping terms can make a partial result overflow, so a result that may do so has no bounds at all."""
    if op == "add":
        lo, hi = a.lo + b.lo, a.hi + b.hi
    elif op == "sub":
        lo, hi = a.lo - b.hi, a.hi - b.lo
    elif op in ("mul", "min", "max") or (op == "floordiv" and b.lo > 0) or (op in _SHIFTS and 0 <= b.lo <= b.hi < 64):
        if op == "shift_right" and a.lo < 0:
            return (0, shift_right(-1, b.lo)) if b.lo else (LOW, HIGH)
        corners = [ARITHMETIC[op](x, y) for x in (a.lo, a.hi) for y in (b.lo, b.hi)]
        lo, hi = min(corners), max(corners)
    elif op == "floordiv":
        hi = max(-a.lo, a.hi)
        lo = 0 if a.lo >= 0 and b.lo >= 0 else -hi
    elif op == "mod":
        lo, hi = min(b.lo + 1, 0), max(b.hi - 1, 0)
    elif op == "bit_and" and (a.lo >= 0 or b.lo >= 0):
        lo, hi = 0, min(side.hi for side in (a, b) if side.lo >= 0)
    elif op in ("bit_and", "bit_or", "xor"):
        hi = (1 << max(a.hi, b.hi, ~a.lo, ~b.lo).bit_length()) - 1
        lo = 0 if a.lo >= 0 and b.lo >= 0 else ~hi
    else:
        return LOW, HIGH
    return (lo, hi) if lo >= LOW and hi <= HIGH else (LOW, HIGH)


def absolute(a: Node) -> Node:
    """`abs(a)`."""
    return a if a.lo >= 0 else bounded("abs", (a,), max(0, -a.hi), max(-a.lo, a.hi))


def compare(op: str, a: Node, b: Node) -> Node:
    """One of the six comparisons of integers."""
    if a.op == "const" and b.op != "const":
        op, a, b = MIRRORED[op], b, a
    if op in ("eq", "ne"):
        if b.op == "const" and b.key in (0, 1) and a.lo == 0 and a.hi == 1:
            if (op == "eq") == (b.key == 1):
                return a
            if a.op in OPPOSITE:
                return compare(OPPOSITE[a.op], *a.args)
            op, b = "eq", const(0)
        always, never = a.lo == a.hi == b.lo == b.hi, a.hi < b.lo or b.hi < a.lo
    elif op in ("lt", "ge"):
        always, never = a.hi < b.lo, a.lo >= b.hi
    else:
        always, never = a.lo > b.hi, a.hi <= b.lo
    if op in ("ne", "ge", "le"):
        always, never = never, always
    return bounded(op, (a, b), int(always), int(not never))


def truth(node: Node) -> bool | None:
    """Whether a condition holds, if that is known."""
    if node.lo > 0 or node.hi < 0:
        return True
    return False if node.lo == node.hi else None


def logical(op: str, a: Node, b: Node) -> Node:
    """`a and b` or `a or b`, which give one of their operands."""
    known = truth(a)
    if known is not None:
        return seq([a, b]) if known == (op == "and") else a
    if b.op == "const" and (b.key == 0 if op == "or" else b.key == 1 and a.lo == 0 and a.hi == 1):
        return a
    if op == "and":
        return bounded(op, (a, b), min(0, b.lo), max(0, b.hi))
    return bounded(op, (a, b), min(a.lo or 1, b.lo), max(a.hi, b.hi))


def to_float(node: Node) -> Node:
    """The same number as a float."""
    if node.type == FLOAT:
        return node
    return Node("const", (), FLOAT, float(node.key)) if node.op == "const" else Node("convert", (node,), FLOAT)


def load(address: Node, lo: int = WORD_LOW, hi: int = WORD_HIGH) -> Node:
    """`M[address]`, which is within the bounds."""
    return const(lo) if lo == hi else Node("load", (address,), INT, None, lo, hi, READS)


def store(value: Node, address: Node) -> Node:
    """`M[address] = value`."""
    return Node("store", (value, address), effects=ACTS)


def assign(local: int, value: Node) -> Node:
    """Set a local."""
    return Node("set", (value,), VOID, local, effects=STEERS)


def leave(label: int, *value: Node) -> Node:
    """Jump to the end of a block."""
    return Node("leave", value, VOID, label, effects=STEERS)


def seq(steps: Sequence[Node]) -> Node:
    """Steps in order, flattened, without those that have no effect."""
    flat: list[Node] = []
    for step in steps:
        if flat and not flat[-1].effects & _KEPT:
            flat.pop()
        if step.op == "seq" and step.args:
            flat.extend(step.args)
        else:
            flat.append(step)
    if len(flat) > 1 and flat[-1] is NOTHING and flat[-2].type == VOID:
        flat.pop()
    if len(flat) < 2:
        return flat[0] if flat else NOTHING
    return Node("seq", flat, flat[-1].type, None, flat[-1].lo, flat[-1].hi)


def branch(condition: Node, yes: Node, no: Node, type: str = VOID) -> Node:
    """`if`. Where it gives a value, an arm without one is an arm that never ends."""
    known = truth(condition)
    if known is not None:
        return seq([condition, yes if known else no])
    if type == VOID and not (yes.effects | no.effects) & _KEPT:
        return seq([condition, NOTHING])
    if type != INT:
        return Node("if", (condition, yes, no), type)
    if yes.op == no.op == "const" and {yes.key, no.key} == {0, 1}:
        return compare("ne" if yes.key else "eq", condition, const(0))
    arms = [arm for arm in (yes, no) if arm.type] or [yes]
    return bounded("if", (condition, yes, no), min(arm.lo for arm in arms), max(arm.hi for arm in arms))


def scope(body: Node) -> Node:
    """An inlined body. Seen from outside, it neither jumps nor sets anything."""
    if not body.effects & STEERS:
        return body
    if not body.effects & ACTS and (body.lo == body.hi or body.type == VOID):
        return const(body.lo) if body.type else NOTHING
    if body.op == "seq" and has_offset(body.args[-1]):
        term, offset = body.args[-1].args
        return arithmetic("add", scope(seq([*body.args[:-1], term])), offset)
    node = Node("scope", (body,), body.type, None, body.lo, body.hi)
    node.effects &= ~STEERS
    return node
