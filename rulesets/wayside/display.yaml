# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {road: grey, town: brown, Tile: green}
  icons: {town: castle, warden: account}
  regions: [town]
  table:
    land: {text: "", width: 10, show: land}
    scoring:
      width: 2
      note:
        - "A finished road: {road_points} a tile"
        - "A finished town: {town_points} a tile"
        - "Unfinished at the end: 1 a tile"
      show: {text: In the bag, look: count, show: bag}
  each_player:
    tile: {when: not empty(me.hand), look: cards, show: me.hand}
    wardens: me.wardens
    points: me.points
  faces:
    Tile: {text: "{this.name}"}
  hide: [box]
  reasons:
    any(fits(tile, facing, spot) for facing in Side): the tile does not fit there
    fits(tile, facing, spot): its sides would not match
    me.wardens > 0: you have no warden left
    empty(keepers(region(feature, country))): a warden keeps it already
