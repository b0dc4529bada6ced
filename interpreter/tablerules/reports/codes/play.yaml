# Faults that show only in play. ../error_codes.py describes the keys.
bad-index:
  summary: A list has no item at this place, or the game has no such seat. Both count from 1.
  command: &playtest playtest --games 1
  examples:
    - shared: |
        definitions:
          prizes: "[5, 3, 2, 1]"
      wrong: |
        scoring:
          categories:
            prize: prizes[me.seat - 1]
      right: |
        scoring:
          categories:
            prize: prizes[me.seat]
      at: "prizes["

bad-script:
  summary: A scenario's next scripted roll is not one that the die can give.
  command: test
  examples:
    - shared: |
        table:
          weather: {type: int}
        phases:
          morning:
            do: roll weather from 1..6
      wrong:
        scenarios/weather.yaml: |
          format: 1
          scenarios:
            - name: The die sets the weather
              rolls: [7]
              script:
                - expect: {weather: 7}
      right:
        scenarios/weather.yaml: |
          format: 1
          scenarios:
            - name: The die sets the weather
              rolls: [6]
              script:
                - expect: {weather: 6}
      at: "roll weather"

broken-invariant:
  summary: One of the ruleset's `invariants` does not hold. The last move before it usually shows which rule is wrong.
  command: *playtest
  examples:
    - shared: |
        each_player:
          health: {type: int, start: 2}
        invariants:
          never_negative: all(player.health >= 0 for player in players)
      wrong: |
        phases:
          storm:
            each_player: remove 3 from me.health
      right: |
        phases:
          storm:
            each_player: remove min(3, me.health) from me.health
      at: "never_negative"

capped:
  summary: Games reached `round_cap` without ending. They are scored, but left out of win shares and means.
  command: *playtest
  examples:
    - shared: |
        round_cap: 20
        table:
          flood: {type: int}
      wrong: |
        phases:
          rain:
            until: flood == 5
            do: add 2 to flood
      right: |
        phases:
          rain:
            until: flood >= 5
            do: add 2 to flood
      at: "rain"

dead-end:
  summary: Play cannot go on, because a compulsory choice has no option or a step failed with no `otherwise`.
  command: *playtest
  examples:
    - shared: &cards |
        components:
          Card:
            fields: {rank: int}
            starts_in: deck
            items: [{name: Low, rank: 1}, {name: High, rank: 5}]
        table:
          deck: {holds: Card, seen_by: everyone}
          pile: {holds: Card, seen_by: everyone, capacity: 1}
      wrong: |
        phases:
          play:
            turns: players
            do:
              choose: card
              from: pile
      right: |
        phases:
          play:
            turns: players
            do:
              choose: card
              from: pile
              otherwise: draw 1 from deck to pile
      at: "choose"

division-by-zero:
  summary: A rule divides by zero.
  command: *playtest
  examples:
    - shared: |
        table:
          miners: {type: int}
      wrong: |
        scoring:
          categories:
            share: 12 / miners
      right: |
        scoring:
          categories:
            share: if miners == 0 then 0 else 12 / miners
      at: "12 / miners"

endless-loop:
  summary: The rules ran on and on without reaching a decision, in a loop or in the search for a legal move.
  command: *playtest
  examples:
    - shared: |
        table:
          flood: {type: int}
      wrong: |
        setup:
          while: flood < 5
          do: set flood = 1
      right: |
        setup:
          while: flood < 5
          do: add 1 to flood
      at: "while"

list-full:
  summary: A list, a cost or a decision has more entries than there is room for.
  command: *playtest
  examples:
    - shared: |
        setup:
          - roll dice from 1..6 times 5
      wrong: |
        table:
          dice: {type: list of 4 int}
      right: |
        table:
          dice: {type: list of 5 int}
      at: "roll dice"

none-used:
  summary: A rule uses `none` as a value, as when it reads the top card of an empty pile.
  command: *playtest
  examples:
    - shared: *cards
      wrong: |
        scoring:
          categories:
            showing: top(pile).rank
      right: |
        scoring:
          categories:
            showing: if empty(pile) then 0 else top(pile).rank
      at: "top(pile)"

not-running:
  summary: A step ends or restarts a phase or a turn that is not running.
  command: *playtest
  examples:
    - wrong: |
        phases:
          morning:
            do: end evening
          evening:
            do: []
      right: |
        phases:
          morning:
            do: end morning
          evening:
            do: []
      at: "end evening"

overflow:
  summary: A number grew past 2,147,483,647, or below its negative.
  command: *playtest
  examples:
    - shared: |
        table:
          grains: {type: int, start: 1}
      wrong: |
        setup:
          repeat: 64
          do: set grains = 2 * grains
      right: |
        setup:
          repeat: 64
          do: set grains = min(2 * grains, 1000000)
      at: "2 * grains"

zone-full:
  summary: A component was moved to a zone that is at its `capacity`.
  command: *playtest
  examples:
    - shared: *cards
      wrong: |
        setup:
          - draw 2 from deck to pile
      right: |
        setup:
          - refill pile to 1 from deck
      at: "draw 2"
