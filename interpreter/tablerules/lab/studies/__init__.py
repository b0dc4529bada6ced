"""Works out what many games say about the rules.

A `Study` plays the same seeds under one or more sets of rules, called its sides. measures.py reads each game's row into
measures, and statistics.py gives their ranges and the verdicts on their differences. compare.py, audit.py and tune.py
each answer one of a designer's questions with one or more studies. A `Venue` says where they are played, and a
`Cohort` who their learners are; adaptation.py trains and tests those.

To add a measure, yield it from a method of `Meter` in measures.py. If it needs a new number from play, count that in
kernel/measuring.py and give it a column in engine/bulk/measuring.py.
"""
