"""Why the kernel stops, and the checks on a ruleset's arithmetic. engine/faults.py has the words."""

from typing import Final

from tablerules.kernel.intrinsics import M, fault
from tablerules.kernel.memory import FUEL, MAX_INT, NONE

OVERFLOW: Final = 1
ZERO_DIVISION: Final = 2
NONE_USED: Final = 3
BAD_INDEX: Final = 4
LIST_FULL: Final = 5
ZONE_FULL: Final = 6
NO_FUEL: Final = 7
TOO_DEEP: Final = 8
DEAD_END: Final = 9
NOT_RUNNING: Final = 10
NO_TURN: Final = 11
BAD_SEAT: Final = 12
TOO_MANY_WAYS: Final = 13
LOOK_AHEAD_TOO_DEEP: Final = 14
LOG_FULL: Final = 15
NO_FACES: Final = 16
BAD_SCRIPT: Final = 17
BROKEN_INVARIANT: Final = 18
TOO_MANY_OPTIONS: Final = 19
NEGATIVE_LENGTH: Final = 20
TOO_MANY_LINKS: Final = 21
PLACE_TAKEN: Final = 22
PLACE_TOO_FAR: Final = 23
TOO_MANY_TRIES: Final = 30
TOO_MANY_MIXES: Final = 31
NOBODY_DECIDES: Final = 32
TOO_MANY_TRAILS: Final = 40


def checked(value: int, rule_line: int) -> int:
    if value > MAX_INT or value < -MAX_INT:
        fault(OVERFLOW, rule_line, 0)
    return value


def divisor(value: int, rule_line: int) -> int:
    if value == 0:
        fault(ZERO_DIVISION, rule_line, 0)
    return value


def present(value: int, rule_line: int) -> int:
    if value == NONE:
        fault(NONE_USED, rule_line, 0)
    return value


def spend(units: int, rule_line: int) -> None:
    left = M[FUEL] - units
    if left < 0:
        fault(NO_FUEL, rule_line, 0)
    M[FUEL] = left
