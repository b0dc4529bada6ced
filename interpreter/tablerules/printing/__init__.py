"""Turns a ruleset into things to print: cards, tokens, boards and a player aid.

`contents.py` works out what is in the box, as the plain data of `kit.py`. `pdf.py` places that on sheets of paper, and
`tts.py` on sheets for Tabletop Simulator. Both hand it to Typst as JSON (`typesetting.py`), so no word of a ruleset is
ever read as markup.
"""
