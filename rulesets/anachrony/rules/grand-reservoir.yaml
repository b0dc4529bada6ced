# The Grand Reservoir saves 1 Water a turn (AN-R57). Every player keeps its accounts, since it may be built in mid-turn.

each_player:
  placing: {type: bool, text: Is placing a Worker}
  discount_used: {type: bool, text: Has saved Water this turn}

triggers:
  reservoir_opens:
    on: placement_begins
    do: set me.placing = true
  reservoir_closes:
    on: placement_ends
    do: set me.placing = false
  reservoir_is_drawn_on:
    on: paid_for(price)
    do: use_discount_on(price)
  reservoir_refills:
    on: action_turn_ends
    do: set me.discount_used = false

procedures:
  use_discount_on(price):
    if: water_discount > 0 and price.water > 0
    then: set me.discount_used = true
