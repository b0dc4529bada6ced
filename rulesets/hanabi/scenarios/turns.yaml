format: 1
defaults:
  players: 2
  given:
    seat(1).hand: [red 1, red 2, blue 5, green 3, white 4]
    seat(2).hand: [yellow 1, blue 2, yellow 3, blue 1, green 4]
  start: play
scenarios:
  - name: Everyone sees a hand but its owner
    covers: [HA-1]
    script:
      - sees: {1: seat(2).hand, 2: seat(1).hand}
        cannot_see: {1: [seat(1).hand, deck], 2: seat(2).hand}

  - name: The next number joins its firework, and the new card goes last
    covers: [HA-2, HA-3]
    draws: [white 1]
    script:
      - move: play 1
      - expect:
          fireworks[red]: [red 1]
          seat(1).hand: [red 2, blue 5, green 3, white 4, white 1]
          fuses: 3
        player: 2

  - name: Any other card burns a fuse
    covers: [HA-3]
    script:
      - move: play 2
      - expect: {discards: [red 2], fuses: 2, cards_built: 0}

  - name: A 5 regains a hint
    covers: [HA-4]
    given:
      fireworks[blue]: [blue 1, blue 2, blue 3, blue 4]
      hints: 3
    script:
      - move: play 3
      - expect: {hints: 4, cards_built: 5}

  - name: A 5 regains no ninth hint
    covers: [HA-4]
    given:
      fireworks[blue]: [blue 1, blue 2, blue 3, blue 4]
    script:
      - move: play 3
      - expect: {hints: 8}

  - name: A discard regains the hint that was spent
    covers: [HA-5, HA-6]
    script:
      - refused: [discard]
      - moves: [tell_number seat 2, 1]
      - expect: {hints: 7}
      - move: discard 5
      - expect: {hints: 8, discards: [green 4]}

  - name: A hint names what the hand holds, and points out all of it
    covers: [HA-6]
    script:
      - move: tell_colour seat 2
      - options: [yellow, green, blue]
      - move: blue
      - told: {2: "Seat 1 points out the 2nd and 4th of Seat 2's hand"}
        cannot_see: {2: seat(2).hand}

  - name: No hint can be given without a token
    covers: [HA-6]
    given: {hints: 0}
    script:
      - options: [play, discard]

  - name: The last fuse loses the game
    covers: [HA-7]
    given:
      fireworks[white]: [white 1]
      fuses: 1
    script:
      - move: play 2
      - {over: true, winners: [], scores: {1: 0, 2: 0}}

  - name: Everyone has one turn after the last card is drawn
    covers: [HA-8]
    given: {deck: [white 1]}
    script:
      - moves: [play 1, play 1]
      - over: false
      - move: play 1
      - {over: true, winners: [1, 2], scores: {1: 3, 2: 3}}

  - name: The fifth finished firework ends the game
    covers: [HA-8]
    given:
      seat(1).hand: [blue 5]
      seat(2).hand: [red 1]
      fireworks[red]: [red 1, red 2, red 3, red 4, red 5]
      fireworks[yellow]: [yellow 1, yellow 2, yellow 3, yellow 4, yellow 5]
      fireworks[green]: [green 1, green 2, green 3, green 4, green 5]
      fireworks[white]: [white 1, white 2, white 3, white 4, white 5]
      fireworks[blue]: [blue 1, blue 2, blue 3, blue 4]
    script:
      - move: play 1
      - {over: true, scores: {1: 25}}
