"""Instruction sequences for the operations that WebAssembly lacks. Operands are instructions that push a 64-bit value
and can be repeated."""

from collections.abc import Callable

from tablerules.compiler.wasm.tree import WORD_HIGH, WORD_LOW, Node

Temporary = Callable[[str], str]
"""Gives a free local of a type."""

TO_BYTES = "i32.wrap_i64 i32.const 2 i32.shl"


def floor_division(node: Node, a: str, b: str) -> str:
    """`a // b` or `a % b`. WebAssembly rounds towards zero, and Python down."""
    dividend, divisor = node.args
    quotient = node.op == "floordiv"
    if divisor.op == "const" and divisor.lo > 0 and divisor.lo.bit_count() == 1:
        shift, mask = divisor.lo.bit_length() - 1, divisor.lo - 1
        return f"{a} i64.const {shift} i64.shr_s" if quotient else f"{a} i64.const {mask} i64.and"
    if divisor.lo < 0:
        remainder = f"{a} {b} i64.rem_s"
        too_high = f"{remainder} i64.const 0 i64.ne {a} {b} i64.xor i64.const 0 i64.lt_s i32.and"
        if quotient:
            return f"{a} {b} i64.div_s {too_high} i64.extend_i32_u i64.sub"
        return f"{remainder} {b} i64.const 0 {too_high} select i64.add"
    narrow = dividend.lo >= 2 * WORD_LOW and max(dividend.hi, divisor.hi) <= 2 * WORD_HIGH + 1

    def unsigned(op: str, top: str) -> str:
        return f"{top} i32.wrap_i64 {b} i32.wrap_i64 i32.{op} i64.extend_i32_u" if narrow else f"{top} {b} i64.{op}"

    if dividend.lo >= 0:
        return unsigned("div_u" if quotient else "rem_u", a)
    flip = f"{a} i64.const 63 i64.shr_s i64.xor"  # For a negative `a`, a // b is ~(~a // b).
    floored = f"{unsigned('div_u', f'{a} {flip}')} {flip}"
    return floored if quotient else f"{a} {floored} {b} i64.mul i64.sub"


def outside(value: str, lo: int, hi: int) -> str:
    """One test for `value < lo or value > hi`."""
    if (lo, hi) == (WORD_LOW, WORD_HIGH):
        return f"{value} i64.extend32_s {value} i64.ne"
    return f"{value} i64.const {lo} i64.sub i64.const {hi - lo} i64.gt_u"


def _addresses(operands: list[str], temporary: Temporary) -> tuple[str, list[str]]:
    """Code that works out each operand in bytes once, and the instructions that then push them."""
    slots = [temporary("i32") for _ in operands]
    code = " ".join(f"{operand} {TO_BYTES} local.set {slot}" for operand, slot in zip(operands, slots, strict=True))
    return code, [f"local.get {slot}" for slot in slots]


def _vectors(words: int) -> range:
    """The offset of each vector in a run of words."""
    return range(0, 4 * words, 16)


def _move_ends(node: Node, operands: list[str], temporary: Temporary) -> str:
    to, source, length, _ = [f"{operand} {TO_BYTES}" for operand in operands]
    piece = node.args[-1].key
    type = "i64" if piece == 2 else "v128"
    ends = [""] if node.args[2].hi == piece else ["", f"{length} i32.add i32.const {4 * piece} i32.sub"]
    parts = [(end, at, temporary(type)) for end in ends for at in _vectors(piece)]
    loads = [f"{source} {end} {type}.load offset={at} local.set {local}" for end, at, local in parts]
    stores = [f"{to} {end} local.get {local} {type}.store offset={at}" for end, at, local in parts]
    return " ".join(loads + stores)


def _move_many(node: Node, operands: list[str], temporary: Temporary) -> str:
    return " ".join([*(f"{operand} {TO_BYTES}" for operand in operands), "memory.copy"])


def _set_words(node: Node, operands: list[str], temporary: Temporary) -> str:
    value = f"{operands[1]} i32.wrap_i64 i32x4.splat"
    return " ".join(f"{operands[0]} {TO_BYTES} {value} v128.store offset={at}" for at in _vectors(node.args[-1].key))


def _clear_many(node: Node, operands: list[str], temporary: Temporary) -> str:
    return f"{operands[0]} {TO_BYTES} i32.const 0 {operands[1]} {TO_BYTES} memory.fill"


def _add_scaled_words(node: Node, operands: list[str], temporary: Temporary) -> str:
    code, (to, source) = _addresses(operands[:2], temporary)
    factor = node.args[2]
    if factor.op == "const" and factor.key in (1, -1):
        add = "i32x4.add" if factor.key == 1 else "i32x4.sub"
    else:
        add = f"{operands[2]} i32.wrap_i64 i32x4.splat i32x4.mul i32x4.add"
    for at in _vectors(node.args[-1].key):
        code += f" {to} {to} v128.load offset={at} {source} v128.load offset={at} {add} v128.store offset={at}"
    return code


def _rectified_dot(node: Node, operands: list[str], temporary: Temporary) -> str:
    code, (sums, weights) = _addresses(operands[:2], temporary)
    zero, total = "v128.const i64x2 0 0", temporary("v128")
    code += f" {zero}"
    for at in _vectors(node.args[-1].key):
        code += f" {sums} v128.load offset={at} {zero} i32x4.max_s {operands[2]} i32.wrap_i64 i32x4.shr_s"
        code += f" {weights} v128.load offset={at} i32x4.mul i32x4.add"
    lanes = " ".join(f"local.get {total} i32x4.extract_lane {lane}" for lane in range(4))
    return f"{code} local.set {total} {lanes} i32.add i32.add i32.add i64.extend_i32_s"


def _equal_words(node: Node, operands: list[str], temporary: Temporary) -> str:
    code, (a, b) = _addresses(operands, temporary)
    same = [f"{a} v128.load offset={at} {b} v128.load offset={at} i32x4.eq" for at in _vectors(16)]
    halves = f"{same[0]} {same[1]} i16x8.narrow_i32x4_s {same[2]} {same[3]} i16x8.narrow_i32x4_s"
    return f"{code} {halves} i8x16.narrow_i16x8_s i8x16.bitmask i32.const -1 i32.xor i32.ctz i64.extend_i32_u"


PRIMITIVES: dict[str, Callable[[Node, list[str], Temporary], str]] = {
    **{write.__name__: write for write in (_move_ends, _move_many, _set_words, _clear_many, _equal_words)},
    "add_scaled_words": _add_scaled_words,
    "rectified_dot": _rectified_dot,
}
"""The functions of the prelude, and the intrinsics, whose calls become instructions. Each is given the call."""

BUILT_IN = {*PRIMITIVES, "copy_changes"}

WRITERS = {"_move_ends": 2, "_move_many": 2, "_set_words": 2, "_clear_many": 1, "add_scaled_words": 3}
"""The primitives that write at their first argument, each with the place of the argument that counts the words."""
