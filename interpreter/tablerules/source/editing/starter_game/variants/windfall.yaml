# yaml-language-server: $schema=../schemas/variant.schema.json
format: 1
text: Rolling a 1 when you dig also draws you a new treasure.

changes:
  - add:
      if: found == 1
      then: draw 1 from deck to me.hand
    to: actions.dig.do

scenarios:
  - name: A 1 draws a treasure, and a 2 does not
    given:
      seat(1).hand: []
      seat(2).hand: []
    start: play
    rolls: [1, 2]
    draws: [Crown]
    script:
      - moves: [dig, dig]
      - expect:
          seat(1).hand: [Crown]
          seat(2).hand: []
