# The Research Action

enums:
  Shape: [circle, triangle, square]

components:
  Breakthrough:
    fields: {shape: Shape, icon: Icon}
    total: 45
    starts_in: breakthrough_stock
    items: ../components/breakthroughs.csv

table:
  breakthrough_stock: {holds: Breakthrough, seen_by: everyone, text: Breakthroughs in stock}
  shape_die: {type: optional Shape, text: Shape die}
  icon_die: {type: optional Icon, text: Icon die}

each_player:
  breakthroughs: {holds: Breakthrough, seen_by: everyone, text: Breakthroughs}

definitions:
  dice_show(tile): tile.shape == shape_die and icon_die in [tile.icon, any_icon]
  out_of_stock: not any(dice_show(tile) for tile in breakthrough_stock)
  may_set_both_dice: false
  second_die_cost: 1 water
  second_die_is_discounted: reservoir_covers_second_die and not during(clean_up)

procedures:
  do_research:
    one_of: [set_shape, set_icon, set_both_dice, do_nothing]
    text: Set a Research die

  read_dice:
    - any_of: [reroll_shape, reroll_icon]
      text: The dice show {shape_die} and {icon_die}
      ending_with: [discover]
      auto: true
    - set shape_die = none
    - set icon_die = none

  gain_random_breakthrough: draw 1 at random from breakthrough_stock to me.breakthroughs

actions:
  set_shape:
    text: Set the shape to {shape} and roll the icon
    for: shape in Shape
    when: not empty(breakthrough_stock)
    do:
      - set shape_die = shape
      - roll icon_die from Icon
      - read_dice

  set_icon:
    text: Set the icon to {icon} and roll the shape
    for: icon in Icon
    when: [icon != any_icon, not empty(breakthrough_stock)]
    do:
      - set icon_die = icon
      - roll shape_die from Shape
      - read_dice

  set_both_dice:
    text: Set both dice
    when: may_set_both_dice
    cost: if second_die_is_discounted then discounted(second_die_cost) else second_die_cost
    do:
      - choose: tile
        text: Which Breakthrough?
        from: breakthrough_stock
      - move tile to me.breakthroughs
      - if: second_die_is_discounted
        then: announce paid_for(second_die_cost)

  reroll_shape:
    text: Reroll the shape
    when: out_of_stock
    do: roll shape_die from Shape

  reroll_icon:
    text: Reroll the icon
    when: out_of_stock
    do: roll icon_die from Icon

  discover:
    text: Take {tile}
    for: tile in breakthrough_stock
    when: dice_show(tile)
    do: move tile to me.breakthroughs
