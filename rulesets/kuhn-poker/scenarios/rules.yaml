format: 1
defaults:
  draws: [Queen, King]
scenarios:
  - name: Each player antes and sees only their own card
    covers: [KP-1, KP-2]
    script:
      - player: 1
        options: [check, bet]
      - expect:
          pot.chip: 2
          seat(1).hand: [Queen]
          seat(2).hand: [King]
      - sees: {1: [seat(1).hand], 2: [seat(2).hand]}
        cannot_see: {1: [seat(2).hand, deck], 2: [seat(1).hand, deck]}

  - name: After two checks the higher card wins the antes
    covers: [KP-2, KP-4, KP-5]
    script:
      - move: check
      - player: 2
        options: [check, bet]
      - move: check
      - over: true
        scores: {1: -1, 2: 1}
        sees: {1: [seat(2).hand], 2: [seat(1).hand]}

  - name: A fold gives the pot to the bettor, who need not show a bluff
    covers: [KP-3, KP-5]
    script:
      - move: bet
      - player: 2
        options: [fold, call]
      - move: fold
      - over: true
        scores: {1: 1, 2: -1}
        cannot_see: {2: [seat(1).hand]}

  - name: A call doubles the stakes
    covers: [KP-3, KP-4, KP-5]
    script:
      - moves: [bet, call]
      - over: true
        scores: {1: -2, 2: 2}

  - name: A player who checked answers a bet
    covers: [KP-2, KP-3, KP-4]
    draws: [Queen, Jack]
    script:
      - moves: [check, bet]
      - player: 1
        options: [fold, call]
      - move: call
      - over: true
        scores: {1: 2, 2: -2}
