format: 1
name: Curator
text: Before placing your finds, you may pay a crystal to move a card on your board

actions:
  rearrange:
    text: Move {top(me.board[old])} from {old}
    for: old in Space where filled(old)
    when: not empty(room_for(top(me.board[old])))
    cost: 1 crystal
    do:
      - let card = top(me.board[old])
      - choose: space
        text: Move {card} where?
        from: room_for(card)
      - move card to me.board[space]    # a crystal space pays only for a new card

changes:
  - insert:
      any_of: [rearrange]
      text: Move a card on your board?
      up_to: 1
      done: Move nothing
    before: place_riches    # so a crystal space's reward still waits for the next turn (TC-36)
    in: phases.game_round.phases.travel

defaults:
  setup: false
  given:
    seat(1).crystals: 0
    seat(1).date: [9, 0, 0, 0]
    seat(2).date: [1, 0, 0, 0]
  start: travel
scenarios:
  - name: One move parts two plants for a crystal, and reserved spaces still apply
    given:
      me.board[r1c1]: [Plant]
      me.board[r2c1]: [Plant]
    script:
      - options: [rearrange r1c1, rearrange r2c1, done]
      - move: rearrange r2c1
      - refused: [r1c2, r2c3]
        move: r3c4
      - player: 2
        scores:
          1: {plants: 8, crystals: 1}

  - name: Moving onto a crystal space earns nothing
    given:
      me.board[r1c1]: [Wonder]
    script:
      - moves: [rearrange r1c1, r1c2]
      - expect:
          me.board[r1c2]: [Wonder]
          me.crystals: 1

  - name: The crystal from a crystal space cannot pay for a move in the same turn
    covers: [TC-36]
    given:
      me.date: [7, 0, 0, 0]
      me.board[r1c1]: [Plant]
      slots[slot_4]: [Wonder]
      slots[slot_1]: [Animal]
    script:
      - move: r1c2
      - player: 2
        expect:
          seat(1).crystals: 1
