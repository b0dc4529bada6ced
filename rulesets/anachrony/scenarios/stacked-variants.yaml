# Variants in combination
format: 1
scenarios:
  - name: All seven variants play together
    variants: [alternate-timeline, starting-asset-draft, endgame-condition-draft, predictable-paradox, asymmetric-boards, interest-on-loans, second-wind]
    start: getting_started
    script:
      - moves: [Harmony, Dominance]
      - expect:
          me.board: harmony_b
          count(me.asset_hand): 8
          count(timeline[era_1]): 1

  - name: A slot's Paradox meets the limit of a B side
    variants: [alternate-timeline, asymmetric-boards]
    given:
      timeline[era_1]: [Tile B]
      me.board: progress_b
      me.paradox: 2
    start: warp
    stop_at: action_rounds
    script:
      - moves: [Gold tile, done, done]
      - expect:
          me.paradox: 3
          anomaly_count: 0
