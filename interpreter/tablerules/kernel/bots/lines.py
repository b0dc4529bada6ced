"""The plans that are in the running, and how each has turned out in the samples so far.

Of the plans that take no gamble, only the best is kept. A plan drops out once it is clearly behind the leader, sample
for sample, or when the steps that are left are better spent on those ahead of it.
"""

from typing import Final

from tablerules.kernel.bots.arena import LINE_COUNT, ROOM, STEPS_LEFT, long_at, put_long
from tablerules.kernel.bots.turns import LONGEST_PLAN
from tablerules.kernel.intrinsics import M, copy_words

MOST_LINES: Final = 24
MOST_SAMPLES: Final = 64
FEW_SAMPLES: Final = 3  # enough to judge by, if two plans share their luck
SOME_SAMPLES: Final = 8  # for a gamble to drop out otherwise
MANY_SAMPLES: Final = 24  # for a safe plan to: enough that a risk of 1 in 6 seldom goes unseen

LINE_GAMBLES: Final = 0
LINE_LENGTH: Final = 1
LINE_STEPS: Final = 2  # what it takes to try it once more
LINE_TOTAL: Final = 3  # two words
LINE_PATH: Final = 5  # its options
LINE_OUTCOMES: Final = LINE_PATH + LONGEST_PLAN + 1  # two words for each sample
LINE_SIZE: Final = LINE_OUTCOMES + 2 * MOST_SAMPLES

PATH: Final = ROOM  # the options on the way to the position that is being thought about
LINES: Final = PATH + LONGEST_PLAN + 1
LINES_END: Final = LINES + MOST_LINES * LINE_SIZE


def line_total(line: int) -> int:
    return long_at(line + LINE_TOTAL)


def outcome_of(line: int, sample: int) -> int:
    return long_at(line + LINE_OUTCOMES + 2 * sample)


def add_outcome(line: int, sample: int, worth: int) -> None:
    put_long(line + LINE_OUTCOMES + 2 * sample, worth)
    put_long(line + LINE_TOTAL, worth + (line_total(line) if sample else 0))


def past_lines() -> int:
    return LINES + M[LINE_COUNT] * LINE_SIZE


def enter_line(length: int, gambles: bool, worth: int, steps: int) -> None:
    """PATH, as it has turned out in the first sample."""
    line = LINES
    while line < past_lines() and (gambles or M[line + LINE_GAMBLES]):
        line += LINE_SIZE
    if line == LINES_END:
        line = last_gamble()
    if line == past_lines():
        M[LINE_COUNT] += 1
    elif line_total(line) >= worth and M[line + LINE_GAMBLES] == gambles:
        return
    M[line + LINE_GAMBLES] = gambles
    M[line + LINE_LENGTH] = length
    M[line + LINE_STEPS] = steps if gambles else 0
    copy_words(line + LINE_PATH, PATH, length)
    add_outcome(line, 0, worth)


def leading_line() -> int:
    best = LINES
    for line in range(LINES, past_lines(), LINE_SIZE):
        if line_total(line) > line_total(best):
            best = line
    return best


def last_gamble() -> int:
    """The one that has done worst, or 0 if there is none."""
    worst = 0
    for line in range(LINES, past_lines(), LINE_SIZE):
        if M[line + LINE_GAMBLES] and (worst == 0 or line_total(line) <= line_total(worst)):
            worst = line
    return worst


def drop_line(line: int, samples: int) -> None:
    M[LINE_COUNT] -= 1
    copy_words(line, past_lines(), LINE_OUTCOMES + 2 * samples)


def narrow_lines(samples: int) -> bool:
    """Drops plans, and gives whether another sample may yet change the choice."""
    line = LINES
    leader = leading_line()
    while samples >= FEW_SAMPLES and line < past_lines():
        if line != leader and is_beaten(line, leader, samples):
            drop_line(line, samples)
            leader = leading_line()
        else:
            line += LINE_SIZE
    steps = 0
    for line in range(LINES, past_lines(), LINE_SIZE):
        steps += M[line + LINE_STEPS]
    while M[LINE_COUNT] > 2 and 2 * steps > M[STEPS_LEFT]:
        line = last_gamble()
        if line == leading_line():
            break
        steps -= M[line + LINE_STEPS]
        drop_line(line, samples)
    differ = False
    for line in range(LINES, past_lines(), LINE_SIZE):
        differ = differ or M[line + LINE_PATH] != M[LINES + LINE_PATH]
    return differ and M[STEPS_LEFT] > 0 and samples < MOST_SAMPLES


def is_beaten(line: int, leader: int, samples: int) -> bool:
    """Whether it is behind by twice the standard error of the gap."""
    if samples < MANY_SAMPLES and not M[line + LINE_GAMBLES] and line_total(line) != line_total(leader):
        return False
    gap = float(line_total(leader) - line_total(line)) / samples
    mean = float(line_total(leader)) / samples
    gaps_spread = 0.0
    own_spread = 0.0
    for sample in range(samples):
        off = float(outcome_of(leader, sample) - outcome_of(line, sample)) - gap
        gaps_spread += off * off
        off = float(outcome_of(leader, sample)) - mean
        own_spread += off * off
    shares_luck = M[line + LINE_GAMBLES] and 4.0 * gaps_spread < own_spread
    is_tie = gap == 0.0 and gaps_spread == 0.0
    if not (shares_luck or is_tie) and samples < (SOME_SAMPLES if M[line + LINE_GAMBLES] else MANY_SAMPLES):
        return False
    return gap * gap * samples * (samples - 1) >= 4.0 * gaps_spread
