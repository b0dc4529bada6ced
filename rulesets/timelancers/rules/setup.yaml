# Game setup.

definitions:
  starting_items(seat_number):
    by: seat_number
    table:
      1: 5 money + 1 gem
      2: 5 money + 2 gem
      3: 6 money + 1 gem
      4: 6 money + 2 gem

  built_on(cell): not empty(cell.tile)
  open_cells: cell in Cell where not built_on(cell) and count(c in neighbours(cell) where built_on(c)) >= 2

procedures:
  build_city:
    - if: city_layout == first_game
      then:
        - for: cell in Cell where cell.first_game_tile != none
          do: move cell.first_game_tile to cell.tile
        - stop
    - move hq to centre.tile
    - shuffle tile_stack
    - for: cell in neighbours(centre)
      do: lay_tile(cell)
    - while: not empty(tile_stack)
      do: lay_outer_tile

  lay_outer_tile:
    match: city_layout
    cases:
      compact: lay_tile(first(cell in open_cells where cell.first_game_tile != none))
      random:
        - roll cell from open_cells
        - lay_tile(cell)
    else:
      as: seat(1)
      do:
        - reveal top(tile_stack)
        - choose: cell
          from: open_cells
          text: Where does the {top(tile_stack)} go?
        - draw 1 from tile_stack to cell.tile
        - let tile = top(cell.tile)
        - choose: face
          from: [tile.front, tile.back]
          text: Which side of the {tile} is up?
        - set tile.face = face

  lay_tile(cell):
    - draw 1 from tile_stack to cell.tile
    - let tile = top(cell.tile)
    - roll tile.face from [tile.front, tile.back]

  lay_out_events:
    - for: type in Type
      do: shuffle decks[type]
    - refill_rows

  ready_enforcer:
    - shuffle enforcement_deck
    - draw 1 from enforcement_deck to next_enforcement

  equip_players:
    - shuffle faction_deck
    - shuffle side_job_deck
    - for: p in players
      do:
        as: p
        do:
          - draw 1 from faction_deck to me.faction_card
          - draw 2 from side_job_deck to me.side_jobs
          - gain starting_items(me.seat)

  draft_event:
    - choose: event
      from: face_up_events
      text: Reserve which event?
      label: Reserve {event}, {event.type}, costing {event.cost}
    - move event to me.reserved
    - if: refill_during_draft or me.seat == 1
      then: refill_rows
