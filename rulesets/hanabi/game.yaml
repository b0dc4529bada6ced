format: 1
name: Hanabi
text: Build five fireworks together, seeing every hand but your own. An unofficial encoding of Antoine Bauza's game.
players: {min: 2, max: 5}
include: [display.yaml]

settings:
  hint_tokens: {default: 8, min: 1, text: Hints that the team starts with and can hold}
  fuse_length: {default: 3, min: 1, text: Misplays that lose the game}

enums:
  Colour: [red, yellow, green, white, blue]

components:
  Card:
    fields: {colour: Colour, number: int}
    total: 50
    starts_in: deck
    items: cards.csv

table:
  deck: {holds: Card, seen_by: nobody}
  fireworks: {holds: Card, per: Colour, seen_by: everyone}
  discards: {holds: Card, seen_by: everyone}
  hints: {type: int, start: hint_tokens}
  fuses: {type: int, start: fuse_length}
  last_turns: {type: int, text: Turns since the deck ran out}

each_player:
  hand: {holds: Card, seen_by: others}

definitions:
  hand_size: if count(players) <= 3 then 5 else 4
  fits(card): card.number == count(fireworks[card.colour]) + 1
  cards_built: sum(count(fireworks[colour]) for colour in Colour)

setup:
  - shuffle deck
  - for: player in players
    do: draw hand_size from deck to player.hand

phases:
  play:
    repeat: forever
    turns: players
    do:
      - if: empty(deck)
        then: add 1 to last_turns
      - one_of: [play, discard, tell_colour, tell_number]
      - refill me.hand to hand_size from deck
      - if: fuses == 0 or cards_built == 25 or last_turns == count(players)
        then: end game

actions:
  play:
    text: Play card {slot}
    for: slot in 1..count(me.hand)
    do:
      - let card = me.hand[slot]
      - if: fits(card)
        then:
          - move card to fireworks[card.colour]
          - if: card.number == 5
            then: regain_hint
        else:
          - move card to discards
          - remove 1 from fuses
          - say: "The play fails, since {card} does not fit. Fuses left: {fuses}"
  discard:
    text: Discard card {slot}
    for: slot in 1..count(me.hand)
    when: hints < hint_tokens
    do:
      - move me.hand[slot] to discards
      - regain_hint
  tell_colour:
    text: Tell {player} a colour
    for: player in others(me)
    when: hints > 0
    do:
      - choose: colour
        from: Colour
        where: any(card.colour == colour for card in player.hand)
      - point out card in player.hand where card.colour == colour
      - remove 1 from hints
  tell_number:
    text: Tell {player} a number
    for: player in others(me)
    when: hints > 0
    do:
      - choose: number
        from: 1..5
        where: any(card.number == number for card in player.hand)
      - point out card in player.hand where card.number == number
      - remove 1 from hints

procedures:
  regain_hint: set hints = min(hints + 1, hint_tokens)

scoring:
  categories:
    fireworks: if fuses == 0 then 0 else cards_built
  team: everyone
  out_if: fuses == 0

analysis:
  play_for: points
  estimate: 10 * total + 10 * fuses + hints
