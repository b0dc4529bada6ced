# Set-up

components:
  Path:
    fields:
      assets: amount                 # with the Active Workers
      tired: amount
      extra: steps
    items: ../components/paths.yaml
  Leader:
    fields:
      path: Path
      free_action: steps
    owner: first(player in players where player.leader == this)
    items: ../components/leaders.yaml

table:
  first_player: {type: Player, text: First Player}
  player_order: {type: list of Player, start: players, text: Player order}

each_player:
  path: {type: optional Path, text: Path}
  leader: {type: optional Leader, text: Leader}

definitions:
  water_for_going(place):
    by: place
    table: {1: 0, 2: 1, 4: 2}

procedures:
  lay_out_table:
    - shuffle recruit_deck
    - shuffle mine_deck
    - for: type in BuildingType
      do: shuffle primary_stack[type]
    - shuffle superproject_deck
    - draw 1 from superproject_deck to era_1.superproject
    - shuffle endgame_deck
    - pick_endgame_conditions

  pick_endgame_conditions: refill endgame_conditions to 5 from endgame_deck

  choose_path:
    - choose: path
      text: Choose your Path
      from: Path
      where: not any(player.path == path for player in players)
      auto: true
    - set me.path = path
    - roll me.evacuation from side in EvacuationCondition where side.path == path
    - say: "{me}'s Evacuation condition: {me.evacuation.text}"

  take_starting_assets:
    - gain me.path.assets
    - gain_tired(me.path.tired)
    - me.path.extra

  choose_leader:
    - choose: leader
      text: Choose your Leader
      from: Leader
      where: leader.path == me.path
      label: "{leader}: {leader.text}"
    - set me.leader = leader

  pick_first_player: roll first_player from players

  pay_for_player_order:
    for: player in player_order
    do:
      as: player
      do: gain water_for_going(position(me, player_order)) * water
