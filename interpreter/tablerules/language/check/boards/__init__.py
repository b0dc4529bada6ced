"""Checks boards: their spaces, shapes, directions, parts, routes and networks, and boards that grow."""
