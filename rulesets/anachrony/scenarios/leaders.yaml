# Each Leader
format: 1
scenarios:
  - name: Haulani places an extra Worker on the Player board
    given:
      me.leader: haulani
      me.buildings: [Factory 201, Factory 204]
      me.engineer: 2
    do: take_turn
    script:
      - moves: [use_leader, engineer, use Factory 201]
      - refused: [use_leader]
      - moves: [player_board engineer, use Factory 204]
      - expect:
          me.resources: 2 titanium + 1 gold

  - name: Zaida buys a Worker shown on the Recruit card, without its bonus
    covers: [AN-R61]
    given:
      me.leader: zaida
      recruit_cards: [Recruit card 7, Recruit card 10]
      me.water: 2
    start: clean_up
    stop_at: preparation
    script:
      - move: yes
      - options: [1 engineer, 1 genius]
      - move: 1 engineer
      - expect:
          me.resources: 1 engineer

  - name: Wolfe swaps Cores and Water before and after powering up
    given:
      me.leader: wolfe
      me.water: 4
    start: power_up
    stop_at: warp
    script:
      - moves: [buy_core, buy_core, done, power bottom left, done, sell_core, done]
      - expect:
          me.resources: 1 exosuit + 7 water

  - name: Samira finds a metal and may buy another, even in the last Era
    covers: [AN-R61]
    given:
      round: 7
      me.leader: samira
      me.water: 2
      me.warped[gold_tile]: era_1
    start: clean_up
    rolls: [uranium]
    script:
      - moves: [yes, 1 gold]
      - expect:
          me.resources: 1 uranium
          owed_tiles: []

  - name: Valerian places Scientists as Geniuses
    given:
      me.leader: valerian
      recruit_pool: 1 genius
      mine_pool: 1 gold
      me.resources: 2 scientist + 2 exosuit
    do:
      - work_on_main_board(scientist)
      - work_on_main_board(scientist)
    script:
      - moves: [occupy Recruit upper, hire genius, 1 vp, occupy Mine with Gold, gold]
      - expect:
          me.busy[motivated]: 1 scientist
          workers_of(genius): 1
          seat(2).placed_as_genius(scientist): false

  - name: Cornella researches at Clean up for 3 Water
    covers: [AN-R60]
    given:
      me.leader: cornella
      me.water: 3
    start: clean_up
    stop_at: preparation
    rolls: [warfare]
    script:
      - moves: [yes, set_shape circle]
      - expect:
          me.water: 0
          me.breakthroughs: [Warfare circle]

  - name: Caratacus takes Water with a Paradox
    given:
      me.leader: caratacus
    do: take_turn
    script:
      - move: use_leader
      - options: [take_paradox]
      - move: take_paradox
      - expect:
          me.resources: 2 water + 1 paradox
      - refused: [use_leader]

  - name: Caratacus pays Water to shed a Paradox
    given:
      me.leader: caratacus
      me.resources: 2 water + 2 paradox
    do: take_turn
    script:
      - moves: [use_leader, shed_paradox]
      - expect:
          me.resources: 1 paradox

  - name: Amena keeps all six Hex slots
    given:
      round: 5
      me.leader: amena
    start: power_up
    stop_at: warp
    script:
      - allowed: [power top left, power top right]
      - moves: [done, done]
      - expect:
          me.water: 6
          seat(2).water: 4
