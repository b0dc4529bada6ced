# Where things lie on the screen. Nothing here is a rule.

display:
  shortcuts: [bid]
  table:
    bid:
      when: bidder != none
      text: "{bidder} bids at least {bid_quantity} of"
      look: dice
      picks: call
      show: bid_face
    how_many: {text: How many dice, look: dice, picks: quantity, show: 1..dice_in_play}
    of_which_face: {text: Of which face, look: dice, picks: face, show: 1..sides}
    cups:
      note: "{dice_in_play} dice in all. A {sides} counts as any face"
  each_player:
    under_the_cup: me.dice
  hide: [winner, loser]
  reasons:
    beats_bid(quantity, face): it does not raise the bid
    bidder != none: nobody has bid yet
