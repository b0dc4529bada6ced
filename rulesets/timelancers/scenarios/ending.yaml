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
  # The Archivists need 2 revised Cultural events, 1 revised Military, 1 repeated Science and 1 repeated Social.
  - name: A goal needs enough events on the right side, and its marker can be lost
    covers: [TL-100, TL-101, TL-109]
    given:
      me.gem: 5
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [parthenon]
      great_pyramid.revised: true
    script:
      - expect:
          goals_met: []
          all(count(f.standard_goals) == 4 and sum(g.needs for g in f.standard_goals) == 5 for f in Faction): true
      - moves: [land_on rotate_space, parthenon]
        expect:
          me.goal_markers: [revise_2_cultural]
        scores:
          1: {faction_goals: 2}
      - moves: [land_on flip_space, bank, land_on rotate_space, great_pyramid]
        expect:
          me.goal_markers: []

  - name: The fourth goal ends the player's turn; the round is played out, and the Enforcer acts
    covers: [TL-102, TL-103, TL-104, TL-105, TL-R34]
    given: &one_capture_short
      seat(1).machine[revise_ancient]: [great_pyramid]
      seat(1).machine[repeat_ancient]: [parthenon]
      seat(1).machine[revise_middle_ages]: [justinian]
      seat(1).machine[repeat_middle_ages]: [algebra]
      great_pyramid.revised: true
      parthenon.revised: true
      seat(1).gem: 2
      seat(1).camera: 1
      seat(1).communicator: 1
      next_enforcement: [raid_tailor]   # Science, from 300 BCE
      seat(2).machine[flip_space]: [radium]
    script:
      - moves: [land_on revise_modern, waterloo, flip_space]
        player: 2
      - moves: [go_to bank, pass_by, finish_turn]
        over: true
        capped: false
        winners: [1]
        expect:
          algebra.revised: false
          radium.revised: true

  - name: The Enforcer's last action can be left out
    covers: [TL-R34]
    settings: {last_enforcer_action: false}
    given: *one_capture_short
    script:
      - moves: [land_on revise_modern, waterloo, flip_space, go_to bank, pass_by, finish_turn]
        over: true
        expect:
          radium.revised: false
          enforcer: none

  - name: Another player's ripple passes over a finished machine
    covers: [TL-103]
    given:
      <<: *one_capture_short
      seat(2).gem: 4
      seat(2).attache_case: 1
      seat(2).communicator: 1
      seat(2).disguise: 1
      seat(2).weapon: 1
    script:
      - moves: [land_on revise_modern, waterloo, flip_space]
      - moves: [land_on revise_ancient, olympic_games, revise_ancient]
        expect:
          parthenon.revised: true
          count(me.goal_markers): 4

  - name: A ripple can finish a player who has yet to move, and who then skips
    covers: [TL-104, TL-106, TL-R35]
    players: 3
    given:
      seat(1).faction_card: [romantics]
      seat(2).faction_card: [archivists]
      seat(3).faction_card: [wardens]
      seat(2).machine[revise_ancient]: [great_pyramid]
      seat(2).machine[repeat_ancient]: [parthenon]
      seat(2).machine[revise_middle_ages]: [justinian]
      seat(2).machine[repeat_middle_ages]: [algebra]
      great_pyramid.revised: true
      parthenon.revised: true
      seat(2).machine[flip_space]: [normandy]
      me.gem: 2
      me.camera: 1
      me.communicator: 1
    script:
      - moves: [land_on revise_modern, waterloo, flip_space]
        player: 1
        expect:
          seat(2).finished: true
      - move: finish_turn
        player: 3
      - moves: [go_to bank, pass_by, finish_turn]
        over: true

  - name: When the Enforcer's ripple finishes a player, no new round begins
    covers: [TL-107]
    start: enforcement
    given: &one_rotation_short
      seat(1).machine[revise_ancient]: [great_pyramid]
      seat(1).machine[repeat_ancient]: [parthenon]
      seat(1).machine[revise_middle_ages]: [justinian]
      seat(1).machine[repeat_middle_ages]: [algebra]
      great_pyramid.revised: true
      parthenon.revised: true
      seat(1).machine[flip_space]: [normandy]
      next_enforcement: [raid_archives]   # Military
    script:
      - over: true
        expect:
          enforcer: archives
          count(enforcement_discards): 1

  - name: A player finished by the first type of a card is safe from the second
    covers: [TL-R33]
    start: enforcement
    given:
      <<: *one_rotation_short
      next_enforcement: [raid_market]   # Military, then Social
      seat(2).machine[flip_space]: [red_cross]
    script:
      - over: true
        expect:
          justinian.revised: false
          red_cross.revised: true

  - name: Goals are checked after the ripple, which can undo the last of them
    covers: [TL-R16]
    given: &undone_by_own_ripple
      me.machine[revise_ancient]: [justinian]
      me.machine[repeat_ancient]: [algebra]
      me.machine[revise_middle_ages]: [agincourt]
      me.machine[reserve_space]: [talking_pictures]
      agincourt.revised: true
      talking_pictures.revised: true
      me.gem: 2
      me.camera: 1
      me.communicator: 1
    script:
      - moves: [land_on revise_modern, eiffel_tower, flip_space]
        player: 1
        expect:
          count(me.goal_markers): 3

  - name: Goals can be checked before the ripple too
    covers: [TL-R16]
    settings: {goals_before_ripple: true}
    given: *undone_by_own_ripple
    script:
      - moves: [land_on revise_modern, eiffel_tower, flip_space]
        player: 2
        expect:
          me.finished: true
          archives.face: archives_2

  - name: A game that reaches the round limit is scored and reported as capped
    covers: [TL-R40]
    settings: {round_limit: 1}
    script:
      - moves: [go_to bank, pass_by, finish_turn, go_to market, finish_turn]
        over: true
        capped: true

  - name: A full machine does not end the game
    covers: [TL-R40]
    start: enforcement
    given: &full_machine
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [kadesh]
      me.machine[revise_middle_ages]: [cannae]
      me.machine[repeat_middle_ages]: [tours]
      me.machine[revise_modern]: [agincourt]
      me.machine[repeat_modern]: [armada]
      me.machine[rotate_space]: [taj_mahal]
      me.machine[flip_space]: [yorktown]
      me.machine[reserve_space]: [normandy]
    script:
      - over: false

  - name: A full machine can be made to end the game
    covers: [TL-R40]
    settings: {end_at_nine_events: true}
    start: enforcement
    given: *full_machine
    script:
      - over: true
        capped: false

  - name: Most merits win, whoever has more events
    covers: [TL-116]
    given:
      me.machine[flip_space]: [taj_mahal]
      seat(2).money: 30
    script:
      - scores: {1: 5, 2: 6}
        winners: [2]

  - name: A tie goes to more captured events, before the oldest event
    covers: [TL-117]
    given:
      me.machine[flip_space]: [great_pyramid]
      me.lock: 2
      seat(2).machine[flip_space]: [armada]
      seat(2).machine[reserve_space]: [yorktown]
    script:
      - scores: {1: 9, 2: 9}
        winners: [2]

  - name: A second tie goes to the oldest event
    covers: [TL-118]
    given:
      me.machine[flip_space]: [taj_mahal]
      me.machine[reserve_space]: [normandy]
      me.reserved: [great_pyramid]
      seat(2).machine[flip_space]: [armada]
      seat(2).machine[reserve_space]: [yorktown]
    script:
      - scores: {1: 9, 2: 9}
        winners: [2]

  - name: A tie that is left is shared
    covers: [TL-R37]
    script:
      - winners: [1, 2]
