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
  - name: An event on the wrong side is part of the way to a goal
    given:
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [parthenon]
      me.machine[revise_middle_ages]: [colosseum]
      great_pyramid.revised: true
    script:
      - expect:
          events_in_hand(revise_2_cultural): 2
          events_in_place(revise_2_cultural): 1

  - name: Effort is 3 for each missing resource and 2 for each missing gem
    script:
      - expect:
          effort(olympic_games, revised, 1 gem + 1 weapon): 15
          least_effort(1 gem): 6   # repeating the Telescope
          least_effort(1 gem + 1 weapon): 3

  - name: The bots are warned off the Enforcer's next tile
    given:
      me.tile: studio
    script:
      - expect:
          p.about_to_be_trapped for p in players: [true, false]
