"""Turns a file's bytes into the text that is read, and edited text back into the file's bytes."""

from __future__ import annotations

import codecs
import math
import re
import unicodedata
from typing import NamedTuple

GUESSED = "cp1252"  # Nothing in a file names its code page, and nearly any bytes can be read as this one.

_ENCODINGS = ["utf_8", "utf_16", "utf_32", GUESSED]  # UTF-16 and UTF-32 need a byte order mark (BOM).
_ODD_SPACE = re.compile("[\xa0\u2007\u202f\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


class Decoded(NamedTuple):
    text: str
    encoding: str  # Python's name for it, such as `utf_8` or `cp1252`; empty, like the text, if none fits


def decode(data: bytes) -> Decoded:
    """The text has `\\n` for every line end, plain spaces, and accents joined to their letters."""
    from charset_normalizer import from_bytes

    # The library prefers the reading that looks most like prose, and would garble UTF-8 that is full of symbols. With
    # one byte to judge by, looks decide nothing: a BOM wins, and then UTF-8 wherever all of the file is valid in it.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    return Decoded("", "") if match is None else Decoded(tidied(str(match)), match.encoding)


def encode(text: str, original: bytes) -> bytes:
    """The bytes to save for `text`, which was edited from the file `original`. The file keeps its line ends.

    If the file's code page was a guess, it stays in that code page: converting it would make a wrong guess permanent.
    Raises UnicodeError if it can't hold the text, or if the original could not be read at all.
    """
    encoding, line_end = decode(original).encoding, "\r\n" if b"\r" in original else "\n"
    if not encoding:
        raise UnicodeError("the file's encoding is not known")
    if encoding == GUESSED:
        untidied = {tidied(line): line for line in re.split("\r\n?|\n", original.decode(GUESSED))}
        return line_end.join(untidied.get(line, line) for line in text.split("\n")).encode(GUESSED)
    is_plain = encoding in ("ascii", "utf_8") and not original.startswith(codecs.BOM_UTF8)
    return text.replace("\n", line_end).encode("utf-8" if is_plain else "utf-8-sig", "replace")  # Excel needs the BOM.


def tidied(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    return text if text.isascii() else unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
