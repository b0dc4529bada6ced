"""Plays a designer's strategy: the first preference that is on offer and whose condition holds.

A strategy decides from its seat's knowledge alone. A condition that may read a secret is worked out in a
determinization, a sample of the game that the seat can't tell from the real one, and a component that the seat can't
see never matches a name. Where a strategy leaves several options open, the list of options is narrowed to those, an
ordinary bot picks one, and the whole list is put back.
"""

from typing import Final

from tablerules.kernel.bots.guesses import draw_sample
from tablerules.kernel.bots.moves import bot_option, option_after_fault, start_thinking, stop_thinking
from tablerules.kernel.decisions import option_count
from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M, copy_words
from tablerules.kernel.journal import pool_of
from tablerules.kernel.memory import (
    ANY_VALUE,
    BLOCK_FLAGS,
    CHOOSING,
    DECIDER,
    FUEL,
    FUEL_TANK,
    KINDS_OF_BOT,
    NARROWED_FROM,
    NONE,
    OPTIONS,
    PICKS_BY_PLACE,
    SAME_VALUE,
    STACK_WORDS,
    TOP,
)
from tablerules.kernel.rules import ALL_OPTIONS, APPLIED, FORMULAS, ORIGINALS, STRATEGIES

# ---- A strategy: two lists of preferences, and the number under which it is noted that they left a choice
PREFERRED: Final = 0
AVOIDED: Final = 1
OTHERWISE_NUMBER: Final = 2

# ---- A preference
PREFERENCE_NUMBER: Final = 0
PREFERENCE_CONDITION: Final = 1  # a formula, or NONE
PREFERENCE_READS_SECRETS: Final = 2
PREFERENCE_PATTERNS: Final = 3  # a list of triples: a block, how the option's value is compared, and with what

# ---- How well an option fits a preference; 0 if it doesn't
AS_ONE_OF_MANY: Final = 1  # as `buy Gold` fits `buy`
BY_NAME: Final = 2

RANKS_OF_OPTIONS: Final = ALL_OPTIONS + STACK_WORDS  # by option: the higher, the more the strategy wants it
WANTED: Final = 2
NOT_AVOIDED: Final = 1


def seated_option(player: int, budget: int, seed: int) -> int:
    """The option that a bot or a strategy takes. `player` is a kind of bot, plus KINDS_OF_BOT for each strategy."""
    if STRATEGIES and player >= KINDS_OF_BOT:
        return strategy_option(M[STRATEGIES + player // KINDS_OF_BOT], player % KINDS_OF_BOT, budget, seed)
    return bot_option(player, budget, seed)


def seated_option_after_fault() -> int:
    return widen_options(option_after_fault())


def strategy_option(strategy: int, kind: int, budget: int, seed: int) -> int:
    M[FUEL] = FUEL_TANK
    preferred = M[strategy + PREFERRED]
    wanted = 0
    for entry in range(preferred + 1, preferred + M[preferred] + 1):
        option = first_fitting(M[entry])
        if option != NONE and condition_holds(M[entry], seed):
            wanted = M[entry]
            M[APPLIED + M[wanted + PREFERENCE_NUMBER]] = 1
            if fit_of(wanted, option) == BY_NAME:
                return option
            break
    if option_count() == 1:
        return 0
    rank_options(wanted, M[strategy + AVOIDED], seed)
    narrow_options()
    M[APPLIED + M[strategy + OTHERWISE_NUMBER]] |= option_count() > 1
    return widen_options(bot_option(kind, budget, seed))


def first_fitting(preference: int) -> int:
    """The first option that fits the first of the preference's patterns that any does, or NONE."""
    patterns = M[preference + PREFERENCE_PATTERNS]
    for pattern in range(patterns + 1, patterns + M[patterns], 3):
        block = M[pattern]
        for place in range(M[OPTIONS], M[TOP], 2):
            if M[place] == block and value_fits(pattern, M[place + 1]):
                return (place - M[OPTIONS]) >> 1
    return NONE


def fit_of(preference: int, option: int) -> int:
    place = M[OPTIONS] + 2 * option
    patterns = M[preference + PREFERENCE_PATTERNS]
    for pattern in range(patterns + 1, patterns + M[patterns], 3):
        if M[pattern] == M[place] and value_fits(pattern, M[place + 1]):
            return AS_ONE_OF_MANY if M[pattern + 1] == ANY_VALUE else BY_NAME
    return 0


def value_fits(pattern: int, value: int) -> bool:
    if M[pattern + 1] == ANY_VALUE:
        return True
    if M[pattern + 1] == SAME_VALUE:
        return value == M[pattern + 2]
    return value != NONE and M[ORIGINALS + value] == M[pattern + 2] and not is_face_down(M[pattern], value)


def is_face_down(block: int, card: int) -> bool:
    return bool(block_fact(block, BLOCK_FLAGS) & PICKS_BY_PLACE and M[pool_of(M[DECIDER], card)])


def condition_holds(preference: int, seed: int) -> bool:
    """All the conditions of one decision meet the same sample, since its luck is keyed by the decision."""
    formula = M[preference + PREFERENCE_CONDITION]
    if formula == NONE:
        return True
    seat = M[DECIDER]
    if not (M[preference + PREFERENCE_READS_SECRETS] or M[CHOOSING]):
        return FORMULAS[formula](seat) != 0
    start_thinking(seed)
    draw_sample()
    holds = FORMULAS[formula](seat) != 0
    stop_thinking()
    return holds


def rank_options(wanted: int, avoided: int, seed: int) -> None:
    """An avoided option still ranks above the rest if it fits the preference, but below the others that fit it."""
    for option in range(option_count()):
        M[RANKS_OF_OPTIONS + option] = NOT_AVOIDED | (WANTED if wanted and fit_of(wanted, option) else 0)
    for entry in range(avoided + 1, avoided + M[avoided] + 1):
        if first_fitting(M[entry]) != NONE and condition_holds(M[entry], seed):
            for option in range(option_count()):
                if fit_of(M[entry], option):
                    M[RANKS_OF_OPTIONS + option] &= WANTED


def narrow_options() -> None:
    """Keeps the options of the highest rank, in their order."""
    count = option_count()
    best = 0
    for option in range(count):
        best = max(best, M[RANKS_OF_OPTIONS + option])
    copy_words(ALL_OPTIONS, M[OPTIONS], 2 * count)
    M[NARROWED_FROM] = count
    M[TOP] = M[OPTIONS]
    for option in range(count):
        if M[RANKS_OF_OPTIONS + option] == best:
            M[RANKS_OF_OPTIONS + option_count()] = option  # From here on, the table gives each kept option's place.
            M[M[TOP]] = M[ALL_OPTIONS + 2 * option]
            M[M[TOP] + 1] = M[ALL_OPTIONS + 2 * option + 1]
            M[TOP] += 2


def widen_options(option: int) -> int:
    """Puts the whole list back, if it was narrowed, and gives the option's place in it."""
    count = M[NARROWED_FROM]
    if not (STRATEGIES and count):
        return option
    copy_words(M[OPTIONS], ALL_OPTIONS, 2 * count)
    M[TOP] = M[OPTIONS] + 2 * count
    M[NARROWED_FROM] = 0
    return M[RANKS_OF_OPTIONS + option]
