"""The command line.

main.py finds a command and turns failures into exit codes. Each command is a file in `commands`, and `terminal` draws a
match. The other files here are what commands share: their options, the guard on the files that they write, and the
course of a study. A command only reads its arguments and prints; the work is done in `lab` and worded in `reports`.
"""
