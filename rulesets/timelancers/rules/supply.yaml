# Resources, money, time gems, time locks and upgrades; the resource limit.

resources:
  attache_case: {text: attaché case, plural: attaché cases}
  camera: {text: camera, plural: cameras}
  communicator: {text: communicator, plural: communicators}
  disguise: {text: disguise, plural: disguises}
  med_kit: {text: med kit, plural: med kits}
  weapon: {text: weapon, plural: weapons}
  money: {text: money, plural: money}
  gem: {text: time gem, plural: time gems}
  lock: {text: time lock, plural: time locks, supply: 15}
  upgrade: {text: upgrade, plural: upgrades, supply: 20}

definitions:
  # The rulebook's word "resource" means these six only.
  resource_types: [attache_case, camera, communicator, disguise, med_kit, weapon]
  types_held: r in resource_types where me.resources[r] > 0
  resources_held: sum(me.resources[r] for r in resource_types)

procedures:
  keep_to_resource_limit:
    while: resources_held > resource_limit and (discard_after_last_move or can_move_again)
    do:
      - choose: resource
        from: types_held
        text: You have {resources_held} resources and may keep {resource_limit}. Discard which?
        label: Discard {1 * resource}
      - if: in_time_machine
        then: pay 1 * resource
        else: pay 1 * resource to me.tile.left_here

  offer_to_keep_surplus:
    if: not discard_after_last_move and resources_held > resource_limit and can_move_again
    then:
      may: End the turn here, and keep all {resources_held} resources until your next move
      when: in_time_machine or can_stop_on(me.tile)
      do: set move_counter = moves_per_turn

  discard_surplus_of_last_turn:
    if: not discard_after_last_move
    then: keep_to_resource_limit

  pick_up_resources:
    if: not empty(me.tile.left_here)
    then:
      any_of: [pick_up]
      text: Someone left {me.tile.left_here} here
      done: Leave the rest

actions:
  pick_up:
    text: Pick up {1 * resource}
    for: resource in resource_types
    when: me.tile.left_here[resource] > 0
    do: gain 1 * resource from me.tile.left_here

invariants:
  only_resources_lie_on_tiles: all(count(t.left_here) == sum(t.left_here[r] for r in resource_types) for t in Tile)
  waiting_players_keep_the_limit: >-
    not discard_after_last_move or all(p.resources_held <= resource_limit for p in players where p != active)
