# The Enforcer.

components:
  Enforcement:
    text: enforcement card
    fields:
      location: Tile
      revises: list of 2 Type   # empty on a card that flips its location
      marked: bool   # left out of the solo game
    total: 28
    starts_in: enforcement_deck
    stand_in: The enforcement cards are invented
    items: ../stand-in/enforcement.csv

table:
  enforcer: {type: optional Tile, text: The Enforcer is at}
  next_enforcement: {holds: Enforcement, seen_by: everyone, capacity: 1, text: The Enforcer's next move}
  enforcement_deck: {holds: Enforcement, seen_by: nobody, refill_from: [enforcement_discards], text: Enforcement deck}
  enforcement_discards: {holds: Enforcement, seen_by: everyone, text: Enforcement discards}

definitions:
  trapped: not in_time_machine and me.tile == enforcer
  oldest_face_up(type): first(least(e in rows[type] by e.year))

procedures:
  enforce:
    - let card = top(next_enforcement)
    - if: empty(card.revises)
      then: flip(card.location)
    - for: type in card.revises
      do:
        if: not empty(rows[type])
        then: enforcer_revises(oldest_face_up(type))
    - set enforcer = card.location
    - say: The Enforcer moves to {enforcer}
    - name: trap
      for: p in players where p.trapped
      do:
        say: "{p} is trapped, and hides for a turn"
    - move card to enforcement_discards
    - draw 1 from enforcement_deck to next_enforcement

  enforcer_revises(event):
    - ripple(event, seat(1))
    - check_goals
    - return_to_deck(event)
    - draw 1 from decks[event.type] to rows[event.type]
