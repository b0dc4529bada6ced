# For bots and reports. Nothing here is a rule.
#
# The estimate is in tenths of a VP: the score if the game ended now, plus what the player's
# holdings may yet earn. Those are worth little enough that spending them on an Action pays.

definitions:
  eras_left: if game_is_over then 0 else last_era - round
  stock_worth: >-
    3 * min(me.water, 9) + 6 * min(me.titanium, 5) + 7 * min(me.uranium, 2) + 7 * min(me.gold, 2)
    + 12 * min(me.neutronium, 2) + 10 * min(me.energy, 3)
  workforce_worth: 10 * min(worker_count, 8) + 8 * min(worker_count - count(me.tired), 6)
  # Before the Action rounds an Exosuit is an Action to come; during them it is use it or lose it.
  exosuit_worth: if during(action_rounds) then me.exosuit else 22 * min(me.exosuit, worker_count)
  engine_worth: >-
    (12 + 3 * eras_left) * count(me.buildings) + 70 * count(me.superprojects)
    + 10 * eras_left * min(buildings_of(power_plant), 1) + 6 * min(count(me.breakthroughs), 3)
  # Saving up for the Superproject in Focus, once there are Breakthroughs to spend on it.
  savings_worth: >-
    if count(me.breakthroughs) < 2 then 0
    else sum(50 - 10 * min(5, count(project.price - me.resources)) for project in me.focus.superproject)
  # A few loans will be repaid, by Time Travel if there is a Power Plant.
  loan_worth: (if buildings_of(power_plant) > 0 then 18 else 14) * min(count(owed_tiles), 3)
  pick_worth: >-
    sum(pick_value(tile) for tile in me.picked where me.warped[tile] == none)
    - 12 * max(0, count(owed_tiles) + count(me.picked) - 3)
  pick_value(tile): if tile == neutronium_tile and me.neutronium == 0 then 8 else 2
  evacuation_worth: >-
    if me in evacuees then 80
    else if me.evacuation == none then 0
    else 70 * min(me.evacuation.has, me.evacuation.needs) / me.evacuation.needs
  prospects: >-
    stock_worth + workforce_worth + exosuit_worth + engine_worth + loan_worth + pick_worth
    + savings_worth + evacuation_worth - 10 * me.paradox
  outlook: 10 * total + prospects

analysis:
  estimate: outlook
  measures:
    buildings_built: sum(count(p.buildings) for p in players)
    superprojects_built: sum(count(p.superprojects) for p in players)
    time_travel_advances: sum(p.time_travels for p in players)
    evacuations: count(evacuees)
    anomalies_left: sum(p.anomaly_count for p in players)
    warp_tiles_left: sum(count(p.owed_tiles) for p in players)
  groups:
    path: me.path
    leader: me.leader
