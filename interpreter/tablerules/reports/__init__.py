"""Turns results into words, charts and files for other programs.

A command's findings are laid out once, as the `Report` of model.py, by a file named for them, such as study_report.py.
Its sentences come from the files named `*_words.py`, which the JSON shares. terminal_text.py, markdown.py and
html_page.py then render any report. Diagnostics for other programs are written by annotations.py, sarif.py and
junit.py, and `codes` explains each error code.
"""
