format: 1
name: Anachrony
text: Borrow from your future, build before the asteroid hits, and pay the past back
players: {min: 2, max: 4}

include:
  - settings.yaml
  - rules/assets.yaml
  - rules/set-up.yaml
  - rules/preparation.yaml
  - rules/paradox.yaml
  - rules/power-up.yaml
  - rules/warp.yaml
  - rules/action-rounds.yaml
  - rules/grand-reservoir.yaml
  - rules/clean-up.yaml
  - rules/workers.yaml
  - rules/main-board.yaml
  - rules/construct.yaml
  - rules/recruit.yaml
  - rules/research.yaml
  - rules/evacuation.yaml
  - rules/player-board.yaml
  - rules/time-travel.yaml
  - rules/abilities.yaml
  - rules/impact.yaml
  - rules/ending.yaml
  - components/icon-names.yaml
  - invariants.yaml
  - analysis.yaml
  - display.yaml
  - reworded.yaml

setup:
  - lay_out_table

phases:
  getting_started:
    text: Set-up
    phases:
      paths:
        text: Choosing Paths
        turns: players
        do: choose_path
      starting_assets:
        text: Starting assets
        each_player: take_starting_assets
      leaders:
        text: Choosing Leaders
        turns: players
        do: choose_leader
      seating:
        text: Player order
        do:
          - pick_first_player
          - say: "{first_player} is the First Player"
          - set player_order = clockwise(first_player)
          - pay_for_player_order

  era:
    text: Era
    until: game_is_over
    phases:
      preparation:
        text: Preparation phase
        do: prepare_era
      paradox_phase:
        text: Paradox phase
        when: round > 1
        phases:
          paradox_rolls:
            text: Paradox rolls
            do: check_timeline
          retrievals:
            text: Retrievals after Anomalies
            when: any(player.struck_by_anomaly for player in players)
            turns: player_order
            skip_if: not me.struck_by_anomaly
            do:
              - set me.struck_by_anomaly = false
              - may_retrieve(1)
      power_up:
        text: Power up phase
        turns: player_order
        do: power_up_exosuits
      warp:
        text: Warp phase
        phases:
          warp_picks:
            text: Picking Warp tiles
            together: pick_warp_tiles
            then: show_warp_tiles
          warp_arrivals:
            text: Warped assets arrive
            turns: player_order
            do: place_warp_tiles
      action_rounds:
        text: Action rounds phase
        phases:
          action_round:
            text: Action round
            until: all(player.passed for player in players)
            turns: player_order
            skip_if: me.passed
            do: take_turn
      clean_up:
        text: Clean up phase
        phases:
          leader_abilities:
            text: Leaders' Clean up abilities
            turns: player_order
            do: announce cleaning_up
          retrieve_workers:
            text: Retrieve Workers
            do: clear_boards
          impact:
            text: The Impact
            when: round == impact_era
            do: resolve_impact
          next_era:
            text: Next Era
            when: not game_is_over
            each_player: move_on

  untangle:
    text: Untangle the continuum
    turns: player_order
    do: untangle_continuum
