# The Clean up phase and the Impact
format: 1
scenarios:
  - name: Workers come home Active if Motivated and Tired if not
    covers: [AN-106]
    given:
      me.buildings: [Factory 201, Life Support 310]
      me.superprojects: [Cloning Vat]
      me.resources: 1 engineer + 1 scientist + 2 administrator + 1 genius + 1 exosuit
    start: action_rounds
    stop_at: preparation
    script:
      - moves: [player_board engineer, use Factory 201, pass, player_board scientist, use Life Support 310, main_board administrator, purify, player_board genius, use_superproject Cloning Vat, pass]
      - expect:
          me.engineer: 1
          me.administrator: 1
          me.tired: 1 administrator + 2 genius
          worker_count: 5
          "'Factory 201'.worker": none
          "'Cloning Vat'.worker": none

  - name: All Exosuits go home unpowered, and the Focus moves on
    covers: [AN-107, AN-112, AN-113, AN-114]
    given:
      round: 2
      me.exosuit: 2
      me.exosuits_out: 1
      mine_upper.occupant: seat(1)
      seat(2).focus: era_2
      first_player: seat(2)
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          me.exosuit: 0
          spare_exosuits: 6
          mine_upper.occupant: none
          mine_upper.collapsed: false
          me.focus: era_3
          seat(2).focus: era_3
          first_player: seat(2)

  - name: There is no Impact in Era 3
    covers: [AN-110]
    given:
      round: 3
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          construct_upper.tile: []

  - name: With 2 players the Impact lays 6 Collapsing Capital tiles
    covers: [AN-105, AN-110, AN-116]
    players: 2
    given:
      round: 4
      construct_upper.occupant: seat(1)
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          sum(count(space.tile) for space in HexSpace): 6
          all(top(space.tile).capital == space.capital for space in capital_spaces): true
          any(space.collapsed for space in HexSpace): false
      - over: false

  - name: With 3 players the Impact lays 6 Collapsing Capital tiles
    covers: [AN-105, AN-110, AN-116]
    players: 3
    given:
      round: 4
      construct_upper.occupant: seat(1)
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          sum(count(space.tile) for space in HexSpace): 6
          all(top(space.tile).capital == space.capital for space in capital_spaces): true
          any(space.collapsed for space in HexSpace): false
      - over: false

  - name: With 4 players the Impact lays 9 Collapsing Capital tiles
    covers: [AN-105, AN-110, AN-116]
    players: 4
    given:
      round: 4
      construct_upper.occupant: seat(1)
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          sum(count(space.tile) for space in HexSpace): 9
          all(top(space.tile).capital == space.capital for space in capital_spaces): true
          any(space.collapsed for space in HexSpace): false
      - over: false

  - name: A Collapsing Capital space costs no Water, adds its bonus and is used once
    covers: [AN-108, AN-117, AN-118]
    given:
      round: 5
      research_middle.tile: [Research reward]
      research_upper.tile: [Both dice]
      me.resources: 2 scientist + 2 exosuit
    do:
      - work_on_main_board(scientist)
      - clear_boards
      - work_on_main_board(scientist)
    rolls: [warfare]
    script:
      - moves: [occupy Research middle, yes, set_shape circle]
      - expect:
          me.vp: 2
          research_middle.collapsed: true
          research_upper.collapsed: false
      - refused: [occupy Research middle]
      - allowed: [occupy Research upper]

  - name: Worker limits hold on a Collapsing Capital space
    covers: [AN-117]
    given:
      round: 5
      research_upper.tile: [Research reward]
      me.resources: 1 engineer + 1 exosuit
    do: work_on_main_board(engineer)
    script:
      - refused: [occupy Research upper]

  - name: The tile flips even if its bonus is declined
    covers: [AN-R35]
    given:
      round: 5
      research_upper.tile: [Research reward]
      me.resources: 1 scientist + 1 exosuit
    do:
      - work_on_main_board(scientist)
      - clear_boards
    rolls: [warfare]
    script:
      - moves: [occupy Research upper, no, set_shape circle]
      - expect:
          me.vp: 0
          research_upper.collapsed: true

  - name: The game ends when the last tile flips, before Exosuits are put away
    covers: [AN-105, AN-111, AN-R38]
    given:
      round: 5
      research_middle.tile: [Both dice]
      construct_upper.collapsed: true
      construct_middle.collapsed: true
      recruit_upper.collapsed: true
      recruit_middle.collapsed: true
      research_upper.collapsed: true
      research_middle.occupant: seat(1)
      me.exosuit: 1
    start: clean_up
    script:
      - over: true
      - expect:
          me.exosuit: 1
          round: 5

  - name: The game goes on while one tile stands
    covers: [AN-111]
    given:
      round: 5
      research_middle.tile: [Both dice]
      construct_upper.collapsed: true
      construct_middle.collapsed: true
      recruit_upper.collapsed: true
      recruit_middle.collapsed: true
      research_upper.collapsed: true
    start: clean_up
    script:
      - over: false
      - expect:
          round: 6

  - name: The game goes on after Era 6
    covers: [AN-01]
    given:
      round: 6
    start: clean_up
    script:
      - over: false
      - expect:
          round: 7

  - name: The game ends after Era 7
    covers: [AN-01, AN-111]
    given:
      round: 7
    start: clean_up
    script:
      - over: true
      - capped: false
