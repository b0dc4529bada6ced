"""One game among people and bots, and its table, for any front end to show.

match.py keeps the game, its undo and its record. layout.py turns one seat's view into the areas, boards and words of
table.py, as the ruleset's `display` says. moves.py finds what that seat can do with one gesture, and news.py what has
changed. Nothing here draws: the terminal and the browser each do that from the same layout.
"""
