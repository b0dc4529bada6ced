format: 1
name: Skerry
text: Settle a windy island, barter for what your land won't give, and lay the longest track.
players: {min: 3, max: 4}
include: [display.yaml]

settings:
  goal: {default: 9, min: 3, text: Points that end the game}
  seasons: {default: 30, min: 1, text: The most turns that each player takes}
  safe_store: {default: 8, min: 0, text: Goods that a gale leaves alone}
  ferry_rate: {default: 3, min: 2, text: Goods that the ferry takes for one}

resources:
  driftwood: {supply: 20, seen_by: owner}
  slate: {supply: 20, seen_by: owner}
  peat: {supply: 20, seen_by: owner}
  fleece: {supply: 20, seen_by: owner}

components:
  Hex:
    board: {shape: hex, radius: 2}
    state:
      land: {holds: Land, seen_by: everyone, capacity: 1}
  Corner:
    board: {shape: corners, of: Hex}
    state:
      settler: {type: optional Player}
      hall: {type: bool}
  Path:
    board: {shape: edges, of: Hex}
    state:
      builder: {type: optional Player}
  Land:
    fields: {crop: Resource, number: int}
    starts_in: box
    total: 18
    items: lands.csv

table:
  box: {holds: Land, seen_by: nobody}
  fog: {type: Hex, start: c3}
  wayfarer: {type: optional Player, text: Longest track}

definitions:
  homes: corner in Corner where corner.settler == me
  size(corner): if corner.hall then 2 else 1
  lands_round(corner): land for hex in touching(corner, Hex) for land in hex.land
  homes_by(hex): corner in touching(hex, Corner) where corner.settler == me
  has_room(corner): corner.settler == none and all(next.settler == none for next in neighbours(corner))
  on_my_track(corner): any(path.builder == me for path in touching(corner, Path))
  can_go_on_from(corner): corner.settler == me or (corner.settler == none and on_my_track(corner))
  tracks:
    links: path in Path where path.builder == me
    ends: touching(path, Corner)
    stops_at: corner in Corner where corner.settler not in [none, me]
  track_length: longest_trail(tracks)
  harvest(number): >
    sum(size(corner) * land.crop
    for hex in Hex where hex != fog
    for land in hex.land where land.number == number
    for corner in homes_by(hex))

setup:
  - shuffle box
  - for: hex in Hex where hex != fog
    do: draw 1 from box to hex.land

phases:
  landing:
    text: Landing
    turns: players + reversed(players)
    do:
      - choose: corner
        text: Where do you build a croft?
        from: Corner
        where: has_room(corner)
      - set corner.settler = me
      - choose: path
        text: Where does its track go?
        from: touching(corner, Path)
      - set path.builder = me
      - say: "{me} lands with a croft on {corner} and a track on {path}"
      - if: count(homes) == 2
        then: gain sum(1 * land.crop for land in lands_round(corner))
  season:
    text: Season
    until: round == seasons
    turns: players
    do:
      - roll dice from 1..6 times 2
      - if: dice[1] == dice[2]
        then: gale
        else:
          for: player in clockwise(me)
          do:
            as: player
            do: gain harvest(sum(dice))
      - any_of: [build, ferry, barter]
        text: Build and trade, in any order
        done: End your turn
      - if: total >= goal
        then: end game

procedures:
  gale:
    - say: A gale blows
    - for: player in clockwise(me)
      do: player.weather_the_gale()
    - choose: hex
      text: Where does the fog settle?
      from: Hex
      where: hex != fog
    - set fog = hex
    - say: The fog settles on {hex}
    - choose: neighbour
      text: Whose store do you raid in the fog?
      from: others(me)
      where: not empty(neighbour.homes_by(hex))
      auto: true
      otherwise: stop
    - gain 1 at random from neighbour

  weather_the_gale:
    if: count(me.resources) > safe_store
    openly: true
    then:
      - choose: loss
        text: The gale takes half of your goods. Which?
        from: me.resources
        exactly: count(me.resources) / 2
      - pay loss

  measure_tracks:
    - let longest = most(player in players where player.track_length >= 4 by player.track_length)
    - if: wayfarer not in longest
      then: set wayfarer = if count(longest) == 1 then first(longest) else none

actions:
  track:
    text: Lay a track on {path}
    tags: [build]
    for: path in Path where path.builder == none
    when:
      - any(can_go_on_from(corner) for corner in touching(path, Corner))
      - count(tracks) < 12
    cost: 1 driftwood + 1 slate
    do:
      - set path.builder = me
      - measure_tracks
  croft:
    text: Build a croft on {corner}
    tags: [build]
    for: corner in Corner where on_my_track(corner)
    when: has_room(corner)
    cost: 1 driftwood + 1 peat + 2 fleece
    do:
      - set corner.settler = me
      - measure_tracks
  hall:
    text: Make {corner} a hall
    tags: [build]
    for: corner in homes where not corner.hall
    cost: 2 slate + 2 peat + 1 fleece
    do: set corner.hall = true
  ferry:
    text: Send {cargo} by the ferry
    for: cargo in Resource
    cost: ferry_rate * cargo
    do:
      - choose: good
        text: What comes back?
        from: kinds(supply)
        where: good != cargo
      - gain good
  barter:
    text: Offer a trade
    once_per: turn
    do:
      - choose: gift
        text: What do you give?
        from: me.resources
        at_least: 1
        up_to: 3
      - choose: wish
        text: What do you want for it?
        from: sum(2 * good for good in Resource where gift[good] == 0)
        at_least: 1
        up_to: 2
      - offer: gift
        in_return: wish
        to: others(me)

scoring:
  categories:
    homes: sum(size(corner) for corner in homes)
    longest_track: if wayfarer == me then 2 else 0

analysis:
  # Land that yields often, a mixed store, and somewhere left to build.
  estimate: >
    100 * total
    + 4 * sum(size(corner) * (6 - abs(7 - land.number)) for corner in homes for land in lands_round(corner))
    + 6 * count(distinct(land.crop for corner in homes for land in lands_round(corner)))
    + 3 * min(count(me.resources), safe_store) + 2 * count(kinds(me.resources)) + 11 * count(tracks)
    + (if any(has_room(corner) for path in tracks for corner in touching(path, Corner)) then 25 else 0)
