format: 1
defaults:
  given:
    seat(1).hand: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs]
    seat(2).hand: [2 of diamonds, 3 of diamonds, 4 of diamonds, 5 of diamonds]
    seat(3).hand: [2 of hearts, 3 of hearts, 4 of hearts, 5 of hearts]
    seat(4).hand: [2 of spades, 3 of spades, 4 of spades, 5 of spades]
  start: passing
scenarios:
  - name: Three cards go left once all have picked, and the 2 of clubs then leads
    covers: [HE-2, HE-3]
    given: {pass_direction: left}
    script:
      - moves: [2 of clubs, 3 of clubs, 4 of clubs]
      - player: 2
        options: [2 of diamonds, 3 of diamonds, 4 of diamonds, 5 of diamonds]
      - moves: [2 of diamonds, 3 of diamonds, 4 of diamonds]
      - moves: [2 of hearts, 3 of hearts, 4 of hearts]
      - moves: [2 of spades, 3 of spades, 4 of spades]
      - expect:
          seat(1).hand: [5 of clubs, 2 of spades, 3 of spades, 4 of spades]
      - player: 2
        options: [2 of clubs]
        cannot_see: {3: [seat(2).hand]}

  - name: Passing right
    covers: [HE-2]
    settings: {cards_passed: 1}
    given: {pass_direction: right}
    script:
      - moves: [2 of clubs, 2 of diamonds, 2 of hearts, 2 of spades]
      - player: 4

  - name: Passing across
    covers: [HE-2]
    settings: {cards_passed: 1}
    given: {pass_direction: across}
    script:
      - moves: [2 of clubs, 2 of diamonds, 2 of hearts, 2 of spades]
      - player: 3

  - name: Without a direction, play starts at once
    covers: [HE-1]
    given: {pass_direction: nowhere}
    script:
      - player: 1
        options: [2 of clubs]
