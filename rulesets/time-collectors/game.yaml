# An unofficial encoding. README.md explains the rules (TC-01...) and the rulings (TC-R1...).
format: 1
name: Time Collectors
text: Turn four dice into a year, travel there, and bring home the best collection of riches.
players: {min: 2, max: 4}
include: [boards.yaml, analysis.yaml, display.yaml]

settings:
  # The printed numbers
  starting_crystals:
    text: Crystals that each player starts with
    default: 1
    min: 0
    max: 6
  achievements_shown:
    text: Achievements laid out at the start
    default: 5
    min: 0
    max: 8
  dice_changes:
    text: The most dice that a player may change in a turn
    default: 2
    min: 0
    max: 4
  future_crystals:
    text: Crystals gained in the future
    default: 2
    min: 0
  riches_goal:
    text: This many riches on one board make the round the last
    default: 10
    min: 1
    max: 12

  # Rulings, where the rulebook can be read two ways
  lone_animal_points:
    text: What an animal with no other beside it scores, -3 or 3 (TC-R1)
    default: -3
  animal_limit_per:
    text: Where the limit of four scoring animals applies (TC-R2)
    default: whole_board
    choices: [whole_board, each_herd]
  two_sets_only:
    text: Only the best two sets of wonders, and of minerals, score (TC-R3)
    default: false
  refill_slots:
    text: When a collected card is replaced on the time line (TC-R5)
    default: at_once
    choices: [at_once, at_round_end]
  reorder_changed_dice:
    text: A player who changes a die may also put the dice in a new order (TC-R10)
    default: false
  start_counts_as_staying:
    text: Going to 8053 on your first turn counts as staying, so it is free of toll (TC-R14)
    default: true
  unlimited_stock:
    text: The stock of crystals never runs out (TC-R18)
    default: false
  pile_face_up:
    text: The top card of the pile can be seen (TC-R22)
    default: true
  round_limit:
    text: Rounds, rifts included, after which an unfinished game is stopped and scored (TC-R25)
    default: 200
    min: 1

enums:
  Kind: [wonder, plant, animal, mineral, book]
  Slot: [slot_1, slot_2, slot_3, slot_4]
  Digit: [thousands, hundreds, tens, units]

resources:
  crystal:
    text: crystal
    plural: crystals
    start: starting_crystals
    supply: if unlimited_stock then none else 24

components:
  Riches:
    fields:
      kind: Kind
      variety: {type: int, default: 0}    # which of the three minerals
      bonus: {type: int, default: 0}      # what a book scores
    total: 50
    starts_in: pile
    stand_in: The names in riches.csv, and how many there are of each mineral and each book, are invented
    items: riches.csv

  Achievement:
    fields:
      points: int
      earned: bool
    label: "{name} ({points} points)"
    total: 8
    starts_in: box
    items:
      - {name: Full column, points: 2, earned: has_full_column}
      - {name: Full row, points: 3, earned: has_full_row}
      - {name: Four wonders, points: 3, earned: owned(wonder) >= 4}
      - {name: One animal, points: 2, earned: owned(animal) >= 1}
      - {name: Five crystals, points: 3, earned: me.crystals >= 5}
      - {name: Three books, points: 4, earned: owned(book) >= 3}
      - {name: Three plants, points: 3, earned: owned(plant) >= 3}
      - {name: Four minerals, points: 5, earned: owned(mineral) >= 4}

  Place:
    text: Pawns
    board: {shape: row}
    fields:
      last_year: int
      visit: steps
    items:
      - name: Before 1984
        last_year: 1983
        visit: visit_era(slot_1)
      - name: 1984
        last_year: 1984
        visit: collect([slot_1, slot_2])
      - name: 1985 to 3960
        last_year: 3960
        visit: visit_era(slot_2)
      - name: 3961
        last_year: 3961
        visit: collect([slot_2, slot_3])
      - name: 3962 to 6256
        last_year: 6256
        visit: visit_era(slot_3)
      - name: 6257
        last_year: 6257
        visit: collect([slot_3, slot_4])
      - name: 6258 to 8052
        last_year: 8052
        visit: visit_era(slot_4)
      - name: 8053
        id: present_day
        last_year: 8053
        visit: visit_present
      - name: The future
        last_year: 9999
        visit: visit_future

table:
  slots:
    text: Time line
    holds: Riches
    per: Slot
    capacity: 1
    seen_by: everyone
  pile:
    text: Pile
    holds: Riches
    seen_by: nobody
    top_seen_by: if pile_face_up then everyone else nobody
  discards:
    text: Discards
    holds: Riches
    seen_by: everyone
  on_offer:
    text: Achievements on offer
    holds: Achievement
    seen_by: everyone
  box:
    text: Box
    holds: Achievement
    seen_by: nobody

each_player:
  dice:
    text: Dice behind the screen
    type: list of 4 int
    seen_by: owner
  date:
    text: Date
    type: list of 4 int
  place:
    text: Pawn
    type: Place
    start: present_day
  at_start:
    text: Yet to make a first trip
    type: bool
    start: true
  has_moved:
    text: Has moved this round
    type: bool
  collected:
    text: Finds
    holds: Riches
    seen_by: everyone
  board:
    text: Collection
    holds: Riches
    per: Space
    capacity: 1
    seen_by: everyone
  reserved:
    text: Reserved spaces
    type: list of Reservation
    start: mark in Reservation where mark.seat == me.seat
  claimed:
    text: Achievements
    holds: Achievement
    seen_by: everyone

definitions:
  # Travelling
  year: 1000 * me.date[1] + 100 * me.date[2] + 10 * me.date[3] + me.date[4]
  destination: first(place in Place where year <= place.last_year)
  in_a_rift: any(other.year == me.year for other in others(me))
  staying: destination == me.place and (start_counts_as_staying or not me.at_start)
  there_first: other in others(me) where other.has_moved and other.place == destination
  owes_toll: not empty(there_first) and not staying and me.crystals > 0

  # The collection board
  filled(space): not empty(me.board[space])
  marks_on(space): mark in me.reserved where mark.space == space
  space_pays(space): sum(mark.crystals for mark in marks_on(space))
  allows(space, card): all(mark.only == none or mark.only == card.kind for mark in marks_on(space))
  room_for(card): space in Space where not filled(space) and allows(space, card)
  placeable: card in me.collected where not empty(room_for(card))
  riches: card for space in Space for card in me.board[space]
  spaces_with(kind): space in Space where filled(space) and top(me.board[space]).kind == kind
  owned(kind): count(spaces_with(kind))
  kinds_owned: count(kind in Kind where owned(kind) > 0)
  row_is_full(row): all(filled(space) for space in Space where space.row == row)
  column_is_full(column): all(filled(space) for space in Space where space.column == column)
  has_full_row: any(row_is_full(space.row) for space in Space where space.column == 1)
  has_full_column: any(column_is_full(space.column) for space in Space where space.row == 1)

  # Wonders and minerals score in sets
  scoring_sets(sizes): if two_sets_only then take(2, sizes) else sizes
  wonder_sets: batches(owned(wonder), 3)
  wonder_points(size):
    by: size
    table: {1: 3, 2: 7, 3: 12}
  mineral_sets: sets(card.variety for card in riches where card.kind == mineral)
  mineral_points(size):
    by: size
    table: {1: 0, 2: 8, 3: 16}

  # Plants want space
  crowded(space): any(beside in spaces_with(plant) for beside in neighbours(space))

  # Animals want company. Herds are ranked largest first, and four animals count.
  herds: groups(spaces_with(animal))
  allowance(rank): if animal_limit_per == each_herd then 4 else 4 - sum(take(rank - 1, herds))
  counted(rank): min(herds[rank], allowance(rank))
  herd_points(size):
    by: size
    table: {2: 6, 3: 12, 4: 20}
  herd_score(rank): if herds[rank] == 1 then lone_animal_points else herd_points(counted(rank))

setup:
  - shuffle pile
  - refill_time_line
  - shuffle box
  - draw achievements_shown from box to on_offer

round_cap: round_limit

phases:
  game_round:
    text: Round
    until: any(count(player.riches) >= riches_goal for player in players)
    phases:
      set_dates:
        text: Adjusting the time machine
        together:
          - roll me.dice from 0..9 times 4
          - choose: digits
            text: Make a year from your dice, first digit first
            from: me.dice
            label: digit {digits}
            exactly: all
            auto: true
        then:
          - reveal digits
          - set me.date = digits
          - set me.dice = []
          - say: "{me} sets the machine to {year}"

      rift:
        text: Temporal rift
        when: any(player.in_a_rift for player in players)
        do:
          - say: Matching dates tear a rift in time
          - name: rift_penalty
            for: player in players where player.in_a_rift
            do:
              as: player
              do: lose 1 crystal
          - restart game_round

      travel:
        text: Travelling through time
        turns: player in players by player.year descending
        do:
          - change_dice
          - move_pawn
          - me.place.visit
          - place_riches
          - name: achievement
            any_of: [claim]
            text: Claim an achievement?
            up_to: 1
            done: Claim nothing

      close_loop:
        text: Closing the time loop
        do: refill_time_line

triggers:
  clear_dates:    # for a new round, and after a rift
    on: start of set_dates
    do:
      - set me.date = []
      - set me.has_moved = false

actions:
  change_die:
    text: Change the {digit} die
    for: digit in Digit
    once_per: turn
    cost: 1 crystal
    do:
      - let die = position(digit, Digit)
      - choose: value
        text: Change the {me.date[die]} to what?
        from: 0..9
        where: value != me.date[die]
        label: digit {value}
      - set me.date[die] = value

  discard_from:
    text: Discard {top(slots[slot])} from {slot}
    for: slot in Slot
    when: not empty(slots[slot])
    do: replace(slot)

  claim:
    text: Claim {achievement}
    for: achievement in on_offer
    when: achievement.earned
    do: move achievement to me.claimed

procedures:
  change_dice:
    - let revealed_year = year
    - any_of: [change_die]
      text: Your date is {year}. Change a die?
      up_to: dice_changes
      done: Travel to {year} ({destination})
    - if: reorder_changed_dice and year != revealed_year
      then:
        - choose: digits
          text: Put your dice in order again, first digit first
          from: me.date
          label: digit {digits}
          exactly: all
          auto: true
        - set me.date = digits

  move_pawn:
    - say: "{me} travels to {year} ({destination})"
    - name: toll
      if: owes_toll
      then:
        - choose: host
          text: Pay the toll to whom?
          from: there_first
          auto: true
        - pay 1 crystal to host
    - set me.place = destination
    - set me.has_moved = true
    - set me.at_start = false

  # What each place offers
  visit_era(slot):
    - any_of:
        - name: redraw
          text: Discard {top(slots[slot])} for the next card
          when: not empty(slots[slot])
          cost: 1 crystal
          do: replace(slot)
      text: Collect this era's card, or pay to replace it?
      done: Collect what is here
    - collect([slot])

  visit_future:
    - gain future_crystals * crystal
    - any_of: [discard_from]
      text: Replace a card on the time line?
      up_to: 1
      done: Leave the time line as it is

  visit_present:
    one_of:
      - name: collect_first
        text: Collect the card, then look into the future
        do:
          - collect_present
          - visit_future
      - name: future_first
        text: Look into the future, then collect the card
        do:
          - visit_future
          - collect_present

  collect_present:
    - collect([slot_4])
    - fill(slot_4)

  collect(chosen):
    for: slot in chosen
    do:
      - move slots[slot] to me.collected
      - if: refill_slots == at_once
        then: fill(slot)

  # Every collected card is placed if any order allows it; otherwise one with no room is discarded.
  place_riches:
    try:
      while: not empty(me.collected)
      do: place_one
    otherwise:
      - while: not empty(placeable)
        do: place_one
      - move me.collected to discards
      - rebuild_pile

  place_one:
    - choose: card
      text: Place which card first?
      from: placeable
      auto: true
    - choose: space
      text: Place {card} where?
      from: room_for(card)
      label: "{space}{if space_pays(space) > 0 then ' (crystal space)' else ''}"
    - move card to me.board[space]
    - gain space_pays(space) * crystal

  # The time line and the pile
  refill_time_line:
    for: slot in Slot
    do: fill(slot)

  fill(slot):
    - refill slots[slot] to 1 from pile
    - rebuild_pile

  replace(slot):
    - move slots[slot] to discards
    - rebuild_pile
    - fill(slot)

  rebuild_pile:
    if: empty(pile) and not empty(discards)
    then:
      - move discards to pile
      - shuffle pile

scoring:
  categories:
    wonders: sum(wonder_points(size) for size in scoring_sets(wonder_sets))
    plants: 4 * count(space in spaces_with(plant) where not crowded(space))
    animals: sum(herd_score(rank) for rank in 1..count(herds) where counted(rank) > 0)
    minerals: sum(mineral_points(size) for size in scoring_sets(mineral_sets))
    books: sum(card.bonus for card in riches)
    achievements: sum(achievement.points for achievement in me.claimed)
    crystals: me.crystals
  rank_by:
    - total
    - me.crystals

invariants:
  reserved_spaces_hold_their_kind: >-
    all(player.allows(space, card) for player in players for space in Space for card in player.board[space])
  pile_is_rebuilt_at_once: not empty(pile) or empty(discards)
  achievements_are_not_replaced: >-
    count(on_offer) + sum(count(player.claimed) for player in players) <= achievements_shown
