"""What many games say about the rules: measures, statistics and comparisons."""
