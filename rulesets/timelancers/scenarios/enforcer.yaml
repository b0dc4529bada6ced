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
  - name: The Enforcer does the card on show, moves, and turns up the next
    covers: [TL-76, TL-79]
    start: enforcement
    draws: [flip_bank]
    script:
      - expect:
          t in Tile where t.face != t.front: [studio]
          enforcer: studio
          next_enforcement: [flip_bank]
          enforcement_discards: [flip_studio]

  - name: The Enforcer revises the earliest event in a row, which is then replaced
    covers: [TL-77]
    start: enforcement
    given:
      next_enforcement: [raid_archives]   # Military
      rows[military]: [waterloo, hastings, armada]
      me.machine[revise_ancient]: [tours]
      me.machine[flip_space]: [agincourt]
    draws: [kadesh]
    script:
      - expect:
          e in Event where e.revised: [agincourt]
          t in Tile where t.face != t.front: [armory, locksmith, signal_tower]
          rows[military]: [waterloo, armada, kadesh]
          first(decks[military]): hastings

  - name: Two types are revised from left to right, and time locks work against the Enforcer
    covers: [TL-78, TL-R14, TL-R15]
    start: enforcement
    given:
      next_enforcement: [raid_courthouse]   # Cultural, then Science
      me.lock: 1
      me.machine[revise_ancient]: [algebra]
      me.machine[flip_space]: [taj_mahal]
      seat(2).lock: 1
      seat(2).machine[flip_space]: [parthenon]
    script:
      - player: 1
        options: [taj_mahal, done]
        move: done
      - player: 2
        move: parthenon
      - player: 1
        options: [algebra, done]
        move: algebra
      - expect:
          e in Event where e.revised: [taj_mahal]
          hospital.face: hospital_2

  - name: An empty row gives the Enforcer nothing to revise
    covers: [TL-R32]
    start: enforcement
    given:
      next_enforcement: [raid_archives]
      rows[military]: []
    script:
      - expect:
          armory.face: armory_1
          enforcer: archives

  - name: A player on the Enforcer's new tile misses one turn
    covers: [TL-80, TL-R30]
    start: enforcement
    given:
      me.tile: studio
    draws: [flip_bank]
    script:
      - player: 2
        moves: [go_to market, finish_turn]
      - player: 1
        expect:
          enforcer: bank

  - name: An Enforcer on HQ would shut the time machines
    covers: [TL-R31]
    given:
      me.tile: none
      me.space: flip_space
      enforcer: hq
    script:
      - options: [land_on reserve_space]

  - name: The enforcement discards are shuffled when the deck runs out
    covers: [TL-81]
    start: enforcement
    given:
      enforcement_discards: [flip_bank, flip_market]
      enforcement_deck: []
    draws: [flip_market]
    script:
      - expect:
          next_enforcement: [flip_market]
          count(enforcement_deck): 2
          enforcement_discards: []
