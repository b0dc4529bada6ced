"""Stores games as records, and plays them again.

A record holds no positions. It names the rules and the seed, and lists the moves, from which the whole game follows.
record.py is the record in memory, files.py reads and writes it as JSON Lines, and replay.py plays it again and reports
the first place where today's rules differ.
"""
