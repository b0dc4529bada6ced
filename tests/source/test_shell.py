import sys

import pytest

from tablerules.source.shell import shell_line


@pytest.mark.parametrize(
    ("word", "posix", "windows"),
    [
        ("games/mine", "games/mine", "games/mine"),
        ("My Game", "'My Game'", '"My Game"'),
        ("R&D(2)", "'R&D(2)'", '"R&D(2)"'),
        ("rounds<=9", "'rounds<=9'", '"rounds<=9"'),
        ("C:\\My Games\\", "'C:\\My Games\\'", '"C:\\My Games\\\\"'),
        ('say "hi"', "'say \"hi\"'", '"say \\"hi\\""'),
        ("", "''", '""'),
    ],
)
def test_a_word_is_quoted_for_the_shell_of_the_system(monkeypatch, word, posix, windows):
    for system, expected in (("linux", posix), ("win32", windows)):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", system)
            line = shell_line(["play", word])
        assert line == f"play {expected}"
