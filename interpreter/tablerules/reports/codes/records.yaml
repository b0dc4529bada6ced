# Faults in records of games. ../explanations.py describes the keys.
bad-record:
  summary: A record is damaged, is of a newer format, or names a ruleset that is gone.
  command: replay
  cause: A line of the record was edited by hand and is no longer JSON.
  remedy: Mend the line that the message names, or cut the record short before it.

record-differs:
  summary: The rules no longer play out as they did when the record was made.
  command: replay
  cause: An action's cost was raised after the game, so a recorded move can no longer be paid for.
  remedy: Undo the edit to replay the whole game. If the change is meant, the record is good up to the line named.

torn-record:
  summary: The last line of a record is cut short. All the moves before it are kept.
  command: replay
  cause: The machine lost power, or the disk filled, while a move was being written.
  remedy: Go on with `tablerules play --resume`, and make that move again.
