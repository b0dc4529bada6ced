# Phase 2: Paradoxes and Anomalies

each_player:
  # An Anomaly on a building's spot covers that building.
  anomalies: {type: list of Spot, text: Anomalies}
  stray_anomalies: {type: int, text: Anomalies beside the board}
  struck_by_anomaly: {type: bool, text: Took an Anomaly in this Paradox phase}

definitions:
  paradox_limit: paradoxes_per_anomaly
  anomaly_count: count(me.anomalies) + me.stray_anomalies
  anomaly_spots: least(spot in free_spots by spot.column)
  warped_in(era): p in player_order where p.warp_tiles_on(era) > 0
  straining(era): most(p in warped_in(era) by p.warp_tiles_on(era))

procedures:
  check_timeline:
    for: era in Era
    do:
      for: player in straining(era) where not player.struck_by_anomaly
      do: player.roll_for_paradox(era)

  roll_for_paradox(era):
    - say: "{me} has the most Warp tiles on {era}"
    - roll paradoxes from [0, 1, 1, 1, 1, 2]
    - gain_paradoxes(paradoxes)

  gain_paradoxes(number):
    - gain number * paradox
    - if: me.paradox >= paradox_limit
      then: suffer_anomaly

  suffer_anomaly:
    - lose me.paradox * paradox
    - one_of: [time_fault]
      text: Your Paradoxes tear a hole in time
      auto: true
    # Retrievals wait for the last roll, so that no majority shifts (AN-R2).
    - if: during(paradox_rolls)
      then: set me.struck_by_anomaly = true
      else: may_retrieve(1)

actions:
  take_anomaly:
    text: Take an Anomaly
    tags: [time_fault]
    do:
      one_of: [anomaly_on_spot, anomaly_on_building]
      text: Where does the Anomaly go?
      auto: true
      otherwise: add 1 to me.stray_anomalies

  anomaly_on_spot:
    text: Put the Anomaly on {spot}
    for: spot in anomaly_spots
    do: add spot to me.anomalies

  anomaly_on_building:
    text: Cover {building} with the Anomaly
    for: building in me.buildings
    when: [empty(free_spots), not covered(building)]
    do: add building.spot to me.anomalies
