format: 1
defaults:
  players: 5
  given:
    seat(1).role: [Keeper]
    seat(2).role: [Wrecker]
    seat(3).role: [Keeper]
    seat(4).role: [Wrecker]
    seat(5).role: [Keeper]
scenarios:
  - name: Wreckers see each other, and keepers only themselves
    covers: [WR-1]
    start: night
    script:
      - sees: {1: seat(1).role, 2: [seat(2).role, seat(4).role], 4: seat(2).role}
        cannot_see: {1: [seat(2).role, seat(3).role], 2: seat(1).role}

  - name: A watch that most agree to is kept
    covers: [WR-2, WR-3, WR-5]
    start: night
    script:
      - moves: [seat 1, seat 3]
      - expect: {watch: [seat(1), seat(3)], warden: seat(2)}
      - moves: [true, false, true, false, true]
      - {player: 1, options: [no]}
      - moves: [no, no]
      - expect: {ships_saved: 1, ships_wrecked: 0}

  - name: A watch without a majority is proposed anew
    covers: [WR-3]
    start: night
    script:
      - moves: [seat 1, seat 3, true, false, true, false, false]
      - {player: 2, expect: {refusals: 1, ship: 1}}

  - name: After three refusals there is no vote
    covers: [WR-4]
    given: {refusals: 3}
    start: night
    script:
      - moves: [seat 2, seat 3]
      - {player: 2, options: [yes, no]}
      - moves: [no, no]
      - expect: {refusals: 0, ships_saved: 1}

  - name: One douser wrecks the ship, and nobody learns who it was
    covers: [WR-5]
    given: {watch: "[seat(1), seat(2)]"}
    start: lamp
    script:
      - moves: [no, yes]
      - expect: {ships_wrecked: 1}
        told: {3: ["Revealed: 1 (dousers)", A ship is wrecked]}
        not_told: {1: Douse, 3: Douse}
        cannot_see: {1: seat(2).doused}

  - name: The warden looks at a role, and nobody is told whose
    covers: [WR-6]
    given: {round: 2, warden: seat(3)}
    start: rumour
    script:
      - move: seat 4
      - sees: {3: seat(4).role}
        cannot_see: {1: seat(4).role}
        told: {3: Wrecker}
        not_told: {1: Seat 4, 4: Seat 4}

  - name: The third wreck wins for the wreckers
    covers: [WR-7]
    given: {ships_wrecked: 2, ships_saved: 2, watch: "[seat(1), seat(4)]"}
    start: lamp
    script:
      - moves: [no, yes]
      - {over: true, winners: [2, 4]}

  - name: The third ship saved wins for the keepers
    covers: [WR-7]
    given: {ships_saved: 2, watch: "[seat(1), seat(4)]"}
    start: lamp
    script:
      - moves: [no, no]
      - {over: true, winners: [1, 3, 5]}
