# The time machine: its nine actions, gem costs, upgrades, and the abilities of the events on it.

enums:
  MachineAction: [revising, repeating, rotating, flipping, reserving]

components:
  Space:
    text: time machine action
    board: {shape: row}
    fields:
      action: MachineAction
      era: optional Era
      slots: int
    total: 9
    stand_in: The order of the time machine's actions and their gem costs are invented
    items: ../stand-in/machine.csv

  Ability:
    fields:
      # An action ability has some of these...
      gives: amount
      any_resources: {type: int, default: 0}
      upgrades: {type: int, default: 0}
      side_jobs: {type: int, default: 0}
      # ...and a constant ability has this.
      discount: amount
    stand_in: The list of event abilities is invented, around those that the rulebook mentions
    items: ../stand-in/abilities.csv

each_player:
  machine: {holds: Event, per: Space, seen_by: everyone, capacity: 1, text: Time machine}
  upgrades_on: {type: int, per: Space, text: Upgrades}

definitions:
  event_on(space): top(me.machine[space])
  is_free(space): empty(me.machine[space])
  captured: event for space in Space for event in me.machine[space]
  machine_is_full: not any(is_free(space) for space in Space)

  ability_of(event): ability_on(event, side_of(event))
  discounts: sum(ability_of(event).discount for event in captured)
  has_action_ability(space): not is_free(space) and empty(ability_of(event_on(space)).discount)
  ability_gives(space): if is_free(space) then nothing else ability_of(event_on(space)).gives
  ability_picks(space): if is_free(space) then 0 else ability_of(event_on(space)).any_resources

  empty_slots(space): space.slots - me.upgrades_on[space]
  gem_cost(space): max(0, empty_slots(space) - discounts.gem)
  can_upgrade: supply.upgrade > 0 and any(empty_slots(space) > 0 for space in Space)

  # Whether the space's action could be done after taking `gift`, and `picks` resources of any type.
  can_perform(space, gift, picks): >-
    if space.action == flipping then true
    else if space.action == rotating then not empty(captured)
    else if space.action == reserving then any(not empty(rows[type]) or not empty(decks[type]) for type in Type)
    else can_capture(space.era, me.resources + discounts + gift, picks)

procedures:
  offer_action_ability:
    if: has_action_ability(me.space)
    then:
      one_of: [use_ability, skip_ability]
      text: "{event_on(me.space)} lies on this action"
      auto: true

  perform_machine_action:
    match: me.space.action
    cases:
      revising: capture_event(me.space.era, revised)
      repeating: capture_event(me.space.era, repeated)
      rotating: rotate_own_event
      flipping: flip_a_tile
      reserving: reserve_an_event

  rotate_own_event:
    - choose: event
      from: captured
      text: Rotate which event?
      label: Rotate {event}, {event.type}, now {side_of(event)}
    - rotate(event)
    - check_goals

  flip_a_tile:
    - choose: tile
      from: Tile
      text: Flip which tile?
      label: Flip {tile} ({tile.face})
    - flip(tile)

  reserve_an_event:
    - let old = me.reserved
    - one_of: [reserve, reserve_top_of]
      text: Reserve which event?
    - for: event in old
      do: return_to_deck(event)

  install_upgrade:
    - choose: space
      from: Space
      where: empty_slots(space) > 0
      text: Upgrade which time machine action?
      label: Upgrade {space}, which now costs {gem_cost(space) * gem}
    - gain 1 upgrade
    - add 1 to me.upgrades_on[space]

actions:
  use_ability:
    text: "Use its ability: {ability_of(event_on(me.space))}"
    do:
      - let ability = ability_of(event_on(me.space))
      - gain ability.gives
      - for: picks in reversed(1..ability.any_resources)
        do:
          - choose: resource
            from: resource_types
            where: can_perform(me.space, 1 * resource, picks - 1)
            text: Take which resource?
            label: Take {1 * resource}
          - gain 1 * resource
      - repeat: ability.upgrades
        do:
          if: can_upgrade
          then: install_upgrade
      - if: ability.side_jobs > 0
        then: draw_side_jobs(ability.side_jobs)

  skip_ability:
    text: Do not use its ability
    when: can_perform(me.space, nothing, 0)
    do: []

  reserve:
    text: Reserve {event}, {event.type}, costing {event.cost}
    for: event in face_up_events
    do: move event to me.reserved

  reserve_top_of:
    text: Reserve the top card of the {type} deck
    for: type in Type
    when: not empty(decks[type])
    do: draw 1 from decks[type] to me.reserved

invariants:
  upgrades_are_installed: all(p.upgrade == sum(p.upgrades_on[space] for space in Space) for p in players)
  upgrades_fit_their_slots: all(p.empty_slots(space) >= 0 for p in players for space in Space)
  one_reserved_event: all(count(p.reserved) <= 1 for p in players)
