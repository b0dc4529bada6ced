# Faults in scenarios, and what they find. ../error_codes.py describes the keys.
asserts-nothing:
  summary: A scenario has no check that could fail.
  examples:
    - shared: &game |
        resources:
          gold: {start: 1}
        phases:
          play:
            turns: players
            do:
              one_of: [dig, hire]
        actions:
          dig:
            do: gain 2 gold
          hire:
            cost: 3 gold
      wrong:
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: Digging pays
              script:
                - move: dig
      right: &digging
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: Digging pays
              script:
                - move: dig
                - expect: {me.gold: 3}
      at: "Digging pays"

bad-scenario:
  summary: A scenario asks for something that the game does not have, such as a seat or a scoring category.
  command: test
  examples:
    - wrong:
        scenarios/scores.yaml: |
          format: 1
          scenarios:
            - name: Nobody starts with points
              players: 2
              script:
                - scores: {0: 0, 1: 0}
      right:
        scenarios/scores.yaml: |
          format: 1
          scenarios:
            - name: Nobody starts with points
              players: 2
              script:
                - scores: {1: 0, 2: 0}
      at: "0: 0, 1"
      says: from 1 to 2

check-failed:
  summary: The rules did not do what a scenario expects. One of the two is wrong.
  command: test
  examples:
    - shared: *game
      wrong:
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: Digging pays
              script:
                - move: dig
                - expect: {me.gold: 2}
      right: *digging
      at: "me.gold"

move-refused:
  summary: A scenario makes or allows a move that is not on offer. The message says which condition or cost refused it.
  command: test
  examples:
    - shared: *game
      wrong:
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: Three gold is enough
              script:
                - allowed: [hire]
      right:
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: Three gold is enough
              given: {me.gold: 3}
              script:
                - allowed: [hire]
      at: "hire"

low-coverage:
  summary: The scenarios reach less of the rules than `--fail-under` asks.
  command: test --fail-under 100
  examples:
    - shared: &bonus |
        resources: {gold: {}}
        phases:
          income:
            each_player:
              if: me.gold > 0
              then: gain 1 gold
      wrong:
        scenarios/bonus.yaml: |
          format: 1
          scenarios:
            - {name: The poor get nothing, script: [expect: {me.gold: 0}]}
      right: &rewarding
        scenarios/bonus.yaml: |
          format: 1
          scenarios:
            - {name: The rich get more, given: {me.gold: 1}, script: [expect: {me.gold: 2}]}
      at: "resources"
      says: 2 of 3 steps

no-scenarios:
  summary: "`test` found no scenario to run, which is not a pass."
  command: test
  examples:
    - shared: *bonus
      wrong:
        tests/bonus.yaml: |
          format: 1
          scenarios:
            - {name: The poor get nothing, script: [expect: {me.gold: 0}]}
      right: *rewarding
      at: "resources"
      says: "`scenarios` folder"

not-reached:
  summary: No scenario gets to this step, branch or ability. `test --coverage` lists them.
  command: test --coverage
  examples:
    - shared: |
        resources:
          gold: {start: 1}
        phases:
          income:
            each_player:
              if: me.gold == 0
              then: gain 2 gold
      wrong:
        scenarios/income.yaml: |
          format: 1
          scenarios:
            - name: Only a player with no gold gets income
              script:
                - expect: {seat(1).gold: 1}
      right:
        scenarios/income.yaml: |
          format: 1
          scenarios:
            - name: Only a player with no gold gets income
              given: {seat(2).gold: 0}
              script:
                - expect: {seat(1).gold: 1, seat(2).gold: 2}
      at: "gain 2 gold"

unknown-option:
  summary: An entry under `refused` or `if_asked` names nothing in the game, so it could never apply.
  command: test
  examples:
    - shared: *game
      wrong:
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: One gold is too little
              script:
                - refused: [hier]
      right:
        scenarios/turns.yaml: |
          format: 1
          scenarios:
            - name: One gold is too little
              script:
                - refused: [hire]
      at: "hier"
      says: did you mean `hire`

unused-script:
  summary: A scenario ended before it used all its `rolls` and `draws`, so it may not test what it was meant to.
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
              rolls: [4, 6]
              script:
                - expect: {weather: 4}
      right:
        scenarios/weather.yaml: |
          format: 1
          scenarios:
            - name: The die sets the weather
              rolls: [4]
              script:
                - expect: {weather: 4}
      at: "6]"
