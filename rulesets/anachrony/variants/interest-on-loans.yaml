format: 1
name: Interest on loans
text: House rule. A Warp tile left at the end costs 1 VP more for every two Eras of its age

scoring:
  categories:
    interest: -sum(eras_back(me.warped[tile]) / 2 for tile in owed_tiles)

scenarios:
  - name: Old loans cost more
    given:
      round: 7
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_4
      me.warped[uranium_tile]: era_6
    do: []
    script:
      - scores: {1: {warp_tiles: -6, interest: -4}, 2: {interest: 0}}
