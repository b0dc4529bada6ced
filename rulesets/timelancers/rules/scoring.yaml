# Calculating merits.

definitions:
  age_of_oldest(events): max(-event.year for event in events) otherwise -9999

scoring:
  categories:
    captured_events: sum(merits_on(event, side_of(event)) for event in captured)
    faction_goals: 2 * count(me.goal_markers)
    side_jobs: sum(job.merits for job in me.jobs_done)
    time_locks: me.lock
    upgrades: me.upgrade
    money: me.money / 5
    resources: resources_held / 3
  rank_by:
    - total
    - count(captured)
    - age_of_oldest(captured)
