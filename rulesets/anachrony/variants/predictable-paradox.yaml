format: 1
name: Predictable Paradox
text: No Paradox die; whoever would roll takes one Paradox

changes:
  - replace: roll paradoxes from [0, 1, 1, 1, 1, 2]
    in: procedures.roll_for_paradox
    with: let paradoxes = 1

scenarios:
  - name: Each roll gives way to one Paradox
    covers: [AN-134]
    players: 4
    given:
      round: 3
      me.warped[gold_tile]: era_1
      me.warped[water_tile]: era_2
      seat(2).warped[gold_tile]: era_2
      seat(3).warped[gold_tile]: era_1
      seat(4).warped[gold_tile]: era_1
    start: paradox_phase
    stop_at: power_up
    script:
      - expect:
          me.paradox: 2
          seat(2).paradox: 1
          seat(3).paradox: 1
          seat(4).paradox: 1
