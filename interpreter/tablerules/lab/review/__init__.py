"""What people's recorded games show.

`versions.py` sorts records by the rules that they were played under, replays them and measures them as `simulate` does.
`choices.py` sets each decision beside the learner's view of it.
"""
