# yaml-language-server: $schema=schemas/ruleset.schema.json
format: 1
name: "GAME_TITLE"
text: Dig for gold and spend it on the treasures in your hand.
players: {min: 2, max: 4}

settings:
  hand_size: {default: 3, min: 1, max: 4, text: Treasures dealt to each player}
  rounds: {default: 6, min: 1, max: 50, text: Turns that each player takes}

resources:
  gold: {start: 1, plural: gold}

components:
  Treasure:
    fields: {price: int, points: int}
    label: "{name} (worth {points})"
    starts_in: deck
    items:
      - {name: Ring, price: 2, points: 2, count: 8}
      - {name: Goblet, price: 3, points: 4, count: 5}
      - {name: Crown, price: 5, points: 7, count: 3}

table:
  deck: {holds: Treasure, seen_by: nobody}

each_player:
  hand: {holds: Treasure, seen_by: owner}
  hoard: {holds: Treasure, seen_by: everyone}

setup:
  - shuffle deck

phases:
  deal:
    each_player: draw hand_size from deck to me.hand
  play:
    until: round == rounds
    turns: players
    do:
      - one_of: [main]

actions:
  dig:
    text: Dig for gold
    tags: [main]
    do:
      - roll found from 1..3
      - gain found * gold
  buy:
    text: Buy {treasure}
    tags: [main]
    for: treasure in me.hand
    cost: treasure.price * gold
    do: move treasure to me.hoard

scoring:
  categories:
    treasures: sum(treasure.points for treasure in me.hoard)
  rank_by: [total, me.gold]
