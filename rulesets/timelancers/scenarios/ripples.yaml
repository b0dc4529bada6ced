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
  - name: A revision rotates everyone's later events of its type, then flips that type's tiles
    covers: [TL-62, TL-67, TL-68, TL-69, TL-70, TL-R13]
    given:
      me.gem: 3
      me.attache_case: 1
      me.camera: 1
      me.med_kit: 1
      me.machine[revise_ancient]: [kadesh]
      me.machine[flip_space]: [taj_mahal]
      me.machine[reserve_space]: [yorktown]
      seat(2).machine[revise_ancient]: [tours]
      seat(2).machine[repeat_ancient]: [agincourt]
      seat(2).machine[reserve_space]: [armada]
      seat(2).reserved: [normandy]
      agincourt.revised: true
      seat(2).tile: armory
      enforcer: locksmith
      signal_tower.face: signal_tower_2
    script:
      - moves: [land_on revise_middle_ages, hastings, revise_modern]
        expect:
          e in Event where e.revised: [hastings, armada, yorktown]
          t in Tile where t.face != t.front: [armory, locksmith]

  - name: Owners decide on time locks in turn, from the reviser; one lock holds one event
    covers: [TL-89, TL-90, TL-91, TL-R14, TL-R15]
    players: 3
    seat: 2
    given:
      seat(3).faction_card: [romantics]
      seat(2).gem: 3
      seat(2).attache_case: 1
      seat(2).camera: 1
      seat(2).med_kit: 1
      seat(2).lock: 1
      seat(2).machine[flip_space]: [sekigahara]
      seat(3).lock: 3
      seat(3).machine[rotate_space]: [agincourt]
      seat(3).machine[flip_space]: [constantinople]
      seat(3).machine[reserve_space]: [armada]
      seat(1).lock: 1
      seat(1).machine[flip_space]: [yorktown]
      seat(1).machine[reserve_space]: [normandy]
    script:
      - moves: [land_on revise_middle_ages, hastings, revise_ancient]
      - player: 2
        options: [sekigahara, done]
        move: done
      - player: 3
        moves: [agincourt, armada, done]
      - player: 1
        move: normandy
      - player: 2
        expect:
          e in Event where e.revised: [hastings, constantinople, sekigahara, yorktown]
          p.lock for p in players: [0, 1, 1]
          supply.lock: 13
          armory.face: armory_2
