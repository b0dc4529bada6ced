format: 1
name: Gentle rifts
text: A rift still costs a crystal, but the round goes on, the lower seat first

changes:
  - remove: restart game_round
    in: phases.game_round.phases.rift

scenarios:
  - name: The matching players pay, keep their dates, and go in seat order
    players: 3
    given:
      seat(1).date: [1, 2, 3, 4]
      seat(2).date: [5, 5, 5, 5]
      seat(3).date: [5, 5, 5, 5]
      seat(2).crystals: 2
    start: rift
    script:
      - player: 2
        expect:
          round: 1
          player.year for player in players: [1234, 5555, 5555]
          player.crystals for player in players: [1, 1, 0]
