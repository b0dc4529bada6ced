# Workers: Active (the player's own heap), Tired, or busy on a space

enums:
  # What becomes of a busy Worker at Clean up.
  Fate: [tired, motivated, dies]

display:
  labels: {tired: at work, motivated: Motivated, dies: will die}

each_player:
  tired: {type: amount, text: Tired Workers}
  busy: {type: amount, per: Fate, text: Busy Workers}

definitions:
  worker_types: "[scientist, engineer, administrator, genius]"
  active_workers: type in worker_types where me.resources[type] > 0
  busy_workers: sum(me.busy[fate] for fate in Fate)
  workers_of(type): me.resources[type] + me.tired[type] + busy_workers[type]
  worker_count: sum(workers_of(type) for type in worker_types)

  # A placed Genius is whichever type suits the Action best (AN-R14).
  placed_as_genius(worker): worker == genius
  acts_as(worker, type): worker == type or placed_as_genius(worker)
  admits(space, worker): worker in space.workers or placed_as_genius(worker)

procedures:
  put_to_work(worker): pay worker to me.busy[tired]

  settle_fate(worker, fate):
    - remove worker from me.busy[tired]
    - add worker to me.busy[fate]
    - if: fate != tired
      then:
        say: "{me}'s {worker} {if fate == dies then 'will die' else 'stays Motivated'}"

  gain_tired(workers):
    if: not empty(workers)
    then:
      - add workers to me.tired
      - say: "{me} gains {workers}, Tired"

  wake_workers: gain me.tired from me.tired

  # A Worker cost: Active or Tired, and a Genius is no substitute.
  spend_worker(types):
    one_of: [give_up_active(types), give_up_tired(types)]
    text: Give up a Worker
    auto: true

  lose_worker:
    one_of: [give_up_active(worker_types), give_up_tired(worker_types), give_up_busy]
    text: Morale can fall no further, so you lose a Worker
    auto: true
    otherwise:
      say: "{me} has no Worker to lose"

actions:
  give_up_active(types):
    text: Give up an Active {type}
    for: type in types
    when: me.resources[type] > 0
    do: pay type

  give_up_tired(types):
    text: Give up a Tired {type}
    for: type in types
    when: me.tired[type] > 0
    do: remove type from me.tired

  give_up_busy:
    text: Give up a busy {type}
    for: type in kinds(busy_workers)
    when: busy_workers_can_be_lost
    do:
      - choose: fate
        text: Which one?
        from: Fate
        where: me.busy[fate][type] > 0
        auto: true
      - remove type from me.busy[fate]
