# Phase 6: Clean up. Free Actions come back by themselves: each is `once_per: era`.

definitions:
  capital_has_collapsed: all(space.collapsed for space in capital_spaces)
  game_is_over: capital_has_collapsed or round >= last_era

triggers:
  banner_takes_effect:
    on: start of clean_up
    do: set player_order = clockwise(first_player)

procedures:
  clear_boards:
    - for: player in players
      do: player.recall_workers
    - for: space in HexSpace where space.occupant != none
      do:
        - set space.occupant = none
        - if: not empty(space.tile)
          then:
            - set space.collapsed = true
            - say: "{space} collapses"

  recall_workers:
    - gain me.busy[motivated] from me.busy[motivated]
    - add me.busy[tired] to me.tired
    - for: fate in Fate
      do: set me.busy[fate] = nothing
    - for: building in me.buildings
      do: set building.worker = none
    - for: project in me.superprojects
      do: set project.worker = none
    - set me.exosuits_out = 0
    - set me.passed = false

  move_on:
    - lose me.exosuit * exosuit
    - set me.exosuits_on_covers = 0
    - set me.focus = following_era
