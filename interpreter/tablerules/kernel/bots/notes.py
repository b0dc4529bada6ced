"""The notes that self-play takes for training: positions with their features, and what search made of them."""

from typing import Final

from tablerules.kernel.bots.arena import LEAF, MARGINS, ROOM_END, TREE_END
from tablerules.kernel.bots.features import (
    MOST_LISTED,
    PART_END,
    PART_READERS,
    PART_SHEET_READERS,
    READER_CODE,
    READER_FEATURES,
    READER_USUAL,
    READER_WORDS,
    viewer_part,
)
from tablerules.kernel.bots.table import LAST_ROUND, NET_PARTS, NET_SCORING, setting
from tablerules.kernel.intrinsics import M, copy_words, fill_words
from tablerules.kernel.memory import NETWORK, NOTES_WORDS, PHASE, PLAYERS, ROUND, STACK_WORDS, VIEWER
from tablerules.kernel.rules import MAX_SEATS

# ---- A note. Four vectors follow it, each with a word for every seat.
NOTE_KIND: Final = 0
NOTE_SEAT: Final = 1
NOTE_ROUND: Final = 2
NOTE_PHASE: Final = 3
NOTE_FEATURES: Final = 4  # how many it has in the list of features
NOTE_SHEET_FEATURES: Final = 5  # how many of those, the last ones, are of the score sheet
NOTE_OPTIONS: Final = 6  # how many it has in the list of options
NOTE_RATIO: Final = 7  # of a decision: the move's chance under the policy over its chance as played, at most 1
NOTE_BLOCK: Final = 7  # of an afterstate: its option's
NOTE_LENGTH: Final = 7  # of an ending: the game's number of decisions, or 0 if it did not finish
NOTE_ENDS_LINE: Final = 8  # of a decision: whether the move was a gamble or ended the turn
NOTE_WORK: Final = 8  # of an ending: what the game cost
NOTE_IS_RUT: Final = 9  # of a decision: whether the seat has had it several times in this round, with nothing changed
NOTE_WORDS: Final = 10
OF_MARGINS: Final = 0
OF_VALUES: Final = 1  # a decision's value, the network's value of an afterstate, or an ending's utility
OF_MOVE: Final = 2  # the value of a decision's move, that of a sampled outcome of an afterstate, or an ending's worth
OF_STANDINGS: Final = 3  # of an ending: the first ranking key, or NONE for a seat that is out
NOTE_VECTORS: Final = 4

# Kinds of note
A_DECISION: Final = 0
AN_AFTERSTATE: Final = 1
AN_OUTCOME: Final = 2
AN_ENDING: Final = 3
A_SAMPLE: Final = 5  # an afterstate that was only imagined
A_RIVALS_DECISION: Final = 4  # one by the frozen learner that a challenger plays against

# ---- A noted option
OPTION_FEATURE: Final = 0
OPTION_LOGIT: Final = 1
OPTION_WEIGHT: Final = 2  # in the improved policy
OPTION_VALUE: Final = 3
OPTION_WORDS: Final = 4

# ---- The notes' part of the work area. The engine sets the first words.
NOTES: Final = ROOM_END
LESSON_STEPS: Final = NOTES
LESSON_RANDOM: Final = NOTES + 1  # the share of moves that are random
LESSON_PUSHED: Final = NOTES + 2  # the share of games with a push
LESSON_LONGEST: Final = NOTES + 3  # the decisions after which a game is given up
LESSON_NETWORK: Final = NOTES + 4
LESSON_RIVAL: Final = NOTES + 5  # the table that all seats but one play by, or 0
LESSON_PUSHES: Final = NOTES + 6  # a list of what may be pushed: pairs of a policy's first feature and a component or 0
NOTES_END: Final = NOTES + 7  # this and the next two are the ends of the three lists after the last whole game
FEATURES_END: Final = NOTES + 8
OPTIONS_END: Final = NOTES + 9
NEXT_NOTE: Final = NOTES + 10
NEXT_FEATURE: Final = NOTES + 11
NEXT_OPTION: Final = NOTES + 12
LESSON_FOCUS: Final = NOTES + 13  # a list like LESSON_PUSHES, of options that are to be tried
FOCUS_TRIES: Final = NOTES + 14  # how often a seat has been made to try one, in this game
SEEN_DECISIONS: Final = NOTES + 16  # a small hash table of the game's latest decisions: a hash and a count for each
SEEN_SLOTS: Final = 32
FIRST_NOTE: Final = SEEN_DECISIONS + 2 * SEEN_SLOTS
FIRST_OPTION: Final = NOTES + NOTES_WORDS // 8
FIRST_FEATURE: Final = NOTES + NOTES_WORDS // 4


def has_room_for_notes(part: int) -> bool:
    """Whether less than one part in so many of the room is used, with a margin for the notes of one more move."""
    notes = (M[NEXT_NOTE] - FIRST_NOTE) * part < FIRST_OPTION - FIRST_NOTE - 4 * NOTE_VECTORS * (MAX_SEATS + NOTE_WORDS)
    options = (M[NEXT_OPTION] - FIRST_OPTION) * part < FIRST_FEATURE - FIRST_OPTION - OPTION_WORDS * STACK_WORDS // 2
    readers = (M[M[LESSON_NETWORK] + M[M[LESSON_NETWORK] + NET_PARTS + 1] + PART_END] >> 2) + 4 * MOST_LISTED
    return (
        notes and options and (M[NEXT_FEATURE] - FIRST_FEATURE) * part < NOTES + NOTES_WORDS - FIRST_FEATURE - readers
    )


def copy_vector(record: int, which: int, by_seat: int) -> None:
    copy_words(record + NOTE_WORDS + which * M[PLAYERS], by_seat + 1, M[PLAYERS])


def open_note(kind: int) -> int:
    """It starts with the margins and values of the last evaluation."""
    record = M[NEXT_NOTE]
    M[NEXT_NOTE] += NOTE_WORDS + NOTE_VECTORS * M[PLAYERS]
    fill_words(record, 0, M[NEXT_NOTE] - record)
    M[record + NOTE_KIND] = kind
    copy_vector(record, OF_MARGINS, MARGINS)
    copy_vector(record, OF_VALUES, LEAF)
    return record


def note_position(kind: int) -> int:
    """Notes the position that has just been valued, whose further features are still listed past the tree."""
    record = open_note(kind)
    first = M[NEXT_FEATURE]
    part = viewer_part()
    note_features(M[part + PART_READERS], M[part + PART_SHEET_READERS])
    for feature in range(M[TREE_END] + 1, M[TREE_END] + M[M[TREE_END]], 2):
        M[M[NEXT_FEATURE]] = M[M[feature] + READER_FEATURES] + M[feature + 1]
        M[NEXT_FEATURE] += 1
    sheet = M[NEXT_FEATURE]
    if setting(NET_SCORING):
        note_features(M[part + PART_SHEET_READERS], M[part + PART_END])
    M[record + NOTE_SEAT] = M[VIEWER]
    M[record + NOTE_ROUND] = min(M[ROUND], LAST_ROUND)
    M[record + NOTE_PHASE] = M[PHASE]
    M[record + NOTE_FEATURES] = M[NEXT_FEATURE] - first
    M[record + NOTE_SHEET_FEATURES] = M[NEXT_FEATURE] - sheet
    return record


def note_features(first: int, end: int) -> None:
    past = M[NEXT_FEATURE]
    for reader in range(M[NETWORK] + first, M[NETWORK] + end, READER_WORDS):
        code = M[reader + READER_CODE]
        M[past] = M[reader + READER_FEATURES] + code
        past += (code != 0) & (code != M[reader + READER_USUAL])
    M[NEXT_FEATURE] = past
