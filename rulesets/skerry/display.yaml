# Where things lie on the screen. Nothing here is a rule.

display:
  colours: {driftwood: brown, slate: grey, peat: purple, fleece: green}
  icons:
    driftwood: pine-tree-variant
    slate: terrain
    peat: grass
    fleece: sheep
    settler: home
    hall: castle
    fog: weather-fog
  shortcuts: [barter]
  table:
    island: {text: "", width: 9, show: Hex}
    market:
      text: ""
      width: 3
      columns: 1
      show:
        - text: Prices
          note:
            - "Track: 1 driftwood + 1 slate"
            - "Croft, for 1 point: 1 driftwood + 1 peat + 2 fleece"
            - "Hall, for 1 point more: 2 slate + 2 peat + 1 fleece"
            - "Ferry: {ferry_rate} of one good for 1 of another"
        - {text: Supply, picks: [good, wish], show: supply}
        - {text: "Longest track, for 2 points: {wayfarer}"}
        - {text: "{goal} points end the game"}
  each_player:
    store: {text: "Goods: {count(me.resources)}", picks: [cargo, gift, loss], show: me.resources}
    standing: {text: "Points: {total}", note: "Longest track: {track_length}"}
  faces:
    Land: {text: "{this.crop}", corner: "{this.number}"}
  hide: [box]
  reasons:
    any(can_go_on_from(corner) for corner in touching(path, Corner)): ""
    corner in Corner where on_my_track(corner): ""
    path in Path where path.builder == none: ""
    corner in homes where not corner.hall: ""
    has_room: it is too near another home
    count(tracks) < 12: you have no track left
    good != cargo: ""
    hex != fog: the fog must move
    not empty(neighbour.homes_by(hex)): they have no home by the fog
