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
  - name: Resources beyond 10 stay on the tile, where the next visitor may take them
    covers: [TL-52, TL-53, TL-55]
    given:
      archives.face: archives_2
      me.camera: 10
    script:
      - moves: [go_to archives, use_tile]
        options: [attache_case, camera]
      - moves: [camera, attache_case, go_to bank, pass_by, finish_turn]
        expect:
          resources_held: 10
          archives.left_here: 1 attache_case + 1 camera
      - move: go_to archives
        options: [pick_up attache_case, pick_up camera, done]
      - moves: [pick_up camera, done, pass_by]
        expect:
          seat(2).resources: 1 camera + 5 money + 2 gem
          archives.left_here: 1 attache_case

  - name: Resources can be picked up after the action, and the limit still holds
    covers: [TL-55, TL-R24]
    given:
      bank.left_here: 2 weapon
      me.camera: 10
    script:
      - moves: [go_to bank, done, use_tile, pick_up weapon, done]
        options: [camera, weapon]
      - move: camera
        expect:
          bank.left_here: 1 camera + 1 weapon

  - name: Resources beyond 10 in the time machine go back to the supply, even on the last move
    covers: [TL-54, TL-R23]
    given:
      me.tile: tailor
      me.camera: 10
      me.machine[flip_space]: [yorktown]   # 2 disguises
    script:
      - moves: [go_to bank, pass_by, go_to hq, land_on flip_space, use_ability, bank, camera, camera]
        player: 2
        expect:
          resources_held: 10
          all(empty(t.left_here) for t in Tile): true

  - name: By the other ruling, the surplus of a last move is kept until the next turn begins
    covers: [TL-R23]
    settings: {discard_after_last_move: false}
    given:
      me.tile: tailor
      me.camera: 10
      me.machine[flip_space]: [yorktown]   # 2 disguises
    script:
      - moves: [go_to bank, pass_by, go_to hq, land_on flip_space, use_ability, bank]
        player: 2
        expect:
          seat(1).resources_held: 12
      - moves: [go_to bank, pass_by, finish_turn]
        player: 1
        options: [camera, disguise]
      - moves: [camera, camera]
        allowed: [leave_machine]
        expect:
          resources_held: 10

  - name: By the other ruling, a player with a surplus may end the turn early and keep it
    covers: [TL-R23]
    settings: {discard_after_last_move: false}
    given:
      archives.face: archives_2
      me.camera: 10
    script:
      - moves: [go_to archives, use_tile, yes]
        player: 2
        expect:
          seat(1).resources_held: 12
          archives.left_here: nothing

  - name: By the other ruling, a player who moves on still discards first
    covers: [TL-52, TL-R23]
    settings: {discard_after_last_move: false}
    given:
      archives.face: archives_2
      me.camera: 10
    script:
      - moves: [go_to archives, use_tile, no, camera, camera]
        allowed: [go_to bank]
        expect:
          archives.left_here: 2 camera

  - name: More than 10 can be held and spent within a move
    covers: [TL-52]
    given:
      me.camera: 9
      me.communicator: 1
      me.machine[repeat_modern]: [yorktown]   # 2 disguises
    script:
      - moves: [land_on repeat_modern, use_ability, bastille, flip_space]
        allowed: [finish_turn]
        expect:
          resources_held: 10

  - name: The supply is endless, and money and gems can be hoarded
    covers: [TL-56]
    given:
      me.money: 200
      me.gem: 40
      tailor.left_here: 20 attache_case
    script:
      - moves: [go_to archives, use_tile, go_to bank, use_tile, go_to hq]
        player: 2
        expect:
          me.resources: 1 attache_case + 201 money + 41 gem

  - name: After a transport, the surplus stays on the tile jumped to
    covers: [TL-44, TL-53, TL-55]
    given:
      laboratory.face: laboratory_transport
      laboratory.left_here: 1 camera
      me.weapon: 10
    script:
      - moves: [go_to laboratory, pick_up camera, use_tile, tailor, use_tile, weapon, weapon]
      - expect:
          tailor.left_here: 2 weapon
          laboratory.left_here: nothing
