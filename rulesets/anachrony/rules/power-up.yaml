# Phase 3: Power up

components:
  HexSlot:
    fields: {cost: cost}
    items:
      - {id: top_left, name: top left}
      - {id: top_middle, name: top middle}
      - {id: top_right, name: top right}
      - {id: bottom_left, name: bottom left, cost: 1 energy}
      - {id: bottom_middle, name: bottom middle, cost: 1 energy}
      - {id: bottom_right, name: bottom right, cost: 1 energy}

each_player:
  exosuits_out: {type: int, text: Exosuits on the Main board}
  exosuits_on_covers: {type: int, text: Exosuits warped onto covered slots}

definitions:
  slot_cost(slot): slot.cost
  open_slots: if after_impact then HexSlot - damaged_slots else HexSlot
  empty_open_slots: count(open_slots) - (me.exosuit - me.exosuits_on_covers)
  spare_exosuits: 6 - me.exosuit - me.exosuits_out

procedures:
  power_up_exosuits:
    - announce powering_up
    - any_of: [power]
      text: Power up Exosuits
      done: Stop, and take the Water for the empty slots
    - gain empty_open_slots * me.board.water_per_slot * water
    - announce powered_up

  # From an ability (AN-R11). Players spend the Exosuits on covered slots last.
  gain_exosuit:
    - set me.exosuits_on_covers = min(me.exosuits_on_covers, me.exosuit)
    - if: spare_exosuits > 0 and (exosuits_on_covered_slots or empty_open_slots > 0)
      then: gain 1 exosuit

actions:
  power:
    text: Power up the {slot} slot
    for: slot in open_slots
    once_per: era
    cost: slot_cost(slot)
    do: gain 1 exosuit
