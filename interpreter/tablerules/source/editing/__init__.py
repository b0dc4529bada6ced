"""Changing a ruleset: unsaved drafts, edits that keep comments, and the variant between two trees."""
