# Where things lie on the screen. Nothing here is a rule.

display:
  table:
    bid:
      when: bidder != none
      text: "{bidder} bids at least {bid_quantity} of"
      look: dice
      show: bid_face
    cups:
      note: "{dice_in_play} dice in all. A {sides} counts as any face"
  each_player:
    under_the_cup: me.dice
  hide: [winner, loser]
  reasons:
    beats_bid(quantity, face): it does not raise the bid
    bidder != none: nobody has bid yet
