# Power Plants. rules/abilities.yaml explains the fields.

- name: Power Plant 101
  text: Time Travel, range 1
  type: power_plant
  points: 4
  range: 1
  action: use_power_plant(this)

- name: Power Plant 102
  text: Time Travel, range 2
  type: power_plant
  points: 3
  range: 2
  action: use_power_plant(this)

- name: Power Plant 103
  text: Time Travel, range 2
  type: power_plant
  points: 3
  range: 2
  action: use_power_plant(this)

- name: Power Plant 104
  text: Time Travel, range 2 (Scientist)
  type: power_plant
  points: 4
  range: 2
  workers: [scientist]
  action: use_power_plant(this)

- name: Power Plant 105
  text: Time Travel, range 3
  type: power_plant
  points: 2
  range: 3
  action: use_power_plant(this)

- name: Power Plant 106
  text: Time Travel, range 3
  type: power_plant
  points: 2
  range: 3
  action: use_power_plant(this)

- name: Power Plant 107
  text: 1 Uranium for Time Travel, range 3, and 1 VP
  type: power_plant
  points: 3
  range: 3
  cost: 1 uranium
  action:
    - use_power_plant(this)
    - gain 1 vp

- name: Power Plant 108
  text: Time Travel, range 2 (Scientist, Motivated)
  type: power_plant
  points: 2
  range: 2
  workers: [scientist]
  action: use_power_plant(this)
  fate: motivated

- name: Power Plant 109
  text: 1 Neutronium for Time Travel, range 3, and 2 VP (Scientist)
  type: power_plant
  points: 2
  range: 3
  workers: [scientist]
  cost: 1 neutronium
  action:
    - use_power_plant(this)
    - gain 2 vp

- name: Power Plant 110
  text: 1 Water for Time Travel, range 4
  type: power_plant
  points: 2
  range: 4
  cost: 1 water
  action: use_power_plant(this)

- name: Power Plant 111
  text: Time Travel, range 3; retrieve a Warp tile when built
  type: power_plant
  points: 1
  range: 3
  action: use_power_plant(this)
  when_built: may_retrieve(1)

- name: Power Plant 112
  text: X Water for Time Travel, range X, and 1 VP
  type: power_plant
  points: 1
  range: 1
  action:
    - choose: x
      text: How much Water?
      from: 1..round - 1
    - pay_for(x * water)
    - time_travel(1, x + extra_range(this))
    - gain 1 vp

- name: Power Plant 113
  text: X Titanium/Uranium/Gold for Time Travel exactly X Eras back, and X VP
  type: power_plant
  points: 1
  range: 1
  action:
    - choose: x
      text: How many Titanium, Uranium or Gold?
      from: 1..round - 1
    - pay any x of metals
    - time_travel(x, x + extra_range(this))
    - gain x * vp

- name: Power Plant 114
  text: 1 Water for two Time Travels, range 3 (Scientist)
  type: power_plant
  points: 1
  range: 3
  workers: [scientist]
  cost: 1 water
  action:
    repeat: 2
    do: use_power_plant(this)

- name: Power Plant 115
  text: 1 Gold for Time Travel, range 3, and 1 VP
  type: power_plant
  points: 3
  range: 3
  cost: 1 gold
  action:
    - use_power_plant(this)
    - gain 1 vp
