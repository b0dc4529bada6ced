"""The bots, which think in samples of the game. moves.py is the way in."""
