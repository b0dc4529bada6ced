"""Records of games: what they hold, how they are stored, and how they are replayed."""
