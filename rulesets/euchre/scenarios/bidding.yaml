format: 1
scenarios:
  - name: Five cards each, and one turned up
    covers: [EU-1]
    rolls: [seat 2]
    script:
      - player: 3
        expect:
          all(count(player.hand) == 5 for player in players): true
          count(upcard): 1
          count(kitty): 3

  - name: The dealer discards in secret and takes the upcard
    covers: [EU-2, EU-4, EU-6]
    given: &deal
      dealer: seat(4)
      upcard: [9 of hearts]
      seat(1).hand: [Ace of clubs]
      seat(2).hand: [Ace of hearts]
      seat(3).hand: [Ace of spades]
      seat(4).hand: [9 of clubs, 10 of clubs]
    start: ordering_up
    script:
      - moves: [pass, order_up]
      - player: 4
        options: [9 of clubs, 10 of clubs]
        move: 9 of clubs
      - expect: {trumps: hearts, "seat(4).hand": [10 of clubs, 9 of hearts]}
        not_told: {1: [9 of clubs]}
      - player: 2
        move: with_partner
      - player: 1

  - name: The second time round, any other suit may be named, and the dealer must name one
    covers: [EU-3]
    given: *deal
    start: ordering_up
    script:
      - moves: [pass, pass, pass, pass]
      - options: [pass, name_trumps clubs, name_trumps diamonds, name_trumps spades]
        moves: [pass, pass, pass]
      - refused: [pass]
        move: name_trumps spades
      - expect: {trumps: spades, maker: seat(4)}

  - name: A dealer who is not stuck may throw the deal in
    covers: [EU-9]
    settings: {stick_the_dealer: false}
    given: *deal
    start: naming
    script:
      - moves: [pass, pass, pass, pass]
      - over: true
        winners: []

  - name: A lone maker's partner does not lead
    covers: [EU-4, EU-6]
    given: *deal
    start: naming
    script:
      - moves: [pass, pass, name_trumps spades, alone]
      - player: 2

  - name: Once one defender plays alone, the other is not asked
    covers: [EU-10]
    settings: {lone_defender: true}
    given: *deal
    start: naming
    script:
      - moves: [pass, name_trumps spades, with_partner]
      - player: 1
        move: alone
      - moves: [Ace of clubs, Ace of hearts]
      - player: 4
