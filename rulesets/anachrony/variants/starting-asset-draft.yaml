format: 1
name: Starting Asset Draft
text: Players draft four cards for their starting assets, and the cards decide who goes first

settings:
  draft_pays_order_water:
    default: true
    text: Later places in the player order still get their extra Water (AN-R49)

components:
  AssetCard:
    text: Starting Asset card
    fields:
      number: int
      assets: amount
      tired: amount
      breakthroughs: {type: int, default: 0}
    total: 16
    starts_in: asset_deck
    stand_in: The Starting Asset cards are invented
    items: data/starting-asset-cards.csv

table:
  asset_deck: {holds: AssetCard, seen_by: nobody, text: Unused Starting Asset cards}

each_player:
  asset_hand: {holds: AssetCard, seen_by: owner, text: Starting Asset hand}
  asset_cards_passed: {holds: AssetCard, seen_by: owner, text: Cards received}
  asset_cards_kept: {holds: AssetCard, seen_by: owner, text: Cards kept face down}
  asset_cards: {holds: AssetCard, seen_by: everyone, text: Starting Asset cards}

definitions:
  asset_hand_size:
    by: count(players)
    table: {2: 8, 3: 5, 4: 4}
  number_sum: sum(card.number for card in me.asset_cards)
  lowest_number: min(card.number for card in me.asset_cards)
  lowest_sums: least(player in players by player.number_sum)

procedures:
  take_drafted_assets:
    - move me.asset_hand to asset_deck
    - move me.asset_cards_kept to me.asset_cards
    - for: card in me.asset_cards
      do:
        - gain card.assets
        - gain_tired(card.tired)
        - repeat: card.breakthroughs
          do: gain_random_breakthrough

changes:
  - add: shuffle asset_deck
    to: procedures.lay_out_table
  - set: procedures.take_starting_assets
    to:
      - gain 2 scientist + 1 engineer + 2 energy + 2 water
      - draw asset_hand_size from asset_deck to me.asset_hand
  - insert:
      asset_draft:
        text: Starting Asset Draft
        until: all(count(player.asset_cards_kept) == 4 for player in players)
        phases:
          asset_picks:
            together:
              choose: card
              text: Keep one card
              from: me.asset_hand
              label: "{card}: {card.text}"
              auto: true
            then:
              - move card to me.asset_cards_kept
              - move me.asset_hand to before(me).asset_cards_passed
          new_hands:
            each_player: move me.asset_cards_passed to me.asset_hand
      drafted_assets:
        text: Drafted assets
        each_player: take_drafted_assets
    after: phases.getting_started.phases.starting_assets
  - set: procedures.pick_first_player
    to: set first_player = first(player in lowest_sums by player.lowest_number)
  - replace: pay_for_player_order
    in: phases.getting_started.phases.seating
    with:
      if: draft_pays_order_water
      then: pay_for_player_order

scenarios:
  - name: 2 players get the kit and 8 hidden cards each
    covers: [AN-142, AN-143]
    players: 2
    given:
      me.path: progress
    start: starting_assets
    script:
      - expect:
          me.resources: 2 scientist + 1 engineer + 2 energy + 2 water
          me.tired: nothing
          me.breakthroughs: []
          all(count(p.asset_hand) == 8 for p in players): true
      - cannot_see:
          2: [seat(1).asset_hand]

  - name: 3 players get the kit and 5 hidden cards each
    covers: [AN-142, AN-143]
    players: 3
    given:
      me.path: progress
    start: starting_assets
    script:
      - expect:
          me.resources: 2 scientist + 1 engineer + 2 energy + 2 water
          me.tired: nothing
          me.breakthroughs: []
          all(count(p.asset_hand) == 5 for p in players): true
      - cannot_see:
          2: [seat(1).asset_hand]

  - name: 4 players get the kit and 4 hidden cards each
    covers: [AN-142, AN-143]
    players: 4
    given:
      me.path: progress
    start: starting_assets
    script:
      - expect:
          me.resources: 2 scientist + 1 engineer + 2 energy + 2 water
          me.tired: nothing
          me.breakthroughs: []
          all(count(p.asset_hand) == 4 for p in players): true
      - cannot_see:
          2: [seat(1).asset_hand]

  - name: Hands go to the right, and kept cards stay hidden
    covers: [AN-144, AN-R50]
    players: 3
    given:
      me.asset_hand: [Assets 1, Assets 2, Assets 3, Assets 4, Assets 5]
      seat(2).asset_hand: [Assets 6, Assets 7, Assets 8, Assets 9, Assets 10]
      seat(3).asset_hand: [Assets 11, Assets 12, Assets 13, Assets 14, Assets 15]
    start: asset_draft
    script:
      - moves: [Assets 1, Assets 6, Assets 11]
      - player: 1
      - options: [Assets 7, Assets 8, Assets 9, Assets 10]
      - cannot_see:
          3: [seat(1).asset_cards_kept]

  - name: Four cards pay out, and the lowest sum goes first
    covers: [AN-144, AN-145, AN-146, AN-R49]
    given:
      me.path: harmony
      seat(2).path: salvation
      me.asset_hand: [Assets 1, Assets 2, Assets 3, Assets 4, Assets 5, Assets 6, Assets 7, Assets 8]
      seat(2).asset_hand: [Assets 9, Assets 10, Assets 11, Assets 12, Assets 13, Assets 14, Assets 15, Assets 16]
    start: asset_draft
    stop_at: preparation
    script:
      - moves: [Assets 8, Assets 9, Assets 16, Assets 1, Assets 7, Assets 10, Assets 15, Assets 2, Patriarch Haulani, Shepherd Caratacus]
      - expect:
          me.resources: 3 titanium + 2 uranium + 1 gold + 2 energy + 1 engineer + 1 water
          me.tired: 1 administrator + 1 genius
          me.asset_hand: []
          first_player: seat(2)
          seat(2).resources: 4 titanium + 1 uranium + 1 gold + 1 neutronium + 1 energy + 3 water

  - name: A tie goes to the lowest card
    covers: [AN-146]
    given:
      me.asset_cards: [Assets 2, Assets 3, Assets 6, Assets 7]
      seat(2).asset_cards: [Assets 1, Assets 4, Assets 5, Assets 8]
    start: seating
    stop_at: preparation
    script:
      - expect:
          first_player: seat(2)
          me.water: 1

  - name: By the other ruling player order brings no Water
    covers: [AN-R49]
    settings: {draft_pays_order_water: false}
    given:
      me.asset_cards: [Assets 2, Assets 3, Assets 6, Assets 7]
      seat(2).asset_cards: [Assets 1, Assets 4, Assets 5, Assets 8]
    start: seating
    stop_at: preparation
    script:
      - expect:
          me.water: 0

  - name: A card may bring a Breakthrough
    covers: [AN-145]
    given:
      me.asset_cards_kept: [Assets 11]
    start: drafted_assets
    stop_at: leaders
    script:
      - expect:
          count(me.breakthroughs): 1
          me.energy: 1

  - name: Everyone is told what the kept cards bring
    covers: [AN-145, AN-R44]
    given:
      me.asset_cards_kept: [Assets 16]
    start: drafted_assets
    stop_at: leaders
    script:
      - told:
          2: ["gains 1 Genius, Tired"]
