"""Follows secrets through the checked rules: it warns where one gets out, and tells the compiler who may read what.

One walk does it, built up in layers, each a class on the one before: seeing.py, values.py, changes.py, ways.py,
questions.py and steps.py, which is where to start. known.py has the terms.
"""
