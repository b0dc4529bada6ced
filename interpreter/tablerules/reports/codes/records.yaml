# Faults in records of games. ../error_codes.py describes the keys.
bad-record:
  summary: A record is damaged, is of a newer format, or names a ruleset that is gone.
  run: replay game.jsonl
  examples:
    - shared: &started
        game.yaml: |
          actions:
            dig: {do: []}
            rest: {when: me.seat == 1, do: []}
          phases:
            play: {turns: players, do: {one_of: [dig, rest]}}
        game.jsonl: |
          {"format": 1, "ruleset": "./game.yaml", "digest": "0", "players": 2, "seed": 1}
          {"seat": 1, "move": "rest"}
      wrong:
        game.jsonl: |
          {"seat": 2, "mvoe": "dig"}
      right: &answered
        game.jsonl: |
          {"seat": 2, "move": "dig"}
      at: '{"seat": 2'

record-differs:
  summary: The rules no longer play out as they did when the record was made.
  run: replay game.jsonl
  examples:
    - shared: *started
      wrong:
        game.jsonl: |
          {"seat": 2, "move": "rest"}
      right: *answered
      at: '"move'
      says: move 2

torn-record:
  summary: The last line of a record is cut short. All the moves before it are kept.
  run: replay game.jsonl
  examples:
    - shared: *started
      wrong:
        game.jsonl: |
          {"seat": 2, "mo
      unended: true
      right: *answered
      at: '"mo'
