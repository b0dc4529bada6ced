# Phase 5: Action rounds

each_player:
  passed: {type: bool, text: Has passed}
  placing: {type: bool, text: Is placing a Worker}
  discount_used: {type: bool, text: Has saved Water this turn}

definitions:
  water_discount: 0
  discounted(price): price - water_discount * water
  can_afford(price): can_pay(discounted(price))

procedures:
  take_turn:
    - any_of: [free_action]
      text: Take Free Actions, then place a Worker or pass
      ending_with: [pass, main_board, player_board]
    - if: free_actions_after_placing and not me.passed
      then:
        any_of: [free_action]
        done: End your turn
    - set me.discount_used = false

  # The cost of an Action, less any discount on the turn.
  pay_for(price):
    - pay discounted(price)
    - use_discount_on(price)

  use_discount_on(price):
    if: water_discount > 0 and price.water > 0
    then: set me.discount_used = true

  work_on_main_board(worker):
    - pay 1 exosuit
    - add 1 to me.exosuits_out
    - put_to_work(worker)
    - one_of: [main_board_space(worker)]
      text: Where does the {worker} go?

  work_on_player_board(worker):
    - put_to_work(worker)
    - one_of: [worker_space(worker)]
      text: Where does the {worker} go?

actions:
  main_board:
    text: Send {1 * worker} in an Exosuit to the Main board
    for: worker in active_workers
    when: me.exosuit > 0
    do:
      - set me.placing = true
      - work_on_main_board(worker)
      - set me.placing = false

  player_board:
    text: Place {1 * worker} on the Player board
    for: worker in active_workers
    do:
      - set me.placing = true
      - work_on_player_board(worker)
      - set me.placing = false

  pass:
    text: Pass for the rest of the Era
    do: set me.passed = true
