"""Plays a run of many games, on threads or on a cluster.

A game depends only on the run's seed and its own number. So workers.py can share the numbers out in chunks of any size,
and cluster.py can send them to other machines, without changing a result. tally.py adds up the outcomes in order, and
playtest.py uses runs to look for faults.
"""
