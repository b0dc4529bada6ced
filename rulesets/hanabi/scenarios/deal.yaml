format: 1
scenarios:
  - name: Three players hold five cards each
    covers: [HA-1]
    players: 3
    script:
      - expect: {count(seat(3).hand): 5, count(deck): 35}

  - name: Four players hold four cards each
    covers: [HA-1]
    players: 4
    script:
      - expect: {count(seat(4).hand): 4, count(deck): 34}
