"""What the compiler generates for each ruleset. This is only its declaration: the linker puts the real one here."""

from collections.abc import Callable

MIN_SEATS: int = 0
MAX_SEATS: int = 0
COMPONENTS: int = 0
RESOURCES: int = 0
RANK_KEYS: int = 0
SCORE_WORDS: int = 0
INVARIANT_COUNT: int = 0
FIRST_BLOCK: int = 0
RECKONING_BLOCK: int = 0  # starts the last phases, if they ask nothing and only work out the result
LOOKS_AHEAD: int = 0  # whether any option may have to be tried
RANDOM_ONLY: int = 0  # whether this build is only for bulk games in which every seat plays at random
HAS_TEAMS: int = 0
HAS_ESTIMATE: int = 0
PLAYS_FOR_POINTS: int = 0
HAS_MEMOS: int = 0
HAS_IDLE: int = 0  # whether any decision is IDLE

# In the state
LOCATIONS: int = 0  # by component: its zone, or 0
POOLS: int = 0  # by seat (0: an onlooker) and component: 0 if known, else shared by those that can't be told apart
TOLD: int = 0  # by seat and component: TOLD_WORDS of marks (telling.py)
TOLD_WORDS: int = 0
SHOWN_TO: int = 0  # by component: who has been shown it where it lies (blind_picks.py); 0 if no pick is blind
RECKONED: int = 0  # by seat, seat and resource (screens.py); 0 if no resource is behind a screen
HOLDINGS: int = 0  # an amount for each seat
SUPPLY: int = 0  # an amount
COUNTERS: int = 0  # of the streams that rolls use
COUNTER_WORDS: int = 0
STORES_END: int = 0  # only the pools lie between here and the stack
STACK: int = 0

# Beyond the state
STACK_END: int = 0
LOG: int = 0
SAVES: int = 0
CHANGES: int = 0  # room for the machine to note which lines of memory have changed
RULED_OUT: int = 0  # the picks that a look-ahead need not try again
MET: int = 0  # hashes of the states that a long look-ahead has met
WORK: int = 0
SCORES: int = 0  # a row for each seat, then the rivals' categories
MOVED: int = 0  # the amount that the last transfer moved
MOVED_LIMITED: int = 0  # the part of it whose supply can run out
MARKS: int = 0  # by component; all 0 between uses
SORT_KEYS: int = 0
RANKS: int = 0
CASTING: int = 0  # for bots/casting.py
APPLIED: int = 0  # by preference of a strategy: whether it has been followed
ALL_OPTIONS: int = 0  # room for strategies.py
HITS: int = 0  # by rule line, in rules compiled for counting

# Constant tables
BLANK_STATE: int = 0  # the state before preparation, from STATE to STACK
BLOCK_INFO: int = 0
ZONES: int = 0  # a list of every zone
LIMITED: int = 0  # by resource: MAX_INT if its supply can run out, or else 0
NO_AMOUNT: int = 0
ORIGINALS: int = 0  # by component: the first of its copies
CARD_KEYS: int = 0  # by component: a hash of its name, which other components don't affect
NEIGHBOURS: int = 0  # by component: a list
BEYOND: int = 0  # by component and direction: the next space, or 0
ITEM_BITS: int = 0  # by component: its item's mark
SCREENED: int = 0  # by resource: whether it is behind a screen
OWN_PLACES: int = 0  # a list of what a `together` keeps apart (together.py), or 0
OWN_ROWS: int = 0  # how many rows of that list each seat has
HIDDEN_ZONES: int = 0  # a list with three words a zone: it, the first component that it can hold, one past the last
STRATEGIES: int = 0  # a list of their tables (strategies.py), or 0
POINTERS: int = 0  # a list of the variables that can tell copies apart; see copies.py
SECRET_VARIABLES: int = 0  # a list of descriptions
POINTING_VARIABLES: int = 0  # the same, of public variables that can hold a hidden component
FORGOTTEN_VARIABLES: int = 0  # a list of an address, a size, and a component or a seat (negative: at any time)

BLOCKS: tuple[Callable[[], int], ...] = ()
LABELS: tuple[Callable[[int], None], ...] = ()  # by block: logs the values in the words for its option or question
CARD_TESTS: tuple[Callable[[int, int], int], ...] = ()  # of a seat and a component that can be known in part
FORMULAS: tuple[Callable[[int], int], ...] = ()  # of a seat: the invariants, then those that the engine knows by number


def prepare(seat: int) -> None:
    """Gives resources and variables their first values. `seat` is NONE."""


def look_around() -> None:
    """Works out who sees the zones and variables that are seen by a rule."""


def score_seat(seat: int, row: int) -> None:
    """Fills in the seat's row of the score sheet."""


def named_team(seat: int) -> int:
    """The value of `scoring.team`, which may be NONE; without one, the seat. Copies of a component are one value."""
    raise NotImplementedError


def score_rivals(row: int) -> None:
    """Fills in the rivals' categories."""


def total_of(seat: int) -> int:
    """The seat's points."""
    raise NotImplementedError


def estimate_of(seat: int) -> int:
    """How well the seat stands: the ruleset's estimate, or else what it is first ranked by."""
    raise NotImplementedError
