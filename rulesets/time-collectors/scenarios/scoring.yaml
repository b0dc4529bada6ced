# The score sheet. On seat 1's stand-in board, r1c2 and r2c3 take only wonders.
format: 1
defaults:
  setup: false
  do: []
scenarios:
  - name: Two wonders score 7, wherever they lie
    covers: [TC-50, TC-R4]
    given:
      me.board[r1c1]: [Wonder]
      me.board[r3c4]: [Wonder]
    script:
      - scores:
          1: {wonders: 7}

  - name: "Worked example: four wonders are sets of three and one, for 15"
    covers: [TC-50, TC-51]
    given:
      me.board[r1c1]: [Wonder]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r1c4]: [Wonder]
    script:
      - scores:
          1: {wonders: 15}

  - name: Seven wonders make three sets
    covers: [TC-51, TC-R3]
    given:
      me.board[r1c1]: [Wonder]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r1c4]: [Wonder]
      me.board[r2c1]: [Wonder]
      me.board[r2c2]: [Wonder]
      me.board[r2c3]: [Wonder]
    script:
      - scores:
          1: {wonders: 27}

  - name: With two_sets_only on, the third set of wonders scores nothing
    covers: [TC-R3]
    settings: {two_sets_only: true}
    given:
      me.board[r1c1]: [Wonder]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r1c4]: [Wonder]
      me.board[r2c1]: [Wonder]
      me.board[r2c2]: [Wonder]
      me.board[r2c3]: [Wonder]
    script:
      - scores:
          1: {wonders: 24}

  - name: Plants score 4 each when they touch only at corners, or touch other riches
    covers: [TC-52]
    given:
      me.board[r1c1]: [Plant]
      me.board[r1c2]: [Wonder]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Plant]
    script:
      - scores:
          1: {plants: 8}

  - name: Plants side by side, or one above the other, score nothing
    covers: [TC-52]
    given:
      me.board[r1c1]: [Plant]
      me.board[r1c3]: [Plant]
      me.board[r1c4]: [Plant]
      me.board[r2c1]: [Plant]
      me.board[r3c3]: [Plant]
    script:
      - scores:
          1: {plants: 4}

  - name: Two animals together score 6
    covers: [TC-53]
    given:
      me.board[r1c1]: [Animal]
      me.board[r2c1]: [Animal]
    script:
      - scores:
          1: {animals: 6}

  - name: Three animals together score 12
    covers: [TC-53]
    given:
      me.board[r1c1]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
    script:
      - scores:
          1: {animals: 12}

  - name: Four animals together score 20
    covers: [TC-53]
    given:
      me.board[r1c1]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r3c2]: [Animal]
    script:
      - scores:
          1: {animals: 20}

  - name: Two pairs of animals score 6 each
    covers: [TC-53]
    given:
      me.board[r1c1]: [Animal]
      me.board[r1c4]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c4]: [Animal]
    script:
      - scores:
          1: {animals: 12}

  - name: Animals that touch only at corners are alone, at -3 each
    covers: [TC-54, TC-R1]
    given:
      me.board[r1c1]: [Animal]
      me.board[r2c2]: [Animal]
    script:
      - scores:
          1: {animals: -6}

  - name: With lone_animal_points at 3, they score 3 each
    covers: [TC-R1]
    settings: {lone_animal_points: 3}
    given:
      me.board[r1c1]: [Animal]
      me.board[r2c2]: [Animal]
    script:
      - scores:
          1: {animals: 6}

  - name: A fifth animal in the herd adds nothing
    covers: [TC-55]
    given:
      me.board[r1c1]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r3c1]: [Animal]
      me.board[r3c2]: [Animal]
    script:
      - scores:
          1: {animals: 20}

  - name: Past the fourth animal, a pair earns nothing and a loner costs nothing
    covers: [TC-55, TC-R2]
    given:
      me.board[r1c1]: [Animal]
      me.board[r1c3]: [Animal]
      me.board[r1c4]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r3c1]: [Animal]
      me.board[r3c4]: [Animal]
    script:
      - scores:
          1: {animals: 20}

  - name: After a herd of three, a pair has one animal counted, which scores nothing
    covers: [TC-55, TC-R2]
    given:
      me.board[r1c1]: [Animal]
      me.board[r1c3]: [Animal]
      me.board[r1c4]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
    script:
      - scores:
          1: {animals: 12}

  - name: After a herd of three, one of two loners counts
    covers: [TC-54, TC-R2]
    given:
      me.board[r1c1]: [Animal]
      me.board[r1c3]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r3c4]: [Animal]
    script:
      - scores:
          1: {animals: 9}

  - name: With animal_limit_per at each_herd, every herd scores, up to 20
    covers: [TC-R2]
    settings: {animal_limit_per: each_herd}
    given:
      me.board[r1c1]: [Animal]
      me.board[r1c3]: [Animal]
      me.board[r1c4]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r3c1]: [Animal]
      me.board[r3c2]: [Animal]
      me.board[r3c4]: [Animal]
    script:
      - scores:
          1: {animals: 23}

  - name: Minerals of one kind score nothing
    covers: [TC-56]
    given:
      me.board[r1c1]: [Amber]
      me.board[r2c1]: [Amber]
    script:
      - scores:
          1: {minerals: 0}

  - name: "Worked example: sets of three and two different minerals score 24"
    covers: [TC-56, TC-57]
    given:
      me.board[r1c1]: [Amber]
      me.board[r1c3]: [Jade]
      me.board[r1c4]: [Quartz]
      me.board[r2c1]: [Amber]
      me.board[r2c2]: [Jade]
    script:
      - scores:
          1: {minerals: 24}

  - name: A mineral serves in one set only
    covers: [TC-57]
    given:
      me.board[r1c1]: [Amber]
      me.board[r1c3]: [Jade]
      me.board[r2c1]: [Amber]
    script:
      - scores:
          1: {minerals: 8}

  - name: Three pairs of minerals make three sets
    covers: [TC-57, TC-R3]
    given:
      me.board[r1c1]: [Amber]
      me.board[r1c3]: [Amber]
      me.board[r1c4]: [Amber]
      me.board[r2c1]: [Jade]
      me.board[r2c2]: [Jade]
      me.board[r2c4]: [Jade]
    script:
      - scores:
          1: {minerals: 24}

  - name: With two_sets_only on, the third set of minerals scores nothing
    covers: [TC-R3]
    settings: {two_sets_only: true}
    given:
      me.board[r1c1]: [Amber]
      me.board[r1c3]: [Amber]
      me.board[r1c4]: [Amber]
      me.board[r2c1]: [Jade]
      me.board[r2c2]: [Jade]
      me.board[r2c4]: [Jade]
    script:
      - scores:
          1: {minerals: 16}

  - name: The book of wonders scores 2 a wonder
    covers: [TC-58]
    given:
      me.board[r1c1]: [Book of wonders]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r2c1]: [Plant]
    script:
      - scores:
          1: {books: 4}

  - name: The book of plants scores 2 a plant, crowded or not
    covers: [TC-59, TC-R21]
    given:
      me.board[r1c1]: [Book of plants]
      me.board[r1c3]: [Plant]
      me.board[r1c4]: [Plant]
      me.board[r2c1]: [Animal]
    script:
      - scores:
          1: {books: 4}

  - name: The book of animals scores 2 an animal, past the fourth too
    covers: [TC-60, TC-R21]
    given:
      me.board[r1c1]: [Book of animals]
      me.board[r1c3]: [Animal]
      me.board[r1c4]: [Animal]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r2c4]: [Animal]
    script:
      - scores:
          1: {books: 10}

  - name: The book of minerals scores 2 a mineral, in a set or not
    covers: [TC-61, TC-R21]
    given:
      me.board[r1c1]: [Book of minerals]
      me.board[r1c3]: [Amber]
      me.board[r1c4]: [Amber]
      me.board[r2c1]: [Amber]
    script:
      - scores:
          1: {books: 6}

  - name: The book of variety scores 2 a kind of riches, books included
    covers: [TC-62, TC-R21]
    given:
      me.claimed: [One animal]
      me.board[r1c1]: [Book of variety]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Amber]
      me.board[r1c4]: [Jade]
      me.board[r2c1]: [Plant]
    script:
      - scores:
          1: {books: 8}

  - name: The book of books scores 2 a book, itself included
    covers: [TC-63]
    given:
      me.board[r1c1]: [Book of books]
      me.board[r1c3]: [Book of wonders]
      me.board[r1c4]: [Book of plants]
    script:
      - scores:
          1: {books: 6}

  - name: A crystal scores 1, and 2 more with the book of crystals
    covers: [TC-64, TC-66]
    given:
      me.crystals: 3
      me.board[r1c1]: [Book of crystals]
    script:
      - scores:
          1: {books: 6, crystals: 3}

  - name: Two copies of a book both score
    covers: [TC-65]
    given:
      me.board[r1c1]: [Book of wonders]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Wonder]
      me.board[r2c1]: [Book of wonders]
      me.board[r2c2]: [Wonder]
    script:
      - scores:
          1: {books: 12}

  - name: The seven categories add up, and the highest total beats more crystals
    covers: [TC-67]
    given:
      me.claimed: [Full row]
      me.board[r1c1]: [Plant]
      me.board[r1c2]: [Wonder]
      me.board[r1c3]: [Amber]
      me.board[r1c4]: [Jade]
      me.board[r2c1]: [Animal]
      me.board[r2c2]: [Animal]
      me.board[r3c1]: [Book of wonders]
      seat(2).crystals: 9
    script:
      - scores:
          1: {wonders: 3, plants: 4, animals: 6, minerals: 8, books: 2, achievements: 3, crystals: 1}
      - scores: {1: 27, 2: 9}
        winners: [1]

  - name: Level on points, more crystals win
    covers: [TC-68]
    given:
      me.board[r1c1]: [Wonder]
      seat(2).crystals: 4
    script:
      - scores: {1: 4, 2: 4}
        winners: [2]

  - name: Level on crystals too, the win is shared
    covers: [TC-R24]
    given:
      me.board[r1c1]: [Wonder]
      seat(2).claimed: [Full row]
    script:
      - winners: [1, 2]
