# Where things lie on the screen. Nothing here is a rule.

display:
  colours:
    wonder: orange
    plant: green
    animal: red
    mineral: purple
    book: blue
  labels:
    slot_1: Before 1984
    slot_2: 1985 to 3960
    slot_3: 3962 to 6256
    slot_4: 6258 to 8052

  icons:
    crystal: diamond-stone
    wonder: pyramid
    plant: sprout
    animal: paw
    mineral: hexagon-multiple
    book: book-open-variant
    Achievement: trophy

  table:
    time_line:
      for: place in Place
      width: 12
      columns: 9
      look: cards
      ends: change_die    # a click on your destination travels there
      picks_when: count(me.date) == 4 and place == destination
      show:
        columns: 1
        show:
          - for: slot in Slot where 2 * position(slot, Slot) - 1 == position(place, Place)
            text: ""
            picks: slot
            show:
              picks: [redraw, collect_first]
              ends: redraw    # a click on this era's card collects it, or replaces it
              picks_when: place == me.place or (me.place == present_day and slot == slot_4)
              show: slots[slot]
          - player in players where player.place == place
          - when: position(place, Place) in [2, 4, 6]
            note: Take the cards on both sides
          - when: place == present_day
            note: Take the card to the left, and visit the future too
          - when: place == last(Place)
            picks: future_first
            note: Gain {future_crystals * crystal}, and you may replace a card
    pile: {look: pile, show: pile}
    discards: {look: pile, show: discards}
    achievements: {look: cards, show: on_offer}
    stock: {when: not unlimited_stock, show: supply}

  each_player:
    time_machine:
      show:
        - {when: empty(me.date), picks: digits, show: me.dice}
        - for: digit in Digit
          when: count(me.date) == 4
          picks: change_die
          look: dice
          show: me.date[position(digit, Digit)]
    crystals: me.resources
    finds: {when: not empty(me.collected), show: me.collected}
    achievements: {when: not empty(me.claimed), look: small, show: me.claimed}
    collection:
      text: "Collection: {count(riches)} of {riches_goal}. Points so far: {total}"
      width: 12
      look: cards
      show: me.board

  faces:
    Space:
      show:
        for: mark in marks_on(this) where not filled(this)
        text: "{mark.only} only"
        show: mark.crystals * crystal
    Riches:
      note: ""
      show:
        - {when: this.kind == wonder, note: "A set of 1/2/3 scores {wonder_points(1)}/{wonder_points(2)}/{wonder_points(3)}"}
        - {when: this.kind == plant, note: 4 points if no plant is beside it}
        - when: this.kind == animal
          note: "1/2/3/4 side by side score {lone_animal_points}/{herd_points(2)}/{herd_points(3)}/{herd_points(4)}"
        - {when: this.kind == mineral, note: "Mineral: 2/3 different ones score {mineral_points(2)}/{mineral_points(3)}"}
        - when: this.kind == book
          note: "2 points for each {if this.name == 'Book of variety' then 'kind of riches' else 'one'} that you end with"
        - {when: this.kind == book and owner(this) == me, note: "Now {this.bonus}"}
    Achievement:
      text: "{this.name}"
      note: "{this.points} points"

  hide: [at_start, has_moved, box, reserved]

  print:
    Riches: {size: mini}         # so that a collection board fits on one sheet
    Achievement: {size: mini}
    Place: {size: 47x44mm}
    Reservation: {as: nothing}   # the boards show them

  reasons:
    achievement.earned: you have not achieved it
    value != me.date[die]: ""
    not empty(slots[slot]): there is no card there
    me.crystals: "{me.crystals * crystal}"
