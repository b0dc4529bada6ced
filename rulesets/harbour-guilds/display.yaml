# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {Penny: orange, Shilling: orange, Crown: gold, Shed: green, Wharf: green, Island: green}
  icons:
    Penny: circle-medium
    Shilling: circle-multiple
    Crown: crown
    Shed: home
    Wharf: anchor
    Island: island
    Pilot: ship-wheel
    Foreman: account-hard-hat
    Broker: scale-balance
    Sweeper: broom
  table:
    market: {width: 12, look: cards, sorted_by: price, show: market}
    islands: {text: "Islands left: {islands_left}"}
    scrap: {when: not empty(scrap), look: small, sorted_by: name, show: scrap}
  each_player:
    hand: {width: 12, sorted_by: name, show: me.hand}
    purse: me.purse
    played: {when: not empty(me.played), look: small, sorted_by: name, show: me.played}
    deck: {look: count, show: me.deck}
    discards: {look: small, sorted_by: name, show: me.discards}
  faces:
    Card:
      note: ["{this.text}", "Price: {this.price}"]
  hide: [shifts, purchases]
  reasons:
    card in me.hand where card.is_worker: ""
    me.shifts > 0: you can play no more workers this turn
    me.purchases > 0: you can buy no more cards this turn
    card.price <= me.purse: you have too few coins
