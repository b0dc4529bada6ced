format: 1
name: Bribery
text: House rule. A trapped player may bribe the Enforcer, and escape to HQ instead of missing a turn

settings:
  bribe: {default: 3, min: 0, text: Money that the Enforcer takes to look away}

procedures:
  offer_bribe:
    may: Bribe the Enforcer and escape to HQ
    cost: bribe * money
    do: set me.tile = hq

changes:
  - insert:
      for: p in players where p.trapped and not p.finished
      do: p.offer_bribe
    before: trap
    in: procedures.enforce

defaults:
  settings: {city_layout: first_game}
  start: enforcement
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
    me.tile: studio

scenarios:
  - name: A bribe saves the turn, and earns no gem at HQ
    script:
      - move: "yes"
        player: 1
        expect:
          me.tile: hq
          me.resources: 2 money + 1 gem

  - name: A player who declines misses the turn
    script:
      - move: "no"
        player: 2

  - name: A player who can't pay is not asked
    given:
      me.money: 2
    script:
      - player: 2
