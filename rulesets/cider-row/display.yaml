# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {coin: gold, Apple: red, Blight: black, Sapling: green, Tree: green, Grove: green, Cider: orange}
  icons:
    coin: circle-multiple
    Apple: food-apple
    Blight: bug
    Sapling: sprout
    Tree: tree
    Grove: forest
    Cider: glass-mug-variant
    Ladder: ladder
    Crow: bird
    Scarecrow: human-handsup
  table:
    market:
      text: Market. The card on the left leaves after each turn
      look: cards
      show: market
    stock: {look: count, show: stock}
    blights: {look: count, show: blights}
    season: {text: "Season {round} of {seasons}"}
  each_player:
    hand: {width: 12, sorted_by: name, show: me.hand}
    coins: me.resources
    played: {when: not empty(me.played), look: small, sorted_by: name, show: me.played}
    deck: {look: count, show: me.deck}
    discards: {look: small, sorted_by: name, show: me.discards}
  faces:
    Card:
      note: ["{this.text}", "Price: {this.price}"]
  hide: [barrel]
  reasons:
    card.income > 0 or not empty(card.effect): it does nothing when played
    Scarecrow in me.hand: you hold no Scarecrow
    -count(my_cards): the smaller deck
