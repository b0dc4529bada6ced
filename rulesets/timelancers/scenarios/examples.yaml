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
  - name: Turn example 1 (Kylin repeats the Gutenberg Press)
    covers: [TL-14, TL-24, TL-26, TL-31, TL-33, TL-36, TL-59, TL-62, TL-65, TL-67]
    given:
      me.tile: tailor
      me.gem: 0
      me.med_kit: 1
      me.weapon: 1
      me.upgrade: 1
      me.upgrades_on[repeat_middle_ages]: 1
      me.machine[repeat_middle_ages]: [hagia_sophia]   # repeated: any 2 resources
      seat(2).machine[flip_space]: [radium]
    script:
      - moves: [go_to archives, use_tile]
        expect:
          me.attache_case: 1
      - move: go_to hq
        expect:
          me.gem: 1
      - move: land_on repeat_middle_ages
        expect:
          me.gem: 0
      - moves: [disguise, camera, gutenberg_press, revise_modern]
        player: 2
        expect:
          me.resources: 1 attache_case + 1 camera + 8 money + 1 upgrade
          me.captured: [hagia_sophia, gutenberg_press]
          gutenberg_press.revised: false
          radium.revised: false
          hospital.face: hospital_1

  - name: Turn example 2 (Jeune reserves and revises the Olympic Games)
    covers: [TL-25, TL-26, TL-31, TL-35, TL-57, TL-62, TL-65, TL-68, TL-70, TL-71, TL-84, TL-85]
    given:
      me.tile: none
      me.space: revise_modern
      me.gem: 0
      me.attache_case: 1
      me.communicator: 1
      me.weapon: 1
      me.upgrade: 3
      me.upgrades_on[revise_ancient]: 3
      me.machine[rotate_space]: [sekigahara]   # repeated: 1 time gem less
      me.machine[flip_space]: [taj_mahal]
      me.machine[reserve_space]: [yorktown]   # repeated: 2 disguises
    script:
      - moves: [land_on reserve_space, use_ability, reserve olympic_games]
        expect:
          me.disguise: 2
          me.reserved: [olympic_games]
      - moves: [land_on revise_ancient, olympic_games, repeat_ancient]
        expect:
          me.resources: 1 disguise + 11 money + 3 upgrade
          me.reserved: []
          side_of(e) for e in me.captured: [revised, repeated, revised, repeated]
          t in Tile where t.face != t.front: [archives, studio, tailor]
      - move: leave_machine
        player: 2
        expect:
          me.tile: hq
          me.gem: 1

  - name: Scoring example (Kylin's 56 merits)
    covers: [TL-108, TL-109, TL-110, TL-111, TL-112, TL-113, TL-114, TL-115]
    given:
      me.machine[revise_ancient]: [olympic_games]   # revised, 7
      me.machine[repeat_ancient]: [hastings]   # revised, 6
      me.machine[revise_middle_ages]: [magna_carta]   # 5
      me.machine[repeat_middle_ages]: [gutenberg_press]   # 5
      me.machine[revise_modern]: [taj_mahal]   # revised, 5
      me.machine[repeat_modern]: [waterloo]   # 4
      olympic_games.revised: true
      hastings.revised: true
      taj_mahal.revised: true
      me.goal_markers: me.goals_met
      me.jobs_done: [middle_ages_military_job, middle_ages_social_job, modern_cultural_job]
      me.lock: 2
      me.upgrade: 5
      me.upgrades_on[revise_ancient]: 4
      me.upgrades_on[flip_space]: 1
      me.money: 16
      me.camera: 2
      me.weapon: 2
      me.gem: 7
    script:
      - scores:
          1:
            captured_events: 32
            faction_goals: 8
            side_jobs: 5
            time_locks: 2
            upgrades: 5
            money: 3
            resources: 1
      - scores: {1: 56}

  - name: An event revised for 5 merits scores 4 once it has rotated
    covers: [TL-108]
    given:
      me.gem: 4
      me.camera: 1
      me.communicator: 1
    script:
      - moves: [land_on revise_modern, waterloo, flip_space]
        scores:
          1: {captured_events: 5}
      - moves: [land_on rotate_space, waterloo]
        scores:
          1: {captured_events: 4}
