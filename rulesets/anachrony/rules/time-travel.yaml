# The Timeline, Focus and Time Travel

components:
  # The Timeline tiles. The Impact tile never counts for range, so it is not one of them.
  Era:
    fields: {number: int}
    state:
      superproject: {holds: Superproject, seen_by: everyone, capacity: 1, text: Superproject}
    items:
      - {id: era_1, name: Era 1, number: 1}
      - {id: era_2, name: Era 2, number: 2}
      - {id: era_3, name: Era 3, number: 3}
      - {id: era_4, name: Era 4, number: 4}
      - {id: era_5, name: Era 5, number: 5}
      - {id: era_6, name: Era 6, number: 6}
      - {id: era_7, name: Era 7, number: 7}

each_player:
  focus: {type: Era, start: era_1, text: Focus}
  time_travels: {type: int, text: Time Travel advances}

definitions:
  present: Era[round]
  following_era: Era[round + 1]
  eras_back(era): round - era.number
  extra_range(plant): 0

procedures:
  use_power_plant(plant): time_travel(1, plant.range + extra_range(plant))

  time_travel(nearest, furthest):
    - choose: era
      text: Where do you put your Focus?
      from: Era
      where: eras_back(era) >= nearest and eras_back(era) <= furthest
    - set me.focus = era
    - any_of: [send_back]
      text: Send an asset back to {era}?
      up_to: 1
      done: Send nothing back

  may_retrieve(number):
    any_of: [retrieve]
    text: Retrieve a Warp tile?
    up_to: number
    done: Leave the Timeline as it is

actions:
  send_back:
    text: Repay the {tile}
    for: tile in WarpTile
    when: me.warped[tile] == me.focus
    cost: tile.asset
    do:
      - set me.warped[tile] = none
      - if: me.time_travels < count(me.board.time_travel_points)
        then:
          - add 1 to me.time_travels
          - say: "{me} advances to Time Travel step {me.time_travels}"

  retrieve:
    text: Retrieve the {tile} from {me.warped[tile]}
    for: tile in owed_tiles
    do: set me.warped[tile] = none
