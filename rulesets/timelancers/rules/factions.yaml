# Faction cards and goal markers.

components:
  Faction:
    fields:
      standard_goals: list of 4 Goal
      advanced_goals: list of 4 Goal
    label: "{name} ({standard_goals})"
    total: 10
    starts_in: faction_deck
    stand_in: The factions are invented
    items: ../stand-in/factions.csv

  Goal:
    fields:
      type: Type
      side: Side
      needs: int
    stand_in: That each faction goal asks for events of one type is a guess
    items: ../stand-in/goals.csv

table:
  faction_deck: {holds: Faction, seen_by: nobody, text: Unused factions}

each_player:
  faction_card: {holds: Faction, seen_by: everyone, capacity: 1, text: Faction}
  goal_markers: {type: list of 4 Goal, text: Goals met}

definitions:
  faction: top(me.faction_card)
  goals: faction.standard_goals
  events_toward(goal): count(e in captured where e.type == goal.type and side_of(e) == goal.side)
  goals_met: goal in goals where events_toward(goal) >= goal.needs
  finished: count(me.goal_markers) == 4

procedures:
  check_goals:
    for: p in players where not p.finished
    do:
      - let met = p.goals_met
      - for: goal in met - p.goal_markers
        do:
          say: "{p} meets a goal: {goal}"
      - for: goal in p.goal_markers - met
        do:
          say: "{p} no longer meets a goal: {goal}"
      - set p.goal_markers = met
      - if: p.finished
        then:
          say: "{p} has met all four goals, so this is the last round"

invariants:
  # So one event never serves two goals (TL-R17).
  goals_ask_for_different_events: >-
    all(count(other in p.goals where other.type == goal.type and other.side == goal.side) == 1
    for p in players where not empty(p.faction_card) for goal in p.goals)
  finished_players_meet_their_goals: all(count(p.goals_met) == 4 for p in players where p.finished)
