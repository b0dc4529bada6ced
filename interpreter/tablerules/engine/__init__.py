"""Runs compiled rules, and gives Python objects for what happens in them.

loading.py turns files into `Rules`, which start a `Game`. A game's state is an array of numbers that the kernel
changes, through a `Host`. This package is where those numbers get their meaning: views.py reads what a seat can see,
and journal.py words the log. `records` stores and replays single games, and `bulk` plays many at once.
"""
