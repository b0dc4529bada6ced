# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {clubs: green, diamonds: orange, hearts: red, spades: black}
  icons: {clubs: cards-club, diamonds: cards-diamond, hearts: cards-heart, spades: cards-spade}
  table:
    trick:
      for: player in clockwise(leader)
      width: 6
      columns: 4
      look: cards
      marked: player == active
      show: card in trick where position(card, trick) == position(player, clockwise(leader))
    passing: {when: during(passing), show: pass_direction}
    hearts_broken: hearts_broken
  each_player:
    hand: {width: 12, sorted_by: [suit, rank], show: me.hand}
    taken:
      text: "Tricks taken: {count(me.taken) / 4}. Points: {points_taken}"
      look: small
      show: card in me.taken where card.points > 0
  faces:
    Card:
      text: "{['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'][this.rank]}"
      note: "{if this.points == 1 then '1 pt' else if this.points == 13 then '13 pts' else ''}"
  hide: [deck]
  reasons:
    card in if empty(trick) then leads else follows: >-
      {if empty(trick) and round == 1 then 'the 2 of clubs leads the first trick'
      else if empty(trick) then 'hearts are not broken yet'
      else if empty(suited) then 'no points may be played to the first trick'
      else 'you must follow suit'}
    -total: "{total} points"
