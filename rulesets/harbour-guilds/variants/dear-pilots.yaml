format: 1
text: A Pilot costs 5 coins instead of 4.
changes:
  - set: components.Card.items.Pilot.price
    to: 5
scenarios:
  - name: Four coins no longer buy a Pilot
    start: trade
    given:
      me.hand: [Shilling, Shilling, Foreman]
    script:
      - move: done
      - refused: [buy Pilot]
        allowed: [buy Shilling]
