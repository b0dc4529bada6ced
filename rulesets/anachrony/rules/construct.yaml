# The Construct Action

definitions:
  on_offer: top(primary_stack[type]) for type in BuildingType where not empty(primary_stack[type])
  on_second_offer: top(secondary_stack[type]) for type in BuildingType where not empty(secondary_stack[type])
  next_spot(type): first(spot in Spot where spot.row == type and is_free(spot))

  # A pair of spots goes by its left one.
  free_pairs: spot in free_spots where spot.beside != none and is_free(spot.beside)
  superproject_spots: least(spot in free_pairs by spot.column)

  construct_discount(worker): if acts_as(worker, engineer) then 1 titanium else nothing
  spot_cost(spot): spot.cost
  building_price(building, worker): spot_cost(next_spot(building.type)) - construct_discount(worker)
  superproject_price(project, worker): project.price - construct_discount(worker)

procedures:
  construct_with(worker):
    one_of: [build(worker), build_superproject(worker), do_nothing]
    text: What do you build?

  spend_breakthrough(shape):
    - choose: tile
      text: Spend a {shape} Breakthrough
      from: me.breakthroughs
      where: tile.shape == shape
      auto: true
    - move tile to breakthrough_stock

  spend_breakthroughs_on(project):
    if: project.icon == none
    then:
      repeat: 2
      do: spend_breakthrough(project.shape)
    else:
      one_of: [spend_named_tile(project), spend_other_shapes(project)]
      text: Which Breakthroughs do you spend?
      auto: true

actions:
  build(worker):
    text: "Build {building} for {discounted(building_price(building, worker))}: {building.text}"
    for: building in on_offer + on_second_offer
    when:
      - next_spot(building.type) != none
      - can_afford(building_price(building, worker))
    do:
      - pay_for(building_price(building, worker))
      - set building.spot = next_spot(building.type)
      - move building to me.buildings
      - announce built(building)
      - building.when_built

  build_superproject(worker):
    text: "Build {project} for {discounted(superproject_price(project, worker))}: {project.text}"
    for: project in me.focus.superproject
    when: can_afford(superproject_price(project, worker))
    do:
      - pay_for(superproject_price(project, worker))
      - spend_breakthroughs_on(project)
      - if: project.staff != none
        then: spend_worker([project.staff])
      - choose: spot
        text: Where does it go?
        from: superproject_spots
        label: "{spot} and {spot.beside}"
        auto: true
      - set project.spots = [spot, spot.beside]
      - move project to me.superprojects
      - announce built_superproject
      - project.when_built

  spend_named_tile(project):
    text: Spend {tile}
    for: tile in me.breakthroughs
    when: [tile.shape == project.shape, tile.icon == project.icon]
    do: move tile to breakthrough_stock

  spend_other_shapes(project):
    text: Spend one Breakthrough of each other shape
    do:
      for: shape in Shape where shape != project.shape
      do: spend_breakthrough(shape)
