# Faults in variants. ../error_codes.py describes the keys.
bad-change:
  summary: A variant's change cannot be made at the place that it names.
  examples:
    - shared: &game |
        resources:
          gold: {start: 1}
        phases:
          income:
            each_player:
              - gain 2 gold
      wrong:
        variants/rich.yaml: |
          format: 1
          changes:
            - add: 3
              to: resources.gold.start
      right: &rich
        variants/rich.yaml: |
          format: 1
          changes:
            - set: resources.gold.start
              to: 4
      at: "resources.gold.start"

missing-target:
  summary: A variant names something that the ruleset does not have. The base game may have changed since.
  examples:
    - shared: *game
      wrong:
        variants/rich.yaml: |
          format: 1
          changes:
            - set: resources.glod.start
              to: 4
      right: *rich
      at: "glod"
      says: did you mean `gold`

ambiguous-target:
  summary: "A variant's target is found more than once. Narrow `in`, or write `all: true` to change every one."
  examples:
    - shared: |
        resources:
          gold: {start: 1}
        phases:
          spring:
            each_player: gain 2 gold
          autumn:
            each_player: gain 2 gold
      wrong:
        variants/harvest.yaml: |
          format: 1
          changes:
            - replace: gain 2 gold
              in: phases
              with: gain 5 gold
      right:
        variants/harvest.yaml: |
          format: 1
          changes:
            - replace: gain 2 gold
              in: phases.autumn
              with: gain 5 gold
      at: "gain 2 gold"

unknown-variant:
  summary: No variant of this name is in the ruleset's `variants` folder.
  examples:
    - shared:
        game.yaml: |
          resources:
            gold: {start: 1}
        <<: *rich
      wrong:
        variants/duel.yaml: |
          format: 1
          extends: rihc
          players: {min: 2, max: 2}
      right:
        variants/duel.yaml: |
          format: 1
          extends: rich
          players: {min: 2, max: 2}
      at: "rihc"
      says: did you mean `rich`

variant-overlap:
  summary: Two stacked variants change the same thing, and the later one wins. If that is meant, say so with `extends`.
  command: validate --variant rich --variant richer
  examples:
    - shared:
        game.yaml: |
          resources:
            gold: {start: 1}
        <<: *rich
      wrong:
        variants/richer.yaml: |
          format: 1
          changes:
            - set: resources.gold.start
              to: 9
      right:
        variants/richer.yaml: |
          format: 1
          extends: rich
          changes:
            - set: resources.gold.start
              to: 9
      at: "resources.gold.start"
