# Faults in names, types and the flow of the rules. ../error_codes.py describes the keys.
ambiguous-name:
  summary: A name could mean more than one thing.
  examples:
    - shared: |
        enums:
          Paint: [red, orange]
          Fruit: [apple, orange]
      wrong: |
        setup:
          - let snack = orange
      right: |
        setup:
          - let snack = Fruit.orange
      at: "orange"
      says: Fruit.orange

bad-name:
  summary: A name holds something other than letters, digits and `_`, or is a word of the language.
  examples:
    - wrong: |
        resources:
          victory points: {start: 0}
      right: |
        resources:
          victory_points: {start: 0, text: victory point}
      at: "victory points"
      says: victory_points

bad-setting:
  summary: A setting's value is not of its type, or lies outside its `min`, `max` or `choices`.
  examples:
    - wrong: |
        settings:
          hand_size: {default: 0, min: 1}
      right: |
        settings:
          hand_size: {default: 5, min: 1}
      at: "0,"

bad-value:
  summary: A value is not one that its key can take.
  examples:
    - wrong: |
        players: {min: 2, max: 40}
      right: |
        players: {min: 2, max: 4}
      at: "40"

count-mismatch:
  summary: The items of a component kind do not add up to its `total`, the count on the box.
  examples:
    - wrong: |
        components:
          Tile:
            total: 12
            items:
              - {name: Road, count: 8}
              - {name: Town, count: 3}
      right: |
        components:
          Tile:
            total: 12
            items:
              - {name: Road, count: 8}
              - {name: Town, count: 4}
      at: "12"
      says: "11"

cycle:
  summary: A definition depends on itself, directly or through others.
  examples:
    - wrong: |
        definitions:
          income: tax + 5
          tax: income / 10
      right: |
        definitions:
          income: tax + 5
          tax: round / 10
      at: "income / 10"

duplicate-name:
  summary: Two things have the same name.
  examples:
    - wrong: |
        enums:
          Suit: [clubs, hearts, clubs]
      right: |
        enums:
          Suit: [clubs, hearts, spades]
      at: "clubs]"

hidden-dependency:
  summary: Whether an option is offered depends on something that the chooser cannot see, so the menu gives it away.
  examples:
    - shared: &hands |
        components:
          Card:
            fields: {rank: int}
            starts_in: deck
            items: [{name: Low, rank: 1}, {name: High, rank: 5}]
        table:
          deck: {holds: Card, seen_by: nobody}
        each_player:
          hand: {holds: Card, seen_by: owner}
      wrong: |
        phases:
          raid:
            turns: players
            do:
              may: Take the top card
              when: any(card.rank > 3 for card in deck)
              do: draw 1 from deck to me.hand
      right: |
        phases:
          raid:
            turns: players
            do:
              may: Take the top card
              when: not empty(deck)
              do: draw 1 from deck to me.hand
      at: "any("

late-failure:
  summary: >-
    A step can fail after a roll, a draw, a secret or another player's decision. The look-ahead cannot see past those,
    so a game could be left with no way on.
  examples:
    - shared: |
        resources:
          gold: {start: 1}
        phases:
          play:
            turns: players
            do:
              one_of: [gamble]
      wrong: |
        actions:
          gamble:
            do:
              - roll die from 1..6
              - pay 1 gold
              - gain die * gold
      right: |
        actions:
          gamble:
            cost: 1 gold
            do:
              - roll die from 1..6
              - gain die * gold
      at: "pay 1 gold"

missing-case:
  summary: A table has no row for some value of its key.
  examples:
    - shared: |
        enums:
          Season: [summer, winter]
        table:
          season: {type: Season}
      wrong: |
        definitions:
          harvest:
            by: season
            table: {summer: 3}
      right: |
        definitions:
          harvest:
            by: season
            table: {summer: 3, winter: 0}
      at: "table: {summer"
      says: winter

missing-field:
  summary: An item leaves out a field that has no default.
  examples:
    - wrong: |
        components:
          Card:
            fields: {rank: int}
            items:
              - {name: Joker}
      right: |
        components:
          Card:
            fields:
              rank: {type: int, default: 0}
            items:
              - {name: Joker}
      at: "{name: Joker}"
      says: rank

no-player:
  summary: A rule uses `me` where there is no player, as in `setup` or a phase's plain `do`.
  examples:
    - shared: &gold |
        resources:
          gold: {start: 1}
      wrong: |
        phases:
          income:
            do: gain 2 gold
      right: |
        phases:
          income:
            each_player: gain 2 gold
      at: "gain"

not-changeable:
  summary: A step tries to change something that is not a variable, such as a setting, a field or a definition.
  examples:
    - wrong: |
        setup:
          - add 1 to price
        settings:
          price: {default: 3}
      right: |
        setup:
          - add 1 to price
        table:
          price: {type: int, start: 3}
      at: "price"

not-constant:
  summary: A value that must be known before play depends on the state of the game. Use numbers and settings.
  examples:
    - wrong: |
        round_cap: round + 10
      right: |
        round_cap: 10
      at: "round + 10"

not-secret:
  summary: A step under `together` changes what is not the player's own, or one under `seen_by` ends a turn or a phase.
  examples:
    - shared: *gold
      wrong: |
        phases:
          auction:
            together:
              - choose: bid
                from: 0..me.gold
              - lose bid * gold to after(me)
      right: |
        phases:
          auction:
            together:
              - choose: bid
                from: 0..me.gold
            then:
              - lose bid * gold to after(me)
      at: "lose"

syntax:
  summary: An expression or a one-line step is not written as the language has it.
  examples:
    - wrong: |
        scoring:
          out_if: total = 0
      right: |
        scoring:
          out_if: total == 0
      at: "= 0"
      says: total == 0

too-large:
  summary: A file, a number, a list or the game's state is past its limit.
  examples:
    - wrong: |
        components:
          Coin:
            items: [{name: Penny, count: 100000}]
      right: |
        resources:
          penny: {supply: 100000}
      at: "100000"

unknown-field:
  summary: A component, a player or another value has no part of this name.
  examples:
    - shared: *hands
      wrong: |
        scoring:
          categories:
            ranks: sum(card.rnak for card in me.hand)
      right: |
        scoring:
          categories:
            ranks: sum(card.rank for card in me.hand)
      at: "rnak"
      says: did you mean `rank`

unknown-name:
  summary: Nothing of this name is declared, or it cannot be seen from here.
  examples:
    - shared: *hands
      wrong: |
        setup:
          - shuffle dekc
      right: |
        setup:
          - shuffle deck
      at: "dekc"
      says: did you mean `deck`

unknown-setting:
  summary: A value is given for a setting that the ruleset does not have. `tablerules show` lists the settings.
  examples:
    - shared: |
        settings:
          rounds: {default: 3}
        round_cap: rounds
      wrong:
        scenarios/short.yaml: |
          format: 1
          scenarios:
            - name: A short game ends
              settings: {ruonds: 1}
              script: [over: true]
      right:
        scenarios/short.yaml: |
          format: 1
          scenarios:
            - name: A short game ends
              settings: {rounds: 1}
              script: [over: true]
      at: "ruonds"
      says: did you mean `rounds`

unknown-step:
  summary: A step starts with a word that is neither a built-in step nor a procedure or action.
  examples:
    - shared: *hands
      wrong: |
        setup:
          - shufle deck
      right: |
        setup:
          - shuffle deck
      at: "shufle"
      says: did you mean `shuffle`

unknown-type:
  summary: A type is not a built-in one, an enum or a component kind.
  examples:
    - wrong: |
        table:
          leader: {type: player}
      right: |
        table:
          leader: {type: Player}
      at: "player}"
      says: did you mean `Player`

unreachable-phase:
  summary: Play can never get to a phase.
  examples:
    - wrong: |
        phases:
          play:
            repeat: forever
            do:
              if: round == 5
              then: end game
          tidy_up:
            do: []
      right: |
        phases:
          play:
            until: round == 5
            do: []
          tidy_up:
            do: []
      at: "tidy_up"

unused-name:
  summary: Something is declared, but no rule uses it. Often another name was used by mistake.
  examples:
    - shared: |
        settings:
          rounds: {default: 5}
      wrong: |
        phases:
          play:
            until: round == 5
            do: []
      right: |
        phases:
          play:
            until: round == rounds
            do: []
      at: "rounds"

wrong-arguments:
  summary: A function, definition, procedure or action is given too few or too many arguments.
  examples:
    - shared: |
        definitions:
          double(n): 2 * n
      wrong: |
        scoring:
          categories:
            bonus: double(me.seat, 2)
      right: |
        scoring:
          categories:
            bonus: double(me.seat)
      at: "double(me"
      says: double(n)

wrong-type:
  summary: A value is not of the type that its place needs.
  examples:
    - shared: *hands
      wrong: |
        scoring:
          categories:
            cards: me.hand
      right: |
        scoring:
          categories:
            cards: count(me.hand)
      at: "me.hand"
secret-leak:
  summary: What others see of a step hangs on a secret, and so gives it away.
  examples:
    - shared: *hands
      wrong: |
        phases:
          night:
            each_player:
              if: High in me.hand
              then: reveal top(deck) to me
      at: "reveal"
      right: |
        phases:
          night:
            each_player:
              seen_by: me
              do:
                if: High in me.hand
                then: reveal top(deck) to me
not-printed:
  summary: The condition of a `point out` hangs on more than the card's own fields and what everyone knows.
  examples:
    - shared: *hands
      wrong: |
        phases:
          hint:
            each_player: point out card in me.hand where card.rank > top(deck).rank
      at: "card.rank >"
      right: |
        phases:
          hint:
            each_player: point out card in me.hand where card.rank > 1

short-start:
  summary: A resource's `supply` is too small to give every player their `start`. A game for that many players is refused.
  examples:
    - shared: |
        scoring:
          categories: {gold: me.gold}
      wrong: |
        resources:
          gold: {start: 5, supply: 18}
      right: |
        resources:
          gold: {start: 5, supply: 6 * count(players)}
      at: "5, supply"
      says: 4 players

first-copy:
  summary: An item's name means only its first copy once it is kept in a variable, or mixed with particular components.
  examples:
    - shared: |
        components:
          Card:
            starts_in: deck
            items: [{name: Pilot, count: 3}, {name: Cook, count: 3}]
        table:
          deck: {holds: Card, seen_by: everyone}
          wanted: {type: Card, start: Pilot}
      wrong: |
        scoring:
          categories:
            crew: count(card in deck where card == wanted)
      right: |
        scoring:
          categories:
            crew: count(card in deck where card.name == wanted.name)
      at: "card == wanted"
      says: card.name == wanted.name

stale-turns:
  summary: The list under `turns` is made once a pass, so a player who drops out during the pass would still have a turn.
  examples:
    - shared: |
        each_player:
          lives: {type: int, start: 1}
      wrong: |
        phases:
          duel:
            turns: p in players where p.lives > 0
            do: remove 1 from after(me).lives
      right: |
        phases:
          duel:
            turns: players
            skip_if: me.lives <= 0
            do: remove 1 from after(me).lives
      at: "p in players"
      says: skip_if

negative-amount:
  summary: An amount would be less than nothing. Amounts stop at 0, so the negative part does nothing.
  examples:
    - shared: |
        resources: {gold: {}, wood: {}}
      wrong: |
        phases:
          market:
            each_player: gain 2 gold - 1 wood
      right: |
        phases:
          market:
            each_player: [lose 1 wood, gain 2 gold]
      at: "2 gold - 1 wood"
