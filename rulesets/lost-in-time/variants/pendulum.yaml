format: 1
name: Pendulum
text: The direction flips every round, and discards no longer steer it

changes:
  - replace: set_direction
    in: phases
    with: set direction = if direction == future then past else future

defaults:
  given:
    round: 2
  start: pass_chronos
scenarios:
  - name: The future gives way to the past, even under a blue arrow
    given:
      direction: future
      discard_pile: [1215]
    script:
      - expect:
          direction: past

  - name: The past gives way to the future, even with no discards
    given:
      direction: past
    script:
      - expect:
          direction: future
