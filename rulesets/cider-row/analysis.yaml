# For bots and reports. Nothing here is a rule, and `learned` never reads the estimate.

analysis:
  # Points alone would have a bot ignore its deck. Coins buy points later, so they fade as the seasons run out.
  estimate: >
    100 * total + 10 * me.coin
    + 20 * (seasons - round) * hand_size * sum(card.income for card in my_cards) / max(1, count(my_cards))
