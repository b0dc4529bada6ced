"""How large a ruleset may be. docs/limits.md states these for users."""

MAX_INT = 2**31 - 1
MAX_PLAYERS = 12
MAX_EXPRESSION_LENGTH = 4_000
MAX_EXPRESSION_DEPTH = 60
MAX_COMPONENTS = 5_000
MAX_RESOURCES = 64
MAX_FIELDS = 200  # of one kind
MAX_CELLS = 100_000  # items times fields, of all kinds
MAX_LIST = 10_000
MAX_LINKS = 10_000  # of one network
MAX_TOLD_ITEMS = 248  # different items of a kind that can be known in part
MAX_TOLD_COMPONENTS = 1_000  # in a game that has such a kind
MAX_DRAWING = 32  # rows or columns of a drawn shape
MAX_RANGE_NUMBERS = 1_000_000  # in all constant ranges together
MAX_WAYS = 256  # alternatives in a cost while it is being worked out
MAX_INSTANCES = 20_000  # named rules, counted once for each set of argument types
MAX_NAME_CHAIN = 40  # named rules that are first used one inside another
MAX_WRITTEN_OUT = 100  # offers of one tag's actions that are written in place, before decisions share a menu
MAX_DOUBLINGS = 6  # steps that are written out twice, one inside another
MAX_RECHECKS = 500  # times that a loop is checked again because it gave a `let` a type or a secret

DEFAULT_LIST = 32
DEFAULT_SPAN = 256  # room for a range whose ends are not constant
DEFAULT_WAYS = 64
DEFAULT_ROUND_CAP = 1_000
