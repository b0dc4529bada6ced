format: 1
name: Solo game
text: One player races the Enforcer, which keeps the events that it revises
extends: advanced
players: {min: 1, max: 1}

settings:
  moves_per_turn: 5

table:
  enforcer_pile: {holds: Event, seen_by: everyone, text: The Enforcer's events}
  box: {holds: Enforcement, seen_by: everyone, text: Left in the box}

definitions:
  events_ran_out: all(empty(rows[type]) and empty(decks[type]) for type in Type)
  enforcer_merits: sum(event.revise_merits for event in enforcer_pile)
  wins_a_tie: >-
    if count(captured) != count(enforcer_pile) then count(captured) > count(enforcer_pile)
    else age_of_oldest(captured) > age_of_oldest(enforcer_pile)

scoring:
  rivals:
    the_enforcer:
      captured_events: enforcer_merits
  out_if: total < the_enforcer or (total == the_enforcer and not wins_a_tie)

changes:
  - insert: move (card in Enforcement where card.marked) to box
    before: shuffle enforcement_deck
    in: procedures.ready_enforcer
  - replace: gain starting_items(me.seat)
    in: procedures.equip_players
    with: gain 6 money + 1 gem
  - replace: return_to_deck(event)
    in: procedures.enforcer_revises
    with: move event to enforcer_pile
  - set: phases.rounds.until
    to: game_is_ending or events_ran_out

defaults:
  settings: {city_layout: first_game}
  start: player_turns
  given:
    rows[cultural]: [olympic_games, tale_of_genji, eiffel_tower]
    rows[military]: [marathon, hastings, waterloo]
    rows[science]: [euclid, gutenberg_press, telescope]
    rows[social]: [hammurabi, magna_carta, bastille]
    next_enforcement: [raid_archives]
    seat(1).faction_card: [archivists]
    seat(1).side_jobs: []

scenarios:
  - name: The solo setup
    covers: [TL-123, TL-124, TL-125]
    script:
      - expect:
          me.resources: 6 money + 1 gem
          sum(goal.needs for goal in goals): 9
          count(box): 14
          any(card.marked for card in enforcement_deck): false

  - name: A turn has five moves
    covers: [TL-126]
    script:
      - moves: [go_to bank, pass_by, go_to armory, pass_by, go_to hospital, pass_by, go_to hq]
        expect:
          enforcer: none
      - moves: [go_to bank, pass_by]
        expect:
          enforcer: archives

  - name: Rotating to revised ripples, but not through the Enforcer's pile
    covers: [TL-127, TL-128]
    given:
      me.gem: 2
      me.machine[revise_ancient]: [parthenon]
      me.machine[flip_space]: [taj_mahal]
      enforcer_pile: [ninth_symphony]
    script:
      - moves: [land_on rotate_space, parthenon]
        expect:
          taj_mahal.revised: true
          ninth_symphony.revised: false

  - name: The Enforcer keeps the events of both types, and scores their revised sides
    covers: [TL-128, TL-129, TL-131]
    start: enforcement
    given:
      next_enforcement: [raid_courthouse]   # Cultural, then Science
      me.money: 65
    script:
      - expect:
          enforcer_pile: [olympic_games, euclid]
          enforcer_merits: 14
          count(face_up_events): 12
        scores: {1: 13}
        winners: []

  - name: The Enforcer's last card adds to its pile and spares the finished machine
    covers: [TL-130, TL-132, TL-R38]
    given:
      me.gem: 2
      me.machine[revise_ancient]: [great_pyramid]
      me.machine[repeat_ancient]: [parthenon]
      me.machine[revise_middle_ages]: [colosseum]
      me.machine[repeat_middle_ages]: [justinian]
      me.machine[revise_modern]: [tours]
      me.machine[repeat_modern]: [algebra]
      me.machine[rotate_space]: [althing]
      me.machine[flip_space]: [liber_abaci]
      me.machine[reserve_space]: [normandy]
      great_pyramid.revised: true
      parthenon.revised: true
      colosseum.revised: true
      tours.revised: true
    script:
      - moves: [land_on rotate_space, skip_ability, normandy]
        over: true
        winners: [1]
        expect:
          enforcer_pile: [marathon]
          tours.revised: true

  - name: A tie on merits is won with more events
    covers: [TL-132]
    given:
      me.money: 0
      me.lock: 2
      me.machine[rotate_space]: [armada]
      me.machine[flip_space]: [yorktown]
      me.machine[reserve_space]: [normandy]
      enforcer_pile: [great_pyramid, kadesh]
    script:
      - scores: {1: 14}
        winners: [1]

  - name: A tie on merits and events is won with the oldest event
    covers: [TL-132]
    given:
      me.machine[flip_space]: [armada]
      enforcer_pile: [normandy]
    script:
      - scores: {1: 5}
        winners: [1]

  - name: The same tie is lost when the Enforcer has the oldest event
    covers: [TL-132]
    given:
      me.machine[flip_space]: [normandy]
      enforcer_pile: [armada]
    script:
      - scores: {1: 5}
        winners: []

  - name: The game ends when the Enforcer has taken the last event
    covers: [TL-R39]
    start: enforcement
    given:
      enforcer_pile: Event - [marathon]
    script:
      - over: true
        capped: false
