# Where things lie on the screen. Nothing here is a rule.

display:
  colours:
    future: blue
    past: red
    antiquity: yellow
    middle_ages: red
    renaissance: purple
    enlightenment: orange
    modern_times: blue
    vip: green
    disaster: black
  labels:
    vip: VIP
    vips: VIPs

  icons: {future: arrow-right-bold, past: arrow-left-bold, chip: poker-chip, vip: account-star, disaster: fire}
  shortcuts: [discard]

  table:
    travelling_to_the: direction
    dealer: dealer
    draw_pile: {look: pile, show: draw_pile}
    discard_pile:
      look: pile
      show: discard_pile
      note: The top arrow steers the next round
    side_pile: {look: pile, show: side_pile}
    final_year:
      note:
        - The latest card, plus {vip_years} for each VIP and {disaster_years} for each Disaster
        - The nearest to {target_year} wins, and any later year is out

  each_player:
    timeline:
      text: "Timeline: {count(me.timeline)} of {timeline_goal} cards. Final year: {final_year}"
      width: 12
      look: cards
      show: me.timeline
    hand: {sorted_by: year, show: me.hand}
    turns_to_miss: {when: me.turns_to_miss > 0, show: me.turns_to_miss}

  faces:
    Card:
      text: "{this.name}"
      note:
        - "{if this.kind == vip then 'VIP' else ''}"
        - "{if this.kind == disaster then 'Disaster' else ''}"
        - "Arrow: {this.arrow}"
      show:
        - {when: any(player.sideways == this for player in players), text: Sideways}
        - {when: this.chips > 0, text: "{this.chips} {chip}"}
      faded: any(player.sideways == this for player in players)

  reasons:
    fits(card): it does not lie further in the {direction} than your timeline reaches
    can_spare(card): it is your only card that fits
    not empty(holding_cards): nobody has a card to steal
    can_travel or not could_travel: you must keep a card that fits
    card in me.hand where card.kind == vip: ""
    card in me.hand where card.kind == disaster: ""
    empty(me.timeline) or (overshot and not overshoot_forgiven): >-
      {if empty(me.timeline) then 'with no timeline,' else ''} the final year {final_year}
      {if overshot then 'is past' else 'counts for nothing against'} {target_year}
    -years_off: "{years_off} years from {target_year}"
    count(me.timeline): "{count(me.timeline)} cards"
    chips_held: "{chips_held} chips"
