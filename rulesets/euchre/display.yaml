# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {clubs: green, diamonds: orange, hearts: red, spades: black}
  icons: {clubs: cards-club, diamonds: cards-diamond, hearts: cards-heart, spades: cards-spade}
  table:
    trick:
      for: player in (if leader == none then [] else in_this_trick)
      width: 6
      columns: 4
      look: cards
      marked: player == active
      show: card in trick where position(card, trick) == position(player, in_this_trick)
    upcard: {when: not empty(upcard), picks: order_up, show: upcard}
    name_trumps: {for: suit in Suit, when: during(naming), picks: name_trumps}
    trumps: {when: trumps != none, show: trumps}
    maker: {when: maker != none, show: maker}
    dealer: dealer
  each_player:
    hand: {sorted_by: [suit, rank], show: me.hand}
    tricks:
      text: With {partner}{if me.alone then ', but playing alone' else ''}
      note: "Tricks: {me.tricks}, and {our_tricks} between them"
  faces:
    Card:
      text: "{['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'][this.rank]}"
      note: "{if is_right_bower(this) then 'Right bower' else if is_left_bower(this) then 'Left bower' else ''}"
      marked: suit_of(this) == trumps
  hide: [kitty, played, leader]
  reasons:
    card in playable: you must follow {suit_led}
    not (stick_the_dealer and me == dealer and during(naming)): the dealer must name trumps
    suit in Suit where suit != top(upcard).suit: that suit was turned down
    maker == none: nobody named trumps
