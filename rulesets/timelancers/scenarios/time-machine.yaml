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
  - name: With the means for all of them, nine actions are on offer
    covers: [TL-28, TL-29]
    given:
      me.tile: bank
      me.gem: 4
      me.attache_case: 1
      me.communicator: 1
      me.disguise: 1
      me.med_kit: 1
      me.weapon: 1
      me.machine[flip_space]: [normandy]
    script:
      - move: go_to hq
        allowed: [land_on revise_ancient, land_on repeat_ancient, land_on revise_middle_ages,
                  land_on repeat_middle_ages, land_on revise_modern, land_on repeat_modern,
                  land_on rotate_space, land_on flip_space, land_on reserve_space]
      - moves: [land_on reserve_space, reserve waterloo]
        allowed: [land_on revise_ancient]

  - name: A landing needs both the gems and a way to do the action
    covers: [TL-32, TL-R8]
    given:
      me.gem: 2
      me.disguise: 1
      me.med_kit: 1
      me.weapon: 1
    script:
      - allowed: [land_on repeat_middle_ages]
        refused: [land_on revise_middle_ages, land_on repeat_modern, land_on rotate_space]

  - name: The action of a landing is compulsory
    covers: [TL-34]
    given:
      me.attache_case: 1
      me.weapon: 1
    script:
      - move: land_on repeat_modern
        options: [telescope]

  - name: Reserving needs a card somewhere
    covers: [TL-R8]
    given:
      rows[cultural]: []
      rows[military]: []
      rows[science]: []
      rows[social]: []
      decks[cultural]: []
      decks[military]: []
      decks[science]: []
      decks[social]: []
    script:
      - refused: [land_on reserve_space]

  - name: Gems from an ability come too late to pay for its landing
    covers: [TL-33, TL-R6]
    given:
      me.gem: 0
      me.machine[flip_space]: [vaccine]   # 2 time gems
    script:
      - refused: [land_on flip_space]

  - name: An ability's picks must leave the capture possible
    covers: [TL-R6]
    given:
      me.machine[repeat_modern]: [ninth_symphony]   # any 2 resources
    script:
      - move: land_on repeat_modern
        refused: [skip_ability, med_kit, money, gem]
      - move: attache_case
        options: [weapon]

  - name: An action ability can be declined
    covers: [TL-33, TL-R7]
    given:
      me.machine[flip_space]: [yorktown]
    script:
      - moves: [land_on flip_space, skip_ability, bank]
        expect:
          me.disguise: 0

  - name: Only the active side's ability works, and rotation changes it
    covers: [TL-82]
    given:
      me.gem: 4
      me.machine[flip_space]: [yorktown]   # 2 disguises, or revised 2 attaché cases
    script:
      - moves: [land_on flip_space, use_ability, bank]
        expect:
          me.resources: 2 disguise + 5 money + 3 gem
      - moves: [land_on rotate_space, yorktown, land_on flip_space, use_ability, bank]
        expect:
          me.resources: 2 attache_case + 2 disguise + 5 money

  - name: An ability does not fire on capture, nor from another action
    covers: [TL-83]
    given:
      me.attache_case: 1
      me.weapon: 1
    script:
      - moves: [land_on repeat_modern, telescope, repeat_modern]   # its ability is 2 money
        refused: [use_ability]
        expect:
          me.money: 7
      - move: land_on reserve_space
        refused: [use_ability]

  - name: Abilities give upgrades, time locks and side jobs
    covers: [TL-87, TL-88, TL-92]
    given:
      me.gem: 3
      me.machine[rotate_space]: [gutenberg_press]   # a time lock
      me.machine[flip_space]: [red_cross]   # a side job
      me.machine[reserve_space]: [moon_landing]   # an upgrade
    script:
      - moves: [land_on reserve_space, use_ability, revise_ancient, reserve waterloo]
      - moves: [land_on flip_space, use_ability, bank]
      - moves: [land_on rotate_space, use_ability, red_cross]
        expect:
          me.resources: 5 money + 1 lock + 1 upgrade
          count(me.side_jobs): 1

  - name: A constant ability cuts its own resource on any action, while its side is active
    covers: [TL-59, TL-84, TL-85]
    given:
      me.gem: 3
      me.communicator: 2
      me.machine[reserve_space]: [normandy]   # repeated: 1 disguise less
    script:
      - move: land_on repeat_modern
        options: [bastille]
      - moves: [bastille, flip_space]
        expect:
          me.communicator: 1
      - moves: [land_on rotate_space, normandy]
        expect:
          discounts.disguise: 0

  - name: Discounts add up, and stop at nothing
    covers: [TL-31, TL-R9]
    given:
      me.gem: 0
      me.machine[revise_ancient]: [colosseum]
      me.machine[repeat_ancient]: [sekigahara]
    script:
      - expect:
          gem_cost(space) for space in Space: [2, 1, 1, 0, 0, 0, 0, 0, 0]
      - moves: [land_on flip_space, bank]
        expect:
          me.gem: 0

  - name: A face-up event is reserved; its row is refilled when the turn ends
    covers: [TL-66, TL-71]
    script:
      - moves: [land_on reserve_space, reserve hastings]
        expect:
          me.reserved: [hastings]
          rows[military]: [marathon, waterloo]
      - move: finish_turn
        expect:
          count(rows[military]): 3

  - name: Reserving the top of a deck sends the old reserve under its own deck
    covers: [TL-71, TL-73, TL-R36]
    given:
      me.reserved: [taj_mahal]
    draws: [tours]
    script:
      - moves: [land_on reserve_space, reserve_top_of military]
        expect:
          me.reserved: [tours]
          first(decks[cultural]): taj_mahal
        sees:
          2: [me.reserved]

  - name: Rotate turns one of the player's own events, and nothing ripples
    covers: [TL-74]
    given:
      me.gem: 2
      me.machine[revise_ancient]: [parthenon]
      me.machine[flip_space]: [taj_mahal]
      seat(2).machine[flip_space]: [ninth_symphony]
    script:
      - move: land_on rotate_space
        options: [parthenon, taj_mahal]
      - move: parthenon
        expect:
          parthenon.revised: true
          taj_mahal.revised: false
          ninth_symphony.revised: false
          archives.face: archives_1

  - name: Flip turns over any one tile, whoever is on it
    covers: [TL-75, TL-R42]
    given:
      enforcer: market
      seat(2).tile: bank
    script:
      - move: land_on flip_space
        allowed: [market, hq]
      - move: bank
        expect:
          t in Tile where t.face != t.front: [bank]
