# What no move may break. Scenarios and playtests check these at every decision.

definitions:
  spots_claimed: >-
    (building.spot for building in me.buildings where building.spot != none)
    + (spot for project in me.superprojects for spot in project.spots)
  has_no_repeats(spots): count(distinct(spots)) == count(spots)

invariants:
  six_exosuits_each: all(p.spare_exosuits >= 0 and p.exosuits_out >= 0 for p in players)
  morale_on_its_track: all(p.morale >= 1 and p.morale <= p.top_morale for p in players)
  time_travel_on_its_track: all(p.time_travels <= count(p.board.time_travel_points) for p in players)
  one_tile_on_a_spot: all(has_no_repeats(p.spots_claimed) for p in players)
  one_anomaly_on_a_spot: all(has_no_repeats(p.anomalies) for p in players)
  buildings_in_their_rows: all(b.spot == none or b.spot.row == b.type for p in players for b in p.buildings)
  no_anomaly_on_a_superproject: >-
    not any(spot in p.anomalies for p in players for project in p.superprojects for spot in project.spots)
  no_warp_tile_in_the_future: >-
    all(eras_back(p.warped[tile]) >= 0 for p in players for tile in p.owed_tiles)
  one_evacuation_each: count(distinct(evacuees)) == count(evacuees)
  no_exosuit_on_a_lost_space: >-
    all(in_play(space) and not space.collapsed for space in HexSpace where space.occupant != none)
  only_workers_are_tired: all(type in worker_types for p in players for type in kinds(p.tired))
