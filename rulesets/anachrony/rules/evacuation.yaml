# The Evacuation Action

components:
  # One side of a Path board. Its base condition is met when `has` reaches `needs`.
  EvacuationCondition:
    fields:
      path: Path
      has: int
      needs: int
      points: int
      bonus: int
    total: 8
    items: ../components/evacuation-conditions.yaml

table:
  evacuees: {type: list of Player, text: Evacuation slots}

each_player:
  evacuation: {type: optional EvacuationCondition, text: Evacuation condition}

definitions:
  ready_to_evacuate: me.evacuation.has >= me.evacuation.needs
  slot_penalty: if count(evacuees) + 1 == count(players) then last_evacuee_penalty else 0
  evacuation_points:
    value: me.evacuation.points + me.evacuation.bonus - slot_penalty
    min: 0
    max: evacuation_cap

actions:
  evacuate(worker):
    text: Evacuate for {evacuation_points} VP
    tags: [main_board_space]
    when: [after_impact, me not in evacuees, me.evacuation != none, ready_to_evacuate]
    do:
      - gain evacuation_points * vp
      - add me to evacuees
