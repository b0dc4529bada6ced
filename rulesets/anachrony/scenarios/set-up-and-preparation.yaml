# Set-up, the order of an Era, and the Preparation phase
format: 1
scenarios:
  - name: The table is laid out
    do: []
    script:
      - expect:
          count(endgame_conditions): 5
          count(era_1.superproject): 1
          count(superproject_deck): 17
          count(primary_stack[lab]): 15
          count(secondary_stack[lab]): 0
          count(breakthrough_stock): 45
          me.morale: 4
          me.focus: era_1
          spare_exosuits: 6
      - cannot_see:
          1: [superproject_deck, recruit_deck, mine_deck, "first(primary_stack[lab])"]
      - sees:
          1: ["top(primary_stack[lab])", era_1.superproject]

  - name: Each Path has its own assets and Leaders, and later seats get Water
    players: 4
    start: getting_started
    stop_at: preparation
    rolls: [Nature's Resurgence, The Power of Unity, The Apex of Humanity, Masters of Time, seat 2]
    script:
      - move: Harmony
      - options: [Dominance, Progress, Salvation]
      - moves: [Dominance, Progress]
      - options: [Patriarch Haulani, Matriarch Zaida]
      - moves: [Matriarch Zaida, Captain Wolfe, Patron Valerian, Shepherd Caratacus]
      - expect:
          player_order: [seat(2), seat(3), seat(4), seat(1)]
          seat(1).resources: 3 titanium + 1 uranium + 8 water + 3 energy + 2 scientist + 2 engineer
          seat(1).tired: 1 genius
          seat(1).evacuation: natures_resurgence
          seat(2).resources: 2 titanium + 2 uranium + 1 gold + 3 water + 4 energy + 2 scientist + 2 engineer
          seat(2).tired: 1 engineer
          seat(3).resources: 2 titanium + 1 uranium + 1 gold + 4 water + 4 energy + 2 scientist + 2 administrator
          seat(3).tired: 1 engineer
          count(seat(3).breakthroughs): 1
          seat(4).resources: 2 titanium + 2 gold + 1 neutronium + 5 water + 3 energy + 3 scientist + 1 engineer
          seat(4).tired: 1 administrator

  - name: An Era runs through its phases in order
    covers: [AN-02, AN-105]
    given:
      round: 2
      me.warped[gold_tile]: era_1
    start: preparation
    stop_at: retrieve_workers
    rolls: [2]
    script:
      - expect:
          count(recruit_cards): 1
          me.paradox: 2
          during(power_up): true
      - moves: [done, done]
      - expect:
          during(warp): true
      - moves: [done, done]
      - expect:
          during(action_rounds): true
      - moves: [pass, pass]
      - options: []

  - name: Preparation reveals the next Superproject and shifts the stacks
    covers: [AN-03, AN-04]
    given:
      primary_stack[lab]: [Lab 401, Lab 402]
      secondary_stack[lab]: [Lab 403]
      primary_stack[factory]: []
      superproject_deck: [Cloning Vat]
    start: preparation
    stop_at: power_up
    script:
      - expect:
          era_2.superproject: [Cloning Vat]
          primary_stack[lab]: [Lab 401]
          secondary_stack[lab]: [Lab 403, Lab 402]
          secondary_stack[factory]: []
          count(secondary_stack[power_plant]): 1
          count(secondary_stack[life_support]): 1
      - sees:
          2: [era_2.superproject]

  - name: Preparation replaces both pools
    covers: [AN-05, AN-06]
    given:
      round: 4
      recruit_pool: 3 genius
      mine_pool: 2 neutronium
      recruit_deck: [Recruit card 6]
      mine_deck: [Mine card 1]
    start: preparation
    stop_at: power_up
    script:
      - expect:
          recruit_pool: 2 scientist + 2 engineer
          mine_pool: 1 gold + 3 uranium + 1 titanium

  - name: After the Impact Neutronium replaces the topmost Resource
    covers: [AN-08]
    given:
      round: 5
      mine_deck: [Mine card 1]
    start: preparation
    stop_at: power_up
    script:
      - expect:
          mine_pool: 1 neutronium + 3 uranium + 1 titanium

  - name: The last Era reveals no Superproject
    covers: [AN-R5]
    given:
      round: 7
    start: preparation
    stop_at: power_up
    script:
      - expect:
          count(superproject_deck): 17
