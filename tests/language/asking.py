"""Works out expressions on a ruleset's first position, and finds where its mistakes are reported."""

import pytest

from tablerules import RulesetError
from tablerules.engine.position_editor import PositionEditor
from tablerules.language.check.snippets import Snippets
from tablerules.source.tree import Position, Scalar
from tests.support import load_text


def asker(folder, rules, expressions, **options):
    """Gives a function from a seed to the value of each expression after `setup`."""
    snippets = Snippets()
    handles = {text: snippets.expression(Scalar(text, Position(text))) for text in expressions}
    loaded = load_text(folder, rules, snippets=snippets, **options)

    def values(seed=1):
        editor = PositionEditor(loaded, players=2, seed=seed)
        return {text: editor.value(handle) for text, handle in handles.items()}

    return values


def only_error(folder, rules, **options):
    """The one error that loading, or else starting a game, meets: its code, message and the text that it points at."""
    with pytest.raises(RulesetError) as raised:
        load_text(folder, rules, **options).start(2, seed=1)
    (error,) = (each for each in raised.value.diagnostics if each.severity == "error")
    line = (folder / "game.yaml").read_text("utf-8").splitlines()[error.position.line - 1]
    return error.code, f"{error.message}; {error.help}", line[error.position.column - 1 :]
