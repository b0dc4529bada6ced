# Two Leaders for each Path.

- id: haulani
  name: Patriarch Haulani
  text: Place an extra Worker on the Player board (Free Action)
  path: harmony
  free_action:
    - choose: worker
      text: Which Worker?
      from: active_workers
    - work_on_player_board(worker)

- id: zaida
  name: Matriarch Zaida
  text: At Clean up, 2 Water buys any Worker that the latest Recruit card shows
  path: harmony
  triggers:
    - on: cleaning_up
      do:
        may: Buy a Worker
        cost: 2 water
        do: gain any 1 of kinds(top(recruit_cards).workers)

- id: wolfe
  name: Captain Wolfe
  text: At Power up, swap 1 Energy Core and 2 Water either way, as often as you like
  path: dominance
  triggers:
    - on: powering_up
      do: &swap
        any_of:
          - {name: buy_core, text: Trade 2 Water for 1 Energy Core, do: [pay 2 water, gain 1 energy]}
          - {name: sell_core, text: Trade 1 Energy Core for 2 Water, do: [pay 1 energy, gain 2 water]}
        text: Captain Wolfe may swap
        done: Swap no more
    - on: powered_up
      do: *swap

- id: samira
  name: Treasure Hunter Samira
  text: At Clean up, a random Titanium/Uranium/Gold, then one of your choice for 2 Water
  path: dominance
  triggers:
    - on: cleaning_up
      do:
        - roll find from metals
        - gain find
        - may: Buy 1 Titanium, Uranium or Gold
          cost: 2 water
          do: gain any 1 of metals

- id: valerian
  name: Patron Valerian
  text: Your Scientists are placed as Geniuses
  path: progress
  modifiers:
    - {of: placed_as_genius, set: true, when: worker == scientist}

- id: cornella
  name: Librarian Cornella
  text: At Clean up, 3 Water to Research
  path: progress
  triggers:
    - on: cleaning_up
      do:
        may: Research
        cost: 3 water
        do: do_research

- id: caratacus
  name: Shepherd Caratacus
  text: Gain 2 Water and 1 Paradox, or give up both (Free Action)
  path: salvation
  free_action:
    one_of:
      - name: take_paradox
        text: Gain 2 Water and 1 Paradox
        do: [gain 2 water, gain_paradoxes(1)]
      - name: shed_paradox
        text: Pay 2 Water to discard 1 Paradox
        do: pay_for(2 water + 1 paradox)

- id: amena
  name: High Sunwalker Amena
  text: The Impact covers none of your Hex slots
  path: salvation
  modifiers:
    - {of: damaged_slots, set: []}
