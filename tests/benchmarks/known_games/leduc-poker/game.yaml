format: 1
name: Leduc Poker
text: Six cards, one private and one shared, and two rounds of betting. The score is the chips won.
players: {min: 2, max: 2}

components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items:
      - {name: Jack, rank: 1, count: 2}
      - {name: Queen, rank: 2, count: 2}
      - {name: King, rank: 3, count: 2}

table:
  deck: {holds: Card, seen_by: nobody}
  board: {holds: Card, seen_by: everyone}
  raises: {type: int}
  moves: {type: int}
  winner: {type: optional Player}

each_player:
  hand: {holds: Card, seen_by: owner}
  stake: {type: int, start: 1}

definitions:
  rival: after(me)
  behind: me.stake < rival.stake
  strength: top(me.hand).rank + (if top(me.hand).rank == top(board).rank then 10 else 0)

setup:
  - shuffle deck

phases:
  deal:
    each_player: draw 1 from deck to me.hand
  street:
    until: not empty(board)
    phases:
      flop:
        when: round == 2
        do:
          - draw 1 from deck to board
          - set raises = 0
          - set moves = 0
      betting:
        repeat: forever
        turns: players
        do:
          - add 1 to moves
          - one_of: [fold, call, raise]
  showdown:
    each_player:
      - reveal me.hand
      - if: strength > rival.strength
        then: set winner = me

actions:
  fold:
    text: Fold
    when: behind
    do:
      - set winner = rival
      - end game
  call:
    text: Call
    do:
      - set me.stake = rival.stake
      - if: moves > 1
        then: end betting
  raise:
    text: Raise
    when: raises < 2
    do:
      - set me.stake = rival.stake + 2 * round
      - add 1 to raises

scoring:
  categories:
    chips_won: if winner == none then 0 else if winner == me then rival.stake else -me.stake
analysis:
  play_for: points
