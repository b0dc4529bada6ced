# Labs. rules/abilities.yaml explains the fields.

- name: Lab 401
  text: Your Power Plants reach 1 Era further
  type: lab
  points: 4
  range: 1
  modifiers:
    - {of: extra_range, add: 1, when: plant in me.buildings}

- name: Lab 402
  text: Your Power Plants reach 2 Eras further
  type: lab
  points: 3
  range: 2
  modifiers:
    - {of: extra_range, add: 2, when: plant in me.buildings}

- name: Lab 403
  text: 1 Energy Core for a powered Exosuit (Motivated)
  type: lab
  points: 2
  cost: 1 energy
  action: gain_exosuit
  fate: motivated

- name: Lab 404
  text: Discard 1 Paradox (Scientist)
  type: lab
  points: 3
  workers: [scientist]
  action: pay 1 paradox

- name: Lab 405
  text: It takes 1 more Paradox to bring an Anomaly
  type: lab
  points: 3
  modifiers:
    - {of: paradox_limit, add: 1}

- name: Lab 406
  text: Each Anomaly costs 2 VP less
  type: lab
  points: 2
  modifiers:
    - {of: penalty_per_anomaly, subtract: 2}

- name: Lab 407
  text: Retrieve a Warp tile (Scientist)
  type: lab
  points: 2
  workers: [scientist]
  action:
    one_of: [retrieve]

- name: Lab 408
  text: Tired Workers become Active (an Administrator stays Motivated)
  type: lab
  points: 2
  action: wake_workers
  fate: if acts_as(worker, administrator) then motivated else tired

- name: Lab 409
  text: 2 Water for an Active Scientist or Engineer (Administrator, Motivated)
  type: lab
  points: 2
  workers: [administrator]
  cost: 2 water
  action: gain 1 scientist or 1 engineer
  fate: motivated

- name: Lab 410
  text: 2 Water for an Active Genius (Administrator, Motivated)
  type: lab
  points: 1
  workers: [administrator]
  cost: 2 water
  action: gain 1 genius
  fate: motivated

- name: Lab 411
  text: In Research, 1 Water sets the second die too
  type: lab
  points: 2
  modifiers:
    - {of: may_set_both_dice, set: true}

- name: Lab 412
  text: 1 Titanium/Uranium/Gold for 2 VP
  type: lab
  points: 2
  cost: any 1 of metals
  action: gain 2 vp

- name: Lab 413
  text: 1 Water and 1 VP
  type: lab
  points: 2
  action: gain 1 water + 1 vp

- name: Lab 414
  text: 2 VP and 1 Paradox (Free Action)
  type: lab
  points: 1
  free_action:
    - gain 2 vp
    - gain_paradoxes(1)

- name: Lab 415
  text: 2 Water and 2 VP (Scientist, who dies)
  type: lab
  points: 2
  workers: [scientist]
  action: gain 2 water + 2 vp
  fate: dies
