format: 1
name: Duel
text: Rock, paper, scissors, in which a win with rock may pay more.
players: {min: 2, max: 2}
settings:
  rock_pays: {default: 1, min: 1, max: 5, text: Points for a win with rock}
enums:
  Sign: [rock, paper, scissors]
each_player:
  sign: {type: Sign, seen_by: owner}
  rocks: {type: int}
  papers: {type: int}
  points: {type: int}
definitions:
  beats(a, b): (a == rock and b == scissors) or (a == paper and b == rock) or (a == scissors and b == paper)
phases:
  bout:
    until: round == 10
    phases:
      show:
        together:
          - {choose: picked, from: Sign}
          - set me.sign = picked
      settle:
        each_player:
          - reveal me.sign
          - {if: me.sign == rock, then: add 1 to me.rocks}
          - {if: me.sign == paper, then: add 1 to me.papers}
          - if: beats(me.sign, after(me).sign)
            then: add (if me.sign == rock then rock_pays else 1) to me.points
scoring:
  categories:
    points: me.points - after(me).points
analysis:
  play_for: points
  measures:
    rocks_in_20: sum(p.rocks for p in players)
    papers_in_20: sum(p.papers for p in players)
