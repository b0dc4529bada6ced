# Final years and the winner.
format: 1
defaults:
  do: []
scenarios:
  - name: "Worked example: 2009 beats 2041, although 2041 is nearer"
    covers: [LT-25, LT-31, LT-32, LT-33]
    given:
      seat(1).timeline: [79, 1989]
      seat(2).timeline: [1916, 2001]
    script:
      - scores: {1: 2009, 2: 2041}
        winners: [1]

  - name: Each VIP adds ten years, the latest card included
    covers: [LT-24, LT-31, LT-32]
    given:
      seat(1).timeline: [768, 1066, 1994]
    script:
      - scores:
          1: {latest_card: 1994, vips: 20, disasters: 0}

  - name: Exactly 2031 wins
    covers: [LT-34]
    given:
      seat(1).timeline: [768, 2001]
      seat(2).timeline: [79, 1066, 2008]
    script:
      - scores: {1: 2031, 2: 2028}
        winners: [1]

  - name: Level on years, the longer timeline wins even with fewer chips
    covers: [LT-35]
    given:
      seat(1).timeline: [79, 1969]
      seat(2).timeline: [622, 1066, 1989]
    script:
      - scores: {1: 1989, 2: 1989}
        winners: [2]

  - name: Level on length too, more chips win, with payment_chips off
    covers: [LT-36, LT-R25]
    given:
      seat(1).timeline: [79, 1969]
      seat(2).timeline: [1066, 1989]
    script:
      - scores: {1: 1989, 2: 1989}
        winners: [1]

  - name: Level on chips as well, the win is shared
    covers: [LT-R24]
    given:
      seat(1).timeline: [79, 1969]
      seat(2).timeline: [800, 1989]
    script:
      - winners: [1, 2]

  - name: With payment_chips on, each chip adds three years and can overshoot
    covers: [LT-37, LT-R25]
    settings: {payment_chips: true}
    given:
      seat(1).timeline: [79, 2008]
      seat(2).timeline: [800, 1989]
    script:
      - scores:
          1: {latest_card: 2008, disasters: 20, chips: 6}
          2: 1992
        winners: [2]

  - name: A sideways card counts in full
    covers: [LT-R18]
    given:
      seat(1).timeline: [1066, 1986]
      seat(1).sideways: 1986
    script:
      - scores: {1: 2006}

  - name: If everyone overshoots, nobody wins
    covers: [LT-33, LT-R21]
    given:
      seat(1).timeline: [1916, 2001]
      seat(2).timeline: [79, 410, 1997]
    script:
      - scores: {1: 2041, 2: 2037}
        winners: []

  - name: With least_overshoot_wins on, the nearer of them does
    covers: [LT-R21]
    settings: {least_overshoot_wins: true}
    given:
      seat(1).timeline: [1916, 2001]
      seat(2).timeline: [79, 410, 1997]
    script:
      - winners: [2]

  - name: Even then, any year short of 2031 beats an overshoot
    covers: [LT-33, LT-R21]
    settings: {least_overshoot_wins: true}
    given:
      seat(1).timeline: [1066]
      seat(2).timeline: [79, 410, 1997]
    script:
      - winners: [1]

  - name: An empty timeline cannot win, even against a year BC
    covers: [LT-R23]
    given:
      seat(2).timeline: [44 BC]
    script:
      - winners: [2]
