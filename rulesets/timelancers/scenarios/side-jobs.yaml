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
  - name: A revision does one side job of its type and era, which is then shown
    covers: [TL-93, TL-95, TL-96, TL-R19]
    given:
      me.gem: 2
      me.camera: 1
      me.communicator: 1
      me.side_jobs: [modern_military_job, modern_military_job, ancient_military_job]
      me.jobs_done: [ancient_social_job, ancient_science_job, ancient_cultural_job]
    script:
      - cannot_see:
          2: [me.side_jobs]
      - moves: [land_on revise_modern, waterloo, flip_space]
        refused: [ancient_military_job, done]
      - move: modern_military_job
        allowed: [finish_turn]
        expect:
          count(me.side_jobs): 2
          count(me.jobs_done): 4
        sees:
          2: [me.jobs_done]

  - name: A side job of another type is not done, and is worth nothing in hand
    covers: [TL-93, TL-98]
    given:
      me.gem: 2
      me.camera: 1
      me.communicator: 1
      me.side_jobs: [modern_social_job]
    script:
      - moves: [land_on revise_modern, waterloo, flip_space]
        allowed: [finish_turn]
        scores:
          1: {side_jobs: 0}

  - name: Neither repeating nor rotating does a side job
    covers: [TL-93, TL-94, TL-R18]
    given: &job_in_hand
      me.gem: 3
      me.camera: 1
      me.communicator: 1
      me.side_jobs: [modern_military_job]
    script:
      - moves: [land_on repeat_modern, waterloo, flip_space, land_on rotate_space, waterloo]
        allowed: [finish_turn]
        expect:
          me.jobs_done: []

  - name: Any capture can be allowed to do a side job
    covers: [TL-R18]
    settings: {any_capture_does_side_job: true}
    given: *job_in_hand
    script:
      - moves: [land_on repeat_modern, waterloo, flip_space, modern_military_job]
        scores:
          1: {side_jobs: 1}

  - name: A full hand draws, then discards face down to three
    covers: [TL-97, TL-R20]
    given:
      me.tile: market
      me.side_jobs: [modern_military_job, modern_social_job, modern_science_job]
    draws: [ancient_social_job]
    script:
      - moves: [go_to capitol, use_tile]
        options: [modern_military_job, modern_social_job, modern_science_job, ancient_social_job]
      - move: modern_social_job
        expect:
          job.merits for job in me.side_jobs: [1, 1, 3]
          count(side_job_discards): 1
        cannot_see:
          2: [side_job_discards]

  - name: The discards make a new deck, and when they are gone too nothing is drawn
    covers: [TL-99]
    given:
      me.tile: market
      capitol.face: capitol_2
      side_job_discards: [ancient_social_job]
      side_job_deck: []
    script:
      - moves: [go_to capitol, use_tile]
        expect:
          job.merits for job in me.side_jobs: [3]

  - name: Only drawing a job enforces the hand limit
    covers: [TL-97]
    settings: {side_job_limit: 1}
    given:
      me.side_jobs: [ancient_cultural_job, modern_social_job]
      me.machine[reserve_space]: [olympic_games]
    script:
      - moves: [land_on reserve_space, use_ability]
      - allowed: [reserve waterloo]
