"""A game among people and bots, and how its table is laid out. It knows no screen."""
