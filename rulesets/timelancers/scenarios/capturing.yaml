format: 1
defaults:
  settings: {city_layout: first_game}
  start: player_turns
  given:
    rows[cultural]: [olympic_games, tale_of_genji, eiffel_tower]
    rows[military]: [marathon, hastings, waterloo]
    rows[science]: [euclid, gutenberg_press, telescope]
    rows[social]: [hammurabi, magna_carta, bastille]
    next_enforcement: [flip_studio]
    seat(1).faction_card: [archivists]
    seat(2).faction_card: [wardens]
    seat(1).side_jobs: []
    seat(2).side_jobs: []

scenarios:
  - name: Face-up events and one's own reserve can be captured, of any type but one era
    covers: [TL-57, TL-58, TL-72, TL-119]
    given:
      me.attache_case: 2
      me.camera: 2
      me.communicator: 2
      me.disguise: 2
      me.weapon: 2
      me.reserved: [taj_mahal]
      seat(2).reserved: [yorktown]
    script:
      - move: land_on repeat_modern
        options: [eiffel_tower, waterloo, telescope, bastille, taj_mahal]
      - expect:
          - all(e.year <= 500 for e in Event where e.era == ancient)
          - all(e.year > 500 and e.year <= 1500 for e in Event where e.era == middle_ages)
          - all(e.year > 1500 for e in Event where e.era == modern)

  - name: A capture is paid for, pays its money, and leaves a gap until the turn ends
    covers: [TL-59, TL-65, TL-66]
    given:
      me.attache_case: 2
      me.weapon: 1
    script:
      - moves: [land_on repeat_modern, telescope, flip_space]
        expect:
          me.resources: 1 attache_case + 7 money
          rows[science]: [euclid, gutenberg_press]
      - move: finish_turn
        expect:
          count(rows[science]): 3

  - name: An event goes on any free action between its neighbours in time
    covers: [TL-60, TL-61, TL-63]
    given:
      me.attache_case: 1
      me.weapon: 1
      me.machine[revise_ancient]: [kadesh]
      me.machine[revise_modern]: [taj_mahal]
    script:
      - moves: [land_on repeat_modern, telescope]
        options: [repeat_ancient, revise_middle_ages, repeat_middle_ages]
      - move: revise_middle_ages
        expect:
          event_on(revise_ancient): kadesh
          event_on(revise_middle_ages): telescope
          event_on(revise_modern): taj_mahal

  - name: With no free action in between, the owner shifts one side by one action
    covers: [TL-63, TL-R10]
    given: &crowded
      me.attache_case: 1
      me.weapon: 1
      me.machine[revise_ancient]: [kadesh]
      me.machine[revise_middle_ages]: [tours]
      me.machine[repeat_middle_ages]: [agincourt]
      me.machine[revise_modern]: [taj_mahal]
      me.machine[flip_space]: [yorktown]
    script:
      - moves: [land_on repeat_modern, telescope]
        options: [shift_left repeat_middle_ages, shift_right revise_modern]
      - move: shift_left repeat_middle_ages
        expect:
          event_on(s) for s in take(5, Space): [kadesh, tours, agincourt, telescope, taj_mahal]

  - name: A shift to the right stops at the first free action
    covers: [TL-63, TL-R10]
    given: *crowded
    script:
      - moves: [land_on repeat_modern, telescope, shift_right revise_modern]
        expect:
          event_on(repeat_middle_ages): agincourt
          event_on(revise_modern): telescope
          event_on(repeat_modern): taj_mahal
          event_on(flip_space): yorktown

  - name: The ninth event replaces nothing, and events shift only toward free room
    covers: [TL-63, TL-64]
    given:
      me.attache_case: 1
      me.weapon: 1
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [kadesh]
      me.machine[revise_middle_ages]: [cannae]
      me.machine[repeat_middle_ages]: [tours]
      me.machine[revise_modern]: [agincourt]
      me.machine[repeat_modern]: [armada]
      me.machine[rotate_space]: [taj_mahal]
      me.machine[flip_space]: [yorktown]
    script:
      - moves: [land_on repeat_modern, telescope]
        options: [shift_right rotate_space]
      - move: shift_right rotate_space
        expect:
          count(captured): 9

  - name: A tenth event pushes one out, whose discount still counts
    covers: [TL-64, TL-R11]
    given:
      me.communicator: 1
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [kadesh]
      me.machine[revise_middle_ages]: [cannae]
      me.machine[repeat_middle_ages]: [tours]
      me.machine[revise_modern]: [agincourt]
      me.machine[repeat_modern]: [armada]
      me.machine[rotate_space]: [taj_mahal]
      me.machine[flip_space]: [yorktown]
      me.machine[reserve_space]: [normandy]   # 1 disguise less
    script:
      - moves: [land_on repeat_modern, bastille]
        allowed: [great_pyramid, yorktown]
      - moves: [normandy, reserve_space]
        expect:
          count(captured): 9
          event_on(reserve_space): bastille
          first(decks[military]): normandy

  - name: Giving up an event takes its goal marker off
    covers: [TL-64, TL-101]
    given:
      me.gem: 1
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [kadesh]
      me.machine[revise_middle_ages]: [cannae]
      me.machine[repeat_middle_ages]: [actium]
      me.machine[revise_modern]: [tours]
      me.machine[repeat_modern]: [algebra]
      me.machine[rotate_space]: [ain_jalut]
      me.machine[flip_space]: [agincourt]
      me.machine[reserve_space]: [constantinople]
      me.goal_markers: [repeat_1_science]
      me.communicator: 1
      me.camera: 1
    script:
      - moves: [land_on repeat_modern, waterloo, algebra, shift_left reserve_space]
      - expect:
          me.goal_markers: []
          me.machine[reserve_space]: [waterloo]
          first(decks[science]): algebra
