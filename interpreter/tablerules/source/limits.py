"""What the files of one ruleset, with its variants, may hold. docs/limits.md lists the same figures."""

FILE_BYTES = 2_000_000
TOTAL_BYTES = 4_000_000
FILES = 500
NESTING = 48
INCLUDE_DEPTH = 16
VALUES = 150_000
VALUE_CHARACTERS = 10_000
# A long text counts as one more value for each run of this many characters, so that aliases cannot multiply it freely.
CHARACTERS_A_VALUE = 100
COLUMNS = 500
UNPACKED_BYTES = 10_000_000  # of all workbooks
TAGS = 500_000  # in the XML of all workbooks
SETUP_TAGS = 40_000  # in the parts of an .xlsx file that give its styles and list its sheets, names and parts
SHEET_CELLS = 300_000  # empty ones too, as far as the last that is formatted in each row
CHANGES = 1_000
VISITS = 200_000  # values that the changes of variants look at, in all
ERRORS = 200
