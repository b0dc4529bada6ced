# Buildings, Superprojects and Leaders, and how their abilities are used.
#
# An item has any of: `action` (a Worker Action), `free_action`, `when_built`, and passive
# `modifiers` and `triggers`. `cost` is paid for each use of the Action or Free Action.

enums:
  BuildingType: [power_plant, factory, life_support, lab]

display:
  labels: {power_plant: Power Plants, factory: Factories, life_support: Life Supports, lab: Labs}

components:
  Building:
    fields:
      type: BuildingType
      points: int
      range: {type: int, default: 0}
      workers: {type: list of Resource, default: worker_types}
      cost: cost
      action(worker): steps
      fate(worker): {type: Fate, default: tired}
      free_action: steps
      when_built: steps
    state:
      spot: {type: optional Spot, text: Spot}
      worker: {type: optional Resource, text: Worker}
    total: 60
    starts_in: primary_stack[this.type]
    active_while: not covered(this)
    items:
      - ../components/power-plants.yaml
      - ../components/factories.yaml
      - ../components/life-supports.yaml
      - ../components/labs.yaml

  Superproject:
    fields:
      points: int
      price: amount
      staff: optional Resource       # a Worker that is part of the price
      # With an icon: that Breakthrough, or one of each other shape. Without: two of the shape.
      shape: Shape
      icon: optional Icon
      range: {type: int, default: 0}
      workers: {type: list of Resource, default: worker_types}
      cost: cost
      action(worker): steps
      fate(worker): {type: Fate, default: tired}
      free_action: steps
      when_built: steps
    state:
      spots: {type: list of 2 Spot, text: Spots}
      worker: {type: optional Resource, text: Worker}
    total: 18
    starts_in: superproject_deck
    items: ../components/superprojects.yaml

each_player:
  buildings: {holds: Building, seen_by: everyone, text: Buildings}
  superprojects: {holds: Superproject, seen_by: everyone, text: Superprojects}

definitions:
  covered(building): building.spot != none and building.spot in owner(building).anomalies
  buildings_of(type): count(building in me.buildings where building.type == type)
  can_work_at(site, worker): not empty(site.action) and admits(site, worker) and can_afford(site.cost)
  has_free_action(site): not empty(site.free_action) and can_afford(site.cost)
  fate_in(building, worker): building.fate(worker)

procedures:
  enter(site, worker, fate):
    - settle_fate(worker, fate)
    - pay_for(site.cost)

  work_at(site, worker, fate):
    - enter(site, worker, fate)
    - if: empty_placements
      then:
        one_of:
          - {name: carry_out, text: Carry out the Action, do: site.action(worker)}
          - do_nothing
        text: What does the {worker} do?
        auto: true
      else: site.action(worker)

  copy_work(site, worker):
    - enter(site, worker, site.fate(worker))
    - site.action(worker)

  take_free_action(site):
    - pay_for(site.cost)
    - site.free_action

actions:
  use(worker):
    text: "{building}: {building.text}"
    tags: [worker_space]
    for: building in me.buildings
    when:
      - building.worker == none
      - not covered(building)
      - can_work_at(building, worker)
    do:
      - set building.worker = worker
      - work_at(building, worker, fate_in(building, worker))

  use_superproject(worker):
    text: "{project}: {project.text}"
    tags: [worker_space]
    for: project in me.superprojects
    when:
      - project.worker == none
      - can_work_at(project, worker)
    do:
      - set project.worker = worker
      - work_at(project, worker, project.fate(worker))

  activate:
    text: "{building}: {building.text}"
    tags: [free_action]
    for: building in me.buildings
    once_per: era
    when: [has_free_action(building), not covered(building)]
    do: take_free_action(building)

  activate_superproject:
    text: "{project}: {project.text}"
    tags: [free_action]
    for: project in me.superprojects
    once_per: era
    when: has_free_action(project)
    do: take_free_action(project)

  use_leader:
    text: "{me.leader}: {me.leader.text}"
    tags: [free_action]
    once_per: era
    when: [me.leader != none, not empty(me.leader.free_action)]
    do: me.leader.free_action

  # For the Quantum Chameleon (AN-R58).
  mimic(worker):
    text: "Copy {building}: {building.text}"
    for: building in (b for player in players for b in player.buildings)
    when:
      - not covered(building)
      - can_work_at(building, worker)
    do: copy_work(building, worker)

  mimic_superproject(worker):
    text: "Copy {project}: {project.text}"
    for: project in (s for player in players for s in player.superprojects)
    when:
      - project != quantum_chameleon
      - can_work_at(project, worker)
    do: copy_work(project, worker)
