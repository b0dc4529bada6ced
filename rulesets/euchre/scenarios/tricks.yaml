format: 1
defaults:
  given: {dealer: seat(4), maker: seat(1), trumps: hearts, leader: seat(1)}
  start: play
scenarios:
  - name: The left bower follows trumps and beats the Ace, and the right bower beats it
    covers: [EU-5, EU-6, EU-7]
    given:
      seat(1).hand: [Ace of hearts, 9 of clubs]
      seat(2).hand: [Jack of diamonds, Ace of clubs]
      seat(3).hand: [Jack of hearts, 10 of clubs]
      seat(4).hand: [9 of spades, 10 of spades]
    script:
      - move: Ace of hearts
      - options: [Jack of diamonds]
        moves: [Jack of diamonds, Jack of hearts]
      - options: [9 of spades, 10 of spades]
        move: 9 of spades
      - player: 3

  - name: The left bower does not follow its printed suit, and trumps it
    covers: [EU-5, EU-7]
    given:
      seat(1).hand: [Ace of diamonds, 9 of clubs]
      seat(2).hand: [Jack of diamonds, Ace of clubs]
      seat(3).hand: [Ace of hearts, 10 of clubs]
      seat(4).hand: [9 of spades, 10 of spades]
    script:
      - move: Ace of diamonds
      - options: [Jack of diamonds, Ace of clubs]
        moves: [Jack of diamonds, Ace of hearts, 9 of spades]
      - player: 2

  - name: With no trump the suit led wins, and a third trick makes 1 point
    covers: [EU-7, EU-8]
    given: &last_trick
      seat(1).hand: [10 of clubs]
      seat(2).hand: [Ace of spades]
      seat(3).hand: [9 of clubs]
      seat(4).hand: [Ace of diamonds]
      seat(3).tricks: 2
    script:
      - moves: &in_order [10 of clubs, Ace of spades, 9 of clubs, Ace of diamonds]
      - scores: {1: 1, 2: 0, 3: 1, 4: 0}
        winners: [1, 3]

  - name: All five tricks make 2
    covers: [EU-8]
    given: {<<: *last_trick, seat(3).tricks: 4}
    script:
      - moves: *in_order
      - scores: {1: 2, 3: 2}

  - name: All five tricks alone make 4, for the partner too
    covers: [EU-4, EU-8]
    given: {<<: *last_trick, seat(3).tricks: 0, seat(1).tricks: 4, seat(1).alone: true}
    script:
      - moves: [10 of clubs, Ace of spades, Ace of diamonds]
      - scores: {1: 4, 3: 4}
        winners: [1, 3]

  - name: Defenders who take three score 2
    covers: [EU-8]
    given: {<<: *last_trick, maker: seat(2)}
    script:
      - moves: *in_order
      - scores: {1: 2, 2: 0, 3: 2, 4: 0}

  - name: A lone defender who takes three scores 4
    covers: [EU-10]
    given: {<<: *last_trick, maker: seat(2), seat(3).tricks: 0, seat(1).tricks: 2, seat(1).alone: true}
    script:
      - moves: [10 of clubs, Ace of spades, Ace of diamonds]
      - scores: {1: 4, 2: 0}
