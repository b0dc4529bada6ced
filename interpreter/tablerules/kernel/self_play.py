"""Plays games between learners, and takes the notes that they are trained on. engine/bulk/self_play.py reads them.

For each decision there is a note of the position, with what the search made of it. If the move was a gamble, a note of
its afterstate follows. Where seats keep secrets, a note of the position from the mover's view also follows when the
turn passes. These are just the kinds of position that the search values. A last note gives the game's ending.

The gambles that search samples are noted too, which teaches the values of options that were not taken. With secrets,
that is done only early in a training, since a sample is less true than real play once others' moves tell something.

Some moves are not the learner's own choice, so that it also learns about positions that it would not go to. A few are
random, and in some games one seat is pushed toward an option, or away from it, all game long.
"""

from typing import Final

from tablerules.kernel.batch import restore_origin, seed_of_game
from tablerules.kernel.bots.arena import (
    HAS_GAMBLED,
    LEAF,
    NOTES_SAMPLES,
    PLAN_STATES,
    REAL,
    STEPS_LEFT,
    WAS_TRACKING,
    idle_option,
    keep_state,
    lucky,
    recall_state,
)
from tablerules.kernel.bots.evaluator import (
    evaluate_afterstate,
    evaluate_outcome,
    follow_policy,
    play_on,
    play_to_gamble,
    searches_replies,
    weigh_by_improved_policy,
)
from tablerules.kernel.bots.features import READER_FEATURES, option_code
from tablerules.kernel.bots.guesses import determinize
from tablerules.kernel.bots.moves import is_restless, start_thinking, stop_thinking
from tablerules.kernel.bots.network import value_ending
from tablerules.kernel.bots.notes import (
    A_DECISION,
    A_RIVALS_DECISION,
    AN_AFTERSTATE,
    AN_ENDING,
    AN_OUTCOME,
    FOCUS_TRIES,
    LESSON_FOCUS,
    LESSON_LONGEST,
    LESSON_NETWORK,
    LESSON_PUSHED,
    LESSON_PUSHES,
    LESSON_RANDOM,
    LESSON_RIVAL,
    LESSON_STEPS,
    NEXT_FEATURE,
    NEXT_NOTE,
    NEXT_OPTION,
    NOTE_BLOCK,
    NOTE_ENDS_LINE,
    NOTE_FEATURES,
    NOTE_IS_RUT,
    NOTE_LENGTH,
    NOTE_OPTIONS,
    NOTE_RATIO,
    NOTE_WORDS,
    NOTE_WORK,
    NOTES_END,
    OF_MOVE,
    OF_STANDINGS,
    OF_VALUES,
    OPTION_FEATURE,
    OPTION_LOGIT,
    OPTION_VALUE,
    OPTION_WEIGHT,
    OPTION_WORDS,
    SEEN_DECISIONS,
    SEEN_SLOTS,
    copy_vector,
    has_room_for_notes,
    note_position,
    open_note,
)
from tablerules.kernel.bots.search import search_by_network
from tablerules.kernel.bots.table import ENTRY_POLICY, NET_GUESSES, entry_address, setting
from tablerules.kernel.bots.tree import (
    NODE_BLOCK,
    NODE_LOCALS,
    NODE_LOGIT,
    NODE_OPTION,
    NODE_PRIOR,
    NODE_VALUES,
    NODE_VISITS,
    NODE_WEIGHT,
    NODE_WORDS,
    ROOT,
    UNIT,
    chooser_value,
    draw_by_weight,
    total_weight,
)
from tablerules.kernel.bots.turns import mark_turn, turn_goes_on
from tablerules.kernel.chance import below, game_seed, mix, mix_in
from tablerules.kernel.decisions import is_idle, option_count, play_option
from tablerules.kernel.flow import run
from tablerules.kernel.intrinsics import M, copy_words, fill_words, wrap_add, wrap_mul
from tablerules.kernel.memory import (
    BATCH_DONE,
    DECIDER,
    DECISIONS,
    FINISHED,
    MAX_INT,
    NETWORK,
    NONE,
    OPTIONS,
    PLAYERS,
    PLAYING,
    READING,
    READING_SCORES,
    ROUND,
    SCORE_KEYS,
    SCORE_OUT,
    STATUS,
    THINKING,
    TRACKING,
    WORK_DONE,
)
from tablerules.kernel.repertoires import has_repertoire, keep_best_ranked
from tablerules.kernel.rules import FIRST_BLOCK
from tablerules.kernel.scores import ending_worth, find_winners, score_row
from tablerules.kernel.zones import alike

LESSON_STREAM: Final = -100
RUT_REPEATS: Final = 3
MOST_TRIES: Final = 6


def play_to_learn(seed: int, first: int, count: int) -> None:
    """Plays games from the origin, counting them in BATCH_DONE, until all are done or an eighth of the room is used."""
    copy_words(NEXT_NOTE, NOTES_END, 3)
    while M[BATCH_DONE] < count and has_room_for_notes(8):
        number = first + M[BATCH_DONE]
        restore_origin(seed_of_game(seed, number))
        M[TRACKING] = 1
        M[WORK_DONE] = 0
        M[FOCUS_TRIES] = 0
        fill_words(SEEN_DECISIONS, 0, 2 * SEEN_SLOTS)
        run(FIRST_BLOCK)
        while M[STATUS] == PLAYING and M[DECISIONS] < M[LESSON_LONGEST] and has_room_for_notes(1):
            is_rival = M[LESSON_RIVAL] != 0 and M[DECIDER] != number % M[PLAYERS] + 1
            M[NETWORK] = M[LESSON_RIVAL] if is_rival else M[LESSON_NETWORK]
            if has_repertoire():
                keep_best_ranked()
            if is_idle() or option_count() == 1:
                play_option(idle_option(game_seed()))
            else:
                play_noted_move(is_rival)
        note_ending()
        copy_words(NOTES_END, NEXT_NOTE, 3)
        M[BATCH_DONE] += 1


def play_noted_move(is_rival: bool) -> None:
    mover = M[DECIDER]
    start_thinking(game_seed())
    M[STEPS_LEFT] = M[LESSON_STEPS]
    M[NOTES_SAMPLES] = (searches_replies() or setting(NET_GUESSES) != 0) and not is_rival
    search_by_network()
    determinize(0)
    evaluate_outcome(mover)
    decision = note_position(A_RIVALS_DECISION if is_rival else A_DECISION)
    M[decision + NOTE_IS_RUT] = is_in_a_rut(decision)
    copy_vector(decision, OF_VALUES, ROOT + NODE_VALUES)
    determinize(0)
    node = choose_move(decision, is_rival)
    copy_vector(decision, OF_MOVE, node + NODE_VALUES)
    note_options(decision)
    M[decision + NOTE_ENDS_LINE] = note_what_follows(node)
    stop_thinking()
    play_on(M[node + NODE_OPTION])
    if M[HAS_GAMBLED] and M[STATUS] == PLAYING and M[DECIDER] != mover and not searches_replies() and not is_idle():
        keep_state(REAL)
        M[THINKING] = mover
        M[WAS_TRACKING] = M[TRACKING]
        M[TRACKING] = 0
        evaluate_outcome(mover)
        note_position(AN_OUTCOME)
        stop_thinking()


def is_in_a_rut(decision: int) -> bool:
    """Counts the decision that was noted last. A value that leads back to itself can stay too high for ever, so
    training gives such a rut a cost, and random moves get the game out of it.
    """
    key = M[ROUND]
    for feature in range(M[NEXT_FEATURE] - M[decision + NOTE_FEATURES], M[NEXT_FEATURE]):
        key = wrap_add(wrap_mul(key, 1000003), M[feature])
    key = mix(key) & MAX_INT
    slot = SEEN_DECISIONS + 2 * (key % SEEN_SLOTS)
    M[slot + 1] = M[slot + 1] + 1 if M[slot] == key else 0
    M[slot] = key
    return M[slot + 1] >= RUT_REPEATS


def choose_move(decision: int, is_rival: bool) -> int:
    """The root's child to play. This also notes how likely the improved policy itself was to play it."""
    total = total_weight()
    node = draw_by_weight()
    M[decision + NOTE_RATIO] = UNIT
    is_stuck = (M[decision + NOTE_IS_RUT] and lucky(2) == 0) or is_restless()
    if is_rival and not is_stuck:
        return node
    if is_stuck or lucky(UNIT) < M[LESSON_RANDOM]:
        node = ROOT + NODE_WORDS * (1 + lucky(option_count()))
        M[decision + NOTE_RATIO] = min(UNIT * option_count() * M[node + NODE_WEIGHT] // total, UNIT)
        return node
    lot = mix_in(game_seed(), LESSON_STREAM)
    if M[M[LESSON_FOCUS]] and below(mix_in(lot, 3), 4):
        return focused_move(decision, node, lot)
    is_pushed = below(lot, UNIT) < M[LESSON_PUSHED] and M[M[LESSON_PUSHES]] > 0
    if not is_pushed or (not M[LESSON_RIVAL] and below(mix_in(lot, 0), M[PLAYERS]) + 1 != M[DECIDER]):
        return node
    push = M[LESSON_PUSHES] + 1 + 2 * below(mix_in(lot, 1), M[M[LESSON_PUSHES]] // 2)
    strength = below(mix_in(lot, 2), 2 * UNIT) - UNIT  # how often it applies, and below 0 for a push away
    if lucky(UNIT) >= abs(strength):
        return node
    return pushed_move(decision, node, push, strength > 0)


def focused_move(decision: int, chosen: int, lot: int) -> int:
    """In three games of four, one seat takes an option in focus the first few times that it can, from some moment on.

    A move that is not the learner's own cuts the trace of returns. So a push that lasted all game would keep the
    option's payoff from ever being traced back to it.
    """
    if not M[LESSON_RIVAL] and below(mix_in(lot, 0), M[PLAYERS]) + 1 != M[DECIDER]:
        return chosen
    # Games are given up at about four times their usual length, so half of the pushes start at once.
    start = below(mix_in(lot, 4), M[LESSON_LONGEST] // 3 + 1) - M[LESSON_LONGEST] // 6
    if M[DECISIONS] < start or M[FOCUS_TRIES] > below(mix_in(lot, 2), MOST_TRIES):
        return chosen
    push = M[LESSON_FOCUS] + 1 + 2 * below(mix_in(lot, 1), M[M[LESSON_FOCUS]] // 2)
    node = pushed_move(decision, chosen, push, True)
    M[FOCUS_TRIES] += node != chosen
    return node


def pushed_move(decision: int, chosen: int, push: int, toward: bool) -> int:
    """The best option that goes with the push, or the chosen one if there is none."""
    best = 0
    agreeing = 0
    for node in range(ROOT + NODE_WORDS, ROOT + NODE_WORDS * (1 + option_count()), NODE_WORDS):
        if is_target(node, push) == toward:
            agreeing += M[node + NODE_WEIGHT]
            is_better = best == 0 or not M[best + NODE_VISITS] or chooser_value(node) > chooser_value(best)
            best = node if is_better and (best == 0 or M[node + NODE_VISITS]) else best
    if best == 0:
        return chosen
    M[decision + NOTE_RATIO] = UNIT * agreeing // total_weight()
    return chosen if is_target(chosen, push) == toward else best


def is_target(node: int, push: int) -> bool:
    option = M[OPTIONS] + 2 * M[node + NODE_OPTION]
    if M[entry_address(M[option], ENTRY_POLICY) + READER_FEATURES] != M[push]:
        return False
    return M[push + 1] == 0 or alike(M[option + 1], M[push + 1])


def note_what_follows(node: int) -> bool:
    """Imagines the move once more, with luck that the search has not seen, and tells whether it ends a line."""
    mover = M[DECIDER]
    mark_turn(mover)
    determinize(-2)
    play_to_gamble(M[node + NODE_OPTION], -2)
    ends_line = M[HAS_GAMBLED] != 0 or not turn_goes_on(mover)
    if M[HAS_GAMBLED]:
        keep_state(PLAN_STATES)
        evaluate_afterstate(M[ROOT + NODE_LOCALS], mover)
        record = note_position(AN_AFTERSTATE)
        M[record + NOTE_BLOCK] = M[node + NODE_BLOCK]
        recall_state(PLAN_STATES)
        follow_policy(mover)
        copy_vector(record, OF_MOVE, LEAF)
    elif M[STATUS] == PLAYING and M[DECIDER] != mover and not searches_replies():
        evaluate_outcome(mover)
        note_position(AN_OUTCOME)
    return ends_line


def note_options(decision: int) -> None:
    """An untried option gets the prior's mean value, so that its chance stays as it is (Danihelka et al., 2022)."""
    past = ROOT + NODE_WORDS * (1 + option_count())
    total = 0.0
    weighted = 0.0
    for node in range(ROOT + NODE_WORDS, past, NODE_WORDS):
        if M[node + NODE_VISITS]:
            total += M[node + NODE_PRIOR]
            weighted += float(M[node + NODE_PRIOR]) * chooser_value(node)
    for node in range(ROOT + NODE_WORDS, past, NODE_WORDS):
        if not M[node + NODE_VISITS]:
            M[node + NODE_VISITS] = 1
            M[node + NODE_VALUES + M[DECIDER]] = int(weighted / total)
    weigh_by_improved_policy(ROOT)
    for node in range(ROOT + NODE_WORDS, past, NODE_WORDS):
        option = M[OPTIONS] + 2 * M[node + NODE_OPTION]
        reader = entry_address(M[option], ENTRY_POLICY)
        M[M[NEXT_OPTION] + OPTION_FEATURE] = M[reader + READER_FEATURES] + option_code(reader, option)
        M[M[NEXT_OPTION] + OPTION_LOGIT] = M[node + NODE_LOGIT]
        M[M[NEXT_OPTION] + OPTION_WEIGHT] = M[node + NODE_WEIGHT]
        M[M[NEXT_OPTION] + OPTION_VALUE] = chooser_value(node)
        M[NEXT_OPTION] += OPTION_WORDS
    M[decision + NOTE_OPTIONS] = option_count()


def note_ending() -> None:
    M[NETWORK] = M[LESSON_NETWORK]
    M[READING] = READING_SCORES if M[STATUS] == PLAYING else 0
    value_ending()
    winners = find_winners() if M[STATUS] == FINISHED else 0
    M[READING] = 0
    record = open_note(AN_ENDING)
    M[record + NOTE_LENGTH] = M[DECISIONS] + 1 if M[STATUS] == FINISHED else 0
    M[record + NOTE_WORK] = M[WORK_DONE]
    for seat in range(1, M[PLAYERS] + 1):
        row = score_row(seat)
        M[record + NOTE_WORDS + OF_MOVE * M[PLAYERS] + seat - 1] = ending_worth(seat, winners)
        standing = NONE if M[row + SCORE_OUT] else M[row + SCORE_KEYS]
        M[record + NOTE_WORDS + OF_STANDINGS * M[PLAYERS] + seat - 1] = standing
