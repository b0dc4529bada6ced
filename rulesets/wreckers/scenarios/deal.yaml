format: 1
scenarios:
  - name: Six players have two wreckers, and a first watch of two
    covers: [WR-1, WR-2]
    players: 6
    script:
      - expect: {count(p in players where p.is_wrecker): 2, watch_size: 2}

  - name: Ten players have four wreckers, and a last watch of five
    covers: [WR-1, WR-2]
    players: 10
    given: {ships_saved: 2, ships_wrecked: 2}
    script:
      - expect: {count(p in players where p.is_wrecker): 4, watch_size: 5}
