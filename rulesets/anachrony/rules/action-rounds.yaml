# Phase 5: Action rounds

each_player:
  passed: {type: bool, text: Has passed}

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
    - announce action_turn_ends

  # The cost of an Action, less any discount on the turn.
  pay_for(price):
    - pay discounted(price)
    - announce paid_for(price)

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
      - announce placement_begins
      - work_on_main_board(worker)
      - announce placement_ends

  player_board:
    text: Place {1 * worker} on the Player board
    for: worker in active_workers
    do:
      - announce placement_begins
      - work_on_player_board(worker)
      - announce placement_ends

  pass:
    text: Pass for the rest of the Era
    do: set me.passed = true
