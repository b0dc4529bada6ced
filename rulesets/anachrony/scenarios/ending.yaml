# Untangling, the Endgame Conditions and the final score
format: 1
scenarios:
  - name: Every tile that can be repaid is, and the rest cost 2 VP each
    covers: [AN-120, AN-121, AN-122, AN-R38, AN-R39]
    given:
      round: 7
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_2
      me.warped[scientist_tile]: era_3
      me.warped[engineer_tile]: era_3
      me.warped[exosuit_tile]: era_7
      me.busy[motivated]: 1 engineer
      me.busy[tired]: 1 scientist
      me.resources: 1 gold + 1 water + 1 exosuit + 1 genius
    start: clean_up
    script:
      - over: true
      - expect:
          me.resources: 1 water + 1 genius
          owed_tiles: [water_tile, scientist_tile]
          me.time_travels: 0
      - scores: {1: {warp_tiles: -4, time_travel: 0, vp_tokens: 0}}

  - name: By the other ruling a player may hold back
    covers: [AN-R39]
    settings: {must_untangle: false}
    given:
      round: 7
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_2
      me.warped[scientist_tile]: era_3
      me.warped[engineer_tile]: era_3
      me.warped[exosuit_tile]: era_7
      me.busy[motivated]: 1 engineer
      me.busy[tired]: 1 scientist
      me.resources: 1 gold + 1 water + 1 exosuit + 1 genius
    start: clean_up
    script:
      - options: [repay Gold tile, repay Engineer tile, repay Exosuit tile, done]
      - moves: [repay Gold tile, done]
      - scores: {1: {warp_tiles: -8}}

  - name: Every tied leader scores an Endgame Condition in full
    covers: [AN-123]
    players: 3
    given:
      endgame_conditions: [Most Water, Highest Morale]
      me.water: 2
      seat(2).water: 2
      seat(3).water: 1
      me.morale: 5
    do: []
    script:
      - scores: {1: {endgame_conditions: 6}, 2: {endgame_conditions: 3}, 3: {endgame_conditions: 0}}

  - name: Conditions are measured after untangling, and a tie at zero pays
    covers: [AN-R40]
    given:
      round: 7
      endgame_conditions: [Most Water]
      me.water: 2
      me.warped[water_tile]: era_1
    start: untangle
    script:
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 3}}

  - name: By the other ruling a leader needs at least 1
    covers: [AN-R40]
    settings: {zero_can_lead: false}
    given:
      endgame_conditions: [Most Water, Highest Morale]
    do: []
    script:
      - scores: {1: {endgame_conditions: 3}}

  - name: The Endgame Condition "Most Workers"
    covers: [AN-123]
    given:
      endgame_conditions: [Most Workers]
      me.scientist: 1
      me.tired: 2 genius
      seat(2).engineer: 2
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 3
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Most Water"
    covers: [AN-123]
    given:
      endgame_conditions: [Most Water]
      me.water: 3
      seat(2).water: 2
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 3
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Most Breakthroughs"
    covers: [AN-123]
    given:
      endgame_conditions: [Most Breakthroughs]
      me.breakthroughs: [Warfare circle, Society circle]
      seat(2).breakthroughs: [Warfare square]
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 2
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Most occupied spots"
    covers: [AN-123]
    given:
      endgame_conditions: [Most occupied spots]
      me.buildings: [Lab 401]
      "'Lab 401'.spot": lab_1
      me.superprojects: [Cloning Vat]
      "'Cloning Vat'.spots": [factory_1, factory_2]
      me.anomalies: [lab_1, lab_2]
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 4
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Highest Morale"
    covers: [AN-123]
    given:
      endgame_conditions: [Highest Morale]
      me.morale: 2
      seat(2).morale: 1
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 2
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Longest total range"
    covers: [AN-123]
    given:
      endgame_conditions: [Longest total range]
      me.buildings: [Power Plant 110, Power Plant 112, Power Plant 113, Power Plant 114, Lab 401, Lab 402, Factory 201]
      me.superprojects: [Temporal Tourism]
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 15
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Most Superprojects"
    covers: [AN-123]
    given:
      endgame_conditions: [Most Superprojects]
      me.superprojects: [Cloning Vat]
      seat(2).buildings: [Lab 401, Lab 402]
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 1
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The Endgame Condition "Most Time Travels"
    covers: [AN-123]
    given:
      endgame_conditions: [Most Time Travels]
      me.time_travels: 2
      seat(2).time_travels: 1
    do: []
    script:
      - expect:
          standing(top(endgame_conditions)): 2
      - scores: {1: {endgame_conditions: 3}, 2: {endgame_conditions: 0}}

  - name: The score sheet adds up
    covers: [AN-124, AN-125, AN-126, AN-127, AN-128, AN-129, AN-130, AN-R41]
    given:
      endgame_conditions: []
      me.buildings: [Power Plant 101, Factory 204]
      me.superprojects: [Cloning Vat]
      me.anomalies: [lab_1, lab_2]
      me.morale: 6
      me.time_travels: 3
      me.vp: 5
      me.breakthroughs: [Warfare circle, Society circle, Genetics square, Warfare square, Society triangle]
      seat(2).morale: 1
      seat(2).water: 9
    do: []
    script:
      - scores: {1: {buildings: 7, superprojects: 6, anomalies: -6, morale: 4, time_travel: 6, vp_tokens: 5, breakthroughs: 7}}
      - scores: {1: 29, 2: -6}
      - winners: [1]

  - name: A tie goes to the most Water
    covers: [AN-131]
    given:
      endgame_conditions: []
      me.gold: 5
      seat(2).water: 1
    do: []
    script:
      - winners: [2]

  - name: Then to the most Resources, not counting Energy Cores
    covers: [AN-132, AN-R42]
    given:
      endgame_conditions: []
      me.resources: 3 titanium + 5 energy
      seat(2).resources: 1 titanium + 1 uranium + 1 gold + 1 neutronium
    do: []
    script:
      - winners: [2]

  - name: Then it is shared
    covers: [AN-133]
    given:
      endgame_conditions: []
      me.gold: 1
      seat(2).uranium: 1
    do: []
    script:
      - winners: [1, 2]
