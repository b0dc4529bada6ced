format: 1
name: Timelancers
text: Gather resources in Janusburg, then repeat or revise history for your faction (unofficial encoding)
players: {min: 2, max: 4}   # one player: the `solo` variant

include:
  - rules/supply.yaml
  - rules/setup.yaml
  - rules/turn.yaml
  - rules/city.yaml
  - rules/time-machine.yaml
  - rules/events.yaml
  - rules/ripples.yaml
  - rules/enforcer.yaml
  - rules/side-jobs.yaml
  - rules/factions.yaml
  - rules/scoring.yaml
  - analysis.yaml
  - display.yaml
  - reworded.yaml

settings:
  moves_per_turn:
    default: 3
    min: 1
    max: 9
    text: The most moves in one turn
  resource_limit:
    default: 10
    min: 0
    text: The most resources that a player keeps between moves
  side_job_limit:
    default: 3
    min: 0
    text: The most side jobs in a hand
  goals_before_ripple:
    default: false
    text: Goals are also checked between a revision and its ripple (TL-R16)
  any_capture_does_side_job:
    default: false
    text: Repeating an event does a side job too (TL-R18)
  refill_during_draft:
    default: true
    text: The rows are refilled after each pick of the opening draft (TL-R21)
  discard_after_last_move:
    default: true
    text: The resource limit applies after a turn's last move too; if not, only before the next move (TL-R23)
  last_enforcer_action:
    default: true
    text: The Enforcer acts once more after the last turn (TL-R34)
  round_limit:
    default: 200
    min: 1
    text: Rounds after which a game is stopped and reported as capped (TL-R40)
  end_at_nine_events:
    default: false
    text: A full time machine also begins the end of the game (TL-R40)
  city_layout:
    default: compact
    choices: [compact, random, chosen, first_game]
    text: How the city is laid out (TL-R41)

setup:
  - build_city
  - lay_out_events
  - ready_enforcer
  - equip_players

phases:
  draft:
    text: Each player reserves a first event
    turns: reversed(players)
    do: draft_event
  rounds:
    until: game_is_ending
    look_ahead: false   # every option's `when` says exactly whether it can be finished
    phases:
      player_turns:
        text: Player turns
        turns: players
        skip_if: me.finished or me.trapped
        do: take_turn
      enforcement:
        text: The Enforcer acts
        when: last_enforcer_action or not game_is_ending
        do: enforce

round_cap: round_limit

definitions:
  game_is_ending: any(p.finished or (end_at_nine_events and p.machine_is_full) for p in players)
