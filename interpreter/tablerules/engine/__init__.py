"""Rules, games, options, views and records."""
