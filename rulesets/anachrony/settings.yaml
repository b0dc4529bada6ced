settings:
  # The rulebook's numbers
  last_era:
    default: 7
    min: 1
    max: 7
    text: The Era after which the game ends, if the Capital still stands
  impact_era:
    default: 4
    min: 1
    max: 7
    text: The Era at whose end the asteroid hits
  paradoxes_per_anomaly:
    default: 3
    min: 1
    text: Paradox tokens that bring an Anomaly
  warps_per_era:
    default: 2
    min: 0
    max: 2
    text: The most Warp tiles that a player may pick in an Era
  warp_penalty:
    default: 2
    min: 0
    text: VP lost for each Warp tile left on the Timeline
  anomaly_penalty:
    default: 3
    min: 0
    text: VP lost for each Anomaly
  last_evacuee_penalty:
    default: 3
    min: 0
    text: VP less for the Evacuation that takes the last slot
  evacuation_cap:
    default: 30
    min: 0
    text: The most VP that an Evacuation gives
  endgame_points:
    default: 3
    min: 0
    text: VP for leading on an Endgame Condition

  # Rulings that a table may want the other way; the README explains each
  covered_buildings_score:
    default: true
    text: A building under an Anomaly still scores its VP (AN-R4)
  exosuits_on_covered_slots:
    default: true
    text: An Exosuit from an ability may stand on a covered Hex slot (AN-R11)
  free_actions_after_placing:
    default: false
    text: Free Actions may also follow the turn's placement (AN-R12)
  empty_placements:
    default: false
    text: A Worker may take a space and do nothing there (AN-R13)
  busy_workers_can_be_lost:
    default: false
    text: The Worker lost at the lowest Morale may be a busy one (AN-R27)
  morale_ends_always_apply:
    default: true
    text: Any change of Morale past the track's end gives VP or costs a Worker (AN-R28)
  must_untangle:
    default: true
    text: At the end, players must repay every Warp tile they can (AN-R39)
  zero_can_lead:
    default: true
    text: A tie at zero on an Endgame Condition pays everyone (AN-R40)
  anomalies_count_for_resurgence:
    default: true
    text: Anomalies are occupied spots for Nature's Resurgence (AN-R56)
  reservoir_covers_second_die:
    default: true
    formerly: false
    text: The Grand Reservoir's discount may go to Lab 411's Water (AN-R57)
  reservoir_covers_free_actions:
    default: false
    text: The Grand Reservoir's discount may go to a Free Action (AN-R57)
