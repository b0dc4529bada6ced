"""Games that a bot can play well only by learning what pays later."""

# Planting scores nothing, and picking 1. But a tree bears 3 in each later round, so all but the last turn should plant.
ORCHARD = """
players: {min: %d, max: 3}
settings: {crop: {default: 3}}
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{name: A, rank: 1, count: 2}, {name: B, rank: 2, count: 2}, {name: C, rank: 3, count: 2}]
table: {deck: {holds: Card, seen_by: nobody}}
each_player:
  hand: {holds: Card, seen_by: owner}
  trees: {type: int}
  fruit: {type: int}
setup: [shuffle deck, {for: p in players, do: draw 1 from deck to p.hand}]
actions:
  plant: {do: add 1 to me.trees}
  pick: {do: add 1 to me.fruit}
phases:
  year:
    until: round == 4
    turns: players
    do:
      - add crop * me.trees to me.fruit
      - one_of: [pick, plant]
analysis: {play_for: points}
scoring:
  categories:
    fruit: me.fruit
    luck: sum(card.rank for card in me.hand)
"""
BEST_FRUIT = 3 + 6 + 9 + 1
OPEN_ORCHARD = (ORCHARD % 1).replace("seen_by: owner", "seen_by: everyone")
