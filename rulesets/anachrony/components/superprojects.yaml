# Superprojects. rules/abilities.yaml explains the fields.

- name: Welfare Society
  text: 1 Water for 1 Morale (Administrator)
  points: 6
  price: 2 titanium + 2 gold + 4 water
  shape: circle
  icon: society
  workers: [administrator]
  cost: 1 water
  action: gain_morale

- name: Archive of the Eras
  text: Each Time Travel advance scores 1 VP more
  points: 5
  price: 2 titanium + 2 gold + 1 neutronium
  shape: circle
  icon: chronology
  modifiers:
    - {of: time_travel_score, add: me.time_travels}

- name: Continuum Stabilizer
  text: When built, take as many as 3 of your Warp tiles off the Timeline
  points: 6
  price: 2 titanium + 2 gold
  shape: square
  icon: chronology
  when_built: may_retrieve(3)

- name: Grand Reservoir
  text: Each turn's Action costs 1 Water less, except Trade
  points: 6
  price: 2 titanium + 2 uranium + 2 water
  staff: engineer
  shape: square
  icon: society
  modifiers:   # with rules/grand-reservoir.yaml
    - of: water_discount
      add: 1
      when: (me.placing or reservoir_covers_free_actions) and not me.discount_used

- name: Anti-Gravity Field
  text: Each Construct costs 1 Titanium/Uranium/Gold less
  points: 6
  price: 4 titanium
  staff: engineer
  shape: triangle
  icon: technology
  modifiers:
    - {of: construct_discount, add: any 1 of metals}

- name: Uranium Cores
  text: Gain a powered Exosuit (Free Action)
  points: 5
  price: 1 titanium + 3 uranium
  staff: scientist
  shape: triangle
  icon: warfare
  free_action: gain_exosuit

- name: Particle Collider
  text: Swap 2 Titanium/Uranium/Gold and 1 Neutronium, either way (Free Action)
  points: 7
  price: 2 titanium + 1 uranium + 1 gold + 2 water
  shape: square
  icon: technology
  free_action:
    one_of:
      - {name: fuse, text: Trade 2 Titanium/Uranium/Gold for 1 Neutronium, do: [pay any 2 of metals, gain 1 neutronium]}
      - {name: split, text: Trade 1 Neutronium for 2 Titanium/Uranium/Gold, do: [pay 1 neutronium, gain any 2 of metals]}

- name: Temporal Tourism
  text: Time Travel, range 3 (Free Action)
  points: 6
  price: 3 titanium + 1 neutronium + 3 water
  shape: triangle
  icon: chronology
  range: 3
  free_action: time_travel(1, this.range)

- name: Outback Conditioner
  text: 2 Water for any Capital Action
  points: 4
  price: 2 titanium + 2 uranium + 2 gold
  shape: square
  icon: genetics
  cost: 2 water
  action:
    - choose: capital_action
      text: Which Capital Action?
      from: CapitalAction
      where: admits(capital_action, worker)
    - capital_action.perform(worker)

- name: Synthetic Endorphins
  text: Morale never scores below 0, and Force Workers never costs a Worker
  points: 5
  price: 3 titanium + 3 water
  staff: scientist
  shape: triangle
  icon: genetics
  modifiers:
    - of: morale_score
      set: max(0, me.board.morale_points[me.morale])
    - {of: forcing_can_cost_worker, set: false}

- name: Exocrawler
  text: Send an extra Worker in an Exosuit to the Main board (Free Action)
  points: 6
  price: 3 titanium + 2 uranium
  shape: circle
  icon: warfare
  free_action:
    - choose: worker
      text: Which Worker?
      from: active_workers
    - work_on_main_board(worker)

- name: Dark Matter Converter
  text: A Worker for an Active Genius, 1 Neutronium or 1 Energy Core (Free Action)
  points: 6
  price: 2 titanium + 2 gold + 2 water
  shape: circle
  icon: genetics
  free_action:
    - spend_worker(worker_types)
    - gain 1 genius or 1 neutronium or 1 energy

- name: Tectonic Drill
  text: Take an extra Titanium/Uranium/Gold whenever you Mine
  points: 6
  price: 3 titanium + 1 gold
  staff: engineer
  shape: square
  icon: warfare
  triggers:
    - {on: mined, do: gain any 1 of metals or nothing}

- name: Rescue Pods
  text: Your Evacuation's base condition counts as met
  points: 5
  price: 2 titanium + 3 water + 1 energy
  shape: triangle
  icon: society
  modifiers:
    - {of: ready_to_evacuate, set: true}

- name: Neutronium Research Center
  text: Research up to twice when built
  points: 8
  price: 3 titanium + 2 neutronium
  staff: scientist
  shape: circle
  icon: technology
  when_built:
    any_of:
      - {name: free_research, text: Research, do: do_research}
    up_to: 2
    done: Research no more

- name: The Ultimate Plan
  text: Each of your Superprojects scores 3 VP more; built with 2 triangles
  points: 3
  price: 2 titanium + 1 uranium + 1 gold
  staff: scientist
  shape: triangle
  modifiers:
    - {of: superproject_score, add: 3 * count(me.superprojects)}

- id: quantum_chameleon
  name: Quantum Chameleon
  text: Copy the Worker Action of anyone's building or Superproject (Genius); built with 2 squares
  points: 5
  price: 1 titanium + 1 uranium + 1 gold + 1 neutronium
  shape: square
  workers: [genius]
  action:
    one_of: [mimic(worker), mimic_superproject(worker)]
    text: Which Action do you copy?

- name: Cloning Vat
  text: Clone the Worker placed here, as a Tired one; built with 2 circles
  points: 6
  price: 2 titanium + 2 uranium + 4 water
  shape: circle
  action: gain_tired(1 * worker)
