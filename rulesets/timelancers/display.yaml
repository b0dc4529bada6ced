# Where things lie on the screen. Nothing here is a rule.

display:
  colours:   # for the screen; not the printed ones
    cultural: purple
    military: red
    science: blue
    social: green
    money: gold
    gem: teal
    lock: black
    upgrade: orange

  icons:
    attache_case: briefcase
    camera: camera
    communicator: radio-handheld
    disguise: incognito
    med_kit: medical-bag
    weapon: pistol
    money: cash
    gem: diamond-stone
    lock: lock
    upgrade: chevron-double-up
    enforcer: police-badge

  table:
    janusburg:
      text: ""
      width: 5
      show: Cell
    events:
      text: ""
      width: 7
      columns: 1
      show:
        - for: type in Type
          columns: 1
          picks: type
          look: cards
          show: rows[type]
        - show:
            - {text: The Enforcer's next move, look: small, show: next_enforcement}
            - {text: Supply, show: supply}

  each_player:
    supplies: {text: "", width: 12, picks: [resource, way], show: me.resources}
    time_machine:
      text: Time machine, with each action's cost in time gems
      width: 12
      show:
        for: space in Space
        columns: 5
        look: small
        corner: "{gem_cost(space)} {gem}"
        show: ["me.machine[space]", if me.space == space then me else none]
    goals:
      text: "{faction.name}"
      when: faction != none
      width: 3
      columns: 1
      show:
        columns: 1
        for: goal in goals
        text: "{goal}: {events_toward(goal)}"
        marked: goal in me.goal_markers
    reserved: {width: 5, when: not empty(me.reserved), look: cards, show: me.reserved}
    side_jobs:
      text: Side jobs, with {count(me.jobs_done)} done
      width: 4
      look: small
      show: me.side_jobs

  faces:
    Tile:
      show: [this.face, this.left_here]
      picks: [leave_machine, use_tile]
      picks_when: this == (if in_time_machine then hq else me.tile)
    SideJob:
      text: "{this.era}, {this.type}"
      corner: "{this.merits} {if this.merits == 1 then 'merit' else 'merits'}"
      note: "{this.name}"
    Event:
      text: "{this.name}, {abs(this.year)}{if this.year < 0 then ' BCE' else ''}"
      note:
        - "{this.era}: {this.cost}. Earns {this.reward} money"
        - "Repeat, {this.repeat_merits} merits: {this.repeat_ability}"
        - "Revise, {this.revise_merits} merits: {this.revise_ability}"
      show:
        when: this in captured
        text: "{side_of(this)}, {merits_on(this, side_of(this))} merits"
        note: "{ability_of(this)}"

  hide:
    - came_from
    - decks
    - enforcement_deck
    - enforcement_discards
    - faction_card
    - faction_deck
    - move_counter
    - revised
    - side_job_deck
    - side_job_discards
    - tile_stack
    - upgrades_on

  print:
    Event: {size: mini-euro}
    Enforcement: {size: mini}
    SideJob: {size: mini}

  reasons:
    event.era == era and can_pay(price_of(event)): it is from another era
    in_time_machine or me.tile == hq: the way into the time machine is from the HQ
    space != me.space: you are there already
    me.gem >= gem_cost(space): you have too few time gems
    can_perform: you could not then do the action
    can_finish: you could not end your turn on a free tile
    transports(tile) or can_finish(tile, me.tile, moves_after_this): you could not end your turn on a free tile
    tile != me.tile and tile != enforcer and can_finish(tile, me.tile, moves_after_this): >-
      you or the Enforcer are there, or you could not end your turn on a free tile
    in_time_machine and enforcer != hq: "{if in_time_machine then 'the Enforcer is there' else ''}"
    move_counter > 1: you must move at least once
    in_time_machine or can_stop_on(me.tile): another player is on this tile
    can_use: you can't use this tile now
    tile != me.tile and can_use(tile): you can't use that tile now
    is_free(space) and in_date_order(event, space): it is taken, or out of date order
    not is_free(space) and event_on(space).year <= event.year: ""
    not is_free(space) and event_on(space).year >= event.year: ""
    in_date_order: it would be out of date order
    any(is_free(s) for s in spaces_left_of(space)): there is no room to the left
    any(is_free(s) for s in spaces_right_of(space)): there is no room to the right
    job.type == event.type and job.era == event.era: it asks for another type or era
    empty_slots(space) > 0: it is fully upgraded
    me.tile.left_here[resource] > 0: ""
