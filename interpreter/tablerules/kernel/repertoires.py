"""Holds a learner to a repertoire, in which choices can be banned or insisted on, and counts the choices that it makes.

A choice is an option as a strategy would name it, such as `buy Crown`, `rock` or `rest`. engine/bulk/repertoires.py
numbers them from 1, and adds the table that is read here to the learner's own, so each seat can have another.
"""

from typing import Final

from tablerules.kernel.bots.table import NET_REPERTOIRE, setting, table_at
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import NETWORK, OPTIONS, TOP
from tablerules.kernel.strategies import is_face_down

# ---- The table's header. Places are counted from its start.
REPERTOIRE_COLUMNS: Final = 0  # where the counts start in a game's row, or 0 if none are kept
REPERTOIRE_RANKS: Final = 1  # the place of a rank for each choice: -1 if it is banned, 1 if insisted on, and else 0
REPERTOIRE_BLOCKS: Final = 2  # an entry for each block, from here on

# ---- A block's entry
CHOICE_PLAIN: Final = 0  # the choice of an option whose value has none of its own, or 0
CHOICE_BY_VALUE: Final = 1  # the place of the choice for each value that has one
CHOICE_LEAST: Final = 2  # the first such value
CHOICE_PAST: Final = 3
CHOICE_PICKS_CARD: Final = 4
CHOICE_ENTRY: Final = 5

# ---- The columns of one choice
CHOICE_TAKEN: Final = 0
CHOICE_BY_LOT: Final = 1  # how often a lot among the same options would have taken it, times ONE_TAKING
CHOICE_COLUMNS: Final = 2
ONE_TAKING: Final = 1 << 10


def has_repertoire() -> bool:
    return M[NETWORK] != 0 and setting(NET_REPERTOIRE) != 0


def choice_of(option: int) -> int:
    """A card that lies face down has no name, so a ban can tell the seat nothing about it."""
    table = table_at(NET_REPERTOIRE)
    entry = table + REPERTOIRE_BLOCKS + CHOICE_ENTRY * M[option]
    value = M[option + 1]
    if value < M[entry + CHOICE_LEAST] or value >= M[entry + CHOICE_PAST]:
        return M[entry + CHOICE_PLAIN]
    if M[entry + CHOICE_PICKS_CARD] and is_face_down(M[option], value):
        return M[entry + CHOICE_PLAIN]
    return M[table + M[entry + CHOICE_BY_VALUE] + value - M[entry + CHOICE_LEAST]]


def keep_best_ranked() -> None:
    """Leaves the open decision only its options of the highest rank. So a ban gives way if nothing else is on offer."""
    ranks = table_at(NET_REPERTOIRE) + M[table_at(NET_REPERTOIRE) + REPERTOIRE_RANKS]
    best = -1
    for option in range(M[OPTIONS], M[TOP], 2):
        best = max(best, M[ranks + choice_of(option)])
    end = M[OPTIONS]
    for option in range(M[OPTIONS], M[TOP], 2):
        if M[ranks + choice_of(option)] == best:
            M[end] = M[option]
            M[end + 1] = M[option + 1]
            end += 2
    M[TOP] = end


def choice_columns(row: int, option: int) -> int:
    return row + M[table_at(NET_REPERTOIRE) + REPERTOIRE_COLUMNS] + CHOICE_COLUMNS * choice_of(option)


def counts_choices() -> bool:
    """A decision with a single option is no choice."""
    return M[table_at(NET_REPERTOIRE) + REPERTOIRE_COLUMNS] != 0 and option_count() > 1


def hold_to_repertoire(row: int) -> bool:
    """Before a decision. Tells whether the option that is taken is to be counted, by `count_choice`."""
    if not has_repertoire():
        return False
    is_counted = counts_choices()
    for option in range(M[OPTIONS], M[TOP] if is_counted else 0, 2):
        M[choice_columns(row, option) + CHOICE_BY_LOT] += ONE_TAKING // option_count()
    keep_best_ranked()
    return is_counted


def count_choice(row: int, index: int) -> None:
    M[choice_columns(row, M[OPTIONS] + 2 * index) + CHOICE_TAKEN] += 1
