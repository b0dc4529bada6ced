# Earlier texts by which a variant may name these rules.

reworded:
  card in market: card in kinds(market)
