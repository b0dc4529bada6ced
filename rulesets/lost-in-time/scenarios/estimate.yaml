# What the bots' estimate is made of. These are not rules.
format: 1
defaults:
  do: []
scenarios:
  - name: Far from the target, a bot wants the future, and counts the cards that could go before its first
    given:
      seat(1).timeline: [768, 1066]
      seat(1).hand: [79, 410, 1492]
      seat(2).timeline: [1989]
    script:
      - expect:
          shortfall: 200
          wanted_direction: future
          next_direction: future
          earlier_of(me.hand): 2
          in_the_lead: false
          last_round: false

  - name: Near the target, it wants the past, and fears the cards that would carry it over
    given:
      seat(1).timeline: [79, 410, 1961]
      seat(1).hand: [1977, 1997, 2008]
      seat(2).timeline: [1989]
      discard_pile: [122]
    script:
      - expect:
          bonus_years: 40
          shortfall: 30
          wanted_direction: past
          next_direction: past
          cards_too_late: 2
          in_the_lead: true
