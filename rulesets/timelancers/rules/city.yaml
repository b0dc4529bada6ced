# Janusburg and its tiles.

components:
  Cell:
    text: Janusburg
    board: {shape: hex}
    fields:
      first_game_tile: optional Tile
    state:
      tile: {holds: Tile, seen_by: everyone, capacity: 1}
    stand_in: The shape of the city and its first-game layout are invented
    items: ../stand-in/city.csv

  Tile:
    fields:
      type: optional Type
      front: Face
      back: Face
    state:
      face: {type: Face, start: this.front, text: Face up}
      left_here: {type: amount, text: Resources left here}
    total: 15
    starts_in: tile_stack
    stand_in: The types of the city tiles are invented
    items: ../stand-in/tiles.csv

  Face:
    fields:
      price: amount
      gives: amount
      effect: steps
      possible: {type: bool, default: true}
    stand_in: The Studio, the Signal Tower and the Tailor's action are invented
    items:
      - tile-faces.yaml
      - ../stand-in/faces.csv

table:
  tile_stack: {holds: Tile, seen_by: nobody, text: Tiles to lay}

definitions:
  cell_of(tile): holder(tile, Cell)
  adjacent(tile): t for cell in neighbours(cell_of(tile)) for t in cell.tile
  can_use(tile): can_pay(tile.face.price) and tile.face.possible

procedures:
  arrive_at(tile):
    - set came_from = me.tile
    - set me.tile = tile
    - pick_up_resources
    - if: tile == hq
      then: use_action_of(hq)
      else:
        one_of: [use_tile, pass_by]
        text: You are at the {tile}
        auto: true

  use_action_of(tile):
    - pay tile.face.price
    - gain tile.face.gives
    - tile.face.effect

  flip(tile):
    - set tile.face = if tile.face == tile.front then tile.back else tile.front
    - say: "{tile} flips to: {tile.face}"

  # Courthouse
  reset_one_event:
    - choose: event
      from: face_up_events
      text: Reset which event?
      label: Reset {event}, {event.type}
    - reset([event], event.type)

  reset_a_row:
    - choose: type
      from: Type
      where: not empty(rows[type])
      text: Reset which row?
      label: Reset the {type} row
    - reset(rows[type], type)

  reset(events, type):
    - let gaps = count(events)
    - for: event in events
      do: move event under decks[type]
    - draw gaps from decks[type] to rows[type]

  # Laboratory
  copy_a_tile:
    - choose: tile
      from: Tile
      where: tile != me.tile and can_use(tile)
      text: Copy which tile?
      label: Copy {tile} ({tile.face})
    - use_action_of(tile)

  transport:
    - choose: tile
      from: Tile
      where: tile != me.tile and tile != enforcer and can_finish(tile, me.tile, moves_after_this)
      text: Transport to which tile?
      label: Transport to {tile} ({tile.face})
    - arrive_at(tile)

  # Market
  trade_for(goods):
    - choose: resource
      from: types_held
      text: Trade away which resource?
      label: Trade away {1 * resource}
    - pay 1 * resource
    - gain goods

actions:
  use_tile:
    text: "Use it: {me.tile.face}"
    when: can_use(me.tile)
    do:
      - let here = me.tile
      - use_action_of(here)
      - if: me.tile == here
        then: pick_up_resources

  pass_by:
    text: Do not use it
    when: can_finish(me.tile, came_from, moves_after_this)
    do: []

invariants:
  tiles_show_their_own_faces: all(t.face in [t.front, t.back] for t in Tile)
  tiles_touch_two_others: not empty(tile_stack) or all(count(adjacent(t)) >= 2 for t in Tile)
