"""What a host allows. docs/hosting.md states the same figures."""

OPEN_TABLES = 200  # Unfinished games in one folder.
PAGES_A_SEAT = 8
NOTE_CHARACTERS = 1_000
NOTES_A_SEAT = 200  # In one game.
MESSAGES = 100  # The clicks and notes that one seat may send...
SECONDS = 5  # ...in this time.
MESSAGE_BYTES = 16_384
FAULTS = 20  # Moves at one table that may run into a fault in the rules, since each adds a line to the record.
