# For `greedy`, `search` and reports. Nothing here is a rule, and `learned` needs none of it.

analysis:
  estimate: -total
