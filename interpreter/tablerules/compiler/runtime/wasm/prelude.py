"""The intrinsics whose length is not a constant, for WebAssembly, written in the subset.

wasmtime's own copy and fill call out of the module, which costs more than moving a few words. So a short run is covered
by two fixed-size pieces, one from each end, that may overlap. A constant length needs none of this.

The emitter replaces calls of the private functions with instructions. Their bodies say what those do.
"""

from tablerules.kernel.intrinsics import M


def copy_words(to: int, source: int, n: int) -> None:
    if n < 4:
        if n >= 2:
            _move_ends(to, source, n, 2)
        elif n == 1:
            M[to] = M[source]
    elif n <= 8:
        _move_ends(to, source, n, 4)
    elif n <= 16:
        _move_ends(to, source, n, 8)
    elif n <= 32:
        _move_ends(to, source, n, 16)
    elif n <= 56:
        _move_ends(to, source, n, 28)
    else:
        _move_many(to, source, n)


def fill_words(to: int, value: int, n: int) -> None:
    if n < 4:
        if n > 0:
            M[to] = value
            M[to + (n >> 1)] = value
            M[to + n - 1] = value
    elif n <= 8:
        _set_words(to, value, 4)
        _set_words(to + n - 4, value, 4)
    elif n > 256 and value == 0:
        _clear_many(to, n)
    else:
        for address in range(to, to + n - 8, 8):
            _set_words(address, value, 8)
        _set_words(to + n - 8, value, 8)


def rank_words(to: int, keys: int, count: int) -> None:
    for first in range(0, count, 16):
        _rank_some(to + first, keys + first, keys, count, 16)


def _rank_some(to: int, own: int, keys: int, count: int, n: int) -> None:
    """For each of `n` words from `own`, how many of the keys are lower. `n` is a constant, and there is a key."""
    for index in range(n):
        M[to + index] = 0
        for address in range(keys, keys + count):
            M[to + index] += M[address] < M[own + index]


def _move_ends(to: int, source: int, n: int, piece: int) -> None:
    """Copy from `piece` to twice `piece` words. `piece` is a constant."""
    _move_many(to, source, n)


def _move_many(to: int, source: int, n: int) -> None:
    for step in range(n):
        index = step if to < source else n - 1 - step
        M[to + index] = M[source + index]


def _set_words(to: int, value: int, n: int) -> None:
    """`n` is a constant."""
    for address in range(to, to + n):
        M[address] = value


def _clear_many(to: int, n: int) -> None:
    _set_words(to, 0, n)
