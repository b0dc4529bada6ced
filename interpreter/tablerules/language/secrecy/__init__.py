"""Follows secrets through the checked rules.

This is a taint analysis. Each value carries the secrets that it depends on (taint.py), and so does each branch of an
`if` (paths.py). Secrets start in hidden zones, secret variables and unheard answers (sources.py). They spread through
expressions.py, effects.py and decisions.py, as steps.py walks the rules once, in the order of play.

The walk reports to two parts that know nothing of each other: readers.py tells the compiler who may read each value,
and leaks.py warns the designer. After `let n = me.bid`, the first finds that only `me` may read `n` in a text, and the
second warns of `gain n * gold`.
"""
