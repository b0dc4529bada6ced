# The tile actions that the rulebook explains. The others are in stand-in/faces.csv.

- {id: hq_gem, name: take 1 time gem, gives: 1 gem}

- {id: archives_1, name: take 1 attaché case, gives: 1 attache_case}
- {id: archives_2, name: take 2 attaché cases, gives: 2 attache_case}

- {id: armory_1, name: buy 1 weapon for 1 money, price: 1 money, gives: 1 weapon}
- {id: armory_2, name: buy 2 weapons for 1 money, price: 1 money, gives: 2 weapon}

- {id: bank_1, name: take 1 money, gives: 1 money}
- {id: bank_2, name: take 2 money, gives: 2 money}

- {id: capitol_1, name: draw 1 side job, effect: draw_side_jobs(1)}
- {id: capitol_2, name: draw 2 side jobs, effect: draw_side_jobs(2)}

- id: courthouse_1
  name: reset 1 face-up event
  possible: not empty(face_up_events)
  effect: reset_one_event
- id: courthouse_3
  name: reset a row of events
  possible: not empty(face_up_events)
  effect: reset_a_row

- id: engineer_1
  name: buy an upgrade for 1 money
  price: 1 money
  possible: can_upgrade
  effect: install_upgrade
- id: engineer_2
  name: buy an upgrade for 2 money
  price: 2 money
  possible: can_upgrade
  effect: install_upgrade

- {id: hospital_1, name: take 1 med kit, gives: 1 med_kit}
- {id: hospital_2, name: take 2 med kits, gives: 2 med_kit}

- {id: jeweler_1, name: buy 2 time gems for 1 money, price: 1 money, gives: 2 gem}
- {id: jeweler_2, name: buy 2 time gems for 2 money, price: 2 money, gives: 2 gem}

- {id: laboratory_copy, name: copy another tile, effect: copy_a_tile}
- {id: laboratory_transport, name: transport to another tile, effect: transport}

- id: locksmith_1
  name: buy a time lock for 1 money
  price: 1 money
  possible: supply.lock > 0
  gives: 1 lock
- id: locksmith_2
  name: buy a time lock for 2 money
  price: 2 money
  possible: supply.lock > 0
  gives: 1 lock

- id: market_1
  name: trade 1 resource for any 1
  possible: resources_held > 0
  effect: trade_for(any 1 of resource_types)
- id: market_2
  name: trade 1 resource for any 2
  possible: resources_held > 0
  effect: trade_for(any 2 of resource_types)
