# The Main board: Hex spaces, the Capital, the World Council, the Mine and the Hex Pools

components:
  CapitalAction:
    fields:
      workers: list of Resource
      perform(worker): steps
    state:
      collapsing_tiles: {holds: CollapsingTile, seen_by: nobody, text: Unused Collapsing Capital tiles}
    items:
      - id: construct
        name: Construct
        workers: [scientist, engineer]
        perform: construct_with(worker)
      - id: recruit
        name: Recruit
        workers: [engineer, administrator]
        perform: recruit_with(worker)
      - id: research
        name: Research
        workers: [scientist]
        perform: do_research

  HexSpace:
    fields:
      water: {type: int, default: 0}
      fewest_players: {type: int, default: 2}
      capital: optional CapitalAction
      action(worker): steps
    state:
      occupant: {type: optional Player, text: Exosuit}
      tile: {holds: CollapsingTile, seen_by: everyone, capacity: 1, text: Collapsing Capital tile}
      collapsed: {type: bool, text: Collapsed}
    items: ../components/hex-spaces.yaml

  Exchange:
    fields: {give: cost, get: cost}
    items: ../components/exchanges.csv

definitions:
  in_play(space): count(players) >= space.fewest_players
  available(space): in_play(space) and space.occupant == none and not space.collapsed
  capital_spaces: space in HexSpace where space.capital != none and in_play(space)
  is_full(action): not any(space.capital == action and available(space) for space in HexSpace)
  space_cost(space): if empty(space.tile) then space.water * water else nothing

procedures:
  perform_capital_action(space, worker):
    - for: tile in space.tile
      do:
        may: "Use the tile's bonus: {tile.text}"
        do: set tile.user = me
    - space.capital.perform(worker)
    - for: tile in space.tile where tile.user == me
      do:
        - set tile.user = none
        - tile.afterwards(worker)

  lead_council(worker):
    - set first_player = me
    - say: "{me} becomes First Player"
    - any_of: [copy(worker)]
      text: Copy a Capital Action?
      up_to: 1
      done: Copy nothing

  attend_council(worker):
    one_of: [copy(worker), do_nothing]
    text: Copy a Capital Action

  mine(worker, side_resource):
    - choose: resource
      text: Take a Resource from the Mine pool
      from: kinds(mine_pool)
    - remove resource from mine_pool
    - gain resource + side_resource
    - if: acts_as(worker, engineer)
      then: settle_fate(worker, motivated)
    - announce mined

actions:
  occupy(worker):
    text: "{space}"
    tags: [main_board_space]
    for: space in HexSpace
    when:
      - available(space)
      - space.capital == none or admits(space.capital, worker)
    cost: discounted(space_cost(space))
    do:
      - set space.occupant = me
      - announce paid_for(space_cost(space))
      - if: space.capital == none
        then: space.action(worker)
        else: perform_capital_action(space, worker)

  copy(worker):
    text: Copy {action}
    for: action in CapitalAction
    when:
      - admits(action, worker)
      - is_full(action)
    do: action.perform(worker)

  purify(worker):
    text: Purify Water
    tags: [main_board_space]
    do: gain if acts_as(worker, scientist) then 4 water else 3 water

  trade(worker):
    text: Trade with Nomads
    tags: [main_board_space]
    do:
      - one_of: [exchange, do_nothing]
        text: Make an exchange
      - if: acts_as(worker, administrator)
        then:
          any_of: [exchange]
          text: Make a second exchange?
          up_to: 1
          done: Trade no more

  exchange:
    text: Trade {deal.text}
    for: deal in Exchange
    when: can_pay(deal.give)
    do:
      - pay deal.give
      - gain deal.get

  do_nothing:
    text: Do nothing here
    when: empty_placements
