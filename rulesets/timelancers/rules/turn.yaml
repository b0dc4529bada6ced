# Player turns: moving in Janusburg, and to, from and in the time machine.

table:
  move_counter: {type: int, text: Move}
  came_from: {type: optional Tile, text: Tile just left}

each_player:
  tile: {type: optional Tile, start: hq, text: City tile}
  space: {type: optional Space, text: Time machine action}

definitions:
  in_time_machine: me.space != none
  moves_after_this: moves_per_turn - move_counter
  can_move_again: moves_after_this > 0 and not me.finished

  exits(tile, behind): t in adjacent(tile) where t != behind and t != enforcer
  can_stop_on(tile): tile == hq or not any(p.tile == tile for p in others(me))
  transports(tile): tile.face == laboratory_transport
  is_way_out(tile): can_stop_on(tile) or transports(tile)

  # Whether a pawn that came to `tile` from `behind` can get to a place to end its turn.
  can_finish(tile, behind, moves): >-
    can_stop_on(tile)
    or moves > 0 and any(leads_out(t, tile, moves - 1) for t in exits(tile, behind))
  leads_out(tile, behind, moves): >-
    is_way_out(tile) or any(is_way_out(top(cell.tile)) for cell in within(moves, cell_of(tile), streets(tile, behind)))
  streets(tile, behind):   # for a pawn on `tile`, which may not step straight back
    from: cell in streets_avoiding(enforcer)
    to: next in neighbours(cell) where cell != cell_of(tile) or next != cell_of(behind)
  streets_avoiding(tile): cell_of(t) for t in Tile where t != tile and t != enforcer

procedures:
  take_turn:
    - set move_counter = 0
    - set came_from = none
    - discard_surplus_of_last_turn
    - while: move_counter < moves_per_turn and not me.finished
      do:
        - add 1 to move_counter
        - name: move
          one_of: [go_to, land_on, leave_machine, finish_turn]
          text: Move {move_counter} of {moves_per_turn}
          otherwise: set move_counter = moves_per_turn
        - offer_to_keep_surplus
        - keep_to_resource_limit
    - refill_rows

actions:
  go_to:
    text: Go to {tile} ({tile.face})
    for: tile in (if in_time_machine then [] else exits(me.tile, came_from))
    when: transports(tile) or can_finish(tile, me.tile, moves_after_this)
    do: arrive_at(tile)

  land_on:
    text: "Time machine: {space}, for {gem_cost(space) * gem}"
    for: space in Space
    when:
      - in_time_machine or me.tile == hq
      - space != me.space
      - me.gem >= gem_cost(space)
      - can_perform(space, ability_gives(space), ability_picks(space))
    do:
      - set me.tile = none
      - set me.space = space
      - pay gem_cost(space) * gem
      - offer_action_ability
      - perform_machine_action

  leave_machine:
    text: Go back to {hq} ({hq.face})
    when: in_time_machine and enforcer != hq
    do:
      - set me.space = none
      - arrive_at(hq)

  finish_turn:
    text: End the turn
    when:
      - move_counter > 1
      - in_time_machine or can_stop_on(me.tile)
    do: set move_counter = moves_per_turn

invariants:
  pawn_is_in_one_place: all((p.tile == none) != (p.space == none) for p in players)
  waiting_pawns_share_only_hq: >-
    all(p.tile != q.tile or p.tile == none or p.tile == hq
    for p in players for q in players where p != q and p != active and q != active)
