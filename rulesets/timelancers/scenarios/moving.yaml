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
  - name: Three moves make a turn, and a turn each and the Enforcer make a round
    covers: [TL-12, TL-13, TL-15]
    script:
      - moves: [go_to bank, pass_by, go_to armory, pass_by]
        player: 1
      - moves: [go_to hospital, pass_by]
        player: 2
        expect:
          me.resources: 5 money + 1 gem
          enforcer: none
      - moves: [go_to bank, pass_by, finish_turn]
        player: 1
        expect:
          enforcer: studio
          round: 2

  - name: A turn opens with a step to an adjacent tile
    covers: [TL-14, TL-16, TL-23, TL-R1]
    given:
      me.tile: tailor
    script:
      - options: [go_to archives, go_to bank, go_to locksmith]
      - moves: [go_to bank, use_tile]
        allowed: [finish_turn]

  - name: No stepping straight back, but a loop may end where it began
    covers: [TL-17, TL-18]
    given:
      me.tile: tailor
    script:
      - moves: [go_to bank, pass_by]
        refused: [go_to tailor]
      - moves: [go_to archives, pass_by, go_to tailor, use_tile]
        player: 2
        expect:
          me.tile: tailor
          me.disguise: 1

  - name: The tile just left is forgotten when the turn ends
    covers: [TL-R3]
    script:
      - moves: [go_to bank, pass_by, finish_turn]
      - player: 2
        moves: [go_to market, finish_turn]
      - player: 1
        allowed: [go_to hq]

  - name: Another player's tile can be crossed and used, but not ended on
    covers: [TL-19, TL-21]
    given:
      seat(2).tile: bank
    script:
      - moves: [go_to bank, use_tile]
        expect:
          me.money: 6
        refused: [finish_turn]
      - moves: [go_to armory, pass_by]
        allowed: [finish_turn]

  - name: The last move cannot go to another player's tile, unless it is HQ
    covers: [TL-19, TL-20]
    players: 3
    given:
      seat(3).faction_card: [romantics]
      me.tile: tailor
      seat(2).tile: hospital
    script:
      - moves: [go_to bank, pass_by, go_to armory, pass_by]
        refused: [go_to hospital]
      - move: go_to hq
        player: 2
        expect:
          me.tile: hq
          seat(3).tile: hq

  - name: An occupied tile is closed when the moves left could not get off it
    covers: [TL-R2]
    players: 3
    given:
      seat(3).faction_card: [romantics]
      seat(2).tile: engineer
      seat(3).tile: armory
    script:
      - moves: [go_to bank, pass_by]
        allowed: [go_to armory]
        refused: [go_to engineer]

  - name: Two occupied tiles can be crossed in one turn
    covers: [TL-21, TL-R2]
    players: 3
    given:
      seat(3).faction_card: [romantics]
      me.tile: bank
      seat(2).tile: engineer
      seat(3).tile: armory
    script:
      - moves: [go_to engineer, pass_by]
        options: [go_to armory]

  - name: With moves enough, a pawn may go round a dead end of occupied tiles and out the way that it came
    covers: [TL-R2]
    players: 4
    settings: {moves_per_turn: 5}
    given:
      seat(3).faction_card: [romantics]
      seat(4).faction_card: [reformers]
      corner_ne.tile: [engineer]    # with the Tailor and the Bank, a triangle
      corner_sw.tile: [locksmith]
      corner_se.tile: [armory]
      enforcer: archives
      seat(2).tile: bank
      seat(3).tile: tailor
      seat(4).tile: engineer
    script:
      - moves: [go_to bank, pass_by, go_to tailor, pass_by, go_to engineer, pass_by, go_to bank, pass_by]
        options: [go_to hq]

  - name: A player with no legal move passes
    covers: [TL-R1]
    settings: {moves_per_turn: 1}
    given:
      me.tile: engineer
      seat(2).tile: armory
      enforcer: bank
    script:
      - player: 2

  - name: The Enforcer's tile is closed
    covers: [TL-22]
    given:
      enforcer: bank
    script:
      - allowed: [go_to archives]
        refused: [go_to bank]

  - name: HQ, time machine, HQ; the machine is left only for HQ
    covers: [TL-23, TL-24, TL-25, TL-26, TL-27]
    script:
      - moves: [land_on flip_space, bank]
        options: [land_on reserve_space, leave_machine, finish_turn]
      - move: leave_machine
        expect:
          me.gem: 1
      - moves: [land_on flip_space, bank]
        player: 2

  - name: A visit to the machine reopens the tile left for HQ
    covers: [TL-R3]
    settings: {moves_per_turn: 4}
    given:
      me.tile: bank
    script:
      - moves: [go_to hq, land_on flip_space, bank, leave_machine]
        allowed: [go_to bank]

  - name: A machine action can be used again, but not twice running
    covers: [TL-29, TL-30]
    given:
      me.gem: 5
    script:
      - moves: [land_on flip_space, bank]
        refused: [land_on flip_space]
      - moves: [land_on reserve_space, reserve waterloo, land_on flip_space, tailor]
        expect:
          tailor.face: tailor_2

  - name: A turn that ends in the machine starts there, and must leave its action
    covers: [TL-35, TL-R4]
    given:
      me.gem: 5
    script:
      - moves: [land_on flip_space, bank, finish_turn]
      - moves: [go_to bank, pass_by, finish_turn]
      - player: 1
        options: [land_on reserve_space, leave_machine]
