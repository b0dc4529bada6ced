format: 1
name: Second wind
text: House rule. Whoever has the lowest score at the Impact gets 2 Energy Cores

changes:
  - add:
      for: player in least(p in players by p.total)
      do:
        as: player
        do: gain 2 energy
    to: procedures.resolve_impact

scenarios:
  - name: Everyone in last place gets two Energy Cores at the Impact
    players: 3
    given:
      round: 4
      endgame_conditions: []
      me.vp: 1
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          me.energy: 0
          seat(2).energy: 2
          seat(3).energy: 2

  - name: Other Eras give nothing
    given:
      round: 3
      endgame_conditions: []
      me.vp: 1
    start: clean_up
    stop_at: preparation
    script:
      - expect:
          seat(2).energy: 0
