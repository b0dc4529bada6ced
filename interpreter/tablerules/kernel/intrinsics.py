"""What the integer subset cannot say for itself: the memory, wrapping arithmetic and faults.

These definitions are the reference. The Python machine runs them as they stand, bound to its own memory; the
WebAssembly translator knows each by name and emits the matching instructions.
"""

from array import array as _array
from bisect import bisect_left as _bisect
from math import sqrt as _sqrt
from operator import add as _add
from operator import ge as _at_least
from struct import pack as _pack
from typing import NoReturn

M: "memoryview[int]" = memoryview(bytearray()).cast("i")
"""The one array of 32-bit words. Each machine links the kernel against an array of its own."""

LINE_WORDS = 16
"""Changes to memory are noted a line at a time."""


class Fault(Exception):
    """The kernel stopped: `code` says why, `rule_line` where in the ruleset, and `detail` gives the offending value."""

    def __init__(self, code: int, rule_line: int, detail: int) -> None:
        super().__init__(code, rule_line, detail)
        self.code = code
        self.rule_line = rule_line
        self.detail = detail


def fault(code: int, rule_line: int, detail: int) -> NoReturn:
    """Abandon the current call into the machine. Memory stays as it is."""
    raise Fault(int(code), int(rule_line), int(detail))


def wrap_add(a: int, b: int) -> int:
    """The sum, wrapped to a signed 64-bit integer."""
    return ((a + b + (1 << 63)) & ((1 << 64) - 1)) - (1 << 63)


def wrap_mul(a: int, b: int) -> int:
    """The product, wrapped to a signed 64-bit integer."""
    return ((a * b + (1 << 63)) & ((1 << 64) - 1)) - (1 << 63)


def shift_right(a: int, n: int) -> int:
    """Shift 64 bits right by 0 to 63 places, filling with zeros."""
    return (a & ((1 << 64) - 1)) >> n if n else a


def copy_words(to: int, source: int, n: int) -> None:
    """Copy `n` words, or none if `n` is not positive. The two ranges may overlap."""
    if n > 0:
        M[to : to + n] = M[source : source + n]


def fill_words(to: int, value: int, n: int) -> None:
    """Set `n` words to `value`, or none if `n` is not positive."""
    if n > 0:
        M[to : to + n] = memoryview(_pack("i", value) * n).cast("i")


def sqrt(x: float) -> float:
    """The square root of a number that is not negative."""
    return _sqrt(x)


def add_words(to: int, a: int, b: int, count: int) -> bool:
    """Add `count` pairs of words that are not negative, and tell whether a sum is too large. If so, it has wrapped.

    Here and in the next three, `count` is a constant, and two ranges either are the same or do not overlap.
    """
    sums = [*map(_add, M[a : a + count], M[b : b + count])]
    M[to : to + count] = memoryview(_pack(f"{count}I", *sums)).cast("i")
    return max(sums, default=0) >= 1 << 31


def subtract_words(to: int, a: int, b: int, count: int) -> None:
    """Subtract words that are not negative, stopping at 0."""
    for index in range(count):
        left = M[a + index] - M[b + index]
        M[to + index] = left if left > 0 else 0


def least_words(to: int, a: int, b: int, count: int) -> None:
    """Take the lesser of each pair of words."""
    M[to : to + count] = memoryview(_pack(f"{count}i", *map(min, M[a : a + count], M[b : b + count]))).cast("i")


def words_cover(a: int, b: int, count: int) -> bool:
    """Whether each word from `a` on is at least its partner from `b` on."""
    return all(map(_at_least, M[a : a + count], M[b : b + count]))


def refresh_words(to: int, source: int, count: int) -> bool:
    """Copy a constant number of words, and tell whether that changed any. The two ranges do not overlap."""
    changed = M[to : to + count] != M[source : source + count]
    M[to : to + count] = M[source : source + count]
    return changed


def add_halves(to: int, source: int, count: int) -> None:
    """Add a constant number of words as pairs of 16-bit numbers, which wrap. The two ranges do not overlap."""
    sums, terms = M[to : to + count].cast("B").cast("H"), M[source : source + count].cast("B").cast("H")
    sums[:] = _array("H", [(a + b) & 0xFFFF for a, b in zip(sums, terms, strict=True)])


def exchange_halves(to: int, out: int, into: int, count: int) -> None:
    """As `add_halves`, but subtract one run and add another."""
    sums, old, new = (M[start : start + count].cast("B").cast("H") for start in (to, out, into))
    sums[:] = _array("H", [(a - b + c) & 0xFFFF for a, b, c in zip(sums, old, new, strict=True)])


def rectified_halves(sums: int, weights: int, count: int) -> int:
    """Over a constant number of words, as pairs of 16-bit numbers: the sum of `max(sum, 0)` times its weight.

    The result wraps to 32 bits.
    """
    units, factors = (M[start : start + count].cast("B").cast("h") for start in (sums, weights))
    return ((sum([a * b for a, b in zip(units, factors, strict=True) if a > 0]) + (1 << 31)) & 0xFFFFFFFF) - (1 << 31)


def rectified_dot(sums: int, weights: int, shift: int, count: int) -> int:
    """The sum of `max(sum, 0) >> shift` times its weight over `count` pairs of words, wrapped to 32 bits.

    `shift` is from 0 to 31, and `count` is a constant.
    """
    pairs = zip(M[sums : sums + count], M[weights : weights + count], strict=True)
    return ((sum([(a >> shift) * b for a, b in pairs if a > 0]) + (1 << 31)) & 0xFFFFFFFF) - (1 << 31)


def sum_where(keys: int, key: int, terms: int, count: int) -> int:
    """Of a constant number of terms, the sum of those whose own key is this one. Any such sum must fit a word."""
    pairs = zip(M[keys : keys + count], M[terms : terms + count], strict=True)
    return sum([term for own, term in pairs if own == key])


def refresh_span(to: int, source: int, count: int) -> int:
    """As `refresh_words`, but gives a bit for each word that changed. `count` is the constant 32."""
    old, new = M[to : to + count], M[source : source + count]
    changed = 0 if old == new else sum([1 << index for index in range(count) if old[index] != new[index]])
    old[:] = new
    return changed


def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def find_word(start: int, value: int) -> int:
    """The first address that holds the value among the 16 words from `start`, or else the one after them."""
    return start + [*M[start : start + 16], value].index(value)


def rank_words(to: int, keys: int, count: int) -> None:
    """For each key, how many of the keys are lower. Up to 15 words past the ranks may be overwritten."""
    ordered = sorted(M[keys : keys + count])
    for index in range(count):
        M[to + index] = _bisect(ordered, M[keys + index])


def assume_word(address: int, least: int, most: int) -> None:
    """Whenever a program reads this word, it is within these bounds. Only `assumptions` calls this, with constants."""
    assert least <= M[address] <= most, address


def watch_words(start: int, end: int, marks: int) -> None:
    """These words, in whole lines, are those that `copy_changes` can copy. Only `assumptions` calls this.

    From `marks` on, the machine may use a byte for each line of memory, to note which lines have been written to.
    """


def copy_changes(to: int, source: int, start: int, end: int, mirror: int) -> None:
    """Make `M[to + i]` equal `M[source + i]` for each `i` from `start` up to `end`, which are constants.

    One of `to` and `source` is the constant 0, and the other places a *mirror*: a copy of whole lines of watched
    words that nothing else writes to. So a machine need copy only the lines that have changed since it was last used.
    Mirrors are numbered from 0 to 7, and each always has the same place and range.
    """
    copy_words(to + start, source + start, end - start)
