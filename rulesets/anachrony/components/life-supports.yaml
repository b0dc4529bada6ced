# Life Supports. rules/abilities.yaml explains the fields.

- name: Life Support 301
  text: 1 Water (Free Action); 3 Water when built
  type: life_support
  points: 1
  free_action: gain 1 water
  when_built: gain 3 water

- name: Life Support 302
  text: 1 Water (Free Action); 3 Water when built
  type: life_support
  points: 1
  free_action: gain 1 water
  when_built: gain 3 water

- name: Life Support 303
  text: 2 Water (Free Action)
  type: life_support
  points: 1
  free_action: gain 2 water

- name: Life Support 304
  text: 2 Water (Free Action)
  type: life_support
  points: 1
  free_action: gain 2 water

- name: Life Support 305
  text: 3 Water (Motivated)
  type: life_support
  points: 3
  action: gain 3 water
  fate: motivated

- name: Life Support 306
  text: 3 Water (Motivated)
  type: life_support
  points: 3
  action: gain 3 water
  fate: motivated

- name: Life Support 307
  text: 5 Water (Administrator)
  type: life_support
  points: 2
  workers: [administrator]
  action: gain 5 water

- name: Life Support 308
  text: 5 Water (Administrator)
  type: life_support
  points: 2
  workers: [administrator]
  action: gain 5 water

- name: Life Support 309
  text: 1 Neutronium for 8 Water
  type: life_support
  points: 2
  cost: 1 neutronium
  action: gain 8 water

- name: Life Support 310
  text: 7 Water (the Worker dies)
  type: life_support
  points: 2
  action: gain 7 water
  fate: dies

- name: Life Support 311
  text: Supply costs half, rounded up; nothing with Life Support 312
  type: life_support
  points: 1
  modifiers:
    - {of: supply_halvings, add: 1}

- name: Life Support 312
  text: Supply costs half, rounded up; nothing with Life Support 311
  type: life_support
  points: 1
  modifiers:
    - {of: supply_halvings, add: 1}

- name: Life Support 313
  text: 1 Uranium for 6 Water and 1 VP (Motivated)
  type: life_support
  points: 1
  cost: 1 uranium
  action: gain 6 water + 1 vp
  fate: motivated

- name: Life Support 314
  text: 1 Gold for 6 Water and 1 VP (Motivated)
  type: life_support
  points: 1
  cost: 1 gold
  action: gain 6 water + 1 vp
  fate: motivated

- name: Life Support 315
  text: 8 Water when built
  type: life_support
  points: 2
  when_built: gain 8 water
