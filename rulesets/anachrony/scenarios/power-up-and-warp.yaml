# The Power up and Warp phases
format: 1
scenarios:
  - name: Powering up follows the player order
    covers: [AN-17]
    players: 3
    given:
      player_order: [seat(2), seat(3), seat(1)]
    start: power_up
    stop_at: warp
    script:
      - player: 2
      - move: power top left
      - player: 2
      - move: done
      - player: 3
      - move: done
      - player: 1

  - name: Top slots are free, bottom slots cost a Core, and empty ones give Water
    covers: [AN-18, AN-19, AN-20]
    given:
      me.energy: 1
    start: power_up
    stop_at: warp
    script:
      - move: power top left
      - refused: [power top left]
      - move: power bottom right
      - options: [power top middle, power top right, done]
      - moves: [done, done]
      - expect:
          me.resources: 2 exosuit + 4 water
          seat(2).resources: 6 water

  - name: All six Exosuits can be powered
    covers: [AN-18, AN-19]
    given:
      me.energy: 4
    start: power_up
    stop_at: warp
    script:
      - moves: [power top left, power top middle, power top right, power bottom left, power bottom middle, power bottom right]
      - expect:
          me.resources: 6 exosuit + 1 energy

  - name: After the Impact two top slots are covered
    covers: [AN-21, AN-119, AN-R36]
    given:
      round: 5
      me.energy: 1
    start: power_up
    stop_at: warp
    script:
      - options: [power top middle, power bottom left, power bottom middle, power bottom right, done]
      - move: done
      - expect:
          me.water: 4

  - name: An Exosuit from an ability may stand on a covered slot
    covers: [AN-R11]
    given:
      round: 5
      me.exosuit: 4
    do: gain_exosuit
    script:
      - expect:
          me.exosuit: 5

  - name: By the other ruling it needs an uncovered slot
    covers: [AN-R11]
    settings: {exosuits_on_covered_slots: false}
    given:
      round: 5
      me.exosuit: 3
    do:
      - gain_exosuit
      - gain_exosuit
    script:
      - expect:
          me.exosuit: 4

  - name: An Exosuit warped onto a covered slot leaves the uncovered ones free
    covers: [AN-R11]
    settings: {exosuits_on_covered_slots: false}
    given:
      round: 5
      me.exosuit: 3
    do:
      - lay(exosuit_tile)
      - gain_exosuit
      - gain_exosuit
    script:
      - expect:
          me.exosuit: 5

  - name: There is no seventh Exosuit
    covers: [AN-R11]
    given:
      me.exosuit: 2
      me.exosuits_out: 4
    do: gain_exosuit
    script:
      - expect:
          me.exosuit: 2

  - name: Up to two tiles are picked in secret and arrive together
    covers: [AN-22, AN-23]
    given:
      round: 2
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, Neutronium tile]
      - player: 2
      - cannot_see:
          2: [seat(1).picked]
      - expect:
          me.gold: 0
      - moves: [Water tile, done]
      - expect:
          me.resources: 1 gold + 1 neutronium
          me.warped[gold_tile]: era_2
          me.warped[neutronium_tile]: era_2
          seat(2).resources: 2 water
          seat(2).owed_tiles: [water_tile]

  - name: Titanium and Uranium can be warped, or nothing at all
    covers: [AN-22, AN-23]
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Titanium tile, Uranium tile, done]
      - expect:
          me.resources: 1 titanium + 1 uranium
          seat(2).owed_tiles: []

  - name: A warped Worker costs a Water and arrives Active
    covers: [AN-24, AN-26]
    given:
      me.water: 1
    start: warp
    stop_at: action_rounds
    script:
      - move: Engineer tile
      - refused: [Scientist tile, Administrator tile]
      - moves: [done, done]
      - expect:
          me.resources: 1 engineer
          me.tired: nothing

  - name: Two warped Workers cost two Water
    covers: [AN-24]
    given:
      me.water: 3
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Scientist tile, Administrator tile, done]
      - expect:
          me.resources: 1 scientist + 1 administrator + 1 water

  - name: Warped Water may pay for the Worker
    covers: [AN-24, AN-25, AN-R9]
    start: warp
    stop_at: action_rounds
    script:
      - move: Scientist tile
      - options: [Water tile]
      - moves: [Water tile, done]
      - expect:
          me.resources: 1 scientist + 1 water

  - name: A warped Exosuit arrives powered, though only covered slots are left
    covers: [AN-27]
    given:
      round: 5
      me.exosuit: 4
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Exosuit tile, done, done]
      - expect:
          me.resources: 5 exosuit

  - name: With six Exosuits powered none can be warped
    covers: [AN-R10]
    given:
      me.exosuit: 6
    start: warp
    stop_at: action_rounds
    script:
      - refused: [Exosuit tile]

  - name: A tile on the Timeline can be picked again once it is taken back
    covers: [AN-28, AN-R8]
    given:
      round: 2
      me.warped[gold_tile]: era_1
      me.warped[uranium_tile]: era_1
    do:
      - may_retrieve(1)
      - pick_warp_tiles
    script:
      - move: retrieve Gold tile
      - allowed: [Gold tile]
      - refused: [Uranium tile]
