"""Instruction sequences for the operations that WebAssembly lacks. Operands are instructions that push a 64-bit value
and can be repeated."""

from tablerules.compiler.runtime.wasm.tree import WORD_HIGH, WORD_LOW, Node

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
