# Where things lie on the screen. Nothing here is a rule.

display:
  colours:   # not the printed ones
    power_plant: orange
    factory: brown
    life_support: teal
    lab: blue
    Superproject: purple
    water: blue
    energy: orange
    titanium: grey
    uranium: green
    gold: gold
    neutronium: purple
    paradox: red

  icons:
    water: water
    energy: lightning-bolt
    titanium: cube
    uranium: radioactive
    gold: gold
    neutronium: atom
    scientist: flask
    engineer: wrench
    administrator: clipboard-text
    genius: head-lightbulb
    exosuit: robot
    paradox: alert-decagram
    vp: star-circle

  table:
    timeline:
      for: era in Era
      width: 12
      look: cards
      corner: "{if era.number == impact_era then 'then the Impact' else ''}"
      marked: era.number == round
      show:
        columns: 1
        show:
          - era.superproject
          - when: any(player.focus == era for player in players)
            note: "Focus: {player in players where player.focus == era}"
          - for: player in players where player.warp_tiles_on(era) > 0
            text: ""
            show:
              - text: "{player} owes"
              - when: player != active
                note: "{sum(tile.asset for tile in WarpTile where player.warped[tile] == era)}"
              - for: tile in WarpTile where player == active and player.warped[tile] == era
                text: ""
                note: "{tile.asset}"
    main_board:
      text: Main board. {first_player} is the First Player
      width: 6
      columns: 1
      show:
        - for: space in HexSpace where in_play(space)
          columns: 4
          look: small
          show:
            - space.occupant
            - {when: available(space) and not empty(space_cost(space)), note: "Pay {space_cost(space)}"}
            - {when: available(space) and space.capital != none, text: "{space.capital.workers}"}
            - {for: tile in space.tile where available(space), text: "{tile.text}"}
            - {when: space.collapsed, text: Collapsed}
          faded: not available(space)
        - show:
            - {text: Purify Water, picks: purify}
            - {text: Trade with Nomads, picks: trade}
            - {text: Evacuate, picks: evacuate, faded: not after_impact}
            - {when: not empty(evacuees), show: evacuees}
        - show:
            - {text: Recruit pool, show: recruit_pool}
            - {text: Mine pool, show: mine_pool}
        - {text: Research dice, when: shape_die != none, show: [shape_die, icon_die]}
    buildings_on_offer:
      for: type in BuildingType
      width: 6
      columns: 4
      look: cards
      show:
        columns: 1
        show:
          - top(primary_stack[type])
          - top(secondary_stack[type])
          - when: next_spot(type) != none
            note:
              - "Your price: {discounted(spot_cost(next_spot(type)))}"
              - "Engineer: {discounted(spot_cost(next_spot(type)) - construct_discount(engineer))}"
    endgame_conditions:
      text: ""
      width: 12
      show:
        - text: "Endgame Conditions, {endgame_points} VP each:"
        - for: card in endgame_conditions
          text: "{card}: {player in players where player.leads(card)}"

  each_player:
    resources:
      text: ""
      width: 12
      picks: way
      show: [me.water, me.energy, me.titanium, me.uranium, me.gold, me.neutronium, me.vp]
    workers:
      text: ""
      width: 12
      show:
        - text: "{if me.passed then 'Has passed. Active' else 'Active'}"
          picks: worker
          show: [me.scientist, me.engineer, me.administrator, me.genius]
        - {text: Tired, when: not empty(me.tired), show: me.tired}
        - {text: Busy, when: "not empty(me.busy[tired])", show: "me.busy[tired]"}
        - {text: Motivated, when: "not empty(me.busy[motivated])", show: "me.busy[motivated]"}
        - {text: Dying, when: "not empty(me.busy[dies])", show: "me.busy[dies]"}
    tracks:
      text: ""
      width: 12
      show:
        - text: >-
            Exosuits: {me.exosuit} powered, {me.exosuits_out} out · Paradoxes: {me.paradox} of {paradox_limit} ·
            Morale {me.morale} ({morale_score} VP) · Time Travel {me.time_travels} ({time_travel_score} VP)
        - {text: "Supply: {supply_cost}", picks: use_supply}
        - {text: Force Workers, picks: force_workers}
        - {when: me.stray_anomalies > 0, text: "Anomalies beside the board: {me.stray_anomalies}", picks: seal_stray}
        - {when: not empty(me.breakthroughs), look: small, show: me.breakthroughs}
        - {for: slot in open_slots, when: during(power_up) and active == me}
        - {for: tile in WarpTile, when: "during(warp_picks) and me.warped[tile] == none", text: "{tile.asset}"}
        - {when: not empty(me.picked), text: Warp tiles picked, look: small, show: me.picked}
    player_board:
      text: ""
      width: 12
      columns: 1
      show:
        for: spot in Spot by spot.column
        columns: 4
        text: "{if spot in me.anomalies then 'Anomaly' else ''}"
        look: cards
        faded: is_free(spot)
        show:
          - building in me.buildings where building.spot == spot
          - project in me.superprojects where spot == first(project.spots)
          - {when: "any(spot == last(project.spots) for project in me.superprojects)", text: Superproject}
          - {when: is_free(spot), text: "{spot}"}
    path:
      text: ""
      width: 12
      columns: 2
      show:
        - for: leader in Leader where leader == me.leader
          text: "{leader} of {me.path}"
          note: "{leader.text}"
          picks: use_leader
        - for: condition in EvacuationCondition where condition == me.evacuation
          text: "Evacuation: {condition.has} of {condition.needs}"
          note: "{condition.text}"

  faces:
    Building:
      corner: "{this.points} VP"
      note: "{if empty(this.cost) then '' else 'Use:'} {this.text}"
      show: this.worker
    Superproject:
      corner: "{this.points} VP"
      note: "{this.text}"
      show:
        - this.worker
        - when: empty(this.spots)
          show:
            - note: "Price: {this.price + (if this.staff == none then nothing else 1 * this.staff)}"
            - {when: this.icon != none, note: "Breakthrough: {this.icon} {this.shape}"}
            - {when: this.icon == none, note: "Breakthroughs: two {this.shape}s"}

  hide:
    - board
    - breakthrough_stock
    - collapsing_tiles
    - discount_used
    - endgame_deck
    - exosuits_on_covers
    - mine_cards
    - mine_deck
    - placing
    - player_order
    - recruit_cards
    - recruit_deck
    - struck_by_anomaly
    - superproject_deck
    - user

  print:
    Breakthrough: {size: 30x30mm}
    WarpTile: {size: 30x30mm}
    Building: {size: tile}
    Superproject: {size: 90x45mm}   # it covers two building spots
    CollapsingTile: {size: tile}
    HexSpace: {size: tile}
    Spot: {size: tile, copies: 4}
    PlayerBoard: {copies: 4}
    RecruitCard: {size: mini}
    MineCard: {size: mini}

  reasons:
    empty_placements: ""
    available: it is taken or out of play
    not any(player.path == path for player in players): another player has that Path
    discounted: you can't pay for it
    2 water: you have too little Water
    1 energy: you have no Energy Core
    1 paradox: you have no Paradox
    admits: that kind of Worker can't go there
    space.capital == none or admits(space.capital, worker): that kind of Worker can't go there
    is_full: it still has a free space
    me.exosuit > 0: you have no powered Exosuit
    next_spot(building.type) != none: that row of your board is full
    type != genius or acts_as(worker, administrator): only an Administrator can recruit a Genius
    building.worker == none: a Worker is there already
    project.worker == none: a Worker is there already
    not covered(building): an Anomaly covers it
    can_work_at: it has no Action that this Worker can take
    has_free_action: ""
    not empty(me.leader.free_action): ""
    me.stray_anomalies > 0: ""
    supply_needs_worker: ""
    may_set_both_dice: ""
    busy_workers_can_be_lost: ""
    icon != any_icon: ""
    dice_show: ""
    leader.path == me.path: ""
    empty(free_spots): you still have a free spot
    out_of_stock: that Breakthrough is in stock
    me.warped[tile] == me.focus: it is not on that Era
    eras_back(era) >= nearest and eras_back(era) <= furthest: it is out of range
    me.resources[type] > 0: you have none Active
    me.tired[type] > 0: you have none Tired
    after_impact: the Impact has not come yet
    me not in evacuees: you have evacuated already
    ready_to_evacuate: you do not meet your Path's condition
    me.water + water_from(tiles) >= fees_for(tiles): you would lack the Water for the Workers
    me.water: "{me.water} Water"
    resources_held: "{resources_held} Resources"
