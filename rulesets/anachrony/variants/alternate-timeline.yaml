format: 1
name: Alternate Timeline
text: Warp tiles fill the Timeline's slots in order, and some slots reward or punish them

settings:
  reveal_warps_in_turn:
    default: false
    text: A Warp pick stays hidden until its owner's turn to lay it (AN-R46)

components:
  SlotEffect:
    fields:
      apply(tile): steps
    items:
      - {id: blank, name: plain}
      - {id: inspiring, name: Inspiring Message, apply: gain_morale}
      - {id: glorious, name: Glorious Future, apply: gain 1 vp}
      - {id: parallel, name: Parallel Timeline, apply: double(tile)}
      - {id: stable, name: Stable Time Rift, apply: lose 1 paradox}
      - {id: grim, name: Grim Message, apply: lose_morale}
      - {id: collapsing, name: Collapsing Time Rift, apply: gain_paradoxes(1)}
  TimelineSide:
    text: Timeline tile
    fields: {slots: list of 8 SlotEffect}
    label: "{name} ({this.slots})"
    total: 9
    starts_in: spare_sides
    stand_in: Which Alternate Timeline slot has which effect is invented
    items: data/alternate-timeline-tiles.yaml

table:
  spare_sides: {holds: TimelineSide, seen_by: nobody, text: Unused Timeline tiles}
  timeline: {holds: TimelineSide, per: Era, seen_by: everyone, capacity: 1, text: Timeline tile}

each_player:
  slot_of: {type: int, per: WarpTile, text: Warp slot last used}
  extra_fees: {type: int, text: Water owed for doubled Workers}

definitions:
  fills(slot): any(me.warped[tile] == present and me.slot_of[tile] == slot for tile in WarpTile)
  next_slot: first(slot in 1..8 where not any(player.fills(slot) for player in players))
  water_to_spare: >-
    me.water + water_from(tile in me.picked where me.warped[tile] == none)
    - fees_for(me.picked) - me.extra_fees

procedures:
  lay_in_next_slot(tile):
    - set me.slot_of[tile] = next_slot
    - let effect = top(timeline[present]).slots[me.slot_of[tile]]
    - lay(tile)
    - say: "Its slot: {effect}"
    - effect.apply(tile)

  double(tile):
    if: can_arrive(tile) and water_to_spare >= tile.fee
    then:
      - add tile.fee to me.extra_fees
      - bring_in(tile)

  lose_morale:
    if: me.morale > 1 or morale_ends_always_apply
    then: lower_morale

changes:
  - add:
      for: era in Era
      do: draw 1 at random from spare_sides to timeline[era]
    to: procedures.lay_out_table
  - set: procedures.show_warp_tiles
    to:
      if: not reveal_warps_in_turn
      then: reveal me.picked
  - replace: lay_tiles
    in: procedures.place_warp_tiles
    with:
      - if: reveal_warps_in_turn
        then: reveal me.picked
      - choose: tiles
        text: Which tile do you lay first?
        from: me.picked
        exactly: all
        auto: true
        openly: true
      - reveal tiles
      - for: tile in tiles
        do: lay_in_next_slot(tile)
      - pay me.extra_fees * water
      - set me.extra_fees = 0

scenarios:
  - name: Seven of the nine sides are in play
    covers: [AN-136, AN-R45]
    do: []
    script:
      - expect:
          all(count(timeline[era]) == 1 for era in Era): true
          count(spare_sides): 2

  - name: Tiles fill the slots in player order, in the order their owner likes
    covers: [AN-136, AN-137, AN-138, AN-139]
    given:
      timeline[era_1]: [Tile B]
      player_order: [seat(2), seat(1)]
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, Titanium tile, done]
      - player: 1
      - options: [Gold tile, Uranium tile]
      - move: Uranium tile
      - expect:
          seat(2).resources: 1 titanium + 1 paradox
          me.resources: 1 uranium + 2 gold

  - name: Slots give 1 VP and a Paradox
    covers: [AN-139]
    given:
      timeline[era_1]: [Tile D]
      seat(2).paradox: 1
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, Gold tile, done, Gold tile]
      - expect:
          me.vp: 1
          seat(2).paradox: 2

  - name: Slots take a Paradox and change Morale
    covers: [AN-139]
    given:
      timeline[era_1]: [Tile F]
      me.paradox: 2
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, Gold tile, Uranium tile, Gold tile, Gold tile]
      - expect:
          me.paradox: 1
          me.morale: 4
          seat(2).morale: 3

  - name: A slot raises Morale
    covers: [AN-139]
    given:
      timeline[era_1]: [Tile G]
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, Gold tile, done, Gold tile]
      - expect:
          seat(2).morale: 5

  - name: A doubled Worker costs a second Water
    covers: [AN-140]
    given:
      timeline[era_1]: [Tile E]
      seat(2).water: 3
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, Engineer tile, done]
      - expect:
          seat(2).resources: 2 engineer + 1 water

  - name: Without that Water the second Worker stays away
    covers: [AN-R47]
    given:
      timeline[era_1]: [Tile E]
      seat(2).water: 1
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, Engineer tile, done]
      - expect:
          seat(2).resources: 1 engineer

  - name: Without a spare Exosuit the second one stays away
    covers: [AN-R47]
    given:
      timeline[era_1]: [Tile E]
      seat(2).exosuit: 5
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, Exosuit tile, done]
      - expect:
          seat(2).exosuit: 6

  - name: Two Water settle a Water tile that brought four
    covers: [AN-141, AN-R47]
    given:
      round: 1
      timeline[era_1]: [Tile E]
      me.picked: [gold_tile, water_tile]
    do:
      - place_warp_tiles
      - untangle_continuum
    script:
      - move: Gold tile
      - expect:
          me.resources: 2 water
          owed_tiles: []

  - name: A tile retrieved after an Anomaly opens its slot again
    covers: [AN-R48]
    given:
      timeline[era_1]: [Tile B]
      me.paradox: 2
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, done, Gold tile, anomaly_on_spot Lab spot 1, retrieve Gold tile]
      - expect:
          me.resources: 1 gold + 1 uranium + 1 paradox
          owed_tiles: [uranium_tile]

  - name: Morale lost at the bottom step costs a Worker
    covers: [AN-R28]
    given:
      timeline[era_1]: [Tile H]
      me.morale: 1
      me.tired: 1 genius
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, done]
      - expect:
          worker_count: 0

  - name: By the other ruling it costs nothing
    covers: [AN-R28]
    settings: {morale_ends_always_apply: false}
    given:
      timeline[era_1]: [Tile H]
      me.morale: 1
      me.tired: 1 genius
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, done]
      - expect:
          worker_count: 1

  - name: All picks are shown before the first is laid
    covers: [AN-R46]
    given:
      timeline[era_1]: [Tile A]
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, Gold tile, done]
      - player: 1
      - sees:
          1: [seat(2).picked]

  - name: By the other ruling each is shown on its turn
    covers: [AN-R46]
    settings: {reveal_warps_in_turn: true}
    given:
      timeline[era_1]: [Tile A]
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Uranium tile, Gold tile, done]
      - player: 1
      - cannot_see:
          1: [seat(2).picked]
      - sees:
          2: [seat(1).picked]

  - name: Water that is laid second still pays for a doubled Worker
    covers: [AN-25, AN-140, AN-R47]
    given:
      timeline[era_1]: [Tile E]
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, Engineer tile, Water tile, Engineer tile]
      - expect:
          seat(2).resources: 2 engineer
