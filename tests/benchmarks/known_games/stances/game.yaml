format: 1
name: Stances
text: A plan is an action that is taken again and again, unseen. Each scores for every enemy action that it beats.
players: {min: 2, max: 2}
settings:
  lopsided: {default: false, text: "Raiding beats guarding too, and so beats all"}
each_player:
  raids: {type: int, seen_by: owner}
  guards: {type: int, seen_by: owner}
  trades: {type: int, seen_by: owner}
actions:
  raid: {do: add 1 to me.raids}
  guard: {do: add 1 to me.guards}
  trade: {do: add 1 to me.trades}
phases:
  play: {until: round == 5, together: {one_of: [raid, guard, trade]}}
scoring:
  categories:
    raiding: me.raids * (after(me).trades + (if lopsided then after(me).guards else 0))
    guarding: (if lopsided then 0 else me.guards * after(me).raids)
    trading: me.trades * after(me).guards
