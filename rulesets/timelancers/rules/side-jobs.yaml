# Side jobs.

components:
  SideJob:
    text: side job
    fields:
      type: Type
      era: Era
      merits: int
    label: "{name} ({merits} {if merits == 1 then 'merit' else 'merits'})"
    total: 28
    starts_in: side_job_deck
    stand_in: The side job cards are invented
    items: ../stand-in/side-jobs.csv

table:
  side_job_deck: {holds: SideJob, seen_by: nobody, refill_from: [side_job_discards], text: Side job deck}
  side_job_discards: {holds: SideJob, seen_by: nobody, text: Side job discards}

each_player:
  side_jobs: {holds: SideJob, seen_by: owner, text: Side jobs}
  jobs_done: {holds: SideJob, seen_by: everyone, text: Side jobs done}

procedures:
  draw_side_jobs(number):
    - draw number from side_job_deck to me.side_jobs
    - while: count(me.side_jobs) > side_job_limit
      do:
        - choose: job
          from: me.side_jobs
          text: You may keep {side_job_limit} side jobs. Discard which?
        - move job to side_job_discards

  do_side_job(event):
    - choose: job
      from: me.side_jobs
      where: job.type == event.type and job.era == event.era
      text: Which side job have you done?
      openly: true
      otherwise: stop
    - move job to me.jobs_done

invariants:
  waiting_players_keep_the_hand_limit: all(count(p.side_jobs) <= max(side_job_limit, 2) for p in players where p != active)
