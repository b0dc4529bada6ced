"""Small rulesets written inside a test."""

from textwrap import dedent

from tablerules.engine.loading import load_rules


def load_text(folder, text, **options):
    """Loads the text as a game.yaml, with `format`, `name` and `players` added where it has none."""
    text = dedent(text).lstrip("\n")
    headings = {"format": "1", "name": "Test", "players": "{min: 2, max: 4}"}
    text += "".join(f"\n{key}: {value}" for key, value in headings.items() if f"\n{key}:" not in f"\n{text}")
    (folder / "game.yaml").write_text(text + "\n", encoding="utf-8")
    return load_rules(folder, **options)
