"""Randomness. Each number is a hash of the seed, a stream's name and owner, and that stream's own counter."""

from typing import Final

from tablerules.kernel.afterstates import keep_afterstate
from tablerules.kernel.faults import BAD_SCRIPT, NO_FACES
from tablerules.kernel.intrinsics import M, fault, shift_right, wrap_add, wrap_mul
from tablerules.kernel.knowledge import meet_chance
from tablerules.kernel.lists import position_of
from tablerules.kernel.memory import (
    FIRST_LUCK,
    FORESEEING,
    LEARNED,
    LOOKING_AHEAD,
    MAX_INT,
    NEXT_ROLL,
    NONE,
    ROLLS_END,
    SEED_HIGH,
    SEED_LOW,
)

GOLDEN: Final = -7046029254386353131  # 2**64 over the golden ratio


def mix(value: int) -> int:
    """The one mixer: SplitMix64's finaliser."""
    value = wrap_mul(value ^ shift_right(value, 30), -4658895280553007687)
    value = wrap_mul(value ^ shift_right(value, 27), -7723592293110705685)
    return value ^ shift_right(value, 31)


def mix_in(key: int, value: int) -> int:
    return mix(wrap_add(key, wrap_mul(value + 1, GOLDEN)))


def game_seed() -> int:
    return M[SEED_HIGH] << 32 | M[SEED_LOW] & 0xFFFFFFFF


def set_seed(seed: int) -> None:
    M[SEED_HIGH] = seed >> 32
    M[SEED_LOW] = (seed & MAX_INT) - (seed & 0x80000000)


def below(bits: int, limit: int) -> int:
    """A number from 0 up to the limit, made of 64 random bits."""
    return shift_right(bits, 32) * limit >> 32


def next_bits(stream: int, counter: int) -> int:
    """`counter` is the address of the stream's counter."""
    if M[FORESEEING] and not M[LOOKING_AHEAD]:
        keep_afterstate()
        return M[FIRST_LUCK] << 32
    M[counter] = (M[counter] + 1) & MAX_INT
    M[LEARNED] |= not M[LOOKING_AHEAD]
    return mix_in(mix_in(game_seed(), stream), M[counter])


def roll(faces: int, stream: int, counters: int, seat: int, tag: int, rule_line: int) -> int:
    """`counters` has one for each seat, after one for nobody. `tag` is the log's tag for the faces' type."""
    if M[faces] == 0:
        fault(NO_FACES, rule_line, 0)
    meet_chance()
    if M[NEXT_ROLL] < M[ROLLS_END] and not M[LOOKING_AHEAD]:
        return scripted_roll(faces, tag, rule_line)
    seat = max(seat, 0)
    return M[faces + 1 + below(next_bits(stream + (seat << 32), counters + seat), M[faces])]


def scripted_roll(faces: int, tag: int, rule_line: int) -> int:
    """A script's entry lists what its word can mean, as pairs of a tag and a value."""
    entry = M[NEXT_ROLL]
    for index in range(1, M[entry], 2):
        if M[entry + index] == tag and position_of(faces, M[entry + index + 1]) != NONE:
            M[NEXT_ROLL] = entry + M[entry] + 1
            return M[entry + index + 1]
    fault(BAD_SCRIPT, rule_line, entry)
