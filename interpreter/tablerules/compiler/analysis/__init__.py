"""Works out facts about the checked rules from the read sets and write sets of language/reads.py.

Most of them allow a shortcut, such as to offer copies once or to leave out a look-ahead. A shortcut must never change a
rule, so an analysis that is in doubt refuses it. tests/compiler/shortcuts.py checks that on generated rules.
"""
