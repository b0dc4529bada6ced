format: 1
name: Allotments
text: Draw beds from your bag, and fit them into your garden so that each crop grows together.
players: {min: 1, max: 4}
include: [display.yaml]

settings:
  weeks: {default: 9, min: 1, max: 12, text: Rounds in a game}
  beds_drawn: {default: 2, min: 1, max: 4, text: Beds to pick from each week}

enums:
  Crop: [beans, leeks, beets]

components:
  Plot:
    text: garden
    board: {shape: grid, rows: 6, columns: 6}
  Bed:
    fields: {crop: Crop, outline: shape}
    starts_in: shed
    items:                                      # one of each for every player
      - {name: Bean pair, count: 4, crop: beans, outline: XX}
      - {name: Bean hook, count: 4, crop: beans, outline: X./X./XX}
      - {name: Bean arch, count: 4, crop: beans, outline: XXX/X.X}
      - {name: Bean block, count: 4, crop: beans, outline: XX/XX}
      - {name: Leek row, count: 4, crop: leeks, outline: XXX}
      - {name: Leek tee, count: 4, crop: leeks, outline: XXX/.X.}
      - {name: Leek stairs, count: 4, crop: leeks, outline: X../XX./.XX}
      - {name: Leek trench, count: 4, crop: leeks, outline: XXXX}
      - {name: Beet corner, count: 4, crop: beets, outline: XX/X.}
      - {name: Beet zigzag, count: 4, crop: beets, outline: .XX/XX.}
      - {name: Beet cross, count: 4, crop: beets, outline: .X./XXX/.X.}
      - {name: Beet patch, count: 4, crop: beets, outline: XX/XX/X.}

table:
  shed: {holds: Bed, seen_by: everyone}
  box: {holds: Bed, seen_by: nobody}

each_player:
  garden: {type: optional Crop, per: Plot}
  bag: {holds: Bed, seen_by: nobody}
  hand: {holds: Bed, seen_by: owner}
  planted: {holds: Bed, seen_by: everyone, text: garden}

definitions:
  one_of_each: bed in shed where bed == first(other in shed where other.name == bed.name)
  bare: plot in Plot where me.garden[plot] == none
  largest_patch(crop): max(groups(plot in Plot where me.garden[plot] == crop)) otherwise 0
  full_rows: count(row in 1..6 where not any(plot.row == row for plot in bare))
  wins_prize(crop): largest_patch(crop) > 0 and all(p.largest_patch(crop) < largest_patch(crop) for p in others(me))

setup:
  - for: p in players
    do: move one_of_each to p.bag
  - move shed to box
  - shuffle box

phases:
  week:
    text: Week
    until: round == weeks
    together:
      - shuffle me.bag
      - draw beds_drawn from me.bag to me.hand
      - one_of: [plant, rest]
      - move me.hand to me.bag

actions:
  plant:
    text: Plant {bed}
    for: bed in me.hand
    do:
      - choose: way
        text: Which way round?
        from: orientations(bed.outline)
        auto: true
      - choose: spot
        text: Where does its first square go?
        from: placements(way, bare)
      - for: plot in covered(way, spot)
        do: set me.garden[plot] = bed.crop
      - move bed to me.planted
  rest:
    text: Plant nothing

scoring:
  categories:
    patches: sum(largest_patch(crop) for crop in Crop)
    rows: 2 * full_rows
    prizes: 3 * count(crop in Crop where wins_prize(crop))

invariants:
  beds_never_overlap: all(count(p.bare) + sum(count(bed.outline) for bed in p.planted) == count(Plot) for p in players)
