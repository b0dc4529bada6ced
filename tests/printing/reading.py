"""Reads a PDF back: the pieces of text on each page, with their places in millimetres from the top left."""

import io
from typing import NamedTuple

from pypdf import PdfReader

from tablerules.printing.contents import make_kit
from tablerules.printing.pdf import make_pdf
from tests.support import load_text

MM = 72 / 25.4

DECK = """
    table: {deck: {holds: Card, seen_by: nobody}}
    phases: {play: {do: shuffle deck}}
    components:
      Card:
        starts_in: deck
        items:
"""


class Run(NamedTuple):
    text: str
    x: float
    y: float
    size: float  # In points.


def deck_of(folder, *items, more=""):
    text = DECK + "".join(f"          - {item}\n" for item in items)
    return load_text(folder, text + "".join(f"    {line}\n" for line in more.splitlines()))


def printed(rules, paper="a4", **options):
    return make_pdf(make_kit(rules), paper, **options)


def pages(content):
    return PdfReader(io.BytesIO(content)).pages


def runs(page):
    found, height = [], float(page.mediabox.height)

    def visit(text, matrix, text_matrix, _font, size):
        x = text_matrix[4] * matrix[0] + text_matrix[5] * matrix[2] + matrix[4]
        y = text_matrix[4] * matrix[1] + text_matrix[5] * matrix[3] + matrix[5]
        if text.strip():
            found.append(Run(text.strip(), x / MM, (height - y) / MM, size))

    page.extract_text(visitor_text=visit)
    return found


def places(content, text):
    """(page, x, y) of each run that is exactly this text."""
    return [(n, run.x, run.y) for n, page in enumerate(pages(content)) for run in runs(page) if run.text == text]


def words(content):
    return " ".join(" ".join(page.extract_text() for page in pages(content)).split())
