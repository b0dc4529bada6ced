format: 1
defaults:
  players: 3
  start: season
  given:
    seat(1).hand: [Crow]
    seat(2).hand: [Tree, Scarecrow]
    seat(3).hand: [Tree, Apple]
scenarios:
  - name: A Scarecrow is played out of turn, and protects only its owner
    script:
      - move: play Crow
      - player: 2
        move: yes
      - player: 3
        move: no
      - player: 1
        expect:
          me.coin: 2
          seat(2).hand: [Tree, Apple, Apple]
          seat(2).discards: [Scarecrow]
          seat(3).discards: [Blight]

  - name: Holding a Scarecrow back looks the same as having none
    script:
      - move: play Crow
      - player: 2
        options: [yes, no]
        move: no
      - player: 3
        options: [no]
        move: no
      - expect:
          seat(2).discards: [Blight]
          seat(3).discards: [Blight]
        cannot_see: {1: seat(2).hand + seat(3).hand}
        told: {1: Blight goes}
        not_told: {1: Scarecrow}

  - name: The last Blight goes to the player on the attacker's left
    given:
      blights: [Blight]
    script:
      - moves: [play Crow, no, no]
      - expect:
          seat(2).discards: [Blight]
          seat(3).discards: []
