# Earlier texts by which a variant may name these steps.

reworded:
  set me.placing = true: announce placement_begins
  set me.placing = false: announce placement_ends
  set me.discount_used = false: announce action_turn_ends
  use_discount_on(price): announce paid_for(price)
  use_discount_on(space_cost(space)): announce paid_for(space_cost(space))
  second_die_cost: if second_die_is_discounted then discounted(second_die_cost) else second_die_cost
