format: 1
name: Advanced game
text: Faction goals ask for nine events, and rotating an event to revised causes a ripple

changes:
  - set: definitions.goals
    to: faction.advanced_goals
  - set: components.Faction.label
    to: "{name} ({advanced_goals})"
  - insert:
      if: event.revised
      then: ripple(event, me)
    after: rotate(event)
    in: procedures.rotate_own_event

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
  - name: Five events no longer finish a faction
    covers: [TL-121]
    given:
      me.gem: 2
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [parthenon]
      me.machine[revise_middle_ages]: [justinian]
      me.machine[repeat_middle_ages]: [algebra]
      me.machine[flip_space]: [normandy]
      great_pyramid.revised: true
      parthenon.revised: true
    script:
      - moves: [land_on rotate_space, normandy]
        player: 1
        expect:
          me.goal_markers: []
          count(goals): 4
          sum(goal.needs for goal in goals): 9

  - name: Rotating to revised ripples, and rotating to repeated does not
    covers: [TL-122]
    given:
      me.gem: 5
      me.machine[revise_ancient]: [parthenon]
      seat(2).machine[flip_space]: [taj_mahal]
    script:
      - moves: [land_on rotate_space, parthenon]
        expect:
          taj_mahal.revised: true
          archives.face: archives_2
      - moves: [land_on flip_space, bank, land_on rotate_space, parthenon]
        expect:
          parthenon.revised: false
          taj_mahal.revised: true
          archives.face: archives_2

  - name: A ripple from Rotate can be locked out, and does no side job
    covers: [TL-89, TL-94, TL-122]
    given:
      me.gem: 2
      me.lock: 1
      me.side_jobs: [ancient_cultural_job]
      me.machine[revise_ancient]: [parthenon]
      me.machine[flip_space]: [taj_mahal]
    script:
      - moves: [land_on rotate_space, parthenon, taj_mahal]
      - expect:
          me.jobs_done: []
          taj_mahal.revised: false
          me.lock: 0
