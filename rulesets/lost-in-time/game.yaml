# An unofficial encoding. README.md explains the rules (LT-01...) and the rulings (LT-R1...).
format: 1
name: Lost in Time
text: Build a timeline that ends as near 2031 as you dare, without passing it.
players: {min: 2, max: 4}
include: [analysis.yaml, display.yaml]

settings:
  # The printed numbers
  target_year:
    text: The best final year; any later one loses
    default: 2031
  hand_size:
    text: Cards in each hand at the start of a round
    default: 5
    min: 1
    max: 10
  discard_limit:
    text: The most cards that one action discards
    default: 2
    min: 1
  timeline_goal:
    text: A timeline this long makes the round the last
    default: 8
    min: 1
  vip_years:
    text: Bonus years for each VIP on a timeline
    default: 10
  disaster_years:
    text: Bonus years for each Disaster on a timeline
    default: 20

  # The printed optional rule
  payment_chips:
    text: Chips on a timeline earn bonus years (LT-37)
    default: false
  chip_years:
    text: Bonus years for each chip, if payment_chips is on
    default: 3

  # Rulings, where the rulebook can be read two ways
  disaster_costs:
    text: What the victim of a Disaster loses (LT-R2)
    default: whole_turn
    choices: [whole_turn, action_only]
  disasters_stack:
    text: Each Disaster waiting on a player costs a turn of its own (LT-R4)
    default: true
  missed_turn_is_stuck:
    text: A turn lost to a Disaster counts as being stuck (LT-R5)
    default: false
  may_attack_with_last_fit:
    text: Your only card that fits may be played on an opponent (LT-R13)
    default: true
  turn_next_card_at_once:
    text: When a sideways card is lost, another is turned straight away (LT-R16)
    default: false
  lost_card_goes_to:
    text: Where a card lost from a timeline goes (LT-R17)
    default: the_side_pile
    choices: [the_side_pile, the_discard_pile]
  least_overshoot_wins:
    text: If everyone passes the target year, the nearest wins (LT-R21)
    default: false
  round_limit:
    text: Rounds after which an unfinished game is stopped and scored (LT-R29)
    default: 200
    min: 1

enums:
  Direction: [future, past]
  Kind: [event, vip, disaster]
  Period: [antiquity, middle_ages, renaissance, enlightenment, modern_times]

components:
  Card:
    fields:
      year: int
      kind: Kind
      period: optional Period
      arrow: Direction
      chips: {type: int, default: 0}
    label: >-
      {name}{if kind == vip then ' VIP' else ''}{if kind == disaster then ' Disaster' else ''}
      ({arrow}{if chips == 1 then ', chip' else ''}{if chips > 1 then ', chips' else ''})
    total: 75
    starts_in: draw_pile
    stand_in: All but four of the dates in cards.csv are invented, as are all its arrows and chips
    items: cards.csv

table:
  direction:
    text: Direction of travel
    type: Direction
    start: future
  dealer:
    text: Dealer
    type: Player
    start: seat(1)
  draw_pile:
    text: Draw pile
    holds: Card
    seen_by: nobody
    refill_from: [discard_pile, side_pile]
  discard_pile:
    text: Discard pile
    holds: Card
    seen_by: everyone
  side_pile:
    text: Side pile
    holds: Card
    seen_by: everyone

each_player:
  hand:
    text: Hand
    holds: Card
    seen_by: owner
  timeline:
    text: Timeline
    holds: Card
    seen_by: everyone
  sideways:
    text: Turned sideways
    type: optional Card
  turns_to_miss:
    text: Turns to miss
    type: int

definitions:
  # Travelling in time
  earliest: first(me.timeline)
  latest: last(me.timeline)
  end_card: if direction == future then latest else earliest
  beyond_the_end(card): if direction == future then card.year > latest.year else card.year < earliest.year
  fits(card): empty(me.timeline) or beyond_the_end(card)
  playable: card in me.hand where fits(card)
  can_travel: not empty(playable)

  # Playing a card on an opponent
  is_last_fit(card): fits(card) and count(playable) == 1
  can_spare(card): may_attack_with_last_fit or not is_last_fit(card)
  holding_cards: opponent in others(me) where count(opponent.hand) > 0

  # The final year
  on_timeline(kind): count(card in me.timeline where card.kind == kind)
  chips_held: sum(card.chips for card in me.timeline)
  final_year: total    # the sum of the categories under `scoring`
  years_off: abs(target_year - final_year)
  overshot: final_year > target_year
  all_overshot: all(player.overshot or empty(player.timeline) for player in players)
  overshoot_forgiven: least_overshoot_wins and all_overshot

setup:
  - shuffle draw_pile

round_cap: round_limit

phases:
  game_round:
    text: Round
    until: any(count(player.timeline) >= timeline_goal for player in players)
    phases:
      pass_chronos:
        text: Passing the Chronos card
        when: round > 1
        do:
          - set dealer = after(dealer)
          - name: set_direction
            if: not empty(discard_pile)
            then: set direction = top(discard_pile).arrow
      deal:
        text: Dealing
        do:
          - say: "{dealer} deals. This round travels to the {direction}"
          - name: refill_hands
            for: player in clockwise(after(dealer))
            do: refill player.hand to hand_size from draw_pile
      play:
        text: Turns
        turns: clockwise(after(dealer))
        do:
          - name: act
            if: me.turns_to_miss > 0
            then: suffer_disaster
            else:
              one_of: [action]
              text: Take one action, then travel to the {direction}
          - travel

actions:
  skip:
    text: Skip the action
    tags: [action]
    do: []

  play_vip:
    text: Play {card} to steal a card
    tags: [action]
    for: card in me.hand where card.kind == vip
    when:
      - can_spare(card)
      - not empty(holding_cards)
    do:
      - move card to side_pile
      - choose: victim
        text: Steal from whom?
        from: holding_cards
        auto: true
      - draw 1 at random from victim.hand to me.hand

  play_disaster:
    text: Play {card} to make an opponent miss a turn
    tags: [action]
    for: card in me.hand where card.kind == disaster
    when: can_spare(card)
    do:
      - move card to side_pile
      - choose: victim
        text: Who misses a turn?
        from: others(me)
        auto: true
      - if: disasters_stack or victim.turns_to_miss == 0
        then: add 1 to victim.turns_to_miss

  discard:
    text: Discard cards
    tags: [action]
    do:
      - let could_travel = can_travel
      - choose: cards
        text: Discard which? The arrow on the top discard steers the next round
        from: me.hand
        at_least: 1
        up_to: discard_limit
      - move cards to discard_pile
      - require can_travel or not could_travel

procedures:
  travel:
    - choose: card
      text: Travel to the {direction} with which card?
      from: me.hand
      where: fits(card)
      openly: true
      otherwise:
        - get_stuck
        - stop
    - if: direction == future
      then: move card to me.timeline
      else: move card to front of me.timeline
    - set me.sideways = none

  get_stuck:
    - say: "{me} cannot travel to the {direction}"
    - if: me.sideways == none
      then: turn_end_card
      else: lose_sideways_card

  turn_end_card:
    if: not empty(me.timeline)
    then:
      - set me.sideways = end_card
      - say: "{me} turns {end_card} sideways"

  lose_sideways_card:
    - if: lost_card_goes_to == the_side_pile
      then: move me.sideways to side_pile
      else: move me.sideways to discard_pile
    - set me.sideways = none
    - if: turn_next_card_at_once
      then: turn_end_card

  suffer_disaster:
    - remove 1 from me.turns_to_miss
    - if: disaster_costs == action_only
      then:
        say: "{me} loses the action to a Disaster"
      else:
        - say: "{me} loses the turn to a Disaster"
        - if: missed_turn_is_stuck
          then: get_stuck
        - end turn

scoring:
  categories:
    latest_card: if empty(me.timeline) then 0 else latest.year
    vips: vip_years * on_timeline(vip)
    disasters: disaster_years * on_timeline(disaster)
    chips: if payment_chips then chip_years * chips_held else 0
  out_if: empty(me.timeline) or (overshot and not overshoot_forgiven)
  rank_by:
    - -years_off
    - count(me.timeline)
    - chips_held

invariants:
  timelines_run_in_order: >-
    all(position(early, player.timeline) < position(late, player.timeline)
    for player in players for early in player.timeline for late in player.timeline
    where early.year < late.year)
  sideways_card_is_at_an_end: >-
    all(player.sideways == none or player.sideways == player.earliest or player.sideways == player.latest
    for player in players)
  hands_within_limit: all(count(player.hand) <= hand_size for player in players)
