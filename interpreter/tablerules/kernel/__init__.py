"""The turn interpreter: the part of a running game that is the same for every ruleset.

It moves components and resources, opens decisions, looks ahead, tracks what each seat knows, and plays the bots. All
of a game's state lies in one array of integers, which memory.py lays out. The compiler turns a ruleset into rule code
that calls these functions by name, and the engine comes in through entry.py and batch.py.

The files are written in the integer subset of Python that docs/internals.md describes. So the same source runs on
CPython, which is the reference, and as WebAssembly, which is fast.
"""
