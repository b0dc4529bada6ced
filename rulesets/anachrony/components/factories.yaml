# Factories. rules/abilities.yaml explains the fields.

- name: Factory 201
  text: 2 Titanium (Motivated)
  type: factory
  points: 1
  action: gain 2 titanium
  fate: motivated

- name: Factory 202
  text: 1 Water for 3 Titanium
  type: factory
  points: 1
  cost: 1 water
  action: gain 3 titanium

- name: Factory 203
  text: 1 Water for 1 Titanium/Uranium/Gold (Motivated)
  type: factory
  points: 2
  cost: 1 water
  action: gain any 1 of metals
  fate: motivated

- name: Factory 204
  text: 1 Gold (Motivated)
  type: factory
  points: 3
  action: gain 1 gold
  fate: motivated

- name: Factory 205
  text: 1 Water for 2 Gold
  type: factory
  points: 2
  cost: 1 water
  action: gain 2 gold

- name: Factory 206
  text: 1 Uranium (Motivated)
  type: factory
  points: 3
  action: gain 1 uranium
  fate: motivated

- name: Factory 207
  text: 1 Water for 2 Uranium
  type: factory
  points: 2
  cost: 1 water
  action: gain 2 uranium

- name: Factory 208
  text: 1 Gold and 1 Water for 1 Neutronium and 1 VP
  type: factory
  points: 2
  cost: 1 gold + 1 water
  action: gain 1 neutronium + 1 vp

- name: Factory 209
  text: 1 Uranium and 1 Water for 1 Neutronium and 1 VP
  type: factory
  points: 2
  cost: 1 uranium + 1 water
  action: gain 1 neutronium + 1 vp

- name: Factory 210
  text: 3 Water for 3 Titanium/Uranium/Gold or 1 Neutronium (Engineer)
  type: factory
  points: 1
  workers: [engineer]
  cost: 3 water
  action: gain any 3 of metals or 1 neutronium

- name: Factory 211
  text: 1 Titanium for 1 Energy Core (Engineer, Motivated)
  type: factory
  points: 3
  workers: [engineer]
  cost: 1 titanium
  action: gain 1 energy
  fate: motivated

- name: Factory 212
  text: 1 Energy Core (Engineer)
  type: factory
  points: 2
  workers: [engineer]
  action: gain 1 energy

- name: Factory 213
  text: 2 Titanium/Uranium/Gold for 2 Energy Cores (Engineer)
  type: factory
  points: 2
  workers: [engineer]
  cost: any 2 of metals
  action: gain 2 energy

- name: Factory 214
  text: 3 Water for 2 Energy Cores (Engineer)
  type: factory
  points: 1
  workers: [engineer]
  cost: 3 water
  action: gain 2 energy

- name: Factory 215
  text: 1 Water for 1 Titanium/Uranium/Gold (Free Action)
  type: factory
  points: 1
  cost: 1 water
  free_action: gain any 1 of metals
