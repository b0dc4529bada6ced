"""Writes the intrinsics and the prelude's primitives that work on runs of words, as vector instructions.

A run of constant length is cut into pieces of four, two and one words that never overlap: a processor is slow to load
what two stores have just written.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tablerules.compiler.runtime.wasm.instructions import TO_BYTES
from tablerules.compiler.runtime.wasm.tree import Node

Temporary = Callable[[str], str]
"""Gives a free local of a type."""

_ZERO = "v128.const i64x2 0 0"


@dataclass(frozen=True)
class _Piece:
    offset: int
    words: int

    def load(self, address: str) -> str:
        """Lanes beyond the piece are 0."""
        how = "load" if self.words == 4 else f"load{32 * self.words}_zero"
        return f"{address} v128.{how} offset={self.offset}"

    def store(self, address: str, value: str) -> str:
        if self.words == 4:
            return f"{address} {value} v128.store offset={self.offset}"
        return f"{address} {value} v128.store{32 * self.words}_lane offset={self.offset} 0"


def _pieces(count: int) -> Iterator[_Piece]:
    done = 0
    for words in (4, 2, 1):
        while count - done >= words:
            yield _Piece(4 * done, words)
            done += words


@dataclass(frozen=True)
class Site:
    """One call. Each operand is an instruction that pushes a 64-bit value and can be repeated."""

    node: Node
    operands: list[str]
    temporary: Temporary

    def in_bytes(self, count: int) -> list[str]:
        """The first so many operands. Cranelift works each out once, however often it is written."""
        return [f"{operand} {TO_BYTES}" for operand in self.operands[:count]]

    def splat(self, place: int) -> str:
        return f"{self.operands[place]} i32.wrap_i64 i32x4.splat"

    def pieces(self) -> Iterator[_Piece]:
        """Of the run whose length is the last argument."""
        return _pieces(self.node.args[-1].key)


def _move(site: Site, starts: list[str]) -> str:
    """Copies a run at each of these distances, with every load before any store."""
    to, source = site.in_bytes(2)
    parts = [(start, piece, site.temporary("v128")) for start in starts for piece in site.pieces()]
    loads = [f"{piece.load(f'{source} {start}')} local.set {local}" for start, piece, local in parts]
    return " ".join(loads + [piece.store(f"{to} {start}", f"local.get {local}") for start, piece, local in parts])


def _move_ends(site: Site) -> str:
    return _move(site, ["", f"{site.in_bytes(3)[2]} i32.add i32.const {4 * site.node.args[-1].key} i32.sub"])


def _set_words(site: Site) -> str:
    return " ".join(piece.store(site.in_bytes(1)[0], site.splat(1)) for piece in site.pieces())


def _clear_many(site: Site) -> str:
    to, length = site.in_bytes(2)
    return f"{to} i32.const 0 {length} memory.fill"


def _pairwise(site: Site, operation: str) -> str:
    to, a, b = site.in_bytes(3)
    return " ".join(piece.store(to, f"{piece.load(a)} {piece.load(b)} {operation}") for piece in site.pieces())


def _add_words(site: Site) -> str:
    total, signs = site.temporary("v128"), site.temporary("v128")
    keep_sign = f"local.tee {total} local.get {signs} v128.or local.set {signs} local.get {total}"
    sums = _pairwise(site, f"i32x4.add {keep_sign}")
    return f"{_ZERO} local.set {signs} {sums} local.get {signs} i32x4.bitmask i32.const 0 i32.ne i64.extend_i32_u"


def _words_cover(site: Site) -> str:
    a, b = site.in_bytes(2)
    short = " ".join(f"{piece.load(a)} {piece.load(b)} i32x4.lt_s v128.or" for piece in site.pieces())
    return f"{_ZERO} {short} i32x4.bitmask i32.eqz i64.extend_i32_u"


def _refresh_words(site: Site) -> str:
    (to, source), new = site.in_bytes(2), site.temporary("v128")
    steps = [
        f"{piece.load(source)} local.tee {new} {piece.load(to)} v128.xor v128.or {piece.store(to, f'local.get {new}')}"
        for piece in site.pieces()
    ]
    return f"{_ZERO} {' '.join(steps)} v128.any_true i64.extend_i32_u"


def _add_halves(site: Site) -> str:
    to, source = site.in_bytes(2)
    return " ".join(piece.store(to, f"{piece.load(to)} {piece.load(source)} i16x8.add") for piece in site.pieces())


def _exchange_halves(site: Site) -> str:
    to, out, into = site.in_bytes(3)
    return " ".join(
        piece.store(to, f"{piece.load(to)} {piece.load(out)} i16x8.sub {piece.load(into)} i16x8.add")
        for piece in site.pieces()
    )


def _rectified_halves(site: Site) -> str:
    sums, weights = site.in_bytes(2)
    products = [f"{piece.load(sums)} {_ZERO} i16x8.max_s {piece.load(weights)}" for piece in site.pieces()]
    return _total(site, [f"{pair} i32x4.dot_i16x8_s" for pair in products])


def _rectified_dot(site: Site) -> str:
    sums, weights = site.in_bytes(2)
    rectify = f"{_ZERO} i32x4.max_s {site.operands[2]} i32.wrap_i64 i32x4.shr_s"
    return _total(site, [f"{piece.load(sums)} {rectify} {piece.load(weights)} i32x4.mul" for piece in site.pieces()])


def _sum_where(site: Site) -> str:
    (keys, _, terms), is_key = site.in_bytes(3), f"{site.splat(1)} i32x4.eq"
    return _total(site, [f"{piece.load(keys)} {is_key} {piece.load(terms)} v128.and" for piece in site.pieces()])


def _total(site: Site, vectors: list[str]) -> str:
    """Of all their lanes."""
    total, added = site.temporary("v128"), " ".join(f"{vector} i32x4.add" for vector in vectors)
    lanes = " ".join(f"local.get {total} i32x4.extract_lane {lane}" for lane in range(4))
    return f"{_ZERO} {added} local.set {total} {lanes} i32.add i32.add i32.add i64.extend_i32_s"


def _rank_some(site: Site) -> str:
    (to, own, keys, length), at, key = site.in_bytes(4), site.temporary("i32"), site.temporary("v128")
    parts = [(piece, site.temporary("v128"), site.temporary("v128")) for piece in site.pieces()]
    before = [f"{piece.load(own)} local.set {words} {_ZERO} local.set {ranks}" for piece, words, ranks in parts]
    counting = [
        f"local.get {ranks} local.get {words} local.get {key} i32x4.gt_s i32x4.sub local.set {ranks}"
        for _, words, ranks in parts
    ]
    again = f"local.get {at} i32.const 4 i32.add local.tee {at} {keys} {length} i32.add i32.ne br_if 0"
    loop = (
        f"{keys} local.set {at} loop local.get {at} v128.load32_splat local.set {key} {' '.join(counting)} {again} end"
    )
    return " ".join([*before, loop, *(piece.store(to, f"local.get {ranks}") for piece, _, ranks in parts)])


def _true_lanes(tests: list[str]) -> str:
    """A bit for each lane of four comparisons."""
    halves = f"{tests[0]} {tests[1]} i16x8.narrow_i32x4_s {tests[2]} {tests[3]} i16x8.narrow_i32x4_s"
    return f"{halves} i8x16.narrow_i16x8_s i8x16.bitmask"


def _refresh_span(site: Site) -> str:
    (to, source), new = site.in_bytes(2), site.temporary("v128")
    same = [
        f"{piece.load(source)} local.tee {new} {piece.load(to)} i32x4.eq {piece.store(to, f'local.get {new}')}"
        for piece in site.pieces()
    ]
    both = f"{_true_lanes(same[:4])} {_true_lanes(same[4:])} i32.const 16 i32.shl i32.or"
    return f"{both} i32.const -1 i32.xor i64.extend_i32_u"


def _find_word(site: Site) -> str:
    same = _true_lanes([f"{piece.load(site.in_bytes(1)[0])} {site.splat(1)} i32x4.eq" for piece in _pieces(16)])
    return f"{same} i32.const {1 << 16} i32.or i32.ctz i64.extend_i32_u {site.operands[0]} i64.add"


@dataclass(frozen=True)
class Primitive:
    write: Callable[[Site], str]
    count: int | None = None
    """If it stores words at its first argument, the place of the argument that says how many."""


PRIMITIVES = {
    "_move_exactly": Primitive(lambda site: _move(site, [""]), 2),
    "_move_ends": Primitive(_move_ends, 2),
    "_move_many": Primitive(lambda site: " ".join([*site.in_bytes(3), "memory.copy"]), 2),
    "_set_words": Primitive(_set_words, 2),
    "_clear_many": Primitive(_clear_many, 1),
    "_rank_some": Primitive(_rank_some, 4),
    "find_word": Primitive(_find_word),
    "add_words": Primitive(_add_words, 3),
    "subtract_words": Primitive(lambda site: _pairwise(site, f"i32x4.sub {_ZERO} i32x4.max_s"), 3),
    "least_words": Primitive(lambda site: _pairwise(site, "i32x4.min_s"), 3),
    "words_cover": Primitive(_words_cover),
    "refresh_words": Primitive(_refresh_words, 2),
    "refresh_span": Primitive(_refresh_span, 2),
    "lowest_bit": Primitive(lambda site: f"{site.operands[0]} i64.ctz"),
    "add_halves": Primitive(_add_halves, 2),
    "exchange_halves": Primitive(_exchange_halves, 3),
    "rectified_halves": Primitive(_rectified_halves),
    "rectified_dot": Primitive(_rectified_dot),
    "sum_where": Primitive(_sum_where),
}

BUILT_IN = {*PRIMITIVES, "copy_changes"}
"""The functions whose calls become instructions."""

OF_CONSTANT_LENGTH = {"copy_words": "_move_exactly", "fill_words": "_set_words"}
"""What these become when their length is a constant, up to `LONGEST_RUN`."""
LONGEST_RUN = 56
