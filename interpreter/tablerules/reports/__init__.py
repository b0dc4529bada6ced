"""Results as words, charts and files for other programs."""
