"""Turns checked rules into a program, and runs it.

`analysis` works out facts about the rules. `lowering` lays out a game's memory and writes the rules as code in the
integer subset of Python. `runtime` links that code with the kernel, and runs it on CPython or as WebAssembly.
"""
