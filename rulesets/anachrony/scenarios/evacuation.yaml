# The Evacuation Action and the eight Evacuation conditions
format: 1
scenarios:
  - name: There is no Evacuation before the Impact
    covers: [AN-80, AN-115]
    given:
      round: 4
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 8 water
    do: work_on_main_board(administrator)
    script:
      - refused: [evacuate]

  - name: Evacuation needs the base condition
    covers: [AN-81]
    given:
      round: 5
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 7 water
    do: work_on_main_board(administrator)
    script:
      - refused: [evacuate]

  - name: Evacuation scores at once, keeps the assets, and is taken once
    covers: [AN-80, AN-81, AN-82, AN-83, AN-84]
    given:
      round: 5
      me.superprojects: [Cloning Vat]
      me.evacuation: apex_of_humanity
      me.resources: 2 administrator + 2 exosuit + 8 water
    do:
      - work_on_main_board(administrator)
      - work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 8
          me.water: 8
          count(me.superprojects): 1
          evacuees: [seat(1)]
      - refused: [evacuate]

  - name: With 2 players slot 2 gives 3 VP less
    covers: [AN-85, AN-115, AN-R24]
    players: 2
    given:
      round: 5
      evacuees: [seat(2)]
      me.superprojects: [Cloning Vat]
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 8 water
    do: work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 5

  - name: With 3 players slot 2 gives full VP
    covers: [AN-85, AN-115, AN-R24]
    players: 3
    given:
      round: 5
      evacuees: [seat(2)]
      me.superprojects: [Cloning Vat]
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 8 water
    do: work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 8

  - name: With 3 players slot 3 gives 3 VP less
    covers: [AN-85, AN-115, AN-R24]
    players: 3
    given:
      round: 5
      evacuees: [seat(2), seat(3)]
      me.superprojects: [Cloning Vat]
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 8 water
    do: work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 5

  - name: With 4 players slot 3 gives full VP
    covers: [AN-85, AN-115, AN-R24]
    players: 4
    given:
      round: 5
      evacuees: [seat(2), seat(3)]
      me.superprojects: [Cloning Vat]
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 8 water
    do: work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 8

  - name: With 4 players slot 4 gives 3 VP less
    covers: [AN-85, AN-115, AN-R24]
    players: 4
    given:
      round: 5
      evacuees: [seat(2), seat(3), seat(4)]
      me.superprojects: [Cloning Vat]
      me.evacuation: apex_of_humanity
      me.resources: 1 administrator + 1 exosuit + 8 water
    do: work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 5

  - name: The cap of 30 applies after the penalty
    covers: [AN-86, AN-R23]
    given:
      round: 5
      evacuees: [seat(2)]
      me.evacuation: overwhelming_power
      me.buildings: [Power Plant 101, Power Plant 102, Power Plant 103]
      me.resources: 1 administrator + 1 exosuit + 11 neutronium
    do: work_on_main_board(administrator)
    script:
      - move: evacuate
      - expect:
          me.vp: 30

  - name: An Evacuation never takes VP away
    covers: [AN-86]
    given:
      round: 5
      evacuees: [seat(2)]
      me.evacuation: welfare_and_prosperity
      me.buildings: [Life Support 303, Life Support 304, Life Support 305]
      me.resources: 1 administrator + 1 exosuit + 4 vp
    do: work_on_main_board(administrator)
    script:
      - expect:
          evacuation_points: 0
      - move: evacuate
      - expect:
          me.vp: 4

  - name: Welfare and Prosperity counts Geniuses with Gold
    covers: [AN-83]
    given:
      round: 5
      me.evacuation: welfare_and_prosperity
      me.buildings: [Life Support 303, Life Support 304, Life Support 305]
      me.tired: 1 genius
      me.resources: 1 administrator + 1 exosuit + 1 genius + 3 gold
    do:
      - work_on_main_board(administrator)
      - move first(me.buildings) to secondary_stack[life_support]
    script:
      - move: evacuate
      - expect:
          me.vp: 8
          ready_to_evacuate: false

  - name: Nature's Resurgence counts Anomalies as spots but not as buildings
    covers: [AN-83, AN-R56]
    given:
      round: 5
      me.evacuation: natures_resurgence
      me.buildings: [Lab 401, Lab 402, Lab 403]
      "'Lab 401'.spot": lab_1
      "'Lab 402'.spot": lab_2
      "'Lab 403'.spot": lab_3
      me.superprojects: [Cloning Vat]
      "'Cloning Vat'.spots": [factory_1, factory_2]
      me.anomalies: [factory_3]
      me.tired: 3 administrator
      me.resources: 1 administrator + 1 exosuit
    do:
      - work_on_main_board(administrator)
      - set me.anomalies = []
    script:
      - move: evacuate
      - expect:
          me.vp: 11
          ready_to_evacuate: false

  - name: By the other ruling Anomalies are no spots for Nature's Resurgence
    covers: [AN-R56]
    settings: {anomalies_count_for_resurgence: false}
    given:
      round: 5
      me.evacuation: natures_resurgence
      me.buildings: [Lab 401, Lab 402, Lab 403]
      "'Lab 401'.spot": lab_1
      "'Lab 402'.spot": lab_2
      "'Lab 403'.spot": lab_3
      me.superprojects: [Cloning Vat]
      "'Cloning Vat'.spots": [factory_1, factory_2]
      me.anomalies: [factory_3]
      me.tired: 3 administrator
      me.resources: 1 administrator + 1 exosuit
    do: work_on_main_board(administrator)
    script:
      - refused: [evacuate]

  - name: Industrial Revolution counts Engineers, not Geniuses, with Titanium
    covers: [AN-37, AN-83, AN-R25]
    given:
      round: 5
      me.evacuation: industrial_revolution
      me.buildings: [Factory 201, Factory 202, Factory 203]
      me.busy[motivated]: 1 engineer
      me.resources: 1 administrator + 1 exosuit + 1 engineer + 1 genius + 4 titanium
    do:
      - work_on_main_board(administrator)
      - move first(me.buildings) to secondary_stack[factory]
    script:
      - move: evacuate
      - expect:
          me.vp: 9
          ready_to_evacuate: false

  - name: The Power of Unity counts every Worker, the evacuating one too
    covers: [AN-83, AN-R25]
    given:
      round: 5
      me.evacuation: power_of_unity
      me.morale: 7
      me.tired: 2 genius
      me.resources: 1 administrator + 1 exosuit + 1 scientist
    do:
      - work_on_main_board(administrator)
      - set me.morale = 6
    script:
      - move: evacuate
      - expect:
          me.vp: 7
          ready_to_evacuate: false

  - name: Technological Superiority counts Breakthroughs with pairs of Scientists
    covers: [AN-83]
    given:
      round: 5
      me.evacuation: technological_superiority
      me.buildings: [Lab 401, Lab 402, Lab 403]
      me.breakthroughs: [Warfare circle, Society circle, Society square]
      me.resources: 1 administrator + 1 exosuit + 5 scientist
    do:
      - work_on_main_board(administrator)
      - move first(me.buildings) to secondary_stack[lab]
    script:
      - move: evacuate
      - expect:
          me.vp: 14
          ready_to_evacuate: false

  - name: Overwhelming Power counts Neutronium
    covers: [AN-83]
    given:
      round: 5
      me.evacuation: overwhelming_power
      me.buildings: [Power Plant 101, Power Plant 102, Power Plant 103]
      me.resources: 1 administrator + 1 exosuit + 2 neutronium
    do:
      - work_on_main_board(administrator)
      - move first(me.buildings) to secondary_stack[power_plant]
    script:
      - move: evacuate
      - expect:
          me.vp: 9
          ready_to_evacuate: false

  - name: Masters of Time counts pairs of advances with pairs of Uranium
    covers: [AN-83]
    given:
      round: 5
      me.evacuation: masters_of_time
      me.anomalies: [lab_1, lab_2]
      me.time_travels: 5
      me.resources: 1 administrator + 1 exosuit + 7 uranium
    do:
      - work_on_main_board(administrator)
      - set me.anomalies = [lab_1]
    script:
      - move: evacuate
      - expect:
          me.vp: 14
          ready_to_evacuate: false
