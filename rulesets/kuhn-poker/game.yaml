format: 1
name: Kuhn Poker
text: Poker with three cards and one bet. The score is the chips won.
players: {min: 2, max: 2}
include: [display.yaml]

resources:
  chip: {start: 2, plural: chips}

components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items:
      - {name: Jack, rank: 1}
      - {name: Queen, rank: 2}
      - {name: King, rank: 3}

table:
  deck: {holds: Card, seen_by: nobody}
  pot: {type: amount}

each_player:
  hand: {holds: Card, seen_by: owner}

setup:
  - shuffle deck

phases:
  deal:
    each_player:
      - pay 1 chip to pot
      - draw 1 from deck to me.hand
  betting:
    turns: players
    do:
      - one_of: [check, bet]
  showdown:
    each_player:
      - reveal me.hand
      - if: top(me.hand).rank > top(after(me).hand).rank
        then: gain pot from pot

actions:
  check:
    text: Check
    do: []
  bet:
    text: Bet a chip
    do:
      - pay 1 chip to pot
      - as: after(me)
        do:
          - one_of: [fold, call]
  fold:
    text: Fold
    do:
      - as: after(me)
        do: gain pot from pot
      - end game
  call:
    text: Call
    do:
      - pay 1 chip to pot
      - end betting

scoring:
  categories:
    chips_won: me.chip - 2

invariants:
  no_chip_is_lost: pot.chip + sum(player.chip for player in players) == 4

analysis:
  play_for: points
