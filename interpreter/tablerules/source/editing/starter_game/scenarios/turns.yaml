# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
scenarios:
  - name: Hands are dealt in secret
    script:
      - expect:
          count(seat(2).hand): 3
        sees: {2: seat(2).hand}
        cannot_see: {1: seat(2).hand}

  - name: Digging gives as much gold as the die shows
    start: play
    rolls: [3]
    script:
      - move: dig
      - expect:
          me.gold: 4
        player: 2

  - name: Only a treasure that you can afford may be bought
    given:
      me.gold: 4
      me.hand: [Goblet, Crown]
    start: play
    script:
      - refused: [buy Crown]
      - move: buy Goblet
      - expect:
          me.gold: 1
          me.hoard: [Goblet]
        scores: {1: 4, 2: 0}

  - name: Gold breaks a tie
    settings: {rounds: 1}
    start: play
    rolls: [1, 2]
    script:
      - moves: [dig, dig]
      - over: true
        winners: [2]
