"""Plays many games for each call into the machine, and measures them."""
