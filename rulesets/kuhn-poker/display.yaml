# Where things lie on the screen. Nothing here is a rule.

display:
  table:
    pot: pot.chip
  each_player:
    card: me.hand
    chips: me.resources
  faces:
    Card:
      note: Rank {this.rank} of 3
  hide: [deck]
