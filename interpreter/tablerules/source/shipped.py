"""Finds the grammar, schemas, rulesets and manual that ship with the package, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """The path of `grammar`, `schemas`, `rulesets` or `docs`."""
    packaged = _PACKAGE / "data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent.parent / folder
