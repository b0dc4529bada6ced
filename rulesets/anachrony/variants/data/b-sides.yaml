# The B sides of the Player boards. What a side leaves out is as on side A.

- id: harmony_b
  name: Harmony side B
  text: May give up a building in place of taking an Anomaly
  starting_morale: 3
  morale_points: [-4, -2, 0, 2, 4, 6, 8]
  supply_water: [4, 4, 5, 5, 6, 7, 8]
  top_morale_points: 3
  water_per_slot: 2
  modifiers:
    - {of: spot_cost, when: spot == factory_1, set: 2 titanium + 1 gold + 1 water}
    - {of: spot_cost, when: spot == life_support_1, set: 2 titanium + 1 water}
    - {of: slot_cost, when: slot == bottom_left or slot == bottom_right, set: 1 energy or 3 water}
    - {of: damaged_slots, set: [top_left, top_right, bottom_middle]}

- id: dominance_b
  name: Dominance side B
  text: Supply is a Free Action, and a Superproject may take any free pair of spots
  morale_points: [-3, -2, -1, 0, 2, 4, 6]
  supply_water: [4, 4, 4, 4, 5, 5, 5]
  time_travel_points: [2, 4, 6, 8, 10, 12, 12, 12]
  water_per_slot: 0
  modifiers:
    - {of: spot_cost, when: spot == power_plant_2, set: 2 titanium + 1 neutronium + 2 water}
    - {of: spot_cost, when: spot == factory_3, set: 2 titanium + 1 gold + 2 water}
    - {of: spot_cost, when: spot == life_support_2, set: 2 titanium + 1 water}
    - {of: supply_needs_worker, set: false}
    - {of: superproject_spots, set: free_pairs}

- id: progress_b
  name: Progress side B
  text: Bears one more Paradox; Scientists stay Motivated in Power Plants, Factories and Labs, and nobody on Supply
  morale_points: [-6, -4, -2, 0, 3, 5, 7]
  supply_water: [4, 4, 5, 5, 7, 8, 8]
  time_travel_points: [1, 2, 4, 8, 10, 12, 14, 16]
  modifiers:
    - {of: spot_cost, when: spot == power_plant_1, set: 2 titanium + 1 gold + 1 neutronium + 1 water}
    - {of: spot_cost, when: spot == life_support_1, set: 2 titanium + 1 uranium}
    - of: slot_cost
      when: slot in [bottom_left, bottom_middle, bottom_right]
      set: 1 energy or any 1 of metals
    - {of: paradox_limit, add: 1}
    - of: fate_in
      when: acts_as(worker, scientist) and building.type != life_support and building.fate(worker) == tired
      set: motivated
    - {of: motivated_by_supply, set: false}

- id: salvation_b
  name: Salvation side B
  text: Anomalies need not go as far left as possible
  starting_morale: 5
  morale_points: [-8, -6, -4, -2, 0, 2, 4]
  supply_water: [4, 4, 4, 5, 5, 6, 7]
  time_travel_points: [2, 4, 6, 8, 12, 14, 16, 20]
  modifiers:
    - {of: spot_cost, when: spot == power_plant_2, set: 2 titanium + 1 neutronium + 2 water}
    - {of: spot_cost, when: spot == lab_3, set: 2 titanium + 1 neutronium + 2 water}
    - {of: slot_cost, when: slot == top_left or slot == bottom_left, set: any 1 of metals}
    - {of: slot_cost, when: slot == bottom_middle, set: nothing}
    - {of: slot_cost, when: slot == top_right, set: 1 energy}
    - {of: anomaly_spots, set: free_spots}
