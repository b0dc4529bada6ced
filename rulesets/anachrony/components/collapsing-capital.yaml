# Five Collapsing Capital tiles for each Capital Action.

- name: Second Construct
  text: Construct once more
  capital: construct
  afterwards:
    may: Construct again
    do: construct_with(worker)

- name: Neutronium discount
  text: Pay 1 Neutronium less
  capital: construct
  modifiers:
    - {of: construct_discount, add: 1 neutronium}

- name: Resource discount
  text: Pay 1 Titanium/Uranium/Gold less
  capital: construct
  modifiers:
    - {of: construct_discount, add: any 1 of metals}

- name: Superproject reward
  text: 2 VP for a Superproject
  capital: construct
  triggers:
    - {on: built_superproject, do: gain 2 vp}

- name: Building reward
  text: 1, 2 or 3 VP for a building on the first, second or third spot
  capital: construct
  triggers:
    - {on: built(building), do: gain building.spot.column * vp}

- name: Second Recruit
  text: Recruit once more
  capital: recruit
  afterwards:
    may: Recruit again
    do: recruit_with(worker)

- name: Exosuit reward
  text: Gain a powered Exosuit
  capital: recruit
  afterwards: gain_exosuit

- name: Morale reward
  text: Gain 1 Morale
  capital: recruit
  afterwards: gain_morale

- name: Double bonus
  text: Take the Recruit bonus twice
  capital: recruit
  modifiers:
    - {of: recruit_bonuses, add: 1}

- name: Rested Workers
  text: Tired Workers become Active
  capital: recruit
  afterwards: wake_workers

- name: Research reward
  text: Gain 2 VP
  capital: research
  afterwards: gain 2 vp

- name: Second Research
  text: Research once more
  capital: research
  afterwards:
    may: Research again
    do: do_research

- name: Both dice
  text: Set both dice
  capital: research
  modifiers:
    - {of: may_set_both_dice, set: true}
    - {of: second_die_cost, set: nothing}

- name: Paradox relief
  text: Discard up to 2 Paradoxes
  capital: research
  afterwards:
    any_of:
      - {name: discard_paradox, text: Discard 1 Paradox, cost: 1 paradox}
    up_to: 2
    done: Discard no more

- name: Applied Research
  text: Then Construct a Superproject
  capital: research
  afterwards:
    any_of: [build_superproject(worker)]
    up_to: 1
    done: Build nothing
