"""Reads tables of items: CSV files and the sheets of workbooks.

`csv_reader` and `workbooks` turn a file into rows of cells that know their positions. `columns` finds the header and
gives each column its field, `rows` decides which rows are items, and `reader` makes the items. `cells` then spells
their values as the rules language does. A row or column that could be read in two ways is an error, whose help shows
how to say which is meant.
"""
