"""Turns a file's bytes into the text that is read."""

from __future__ import annotations

import json
import math
import re
import unicodedata
from typing import NamedTuple

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # UTF-16 and UTF-32 with a BOM
_ODD_SPACE = re.compile("[\xa0\u2007\u202f\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


class Decoded(NamedTuple):
    text: str
    encoding: str  # Python's name for it, such as `utf_8` or `cp1252`; empty, like the text, if none fits


def decode(data: bytes) -> Decoded:
    """The text has `\\n` for every line end, plain spaces, and accents joined to their letters."""
    from charset_normalizer import from_bytes

    marked = json.detect_encoding(data)  # Without a BOM, UTF-16 shows by the zero bytes of its first letters.
    encodings: list[str] = [marked] if marked in ("utf-16-le", "utf-16-be") else _ENCODINGS
    # The library prefers the reading that looks most like prose, and would garble UTF-8 that is full of symbols. With
    # one byte to judge by, looks decide nothing: a BOM wins, and then UTF-8 wherever all of the file is valid in it.
    match = from_bytes(
        data, cp_isolation=encodings, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    return Decoded("", "") if match is None else Decoded(tidied(str(match)), match.encoding)


def tidied(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    return text if text.isascii() else unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
