format: 1
text: Two plans whose speed alone is well known
strategies:
  money:
    prefer: [buy Province, buy Gold, buy Silver]
    avoid: [buy]
  smithy:
    prefer:
      - play_action Smithy
      - buy Province
      - buy Gold
      - {take: buy Smithy, when: count(card in my_cards where card == Smithy) < 1 + count(my_cards) / 17}
      - buy Silver
    avoid: [buy]
