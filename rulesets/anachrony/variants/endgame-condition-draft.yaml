format: 1
name: Endgame Condition Draft
text: The players pick most of the five Endgame Conditions

settings:
  three_players_use_undealt:
    default: false
    text: With three players, the two undealt cards complete the five (AN-R51)

each_player:
  endgame_hand: {holds: EndgameCondition, seen_by: owner, text: Endgame Condition hand}

table:
  endgame_rejects: {holds: EndgameCondition, seen_by: nobody, text: Rejected Endgame Conditions}

definitions:
  conditions_kept: if count(players) == 2 then 2 else 1

changes:
  - remove: pick_endgame_conditions
    in: procedures.lay_out_table
  - insert:
      endgame_draft:
        text: Endgame Condition Draft
        phases:
          endgame_deal:
            each_player: draw 2 * conditions_kept from endgame_deck to me.endgame_hand
          endgame_picks:
            together:
              choose: cards
              text: Put forward Endgame Conditions
              from: me.endgame_hand
              exactly: conditions_kept
            then:
              - move cards to endgame_conditions
              - move me.endgame_hand to endgame_rejects
          endgame_fill:
            do:
              - if: not (three_players_use_undealt and count(players) == 3)
                then:
                  - move endgame_rejects to endgame_deck
                  - shuffle endgame_deck
              - pick_endgame_conditions
    before: phases.getting_started.phases.seating

scenarios:
  - name: Two players each put forward two of four
    covers: [AN-147, AN-149]
    start: endgame_draft
    stop_at: seating
    draws: [Most Workers, Most Water, Most Breakthroughs, Most occupied spots, Highest Morale, Longest total range, Most Superprojects, Most Time Travels]
    script:
      - options: [Most Workers, Most Water, Most Breakthroughs, Most occupied spots]
      - moves: [Most Water, Most Workers]
      - expect:
          count(endgame_conditions): 0
      - moves: [Highest Morale, Most Time Travels]
      - expect:
          "'Most Water' in endgame_conditions": true
          "'Most Workers' in endgame_conditions": true
          "'Highest Morale' in endgame_conditions": true
          "'Most Time Travels' in endgame_conditions": true
          count(endgame_conditions): 5

  - name: Four players each put forward one of two
    covers: [AN-148, AN-149]
    players: 4
    start: endgame_draft
    stop_at: seating
    draws: [Most Workers, Most Water, Most Breakthroughs, Most occupied spots, Highest Morale, Longest total range, Most Superprojects, Most Time Travels]
    script:
      - options: [Most Workers, Most Water]
      - moves: [Most Workers, Most Breakthroughs, Highest Morale, Most Superprojects]
      - expect:
          "'Most Workers' in endgame_conditions": true
          "'Most Breakthroughs' in endgame_conditions": true
          "'Highest Morale' in endgame_conditions": true
          "'Most Superprojects' in endgame_conditions": true
          count(endgame_conditions): 5

  - name: With three players a rejected card may still be drawn
    covers: [AN-R51]
    players: 3
    given:
      seat(1).endgame_hand: [Most Workers, Most Water]
      seat(2).endgame_hand: [Most Breakthroughs, Most occupied spots]
      seat(3).endgame_hand: [Highest Morale, Longest total range]
    start: endgame_picks
    stop_at: seating
    draws: [Most Water, Most occupied spots]
    script:
      - moves: [Most Workers, Most Breakthroughs, Highest Morale]
      - expect:
          "'Most Water' in endgame_conditions": true
          "'Most occupied spots' in endgame_conditions": true
          count(endgame_conditions): 5

  - name: By the other ruling the two undealt cards are used
    covers: [AN-R51]
    players: 3
    settings: {three_players_use_undealt: true}
    given:
      seat(1).endgame_hand: [Most Workers, Most Water]
      seat(2).endgame_hand: [Most Breakthroughs, Most occupied spots]
      seat(3).endgame_hand: [Highest Morale, Longest total range]
    start: endgame_picks
    stop_at: seating
    script:
      - moves: [Most Workers, Most Breakthroughs, Highest Morale]
      - expect:
          "'Most Superprojects' in endgame_conditions": true
          "'Most Time Travels' in endgame_conditions": true
          count(endgame_conditions): 5
          endgame_deck: []
