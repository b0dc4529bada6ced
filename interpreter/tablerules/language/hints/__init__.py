"""What an editor can offer and explain in one tree of rules, even while a file is half typed.

There are two parts. `assistant.py` completes and explains the word at a place, from the schemas (`cursor.py`,
`keys.py`), the declared names (`vocabulary.py`) and the types there (`reach.py`). `symbols.py` is an index of where
each name is declared and used, which `sections.py`, `resolver.py` and `display.py` fill. Both learn the types from
`reading.py`, which follows the checker as it works. `outline.py` and `highlighting.py` each need only one file.
`lab/editing` extends all this to variants, scenarios and tables.
"""
