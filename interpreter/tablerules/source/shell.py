"""Commands that a user can paste."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable


def shell_line(words: Iterable[object]) -> str:
    """Quoted for a POSIX shell, or on Windows for cmd and PowerShell."""
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, map(str, words)))


def _for_windows(word: str) -> str:
    """`subprocess.list2cmdline` quotes only for spaces, and leaves `&`, `<` and brackets to the shell."""
    if re.fullmatch(r"[-\w+=:,./\\]+", word):
        return word
    return '"' + re.sub(r'\\+(?="|$)', r"\g<0>\g<0>", word).replace('"', r"\"") + '"'
