# For `greedy`, `search` and reports. Nothing here is a rule, and `learned` needs none of it.

analysis:
  # Points so far, plus something for each card: most are worth more once others join them.
  estimate: total + 3 * count(riches) + 6 * count(me.collected)
  measures:
    achievements_claimed: sum(count(player.claimed) for player in players)
