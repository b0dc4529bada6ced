"""A game with no luck, whose results can be worked out by hand."""

# Each seat in turn takes a prize or nothing, and seat 2 may have a head start.
PRIZES = """\
format: 1
name: Marked Prizes
players: {min: 2, max: 2}
settings:
  prize: {default: 3, min: 1, max: 9}
  head_start: {default: 0, min: 0, max: 3}
each_player:
  points: {type: int}
actions:
  take: {do: add prize to me.points}
  leave: {do: []}
phases:
  play:
    turns: players
    do: {one_of: [take, leave]}
scoring:
  categories:
    prizes: me.points
    start: if me.seat == 2 then head_start else 0
"""
