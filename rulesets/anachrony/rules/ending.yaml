# Ending the game

components:
  EndgameCondition:
    text: Endgame Condition
    fields: {measure: int}
    total: 8
    starts_in: endgame_deck
    items: ../components/endgame-conditions.yaml

display:
  labels: {vp_tokens: VP tokens}

table:
  endgame_deck: {holds: EndgameCondition, seen_by: nobody, text: Unused Endgame Conditions}
  endgame_conditions: {holds: EndgameCondition, seen_by: everyone, text: Endgame Conditions}

definitions:
  standing(card): card.measure
  leads(card): >-
    all(standing(card) >= player.standing(card) for player in others(me))
    and (zero_can_lead or standing(card) > 0)

  scores(building): covered_buildings_score or not covered(building)
  superproject_score: sum(project.points for project in me.superprojects)
  penalty_per_anomaly: {value: anomaly_penalty, min: 0}
  morale_score: me.board.morale_points[me.morale]
  time_travel_score: if me.time_travels == 0 then 0 else me.board.time_travel_points[me.time_travels]
  breakthroughs_of(shape): count(tile in me.breakthroughs where tile.shape == shape)
  breakthrough_sets: min(breakthroughs_of(shape) for shape in Shape)

procedures:
  untangle_continuum:
    if: must_untangle
    then:
      for: tile in owed_tiles where can_pay(tile.asset)
      do: repay(tile)
    else:
      any_of: [repay]
      text: Repay Warp tiles
      done: Leave the rest on the Timeline

actions:
  repay:
    text: Repay the {tile}
    for: tile in owed_tiles
    cost: tile.asset
    do: set me.warped[tile] = none

scoring:
  categories:
    buildings: sum(building.points for building in me.buildings where scores(building))
    superprojects: superproject_score
    anomalies: -penalty_per_anomaly * anomaly_count
    morale: morale_score
    time_travel: time_travel_score
    vp_tokens: me.vp
    warp_tiles: -warp_penalty * count(owed_tiles)
    endgame_conditions: endgame_points * count(card in endgame_conditions where leads(card))
    breakthroughs: count(me.breakthroughs) + 2 * breakthrough_sets
  rank_by: [total, me.water, resources_held]
