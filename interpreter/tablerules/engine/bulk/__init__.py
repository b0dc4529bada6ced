"""Plays many games for each call into the machine, and measures them.

A call into WebAssembly costs far more than a move does, so whole games are played inside it. Each game leaves one row
of numbers. measuring.py decides what the columns are, and batch.py returns the rows.
"""
