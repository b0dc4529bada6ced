# Event cards, and capturing them.

enums:
  Type: [cultural, military, science, social]
  Era: [ancient, middle_ages, modern]
  Side: [repeated, revised]
  Sideways: [left, right]

components:
  Event:
    fields:
      type: Type
      era: Era
      year: int   # negative for BCE
      cost: amount
      reward: int   # money for capturing it
      repeat_merits: int
      repeat_ability: Ability
      revise_merits: int
      revise_ability: Ability
    state:
      revised: {type: bool}   # its revise side touches the time machine
    label: "{name} ({abs(year)} {if year < 0 then 'BCE' else 'CE'})"
    total: 56
    starts_in: decks[this.type]
    stand_in: The event cards are invented, but for a few names and figures in the rulebook's examples
    items: ../stand-in/events.csv

table:
  decks: {holds: Event, per: Type, seen_by: nobody, text: Event decks}
  rows: {holds: Event, per: Type, seen_by: everyone, capacity: 3, text: Face-up events}

each_player:
  reserved: {holds: Event, seen_by: everyone, text: Reserved event}

definitions:
  side_of(event): if event.revised then revised else repeated
  merits_on(event, side): if side == revised then event.revise_merits else event.repeat_merits
  ability_on(event, side): if side == revised then event.revise_ability else event.repeat_ability

  face_up_events: event for type in Type for event in rows[type]
  within_reach: face_up_events + me.reserved
  price_of(event): event.cost - discounts
  can_capture(era, means, picks): any(e in within_reach where e.era == era and count(e.cost - means) <= picks)

  spaces_left_of(space): reversed(line(space, left))
  spaces_right_of(space): line(space, right)
  in_date_order(event, space): >-
    all(e.year <= event.year for s in spaces_left_of(space) for e in me.machine[s])
    and all(e.year >= event.year for s in spaces_right_of(space) for e in me.machine[s])

procedures:
  refill_rows:
    for: type in Type
    do: refill rows[type] to 3 from decks[type]

  return_to_deck(event):
    - set event.revised = false
    - move event under decks[event.type]

  capture_event(era, side):
    - choose: event
      from: within_reach
      where: event.era == era and can_pay(price_of(event))
      text: Capture which event?
      label: >-
        Capture {event}, {event.type}, for {price_of(event)}:
        {merits_on(event, side)} merits, {event.reward} money, ability "{ability_on(event, side)}"
    - pay price_of(event)
    - if: machine_is_full
      then: replace_an_event
    - place_in_date_order(event)
    - set event.revised = (side == revised)
    - gain event.reward * money
    - if: side == revised or any_capture_does_side_job
      then: do_side_job(event)
    - if: side == revised
      then: ripple(event, me)
    - check_goals

  replace_an_event:
    - choose: old
      from: captured
      text: Your time machine is full. Give up which event?
      label: Give up {old}, {old.type}, {side_of(old)}
    - return_to_deck(old)

  place_in_date_order(event):
    - choose: space
      from: Space
      where: is_free(space) and in_date_order(event, space)
      text: Put {event} on which action?
      label: Put it on {space}
      otherwise:
        - make_room_for(event)
        - stop
    - move event to me.machine[space]

  make_room_for(event):
    one_of:
      - name: shift_left
        text: Put it on {space}, and shift the older events left
        for: space in Space
        when:
          - not is_free(space) and event_on(space).year <= event.year
          - in_date_order(event, space)
          - any(is_free(s) for s in spaces_left_of(space))
        do: push_in(event, [space] + line(space, left))
      - name: shift_right
        text: Put it on {space}, and shift the later events right
        for: space in Space
        when:
          - not is_free(space) and event_on(space).year >= event.year
          - in_date_order(event, space)
          - any(is_free(s) for s in spaces_right_of(space))
        do: push_in(event, [space] + line(space, right))
    text: There is no free action for {event}

  # Puts the event on the first of the spaces. One that lies there is pushed on to the next, and so on.
  push_in(event, spaces):
    - let space = first(spaces)
    - if: not is_free(space)
      then: push_in(event_on(space), spaces - [space])
    - move event to me.machine[space]

invariants:
  events_lie_in_date_order: all(p.in_date_order(e, s) for p in players for s in Space for e in p.machine[s])
  events_keep_to_their_type: all(e.type == type for type in Type for e in rows[type] + decks[type])
