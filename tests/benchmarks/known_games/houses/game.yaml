format: 1
name: Houses
text: >
  A plan is a first choice. Each house gains against one other, so that they beat each other in a circle. A banner makes
  no difference, and working is always better than resting.
players: {min: 2, max: 3}
settings:
  secret: {default: false, text: Houses are chosen at the same time}
  lopsided: {default: false, text: "The Foxes beat the Owls too, and so beat all"}
enums:
  House: [foxes, bears, owls]
  Banner: [red, blue]
each_player:
  house: {type: House}
  banner: {type: Banner}
  points: {type: int}
definitions:
  beats(a, b): >
    (a == foxes and b == bears) or (a == bears and b == owls)
    or (if lopsided then a == foxes and b == owls else a == owls and b == foxes)
  edge: count(rival in others(me) where beats(me.house, rival.house))
procedures:
  join: [{choose: picked, from: House}, set me.house = picked]
actions:
  work: {do: [roll die from 1..6, add die + 2 * edge to me.points]}
  rest: {do: add 1 to me.points}
phases:
  in_secret: {when: secret, together: join()}
  in_turn: {when: not secret, turns: players, do: join()}
  colours: {turns: players, do: [{choose: colour, from: Banner}, set me.banner = colour]}
  seasons: {until: round == 3, turns: players, do: {one_of: [work, rest]}}
scoring:
  categories: {points: me.points}
