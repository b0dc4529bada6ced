"""The map of `M`: the fixed addresses. The compiler places the rest and names them in rules.py.

    registers | state: header, zones and variables, stack | log | saved states | scratch | work | constant tables

A game is `M[STATE:M[TOP]]` and nothing else. A list is its length followed by its items. An amount is its number of
alternatives followed by a count of each resource for each alternative. Seats, components and enum values count from 1.
"""

from typing import Final

NONE: Final = -2147483648
MAX_INT: Final = 2147483647
EVERYONE: Final = 8191  # a set of seats has bit n for seat n; bit 0 stands for an onlooker

# ---- Registers: about the present call into the machine, not about the game. All are declared here, and a test checks
# that none overlap. One that takes several words says so first in its comment.
FUEL: Final = 8
LOOKING_AHEAD: Final = 9  # how many look-aheads deep
LOOKING_SEAT: Final = 10  # the seat for whom it looks ahead
CONSULTED: Final = 11  # whether the options being listed depend on a secret
FAILED_RULE_LINE: Final = 12
LOGGING: Final = 13
TRACKING: Final = 14  # whether to keep up who knows which component
LOG_END: Final = 15
SAVES_END: Final = 16
PICK: Final = 17  # the value of the option just taken
SHOWN: Final = 18  # a component that the log may name to everyone, or 0
LEARNED: Final = 19  # whether this call rolled, shuffled or showed something hidden
BATCH_DONE: Final = 20
THINKING: Final = 21  # the seat whose bot is imagining the state in memory, or 0
BATCH_ROTATION: Final = 22  # how many seats the bots have moved on
PLANNING: Final = 23  # the seat whose bot thinks no further than another seat's decision, or 0
WITNESSES: Final = 24  # who can see all the secrets that a value in a text has read
SIMULATIONS: Final = 25  # how many the last search made
UNFORESEEN: Final = 70  # the seats that could not have foreseen what the steps since a decision have read
NETWORK: Final = 71  # the address of the learner's table in use, or 0
MARGIN: Final = 72  # the viewer's, by the score sheet, for the network to read
LEADING: Final = 73  # whether it would win if the game ended now, likewise
FIRST_LUCK: Final = 35  # 32 bits for a bot's step to use, if its first gamble is chance
VIEWER: Final = 77  # the seat from whose view the network reads a position
READING: Final = 78  # which rules a learner is running out of turn, for features: 0, READING_SCORES or the next
WORK_DONE: Final = 79  # by a learner, in the game of self-play under way
FORESEEING: Final = 75  # the thinker, as a set, while its step has met no gamble (afterstates.py)
MET_SECRET: Final = 68  # whether that gamble was on something that another seat knows
FORESAW: Final = 76  # what FORESEEING was when the last decision began to list its options
SHORTFALLS_END: Final = 74  # up to where in the log a look-ahead may note what could not be paid, or 0
SEAT_NETWORKS: Final = 80  # 16 words: for each seat, the address of its learner's table
NARROWED_FROM: Final = 69  # how many options there were before a strategy left some to a bot, or 0
NEXT_LUCK: Final = 36  # 32 bits for the next decision of a random game
MOMENT: Final = 37  # odd while the state is known not to change, and never the same again (memos.py)
DIVE: Final = 38  # how many more decisions a look-ahead may pass without saving the state, or 0
PASSED_OVER: Final = 39  # whether a dive has left a way untried
PICKS_SPARE: Final = 56  # of the pick being listed; this and the next three are for shortcuts.py
RULED_START: Final = 57  # where in RULED_OUT the picks of the present run start
RULED_END: Final = 58
SEARCH_NUMBER: Final = 59
SEARCH_DEPTH: Final = 60  # once a look-ahead has used half its fuel: the deepest decision that it tries, or 0
SEARCH_RULE_LINE: Final = 61  # of that decision
WITHHELD: Final = 62  # of a lone "done" that is asked: whether a secret may be why nothing else is on offer
PHASES_BEGUN: Final = 63  # since the last decision, counting each pass
PHASE_FUEL: Final = 64  # what was left when the last of them began
# For measuring, set by the engine. Each table is given by its address; a column is an offset in a row.
MEASURE_ROW_WORDS: Final = 40
MEASURE_COLUMNS: Final = 41  # the first column of the measures, or 0 to measure nothing
MEASURE_BY_ROUND: Final = 42  # whether the lead is read after each round, or else whenever another seat decides
MEASURE_BLOCKS: Final = 43  # by block: an entry, as measuring.py has it
MEASURE_CARDS: Final = 44  # by component: its column, or 0
MEASURE_FORMULAS: Final = 45  # a list of triples: a formula, its seat, its column
MEASURE_WATCHES: Final = 46  # a list of pairs: a rule line, and a column that gets the most hits of its rule lines
MEASURE_LEADERS: Final = 47  # room for a list: who led at each reading
MEASURE_LAST_OFFERS: Final = 55  # by column: MEASURE_LISTS as it was when that was last offered
# For measuring the game in play
MEASURING: Final = 48  # what is being read: 0, MEASURING_LEAD or MEASURING_FORMULA
MEASURE_MOMENT: Final = 49
MEASURE_FORMULAS_DONE: Final = 50
MEASURE_FIRST_DECISION: Final = 52
MEASURE_CHOICES: Final = 53  # options, summed over its decisions so far
MEASURE_LISTS: Final = 54  # a number for the list of options that is being measured
MEASURE_PUSHES: Final = 51  # set by the engine: the tables of pushes.py, or 0
SEAT_BOTS: Final = 96  # 32 words: for each seat, a kind of bot and its budget

# ---- In LEARNED, beside 1 for chance or a revealed value: a seat was shown or told something of a component
SHOWED: Final = 2

# ---- In READING
READING_SCORES: Final = 1
READING_DEFINITIONS: Final = 2

# ---- Kinds of bot
RANDOM: Final = 0
GREEDY: Final = 1
SEARCH: Final = 2
LEARNER: Final = 3
KINDS_OF_BOT: Final = 4  # A strategy is seated as its number times this, plus the kind that decides what it leaves.

# ---- How a strategy's preference compares an option's value
ANY_VALUE: Final = 0
SAME_VALUE: Final = 1
COPY_OF: Final = 2

# ---- The state's header
STATE: Final = 128
TOP: Final = 128  # the end of the state: past the stack and the open options
FRAME: Final = 129
PLAYERS: Final = 130
BEFORE_REVISION_3: Final = 131  # whether the game is from such a record. Memos compare it along with PLAYERS
SEED_LOW: Final = 132
SEED_HIGH: Final = 133
STATUS: Final = 134
DECIDER: Final = 135
ASKING: Final = 136  # the block whose label is the open question
OPTIONS: Final = 137  # where the open options start; each is a block and a value
AUDIENCE: Final = 138  # who will hear the answer
DECISIONS: Final = 139
ROUND: Final = 140
ACTIVE: Final = 141
PHASE: Final = 142
TURN_END: Final = 143  # the block that `end turn` goes to
CHOOSING: Final = 144  # the seats that have yet to finish a `together`
TRUSTING: Final = 145  # the look-ahead is switched off
UNCERTAIN: Final = 146  # a look-ahead has met chance or a secret
DISTURBED: Final = 147  # a hidden zone whose visible top a look-ahead has taken
NEXT_POOL: Final = 148
STOP_PHASE: Final = 149  # this and the rest are for scenarios
FIRST_SEAT: Final = 150
SCENARIO_SEAT: Final = 151
NEXT_ROLL: Final = 152  # addresses in the script, which lies in the work area
ROLLS_END: Final = 153
NEXT_DRAW: Final = 154
DRAWS_END: Final = 155
OWN_DECISIONS: Final = 156  # 13 words: plus a seat
DEAF: Final = 169  # the seats that are not told of the present steps
SIGHTED: Final = 170  # whether the rules of who sees what have begun to apply, and are up to date (sight.py)
SET_ASIDE: Final = 171  # whether a `together` is keeping the seats' results apart (together.py)
REVISION_1: Final = 172  # whether the game is from a record of revision 1, and keeps its ways (docs/secrets.md)
LAYOUT: Final = 173

# ---- STATUS
PLAYING: Final = 0
FINISHED: Final = 1
CAPPED: Final = 2
HALTED: Final = 3  # a scenario stopped it

# A block gives the next block, or one of these.
PAUSED: Final = 0
FINISHABLE: Final = -1
FAILED: Final = -2

# ---- A frame of the stack; its locals follow
CALLER: Final = 0
RETURN: Final = 1
RISK: Final = 2  # whether a step can fail after this frame returns
HANDLER: Final = 3  # the `otherwise` in force
DEPTH: Final = 4
FRAME_HEADER: Final = 5

# ---- A zone's address is that of its list. Before it:
ZONE_INFO: Final = -1  # the address of its constant facts
ZONE_COUNTER: Final = -2  # of its random stream
ZONE_HEADER: Final = 2
# Its facts, which are constant unless it is seen by a rule:
CAPACITY: Final = 0
SEES: Final = 1
SEES_TOP: Final = 2
SEES_COUNT: Final = 3
OWNER: Final = 4
HOLDER: Final = 5
STREAM: Final = 6
REFILLS: Final = 7  # a list of zones
ORDERED: Final = 8  # whether a rule can tell copies apart by where in it they lie
FOLLOWING: Final = 9  # how well those who can't see into it can follow its components: one of the three below
MAY_COUNT: Final = 10  # SEES_COUNT, but for those who see its contents
ZONE_FACTS: Final = 11
STACKED: Final = 0  # by their places, until one is sought out
LOOSE: Final = 1  # until one is taken unseen
IN_SLOTS: Final = 2  # until they are shuffled

# ---- Before a secret variable, or a secret local in a frame
SEEN: Final = -1  # who may see its present value
FACES: Final = -2  # the constant list that it was rolled or picked from, BY_PLACE, or 0
SECRET_HEADER: Final = 2
SEERS: Final = -3  # only if it is seen by a rule: who that gives now
BY_PLACE: Final = -1  # it holds components that came from a hidden zone

# ---- A variable's description, for sampling
VARIABLE_PLACE: Final = 0  # its address, or its offset in a frame
VARIABLE_FLAGS: Final = 1
VARIABLE_FIRST: Final = 2  # the first value of its type
VARIABLE_VALUES: Final = 3  # how many values its type has; 0 for numbers
VARIABLE_SEAT: Final = 4  # whose it is, or 0
VARIABLE_STRIDE: Final = 5  # from one seat's to the next's
VARIABLE_PASSED_AS: Final = 6  # of a local: the offset of the parameter that an open call has copied it to, or 0
VARIABLE_WORDS: Final = 7
IS_LIST: Final = 1
IS_AMOUNT: Final = 2
OF_COMPONENTS: Final = 4
OF_SEATS: Final = 8
KNOWN_TO_ALL: Final = 16  # of a local: it has been shown by now, or follows from what has been
SET_TOGETHER: Final = 32  # a `together` writes it

# ---- A block's constant facts
BLOCK_RULE_LINE: Final = 0
BLOCK_FLAGS: Final = 1
BLOCK_SECRETS: Final = 2  # for a question or a return: a list that describes the secret locals of its frame
BLOCK_POINTERS: Final = 3  # for a return: a list of its frame's locals that can tell copies apart
BLOCK_WORDS: Final = 4
RISKY: Final = 1  # as a flag of a block or a decision: a step can fail after the option is taken
DECLINES: Final = 2
AUTO: Final = 4
SECRET: Final = 8
SILENT: Final = 16
UNLOGGED: Final = 32
BARE: Final = 64  # the option is just a value, which is not worth logging if there was no other
PICKS_BY_PLACE: Final = 128  # the option's value is a component from a hidden zone
SHOWS: Final = 256  # its component is about to be laid face up
IN_A_SET: Final = 512  # the option is one pick of several, whose order may not matter
MAY_MERGE: Final = 1024  # the option's value is a component that may stand for its copies
ONE_OFFER: Final = 2048  # of a question: its options all have the same block, and none has the value `none`
SURE: Final = 1 << 14  # of a decision: every option is known to be finishable (compiler/analysis/proofs.py)
IDLE: Final = 1 << 15  # of a decision and its question: no answer makes any difference (compiler/analysis/relevance.py)

# ---- A seat's row of the score sheet: these, the ranking keys, its team if there are teams, the categories
SCORE_OUT: Final = 0
SCORE_TOTAL: Final = 1
SCORE_KEYS: Final = 2

# ---- A game's row in a batch: these, then each seat's row of the score sheet
OUTCOME_STATUS: Final = 0
OUTCOME_ROUNDS: Final = 1
OUTCOME_DECISIONS: Final = 2
OUTCOME_WINNERS: Final = 3
OUTCOME_SEED: Final = 4  # two words of 24 bits
OUTCOME_SCORES: Final = 6

# ---- Limits
STACK_WORDS: Final = 1 << 17
MAX_FRAME: Final = 1 << 15
LOG_WORDS: Final = 1 << 19
SAVES_WORDS: Final = 1 << 21
RULED_WORDS: Final = 1 << 14
MET_WORDS: Final = 1 << 17
SCRATCH_WORDS: Final = 1 << 22
NETWORK_WORDS: Final = 1 << 24  # the end of the work area, for learners' tables
NOTES_WORDS: Final = 1 << 23  # before that, for the notes of self-play
WORK_WORDS: Final = (1 << 23) + NOTES_WORDS + NETWORK_WORDS
BATCH_WORDS: Final = 1 << 20  # the start of the work area, for scripts and batches; bots have the rest
MAX_STATE: Final = 1 << 18  # without the stack
MAX_CALLS: Final = 50
MAX_LOOK_AHEADS: Final = 100
MAX_DECISIONS: Final = 100_000
FUEL_TANK: Final = 3_000_000  # between two decisions; one unit is about one item of a list
BLOCK_FUEL: Final = 10
IDLE_DECISION: Final = 1 << 17  # in OWN_DECISIONS, where any other decision counts 1

DIRECTIONS: Final = 8
