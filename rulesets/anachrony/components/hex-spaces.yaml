# The Main board's Hex spaces. Each holds one Exosuit for the rest of the Era.

- {id: construct_upper, name: Construct upper, capital: construct}
- {id: construct_middle, name: Construct middle, capital: construct, water: 1}
- {id: construct_lower, name: Construct lower, capital: construct, water: 2, fewest_players: 4}

- {id: recruit_upper, name: Recruit upper, capital: recruit}
- {id: recruit_middle, name: Recruit middle, capital: recruit, water: 1}
- {id: recruit_lower, name: Recruit lower, capital: recruit, water: 2, fewest_players: 4}

- {id: research_upper, name: Research upper, capital: research}
- {id: research_middle, name: Research middle, capital: research, water: 1}
- {id: research_lower, name: Research lower, capital: research, water: 2, fewest_players: 4}

- {id: council_left, name: World Council left, water: 2, action: lead_council(worker)}
- {id: council_right, name: World Council right, water: 1, action: attend_council(worker)}

- id: mine_upper
  name: Mine with Uranium
  action: mine(worker, uranium)
- id: mine_middle
  name: Mine with Gold
  action: mine(worker, gold)
- id: mine_lower
  name: Mine with Titanium
  action: mine(worker, titanium)
