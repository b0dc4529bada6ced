format: 1
name: Wayside
text: Lay tiles to build roads and towns, and keep the ones that you expect to see finished.
players: {min: 2, max: 4}
include: [display.yaml]

settings:
  wardens_each: {default: 4, min: 1, max: 9, text: Wardens that each player has}
  road_points: {default: 2, min: 0, text: Points for each tile of a finished road}
  town_points: {default: 3, min: 0, text: Points for each tile of a finished town}

enums:
  Side: [north, east, south, west]
  Terrain: [road, town]

components:
  Tile:
    starts_in: bag
    state:
      facing: {type: Side}
    total: 40
    items:
      - {name: Old gate}
      - {name: Lane, count: 6}
      - {name: Bend, count: 7}
      - {name: Fork, count: 3}
      - {name: Bridge, count: 2}
      - {name: Wall, count: 6}
      - {name: Gate, count: 4}
      - {name: Two walls, count: 3}
      - {name: Quarter, count: 4}
      - {name: Ring road, count: 2}
      - {name: High street, count: 2}
  Feature:
    part_of: tile
    label: "{terrain} of {tile}"
    fields: {tile: Tile, terrain: Terrain, reaches: list of 4 Side}
    state:
      warden: {type: optional Player}
    items:
      - {tile: Old gate, terrain: town, reaches: [north]}
      - {tile: Old gate, terrain: road, reaches: [east, west]}
      - {tile: Lane, terrain: road, reaches: [north, south]}
      - {tile: Bend, terrain: road, reaches: [north, east]}
      - {tile: Fork, terrain: road, reaches: [north]}
      - {tile: Fork, terrain: road, reaches: [east]}
      - {tile: Fork, terrain: road, reaches: [west]}
      - {tile: Bridge, terrain: road, reaches: [north, south]}
      - {tile: Bridge, terrain: road, reaches: [east, west]}
      - {tile: Wall, terrain: town, reaches: [north]}
      - {tile: Gate, terrain: town, reaches: [north]}
      - {tile: Gate, terrain: road, reaches: [south]}
      - {tile: Two walls, terrain: town, reaches: [north]}
      - {tile: Two walls, terrain: town, reaches: [south]}
      - {tile: Quarter, terrain: town, reaches: [north, east]}
      - {tile: Ring road, terrain: town, reaches: [north, east]}
      - {tile: Ring road, terrain: road, reaches: [south, west]}
      - {tile: High street, terrain: town, reaches: [north, south]}

table:
  bag: {holds: Tile, seen_by: nobody}
  land: {holds: Tile, seen_by: everyone, board: grid}
  box: {holds: Tile, seen_by: everyone}

each_player:
  hand: {holds: Tile, seen_by: everyone}
  wardens: {type: int, start: wardens_each}
  points: {type: int}

definitions:
  # What a tile shows on one side, if it faces that way: a road, a town, or `none` for meadow.
  feature_on(tile, facing, side): first(f in parts(tile, Feature) where side in turned(f.reaches, facing))
  terrain_of(feature): if feature == none then none else feature.terrain
  met_at(spot, side): met_on(land[beside(spot, side)], opposite(side))
  met_on(tile, side): if tile == none then none else feature_on(tile, tile.facing, side)
  fits(tile, facing, spot): >
    all(terrain_of(feature_on(tile, facing, side)) == terrain_of(met_at(spot, side))
    for side in Side where land[beside(spot, side)] != none)

  main(tile): first(parts(tile, Feature))
  sides(feature): turned(feature.reaches, feature.tile.facing)
  country:
    from: feature in Feature where feature.tile in land
    to: met_at(feature.tile.place, side) for side in sides(feature)

  # A stretch is a whole road or town: a region of the country.
  size(stretch): count(distinct(f.tile for f in stretch))
  is_finished(stretch): all(beside(f.tile, side) != none for f in stretch for side in sides(f))
  keepers(stretch): f.warden for f in stretch where f.warden != none
  leaders(stretch): most(p in distinct(keepers(stretch)) by count(f in stretch where f.warden == p))
  rate(terrain):
    by: terrain
    table: {road: road_points, town: town_points}

procedures:
  award(stretch, worth):
    - for: p in leaders(stretch)
      do:
        - add worth to p.points
        - say: "{p} scores {worth} for a {first(stretch).terrain}"
    - for: f in stretch where f.warden != none
      do:
        - add 1 to f.warden.wardens
        - set f.warden = none

setup:
  - move 'Old gate' to land[r0c0]
  - shuffle bag

phases:
  laying:
    until: empty(bag)
    turns: players
    skip_if: empty(bag)
    do:
      - draw 1 from bag to me.hand
      - let tile = top(me.hand)
      - choose: spot
        text: Where does the {tile} go?
        from: open_places(land)
        where: any(fits(tile, facing, spot) for facing in Side)
        otherwise: [move tile to box, end turn]
      - choose: facing
        text: Which way round?
        from: Side
        where: fits(tile, facing, spot)
        label: "Lay it with its {main(tile).terrain} to the {turned(main(tile).reaches, facing)}"
        auto: true
      - set tile.facing = facing
      - move tile to land[spot]
      - any_of: [post]
        up_to: 1
        done: Post no warden
      - for: feature in parts(tile, Feature)
        do:
          - let stretch = region(feature, country)
          - if: is_finished(stretch)
            then: award(stretch, size(stretch) * rate(feature.terrain))
  reckoning:
    text: Unfinished roads and towns
    do:
      for: feature in Feature where feature.warden != none
      do:
        - let stretch = region(feature, country)
        - award(stretch, size(stretch))

actions:
  post:
    text: Post a warden on the {feature.terrain} to the {sides(feature)}
    for: feature in parts(top(land), Feature)
    when:
      - me.wardens > 0
      - empty(keepers(region(feature, country)))
    do:
      - set feature.warden = me
      - remove 1 from me.wardens

scoring:
  categories:
    points: me.points

invariants:
  wardens_are_kept: all(p.wardens + count(f in Feature where f.warden == p) == wardens_each for p in players)

analysis:
  estimate: 2 * total + sum(3 * size(region(f, country)) - 1 for f in Feature where f.warden == me)
