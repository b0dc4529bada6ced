"""The header of a learner's table, whose address is in the register NETWORK. lab/learning/tables.py writes it.

Places in the table are offsets from its start, and fractions are multiples of UNIT.
"""

from typing import Final

from tablerules.kernel.intrinsics import M
from tablerules.kernel.memory import MAX_INT, NETWORK, WORK_DONE

WIDTH: Final = 128  # hidden units
ROW_WORDS_EACH: Final = WIDTH // 2  # A row has a weight of 16 bits for each unit.
BIAS_INPUT: Final = 4.0  # what the second weight of an output is multiplied by
LAST_ROUND: Final = 39  # Later rounds have the output weights of this one.

# ---- What it plays for
NET_WIN: Final = 0  # the utility of a whole win
NET_POINT: Final = 1  # the utility of a unit of margin, times 256
NET_FLOOR: Final = 2  # No standing counts as lower than this, and a seat that is out stands here.
NET_HAS_RIVALS: Final = 3  # 0 if all seats always score alike
NET_SCORING: Final = 4  # how much of the scoring works before the end: 0, READS_SCORES or RECKONS
NET_GUIDE: Final = 20  # the points that a unit of the ruleset's estimate counts as, shifted by GUIDE_BITS
# ---- How it searches
NET_READS_DEFINITIONS: Final = 16  # whether it has the features of beliefs.py
NET_HEADS: Final = 5  # for how many seats it has a value, counted from the viewer
NET_ADVANTAGE: Final = 6  # the usual size of advantages and errors
NET_ENTROPY: Final = 7
NET_EXPLORATION: Final = 8
NET_LEAST_VISITS: Final = 17  # that the improved policy counts on
NET_GUESSES: Final = 19  # whether it samples gambles on what other seats know
NET_PATIENCE: Final = 9  # the number of its decisions after which a game has gone on too long
NET_READING_WORK: Final = 10  # what it costs to read a position
# ---- The network
NET_SUM_BITS: Final = 11  # A weight of 1 in the first layer is 1 shifted by this many bits.
NET_VALUE_BITS: Final = 12
NET_POLICY_BITS: Final = 13
NET_BY_ROUND: Final = 14  # a row of output weights for each round and head
NET_BY_PHASE: Final = 15  # and one for each phase and head
NET_REPERTOIRE: Final = 18  # the table of kernel/repertoires.py, or 0
NET_BLOCKS: Final = 21  # an entry for each block
NET_PARTS: Final = 21  # plus a seat: its part (features.py)

# ---- A block's entry
ENTRY_LOCALS: Final = 0  # of a question or a return: the readers of its frame
ENTRY_LOCALS_END: Final = 1
ENTRY_POLICY: Final = 2  # of an option: the reader whose rows give its logit
ENTRY_CHOSEN: Final = 3  # the reader that makes it a feature of its afterstate
ENTRY_CREDIT: Final = 4  # how many sampled outcomes the value of that afterstate is worth
ENTRY_WORDS: Final = 5

READS_SCORES: Final = 1
RECKONS: Final = 2  # It also runs the last phases, if they ask nothing and only award points.


def setting(entry: int) -> int:
    return M[M[NETWORK] + entry]


def table_at(entry: int) -> int:
    return M[NETWORK] + setting(entry)


def block_word(block: int, which: int) -> int:
    return M[table_at(NET_BLOCKS) + block * ENTRY_WORDS + which]


def entry_address(block: int, which: int) -> int:
    return M[NETWORK] + block_word(block, which)


def count_work(work: int) -> None:
    """Training is budgeted in these units, which are those of the rules' fuel."""
    M[WORK_DONE] = min(M[WORK_DONE] + work, MAX_INT)
