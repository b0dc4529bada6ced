# Revising events: the ripple, and time locks.

definitions:
  shaken_by(event): e in captured where e.type == event.type and e.year > event.year

procedures:
  ripple(event, first_to_decide):
    - if: goals_before_ripple
      then: check_goals
    - say: Revising {event} ripples through all later {event.type} events
    - name: rotate_events
      for: p in clockwise(first_to_decide) where not p.finished
      do: p.rotate_unless_locked(p.shaken_by(event))
    - name: flip_tiles
      for: tile in Tile where tile.type == event.type
      do: flip(tile)

  rotate_unless_locked(events):
    - choose: locked
      from: events
      up_to: me.lock
      text: These events are about to rotate. Spend a time lock on any?
      label: Lock {locked}
    - pay count(locked) * lock
    - for: event in events - locked
      do: rotate(event)

  rotate(event):
    - set event.revised = not event.revised
    - say: "{event} rotates and is now {side_of(event)}"
