# For bots and reports. Nothing here is a rule, and `learned` never reads the estimate.

analysis:
  training_games: 3000   # Longer training adds little for its time.
  estimate: -total
