# For bots and reports. Nothing here is a rule of the game.

definitions:
  # Events that count toward a goal, and those that would if they were rotated.
  events_in_place(goal): min(goal.needs, events_toward(goal))
  events_in_hand(goal): min(goal.needs, count(e in captured where e.type == goal.type))

  # What is still to be gathered for the easiest capture that a goal needs.
  space_for(era, side): first(s in Space where s.era == era and (s.action == revising) == (side == revised))
  effort(event, side, means): >-
    3 * count(event.cost - means) + 2 * max(0, empty_slots(space_for(event.era, side)) - means.gem)
  effort_for(goal, means): min(effort(e, goal.side, means) for e in rows[goal.type] + me.reserved where e.type == goal.type)
  least_effort(means): >-
    min((effort_for(goal, means) otherwise 20) for goal in goals where events_in_hand(goal) < goal.needs) otherwise 0

  about_to_be_trapped: any(card.location == me.tile for card in next_enforcement)

analysis:
  # A step toward the faction's goals outweighs any merits that a turn could earn without it.
  estimate: >-
    total
    + sum(20 * events_in_hand(goal) + 10 * events_in_place(goal) for goal in goals)
    + (if me.finished then 50 else 0)
    - least_effort(me.resources + discounts)
    + min(me.gem, 5) + min(me.money, 2)
    - (if about_to_be_trapped then 8 else 0)
  measures:
    events_captured: sum(count(p.captured) for p in players)
    players_finished: count(p in players where p.finished)
    side_jobs_done: sum(count(p.jobs_done) for p in players)
    upgrades_installed: sum(p.upgrade for p in players)
  groups:
    faction: faction
