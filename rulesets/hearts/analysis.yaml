# For bots and reports. Nothing here is a rule, and `learned` never reads the estimate.

analysis:
  estimate: -total
