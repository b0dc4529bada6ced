# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {red: red, yellow: gold, green: green, white: grey, blue: blue}
  icons: {red: fire, yellow: white-balance-sunny, green: clover, white: snowflake, blue: water}
  shortcuts: [tell_colour, tell_number]    # a click on a partner's card offers its colour and its number
  table:
    fireworks:
      for: colour in Colour
      width: 6
      columns: 5
      look: cards
      picks: colour
      show: top(fireworks[colour])
    hints: {text: "Hints: {hints} of {hint_tokens}"}
    fuses: {text: "Fuses: {fuses} of {fuse_length}"}
    deck: {look: count, show: deck}
    last_turns: {when: empty(deck), text: "Turns left: {count(players) - last_turns + 1}"}
    discards: {width: 12, look: small, sorted_by: [colour, number], show: discards}
  each_player:
    hand: {look: cards, picks: [slot, colour, number], show: me.hand}
  faces:
    Card: {text: "{this.number}"}
  reasons:
    hints < hint_tokens: no hint token has been spent
    hints > 0: there is no hint token left
    any(card.colour == colour for card in player.hand): that hand holds none
    any(card.number == number for card in player.hand): that hand holds none
    fuses == 0: the last fuse has burnt down
