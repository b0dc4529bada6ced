"""What an editor offers and explains at a place in a file that may be half typed. Start at `assistant.py`."""
