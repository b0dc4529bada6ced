"""Checks boards, and the functions that ask about them.

A board is a kind of component whose items are its spaces. boards.py reads its declaration and works out which spaces
are neighbours. The other files each check one family of questions, such as directions, shapes or networks, and rewrite
them into the core. growing.py does so for boards that are laid out during play.
"""
