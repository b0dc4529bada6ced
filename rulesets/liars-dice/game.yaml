format: 1
name: Liar's Dice
text: Bid on the dice under everyone's cups, seeing only your own, until someone calls a lie.
players: {min: 2, max: 6}
include: [analysis.yaml, display.yaml]

settings:
  dice_each: {default: 1, min: 1, max: 5, text: Dice under each player's cup}
  sides: {default: 6, min: 2, max: 12, text: Faces on a die. The highest is wild}

table:
  bidder: {type: optional Player, text: Last bidder}
  bid_quantity: {type: int, text: Dice bid}
  bid_face: {type: int, text: Face bid}
  winner: {type: optional Player, text: Won the challenge}
  loser: {type: optional Player, text: Lost the challenge}

each_player:
  dice: {type: list of int, seen_by: owner}

definitions:
  dice_in_play: dice_each * count(players)
  beats_bid(quantity, face): quantity > bid_quantity or (quantity == bid_quantity and face > bid_face)
  matches: count(die for p in players for die in p.dice where die in [bid_face, sides])

phases:
  shake:
    text: Shake the cups
    each_player: roll me.dice from 1..sides times dice_each
  bidding:
    text: Bidding round
    repeat: forever
    turns: players
    do:
      one_of: [bid, call]

actions:
  bid:
    text: Bid
    do:
      - choose: quantity
        text: At least how many dice?
        from: 1..dice_in_play
      - choose: face
        text: "{quantity} of which face? A {sides} counts as any"
        from: 1..sides
        where: beats_bid(quantity, face)
      - set bidder = me
      - set bid_quantity = quantity
      - set bid_face = face
  call:
    text: Call {bidder} a liar
    when: bidder != none
    do:
      - for: p in players
        do: reveal p.dice
      - say: "The bid was {bid_quantity} × {bid_face}, and the cups hold {matches}"
      - if: matches >= bid_quantity
        then: [set winner = bidder, set loser = me]
        else: [set winner = me, set loser = bidder]
      - end game

scoring:
  categories:
    challenge: if me == winner then 1 else if me == loser then -1 else 0
