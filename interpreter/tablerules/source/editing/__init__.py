"""Changes a ruleset's files in memory, and saves them.

A `Draft` holds the files as they were read and the edits that are not saved yet. An `Edition` is one state of those
files, which the loader can read in place of the disk. The grid, the settings form and the file list each work out an
`Edit` from an edition. They retype only the value or row in question, so the author's comments and layout stay.
"""
