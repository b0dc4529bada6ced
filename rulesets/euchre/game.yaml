format: 1
name: Euchre
text: One deal for two partnerships. Name trumps, and then take three tricks of the five.
players: {min: 4, max: 4}
include: [display.yaml]

settings:
  stick_the_dealer: {default: true, text: The dealer must name trumps if nobody else does}
  lone_defender: {default: false, text: A defender may also play alone}

enums:
  Suit: [clubs, diamonds, hearts, spades]
  Partnership: [north_south, east_west]
  Side: [makers, defenders]

components:
  Card:
    fields: {suit: Suit, rank: int}
    total: 24
    starts_in: kitty
    items: cards.csv

table:
  kitty: {holds: Card, seen_by: nobody}
  upcard: {holds: Card, seen_by: everyone}
  trick: {holds: Card, seen_by: everyone}
  played: {holds: Card, seen_by: everyone, text: earlier tricks}
  dealer: {type: Player}
  maker: {type: optional Player}
  trumps: {type: optional Suit}
  leader: {type: optional Player}

each_player:
  hand: {holds: Card, seen_by: owner}
  alone: {type: bool, text: Plays alone}
  tricks: {type: int}

definitions:
  partner: after(after(me))
  sits_out: partner.alone
  from_dealers_left: clockwise(after(dealer))
  is_maker: me == maker or partner == maker
  defending: player in from_dealers_left where not player.is_maker

  same_colour(suit):
    by: suit
    table: {clubs: spades, spades: clubs, diamonds: hearts, hearts: diamonds}
  is_jack(card): card.rank == 11
  is_right_bower(card): is_jack(card) and card.suit == trumps
  is_left_bower(card): is_jack(card) and same_colour(card.suit) == trumps
  suit_of(card): if is_left_bower(card) then trumps else card.suit
  rank_of(card): if is_right_bower(card) then 16 else if is_left_bower(card) then 15 else card.rank

  suit_led: suit_of(first(trick))
  suited: card in me.hand where suit_of(card) == suit_led
  playable: if empty(trick) or empty(suited) then me.hand else suited
  winning_suit: if any(suit_of(card) == trumps for card in trick) then trumps else suit_led
  best_card: first(most(card in trick where suit_of(card) == winning_suit by rank_of(card)))
  in_this_trick: player in clockwise(leader) where not player.sits_out

  our_tricks: me.tricks + partner.tricks
  we_play_alone: me.alone or partner.alone

setup:
  - shuffle kitty

phases:
  deal:
    do:
      - roll dealer from players
      - for: player in from_dealers_left
        do: draw 5 from kitty to player.hand
      - draw 1 from kitty to upcard
  ordering_up:
    text: Ordering up
    turns: from_dealers_left
    do:
      one_of: [order_up, pass]
      text: Make {top(upcard).suit} trumps?
  naming:
    text: Naming trumps
    when: maker == none
    turns: from_dealers_left
    do:
      one_of: [name_trumps, pass]
      text: Name another suit as trumps?
  going_alone:
    do:
      - if: maker == none
        then: end game
      - maker.may_go_alone()
      - if: lone_defender
        then:
          for: defender in defending
          do:
            if: not defender.sits_out
            then: defender.may_go_alone()
      - set leader = first(player in from_dealers_left where not player.sits_out)
  play:
    text: Trick
    until: empty(leader.hand)
    phases:
      follow:
        turns: in_this_trick
        do:
          - choose: card
            text: Play a card
            from: playable
          - move card to trick
      collect:
        do:
          - set leader = in_this_trick[position(best_card, trick)]
          - say: "{leader} takes the trick with the {best_card}"
          - add 1 to leader.tricks
          - move trick to played

actions:
  pass:
    when: not (stick_the_dealer and me == dealer and during(naming))
  order_up:
    text: Order up the {top(upcard)}
    do:
      - set maker = me
      - set trumps = top(upcard).suit
      - as: dealer
        do:
          - choose: card
            text: Discard a card, to take the {top(upcard)}
            from: me.hand
          - move card to kitty
          - move upcard to me.hand
      - end ordering_up
  name_trumps:
    text: Make {suit} trumps
    for: suit in Suit where suit != top(upcard).suit
    do:
      - set maker = me
      - set trumps = suit
      - end naming

procedures:
  may_go_alone:
    one_of:
      - {name: with_partner, text: Play with partner}
      - {name: alone, text: Play alone, do: set me.alone = true}
    text: Play this deal without your partner?

scoring:
  team: if me.seat % 2 == 1 then north_south else east_west
  categories:
    made: if is_maker and our_tricks >= 3 and our_tricks < 5 then 1 else 0
    march: if is_maker and our_tricks == 5 then (if we_play_alone then 4 else 2) else 0
    euchre: if not is_maker and our_tricks >= 3 then (if we_play_alone then 4 else 2) else 0
  out_if: maker == none

analysis:
  groups:
    side: if is_maker then makers else defenders
