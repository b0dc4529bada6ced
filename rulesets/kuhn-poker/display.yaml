# Where things lie on the screen. Nothing here is a rule.

display:
  icons: {chip: poker-chip, Jack: chess-knight, Queen: chess-queen, King: chess-king}
  table:
    pot: {picks: [bet, call], show: pot.chip}
  each_player:
    card: {look: cards, picks: fold, show: me.hand}
    chips: me.resources
  faces:
    Card:
      note: Rank {this.rank} of 3
  hide: [deck]
