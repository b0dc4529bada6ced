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
  - name: The Archives give attaché cases (front)
    covers: [TL-36]
    script:
      - moves: [go_to archives, use_tile]
        expect:
          me.resources: 1 attache_case + 5 money + 1 gem

  - name: The Archives give attaché cases (back)
    covers: [TL-36]
    given:
      archives.face: archives_2
    script:
      - moves: [go_to archives, use_tile]
        expect:
          me.resources: 2 attache_case + 5 money + 1 gem

  - name: The Armory sells weapons (front)
    covers: [TL-37]
    script:
      - moves: [go_to armory, use_tile]
        expect:
          me.resources: 1 weapon + 4 money + 1 gem

  - name: The Armory sells weapons (back)
    covers: [TL-37]
    given:
      armory.face: armory_2
    script:
      - moves: [go_to armory, use_tile]
        expect:
          me.resources: 2 weapon + 4 money + 1 gem

  - name: The Bank gives money (front)
    covers: [TL-38]
    script:
      - moves: [go_to bank, use_tile]
        expect:
          me.resources: 6 money + 1 gem

  - name: The Bank gives money (back)
    covers: [TL-38]
    given:
      bank.face: bank_2
    script:
      - moves: [go_to bank, use_tile]
        expect:
          me.resources: 7 money + 1 gem

  - name: The Hospital gives med kits (front)
    covers: [TL-42]
    script:
      - moves: [go_to hospital, use_tile]
        expect:
          me.resources: 1 med_kit + 5 money + 1 gem

  - name: The Hospital gives med kits (back)
    covers: [TL-42]
    given:
      hospital.face: hospital_2
    script:
      - moves: [go_to hospital, use_tile]
        expect:
          me.resources: 2 med_kit + 5 money + 1 gem

  - name: The Jeweler sells time gems (front)
    covers: [TL-48]
    given:
      me.tile: hospital
    script:
      - moves: [go_to jeweler, use_tile]
        expect:
          me.resources: 4 money + 3 gem

  - name: The Jeweler sells time gems (back)
    covers: [TL-48]
    given:
      me.tile: hospital
      jeweler.face: jeweler_2
    script:
      - moves: [go_to jeweler, use_tile]
        expect:
          me.resources: 3 money + 3 gem

  - name: The Locksmith sells a time lock (front)
    covers: [TL-49, TL-88]
    given:
      me.tile: archives
    script:
      - moves: [go_to locksmith, use_tile]
        expect:
          me.resources: 4 money + 1 gem + 1 lock

  - name: The Locksmith sells a time lock (back)
    covers: [TL-49, TL-88]
    given:
      me.tile: archives
      locksmith.face: locksmith_2
    script:
      - moves: [go_to locksmith, use_tile]
        expect:
          me.resources: 3 money + 1 gem + 1 lock

  - name: A tile whose price is out of reach can still be entered
    covers: [TL-R25]
    given:
      me.money: 0
    script:
      - move: go_to armory
        allowed: [finish_turn]
        expect:
          me.weapon: 0

  - name: The Locksmith has nothing to sell once all 15 locks are out
    covers: [TL-88]
    given:
      me.tile: archives
      seat(2).lock: 14
    script:
      - moves: [go_to locksmith, use_tile, go_to tailor, pass_by, finish_turn]
        expect:
          me.lock: 1
      - moves: [go_to archives, pass_by, go_to locksmith]
        refused: [use_tile]

  - name: The Capitol draws a side job
    covers: [TL-39, TL-92]
    given:
      me.tile: market
    script:
      - moves: [go_to capitol, use_tile]
        expect:
          count(me.side_jobs): 1
          distinct(job.merits for job in SideJob): [3, 2, 1]

  - name: The Capitol's back draws two side jobs
    covers: [TL-39]
    given:
      me.tile: market
      capitol.face: capitol_2
    script:
      - moves: [go_to capitol, use_tile]
        expect:
          count(me.side_jobs): 2

  - name: The Courthouse resets one event
    covers: [TL-40]
    given:
      me.tile: hospital
    draws: [tours]
    script:
      - moves: [go_to courthouse, use_tile, hastings]
        expect:
          rows[military]: [marathon, waterloo, tours]
          first(decks[military]): hastings

  - name: The Courthouse resets a whole row
    covers: [TL-40]
    given:
      me.tile: hospital
      courthouse.face: courthouse_3
    draws: [tours, kadesh, armada]
    script:
      - moves: [go_to courthouse, use_tile, military]
        expect:
          rows[military]: [tours, kadesh, armada]
          take(3, decks[military]): [waterloo, hastings, marathon]

  - name: The Courthouse does not fill a gap left by this turn's capture
    covers: [TL-R27]
    given:
      me.tile: hospital
      courthouse.face: courthouse_3
      rows[military]: [marathon, hastings]
    script:
      - moves: [go_to courthouse, use_tile, military]
        expect:
          count(rows[military]): 2

  - name: The Engineer's upgrade goes at once into an empty slot
    covers: [TL-41, TL-86, TL-87]
    given:
      me.tile: bank
      me.upgrade: 1
      me.upgrades_on[flip_space]: 1
    script:
      - moves: [go_to engineer, use_tile]
        refused: [flip_space, reserve_space]
      - move: rotate_space
        expect:
          me.money: 4
          me.upgrade: 2
          gem_cost(rotate_space): 1

  - name: The Engineer's back charges 2 money
    covers: [TL-41]
    given:
      me.tile: bank
      engineer.face: engineer_2
    script:
      - moves: [go_to engineer, use_tile, rotate_space]
        expect:
          me.resources: 3 money + 1 gem + 1 upgrade

  - name: There are only 20 upgrades
    covers: [TL-87]
    given:
      me.tile: bank
      me.upgrade: 9
      me.upgrades_on[revise_ancient]: 4
      me.upgrades_on[repeat_ancient]: 3
      me.upgrades_on[rotate_space]: 2
      seat(2).upgrade: 10
      seat(2).upgrades_on[revise_ancient]: 4
      seat(2).upgrades_on[repeat_ancient]: 3
      seat(2).upgrades_on[revise_middle_ages]: 3
    script:
      - moves: [go_to engineer, use_tile, flip_space, go_to armory, pass_by, finish_turn]
      - moves: [go_to bank, pass_by, go_to engineer]
        refused: [use_tile]

  - name: The Laboratory copies any other tile at that tile's price, even the Enforcer's
    covers: [TL-43, TL-R28, TL-R29]
    given:
      enforcer: armory
      me.money: 1
      jeweler.face: jeweler_2
    script:
      - moves: [go_to laboratory, use_tile]
        allowed: [hq, tailor]
        refused: [laboratory, jeweler]
      - move: armory
        expect:
          me.resources: 1 weapon + 1 gem
          me.tile: laboratory

  - name: The Laboratory's transport and the action at its end are one move
    covers: [TL-44, TL-47]
    given:
      laboratory.face: laboratory_transport
      enforcer: armory
    script:
      - moves: [go_to laboratory, use_tile]
        options: [hq, archives, bank, capitol, courthouse, engineer, hospital, jeweler, locksmith, market,
                  signal_tower, studio, tailor]
      - moves: [tailor, use_tile]
        expect:
          me.tile: tailor
          me.disguise: 1
          move_counter: 2

  - name: The transport may go to the tile just left, but no step leads straight back
    covers: [TL-45, TL-46]
    given:
      laboratory.face: laboratory_transport
      me.tile: hospital
    script:
      - moves: [go_to laboratory, use_tile, hospital, use_tile]
        allowed: [go_to hq]
        refused: [go_to laboratory]

  - name: An occupied Laboratory can be the last move, if the pawn transports to a free tile
    covers: [TL-19, TL-R2]
    given:
      laboratory.face: laboratory_transport
      seat(2).tile: laboratory
      seat(3).tile: bank
      seat(3).faction_card: [romantics]
    players: 3
    script:
      - moves: [go_to armory, pass_by, go_to hospital, pass_by, go_to laboratory]
        allowed: [hq, tailor]
        refused: [pass_by, bank]

  - name: The Market trades a resource for any one of the six
    covers: [TL-50, TL-51]
    given:
      me.camera: 1
      me.lock: 1
    script:
      - moves: [go_to market, use_tile]
        options: [camera]
      - move: camera
        options: [1 attache_case, 1 camera, 1 communicator, 1 disguise, 1 med_kit, 1 weapon]
      - move: 1 weapon
        expect:
          me.resources: 1 weapon + 5 money + 1 gem + 1 lock

  - name: The Market's back trades a resource for any two
    covers: [TL-50, TL-R26]
    given:
      market.face: market_2
      me.camera: 1
    script:
      - moves: [go_to market, use_tile, camera]
        allowed: [2 camera]
      - move: 1 camera + 1 weapon
        expect:
          me.resources: 1 camera + 1 weapon + 5 money + 1 gem
