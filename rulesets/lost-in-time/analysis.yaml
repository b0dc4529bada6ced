# For `greedy`, `search` and reports. Nothing here is a rule, and `learned` needs none of it.

definitions:
  shortfall: if overshot or empty(me.timeline) then 200 else min(years_off, 200)
  earlier_of(cards): if empty(me.timeline) then count(cards) else count(card in cards where card.year < earliest.year)
  bonus_years: if empty(me.timeline) then 0 else final_year - latest.year
  cards_too_late: count(card in me.hand where card.year + bonus_years > target_year)
  next_direction: if empty(discard_pile) then direction else top(discard_pile).arrow
  wanted_direction: if years_off < 40 or overshot then past else future
  last_round: any(count(player.timeline) >= timeline_goal for player in players)
  in_the_lead: all(shortfall < player.shortfall for player in others(me))

analysis:
  # Get near the target, then steer to the past, where there must be room to fill the timeline.
  estimate: >-
    15 * count(me.timeline) - shortfall - 2 * min(shortfall, 40)
    + 3 * min(earlier_of(Card), 30) + 10 * earlier_of(me.hand)
    + (if next_direction == wanted_direction then 40 else 0)
    - 15 * cards_too_late - 15 * me.turns_to_miss
    - (if overshot then 100 else 0)
    + (if last_round and in_the_lead then 250 else 0)
  measures:
    players_overshooting: count(player in players where player.overshot)
