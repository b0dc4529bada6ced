format: 1
name: Squares
text: Three more tiles, each with one town that is open on three sides
changes:
  - add: {name: Square, count: 3}
    to: components.Tile.items
  - add: {tile: Square, terrain: town, reaches: [north, east, west]}
    to: components.Feature.items
  - set: components.Tile.total
    to: 43
scenarios:
  - name: A Square joins the towns on its three sides
    start: laying
    given:
      land[r-1c1]: Wall
      land[r-1c1].facing: west
      land[r-1c-1]: Wall
      land[r-1c-1].facing: east
    draws: [Square]
    script:
      - moves: [r-1c0, "Post a warden on the town to the south, west, east"]
      - scores: {1: 12}
