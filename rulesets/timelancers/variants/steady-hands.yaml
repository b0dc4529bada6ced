format: 1
name: Steady hands
text: House rule. A player's ripple spares their own time machine

changes:
  - replace: p.rotate_unless_locked(p.shaken_by(event))
    in: procedures.ripple
    with:
      if: p != active
      then: p.rotate_unless_locked(p.shaken_by(event))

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
  - name: A revision rotates the other players' events only
    given:
      me.gem: 2
      me.machine[reserve_space]: [talking_pictures]
      seat(2).machine[flip_space]: [ninth_symphony]
      me.reserved: [sistine_ceiling]
      me.med_kit: 1
      me.weapon: 1
    script:
      - moves: [land_on revise_modern, sistine_ceiling, flip_space]
        expect:
          talking_pictures.revised: false
          ninth_symphony.revised: true

  - name: The Enforcer's ripple spares nobody
    given:
      next_enforcement: [raid_archives]   # Military
      me.machine[flip_space]: [yorktown]
      seat(2).machine[flip_space]: [normandy]
    script:
      - moves: [go_to bank, pass_by, finish_turn, go_to market, finish_turn]
        expect:
          yorktown.revised: true
          normandy.revised: true
