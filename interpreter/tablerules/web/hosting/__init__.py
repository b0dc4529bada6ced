"""Play by link: a server that is apart from the workbench, and has nothing but games in it.

`folder.py` keeps the games, their seats' secret addresses and a copy of their rules on disk. `tables.py` runs one game
and decides what each seat's page may be told. `server.py` carries that to the browsers.
"""
