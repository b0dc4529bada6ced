"""Renders a report as plain text for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from tablerules.reports.annotations import portable_path
from tablerules.reports.model import BRIEF, Block, Bullets, Code, Remark, Report, Table, Text, as_remarks

_WIDTH = 100
_LONGEST_CELL = 40


def terminal_text(report: Report, depth: int = BRIEF) -> str:
    report = report.down_to(depth)
    parts = [[" ".join(report.heading.split())], _listed(report.answer, ""), _listed(report.cautions, "")]
    for section in report.sections:
        indent = "  " if section.title else ""
        lines = _wrapped(section.title)
        for before, block in zip([None, *section.blocks], section.blocks, strict=False):
            if isinstance(before, Table) or (isinstance(block, Table) and before is not None):
                lines.append("")
            lines += _lines(block, indent)
        parts.append(lines)
    parts.append([line for block in report.notes for line in _lines(block, "")])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _lines(block: Block, indent: str) -> list[str]:
    if isinstance(block, Text):
        return _wrapped(block.text, indent)
    if isinstance(block, Bullets):
        return _listed(block.items, indent)
    if isinstance(block, Code):
        return [f"{indent}  {line}" for line in block.text.splitlines()]
    if isinstance(block, Table):
        return [indent + line for line in _aligned(block)]
    return []


def _wrapped(text: str, indent: str = "", hanging: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(_WIDTH, indent, indent + hanging, break_on_hyphens=False, break_long_words=False)
    return wrapper.wrap(" ".join(text.split()))


def _listed(items: Iterable[str | Remark], indent: str) -> list[str]:
    texts = (f"{words} {portable_path(at.file)}:{at.line}" if at else words for words, at in as_remarks(items))
    return [line for text in texts for line in _wrapped(text, indent, "  ")]


def _aligned(table: Table) -> list[str]:
    texts = [[column.title for column in table.columns], *([cell.text for cell in row] for row in table.cells)]
    rows = [[_shortened(text) for text in row] for row in texts]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text.rjust(width) if column.is_figure else text.ljust(width)
            for text, width, column in zip(row, widths, table.columns, strict=True)
        ).rstrip()
        for row in rows
    ]


def _shortened(text: str) -> str:
    """Names often differ only at their ends, so a long one loses its middle."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 18]}...{text[-15:]}"
