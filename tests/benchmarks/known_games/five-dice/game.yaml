format: 1
name: Five Dice
players: {min: 1, max: 4}
enums:
  Box: [ones, twos, threes, fours, fives, sixes, triple, quad, house, small_run, large_run, five_alike, chance]
table:
  dice: {type: list of 5 int}
each_player:
  sheet: {type: optional int, per: Box}
definitions:
  alike: max(count(d in dice where d == f) for f in 1..6)
  run(n): any(all(s + i in dice for i in 0..n - 1) for s in 1..3)
  worth(box):
    by: box
    table:
      triple: if alike >= 3 then sum(dice) else 0
      quad: if alike >= 4 then sum(dice) else 0
      house: if alike == 3 and count(distinct(dice)) == 2 then 25 else 0
      small_run: if run(4) then 30 else 0
      large_run: if run(5) then 40 else 0
      five_alike: if alike == 5 then 50 else 0
      chance: sum(dice)
    else: sum(d in dice where d == position(box, Box))
phases:
  play:
    until: round == 13
    turns: players
    do:
      - roll dice from 1..6 times 5
      - any_of: [reroll]
        up_to: 2
      - choose: box
        from: Box
        where: me.sheet[box] == none
        label: "{box} for {worth(box)}"
      - set me.sheet[box] = worth(box)
actions:
  reroll:
    do:
      - choose: thrown
        from: dice
        at_least: 1
        up_to: 5
      - roll fresh from 1..6 times count(thrown)
      - set dice = dice - thrown + fresh
scoring:
  categories:
    boxes: sum(me.sheet[b] otherwise 0 for b in Box)
    bonus: if sum(me.sheet[b] otherwise 0 for b in take(6, Box)) >= 63 then 35 else 0
invariants:
  five_dice: count(dice) in [0, 5]
analysis:
  play_for: points
