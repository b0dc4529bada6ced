"""Plays a match at a terminal.

match.py runs the prompt and its commands. drawing.py draws the table from the layout that `play` has made for one seat,
and sketches.py draws boards in characters. menu.py lists the options, and finds the one that was typed.
"""
