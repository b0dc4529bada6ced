"""Tabletop games whose rules are data. docs/python.md describes this interface; all else in the package is private."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablerules.engine.game import Game, IllegalChoice, Option, Result
    from tablerules.engine.loading import load
    from tablerules.engine.rules import Rules
    from tablerules.lab.learning.advice import Advice, Adviser, adviser
    from tablerules.source.diagnostics import RulesetError

__all__ = ["Advice", "Adviser", "Game", "IllegalChoice", "Option", "Result", "Rules", "RulesetError", "adviser", "load"]

_HOMES = {"load": "engine.loading", "Rules": "engine.rules", "RulesetError": "source.diagnostics"}
_HOMES |= dict.fromkeys(("Advice", "Adviser", "adviser"), "lab.learning.advice")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'tablerules' has no attribute '{name}'")
        return getattr(import_module(f"tablerules.{_HOMES.get(name, 'engine.game')}"), name)

    def __dir__() -> list[str]:
        return __all__
