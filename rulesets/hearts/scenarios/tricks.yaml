format: 1
scenarios:
  - name: The whole deck is dealt
    covers: [HE-1]
    rolls: [across]
    script:
      - expect:
          pass_direction: across
          count(deck): 0
          all(count(player.hand) == 13 for player in players): true

  - name: The first trick
    covers: [HE-3, HE-4, HE-5, HE-7]
    given:
      seat(1).hand: [Ace of diamonds, Queen of spades, 2 of hearts]
      seat(2).hand: [2 of clubs, 3 of clubs, 2 of diamonds]
      seat(3).hand: [King of clubs, 4 of clubs, 3 of diamonds]
      seat(4).hand: [3 of hearts, 4 of hearts, 5 of hearts]
    start: first_lead
    script:
      - player: 2
        options: [2 of clubs]
        move: 2 of clubs
      - options: [King of clubs, 4 of clubs]
        move: King of clubs
      - options: [3 of hearts, 4 of hearts, 5 of hearts]
        move: 3 of hearts
      - options: [Ace of diamonds]
        move: Ace of diamonds
      - player: 3
        scores: {1: 0, 2: 0, 3: 1, 4: 0}

  - name: The Queen of spades breaks hearts
    covers: [HE-4, HE-6]
    given:
      seat(1).hand: [2 of clubs, Ace of clubs, 2 of hearts, 2 of diamonds]
      seat(2).hand: [2 of spades, Queen of spades, 3 of hearts, 3 of diamonds]
      seat(3).hand: [3 of spades, 4 of spades, 4 of hearts, 4 of diamonds]
      seat(4).hand: [5 of spades, 6 of spades, 5 of hearts, 5 of diamonds]
    start: first_lead
    script:
      - moves: [2 of clubs, 2 of spades, 3 of spades, 5 of spades]
      - options: [Ace of clubs, 2 of diamonds]
        move: Ace of clubs
      - options: [Queen of spades, 3 of hearts, 3 of diamonds]
        moves: [Queen of spades, 4 of spades, 6 of spades]
      - options: [2 of hearts, 2 of diamonds]

  - name: A hand of hearts may lead one, and the lowest scores share the win
    covers: [HE-6, HE-8]
    given:
      seat(1).hand: [2 of clubs, 2 of hearts]
      seat(2).hand: [2 of spades, Ace of hearts]
      seat(3).hand: [3 of spades, Queen of spades]
      seat(4).hand: [4 of spades, 3 of hearts]
    start: first_lead
    script:
      - moves: [2 of clubs, 2 of spades, 3 of spades, 4 of spades]
      - moves: [2 of hearts, Ace of hearts, Queen of spades, 3 of hearts]
      - over: true
        scores: {1: 0, 2: 16, 3: 0, 4: 0}
        winners: [1, 3, 4]

  - name: Shooting the moon
    covers: [HE-9]
    do:
      - move (card in Card where card.points > 0) to me.taken
    script:
      - scores: {1: 0, 2: 26, 3: 26, 4: 26}
        winners: [1]

  - name: One heart short of the moon
    covers: [HE-8, HE-9]
    do:
      - move (card in Card where card.points > 0 and card.rank > 2) to me.taken
      - move '2 of hearts' to seat(2).taken
    script:
      - scores: {1: 25, 2: 1, 3: 0, 4: 0}
