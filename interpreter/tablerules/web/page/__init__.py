"""Builds what one browser page of the workbench shows.

frame.py builds the page around the tabs, and each tab has a file of its own, such as components.py or study.py. What
belongs to one page alone is in state.py, and parts.py has the widgets that the tabs share. When the workbench reports a
change, a tab draws itself again only once it is in sight.
"""
