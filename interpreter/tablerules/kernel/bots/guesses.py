"""The rest of a sample: variables, locals, unrevealed picks and future chance.

compiler/lowering/secrets.py lists them.
"""

from tablerules.kernel.bots.arena import (
    KNOWN,
    LUCK,
    PREPARED,
    REAL,
    SAMPLE,
    SAMPLE_NUMBER,
    keep_state,
    kept_word,
    luck_key,
    lucky,
    lucky_bits,
    recall_state,
)
from tablerules.kernel.bots.sampling import deal_cards, forget_cards, is_unknown, stand_in
from tablerules.kernel.chance import mix_in, set_seed
from tablerules.kernel.flow import block_fact
from tablerules.kernel.intrinsics import M, copy_words, fill_words
from tablerules.kernel.memory import (
    ASKING,
    BLOCK_FLAGS,
    BLOCK_SECRETS,
    BY_PLACE,
    CALLER,
    CHOOSING,
    DRAWS_END,
    EVERYONE,
    FACES,
    FRAME,
    IS_AMOUNT,
    IS_LIST,
    KNOWN_TO_ALL,
    MAX_INT,
    NONE,
    OF_COMPONENTS,
    OF_SEATS,
    OPTIONS,
    PICKS_BY_PLACE,
    PLAYERS,
    RETURN,
    ROLLS_END,
    SEEN,
    SET_ASIDE,
    SET_TOGETHER,
    STATE,
    THINKING,
    TOP,
    VARIABLE_FIRST,
    VARIABLE_FLAGS,
    VARIABLE_PASSED_AS,
    VARIABLE_PLACE,
    VARIABLE_SEAT,
    VARIABLE_STRIDE,
    VARIABLE_VALUES,
    VARIABLE_WORDS,
    ZONE_COUNTER,
)
from tablerules.kernel.rules import (
    BLANK_STATE,
    COUNTER_WORDS,
    COUNTERS,
    FORGOTTEN_VARIABLES,
    OWN_PLACES,
    POINTING_VARIABLES,
    RECKONED,
    RESOURCES,
    SECRET_VARIABLES,
    STACK,
    ZONES,
    look_around,
    prepare,
)
from tablerules.kernel.screens import guess_screens
from tablerules.kernel.together import set_aside


def forget_secrets() -> None:
    """Once for a decision, with the real game in place and saved: works out what all samples start from."""
    if M[FORGOTTEN_VARIABLES] and kept_word(PREPARED, PLAYERS) != M[PLAYERS]:
        keep_prepared()
    forget_cards()
    for index in range(1, M[ZONES] + 1):
        if M[M[ZONES + index] + ZONE_COUNTER]:
            M[M[ZONES + index] + ZONE_COUNTER] = 0
    fill_words(COUNTERS, 0, COUNTER_WORDS)
    M[ROLLS_END] = 0
    M[DRAWS_END] = 0
    if M[CHOOSING]:
        M[CHOOSING] = (2 << M[PLAYERS]) - 2  # Those who have chosen will choose again.
    forget_marks()
    mark_known(block_fact(M[ASKING], BLOCK_SECRETS), M[FRAME])
    keep_state(KNOWN)
    M[SAMPLE_NUMBER] = NONE


def keep_prepared() -> None:
    copy_words(STATE, BLANK_STATE, STACK - STATE)
    M[PLAYERS] = kept_word(REAL, PLAYERS)
    prepare(NONE)
    keep_state(PREPARED)
    recall_state(REAL)


def forget_marks() -> None:
    """Gives first values to the state of unknown components, and to the limits that others use up unseen."""
    choosing = M[CHOOSING]
    for entry in range(FORGOTTEN_VARIABLES + 1, FORGOTTEN_VARIABLES + M[FORGOTTEN_VARIABLES], 4):
        seat = abs(M[entry + 3])
        if is_unknown(M[entry + 2]) or ((choosing or M[entry + 3] < 0) and seat and seat != M[THINKING]):
            for address in range(M[entry], M[entry] + M[entry + 1]):
                if M[address] != kept_word(PREPARED, address):  # Most are unchanged, and a write would mark its line.
                    M[address] = kept_word(PREPARED, address)


def mark_known(variables: int, frame: int) -> None:
    """Marks as seen the locals that are no secret any more, and the parameters that were given a local that is seen."""
    if frame != STACK:
        mark_known(block_fact(M[frame + RETURN], BLOCK_SECRETS), M[frame + CALLER])
    for variable in range(variables + 1, variables + M[variables], VARIABLE_WORDS):
        address = frame + M[variable + VARIABLE_PLACE]
        if M[variable + VARIABLE_FLAGS] & KNOWN_TO_ALL:
            M[address + SEEN] = EVERYONE
        if M[variable + VARIABLE_PASSED_AS]:
            M[frame + M[variable + VARIABLE_PASSED_AS] + SEEN] |= M[address + SEEN]


def draw_sample() -> None:
    """Puts a new sample in place."""
    recall_state(KNOWN)
    set_seed(lucky_bits())
    deal_cards()
    for option in range(M[OPTIONS], M[TOP], 2):
        if block_fact(M[option], BLOCK_FLAGS) & PICKS_BY_PLACE:
            M[option + 1] = stand_in(M[option + 1], True)
    for variable in range(POINTING_VARIABLES + 1, POINTING_VARIABLES + M[POINTING_VARIABLES], VARIABLE_WORDS):
        follow_cards(M[variable + VARIABLE_PLACE], variable, True)
    guess_all(SECRET_VARIABLES, 0)
    frame = M[FRAME]
    guess_all(block_fact(M[ASKING], BLOCK_SECRETS), frame)
    while frame != STACK:
        guess_all(block_fact(M[frame + RETURN], BLOCK_SECRETS), M[frame + CALLER])
        frame = M[frame + CALLER]
    if RECKONED:
        guess_screens()
    if OWN_PLACES and M[SET_ASIDE]:
        set_aside()  # The others' results are dropped, and they will choose again.
    look_around()


def determinize(number: int) -> None:
    """Puts the decision's sample with this number in place. The last one is kept, since it is often wanted again."""
    if M[SAMPLE_NUMBER] == number:
        recall_state(SAMPLE)
        return
    counter = M[LUCK + 2]
    M[LUCK + 2] = mix_in(luck_key(), number) & MAX_INT
    draw_sample()
    M[LUCK + 2] = counter
    keep_state(SAMPLE)
    M[SAMPLE_NUMBER] = number


def guess_all(variables: int, base: int) -> None:
    for variable in range(variables + 1, variables + M[variables], VARIABLE_WORDS):
        if M[variable + VARIABLE_SEAT] > M[PLAYERS]:
            continue
        address = base + M[variable + VARIABLE_PLACE]
        seen = bool(M[address + SEEN] >> M[THINKING] & 1)
        if M[CHOOSING] and M[variable + VARIABLE_FLAGS] & SET_TOGETHER and M[variable + VARIABLE_SEAT] != M[THINKING]:
            # Not even its header may be read: that would tell whether its owner has just changed it.
            guess_by_type(address, variable)
            M[address + SEEN] = 1 << M[variable + VARIABLE_SEAT]
        elif M[variable + VARIABLE_PASSED_AS]:  # The parameter has been guessed already, and the two must agree.
            parameter = base + M[variable + VARIABLE_PASSED_AS]
            copy_words(address, parameter, word_count(parameter, variable))
        elif seen or M[address + FACES] == BY_PLACE:
            follow_cards(address, variable, seen)
        elif M[address + FACES]:
            roll_again(address, variable)
        else:
            guess_by_type(address, variable)


def first_item(address: int, variable: int) -> int:
    return address + 1 if M[variable + VARIABLE_FLAGS] & IS_LIST else address


def past_items(address: int, variable: int) -> int:
    return address + 1 + (M[address] if M[variable + VARIABLE_FLAGS] & IS_LIST else 0)


def word_count(address: int, variable: int) -> int:
    if M[variable + VARIABLE_FLAGS] & IS_AMOUNT:
        return 1 + M[address] * RESOURCES
    return past_items(address, variable) - address


def follow_cards(address: int, variable: int, seen: bool) -> None:
    if M[variable + VARIABLE_FLAGS] & OF_COMPONENTS:
        for item in range(first_item(address, variable), past_items(address, variable)):
            M[item] = stand_in(M[item], seen)


def roll_again(address: int, variable: int) -> None:
    faces = M[address + FACES]
    for item in range(first_item(address, variable), past_items(address, variable)):
        M[item] = M[faces + 1 + lucky(M[faces])]


def guess_by_type(address: int, variable: int) -> None:
    """Any value of its type. A number, list or amount is taken to be like the seat's own, or else is 0 or empty.

    It is never `none`, since the rules may already have made sure, in front of everyone, that there is a value.
    """
    flags = M[variable + VARIABLE_FLAGS]
    values = M[PLAYERS] if flags & OF_SEATS else M[variable + VARIABLE_VALUES]
    own = address + (M[THINKING] - M[variable + VARIABLE_SEAT]) * M[variable + VARIABLE_STRIDE]
    has_own = own != address and M[own + SEEN] >> M[THINKING] & 1 and not flags & OF_COMPONENTS
    if flags & IS_LIST:
        M[address] = 0
        copy_words(address, own, 1 + M[own] if has_own else 0)
    elif flags & IS_AMOUNT:
        M[address] = 1
        fill_words(address + 1, 0, RESOURCES)
        copy_words(address + 1, own + 1, RESOURCES if has_own else 0)
    elif values:
        M[address] = M[variable + VARIABLE_FIRST] + lucky(values)
    else:
        M[address] = M[own] if has_own and M[own] != NONE else 0
