"""The map of memory gives each register, and each word of the state's header, a place of its own."""

import re
from pathlib import Path

import pytest

from tablerules.kernel import memory

MAP = Path(memory.__file__)


def places(heading):
    """Each word under a heading of the map, with the name that claims it."""
    section = MAP.read_text("utf-8").split(f"# ---- {heading}")[1].split("# ---- ")[0]
    for name, words in re.findall(r"^(\w+): Final = .*?(?:# (\d+) words.*)?$", section, re.MULTILINE):
        if name not in ("STATE", "LAYOUT"):
            yield from ((getattr(memory, name) + offset, name) for offset in range(int(words or 1)))


@pytest.mark.parametrize(
    ("heading", "room"),
    [("Registers", range(1, memory.STATE)), ("The state's header", range(memory.STATE, memory.LAYOUT))],
)
def test_no_two_overlap(heading, room):
    owners = {}
    for word, name in places(heading):
        assert word in room, name
        assert owners.setdefault(word, name) == name
    assert len(owners) > 20


def test_no_other_file_declares_a_register():
    for path in set(MAP.parent.rglob("*.py")) - {MAP}:
        text = path.read_text("utf-8")
        numbers = set(re.findall(r"^(\w+): Final = \d+\b", text, re.MULTILINE))
        assert not numbers & set(re.findall(r"\bM\[(\w+)\]", text)), path.name
