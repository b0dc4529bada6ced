format: 1
name: Wreckers
text: Keep the lighthouse lit for three ships, while the wreckers among you try to put it out.
players: {min: 5, max: 10}
include: [display.yaml]

settings:
  refusals_allowed: {default: 3, min: 0, text: Watches that may be voted down in one night}

enums:
  Side: [keepers, wreckers]

components:
  Role:
    fields: {side: Side}
    starts_in: box
    items:
      - {name: Keeper, side: keepers, count: 6}
      - {name: Wrecker, side: wreckers, count: 4}

table:
  box: {holds: Role, seen_by: everyone, text: spare roles}
  roles: {holds: Role, seen_by: nobody}
  warden: {type: Player}
  watch: {type: list of Player}
  ayes: {type: int}
  refusals: {type: int}
  ships_saved: {type: int}
  ships_wrecked: {type: int}

each_player:
  role:
    holds: Role
    capacity: 1
    seen_by: player in players where player == me or (is_wrecker and player.is_wrecker)
  doused: {type: bool, seen_by: owner, text: Doused the lamp}

definitions:
  side: top(me.role).side
  is_wrecker: side == wreckers
  wreckers_in_play: (count(players) + 2) / 3
  ship: ships_saved + ships_wrecked + 1
  watch_size: (count(players) + ship) / 3
  watch_is_agreed: 2 * ayes > count(players) or refusals == refusals_allowed
  winning_side: if ships_saved == 3 then keepers else if ships_wrecked == 3 then wreckers else none

setup:
  - repeat: wreckers_in_play
    do: move Wrecker from box to roles
  - repeat: count(players) - wreckers_in_play
    do: move Keeper from box to roles
  - shuffle roles
  - for: player in players
    do: draw 1 from roles to player.role

phases:
  night:
    text: Night
    until: winning_side != none
    phases:
      council:
        phases:
          proposal:
            turns: [warden]
            do:
              - choose: watchers
                text: Who shall keep the watch?
                from: players
                exactly: watch_size
              - set watch = watchers
              - say: "{me} proposes {watch} for the watch"
              - set ayes = 0
              - set warden = after(warden)
          vote:
            when: refusals < refusals_allowed
            together:
              - choose: ballot
                text: Shall {watch} keep the watch?
                from: [true, false]
            then:
              - reveal ballot
              - if: ballot
                then: add 1 to ayes
          count:
            do:
              if: not watch_is_agreed
              then: [add 1 to refusals, say: The watch is voted down, restart council]
      lamp:
        together:
          - set me.doused = false
          - if: me in watch
            then:
              may: Douse the lamp
              when: is_wrecker
              do: set me.doused = true
      dawn:
        do:
          - let dousers = count(player in watch where player.doused)
          - reveal dousers
          - if: dousers > 0
            then: [add 1 to ships_wrecked, say: A ship is wrecked]
            else: [add 1 to ships_saved, say: A ship is saved]
          - set refusals = 0
      rumour:
        when: round == 2
        turns: [warden]
        do:
          seen_by: me
          do:
            - choose: suspect
              text: Whose role will you look at?
              from: others(me)
            - reveal suspect.role to me

scoring:
  categories:
    victory: if side == winning_side then 1 else 0
  team: side

analysis:
  estimate: >
    (if is_wrecker then 1 else -1)
    * (10 * (ships_wrecked - ships_saved) + (if watch_is_agreed then 3 else 1) * count(p in watch where p.is_wrecker)
    + 5 * count(p in watch where p.doused))
