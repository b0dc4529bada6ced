"""Follows secrets through the checked rules: it warns where one gets out, and tells the compiler who may read what."""
