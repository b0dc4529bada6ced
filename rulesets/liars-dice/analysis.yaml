# For `greedy`, `search` and reports. Nothing here is a rule, and `learned` needs none of it.

definitions:
  # By how many tenths of a die `me` expects the bid to be met.
  spare_matches: >
    10 * (count(die in me.dice where die in [bid_face, sides]) - bid_quantity)
    + 10 * (dice_in_play - dice_each) * count(distinct([bid_face, sides])) / sides

analysis:
  # Nobody scores before the call, so a bot goes by how far its own bid is from what it can expect to find.
  estimate: 100 * total + (if me == bidder then spare_matches else 0)
