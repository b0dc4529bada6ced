"""A match at a terminal: the drawing of the table, the menus and the prompt."""
