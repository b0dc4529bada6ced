"""Lowers the checked rules to rule code in the integer subset. Start reading at module.py.

It recurses over steps (blocks.py, choices.py, offers.py, menus.py) and over expressions (values.py, operations.py).
"""
