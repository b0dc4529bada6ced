"""Renders a report as GitHub's Markdown, for the summary of a workflow or a comment on a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from tablerules.reports.annotations import portable_path
from tablerules.reports.model import BRIEF, Block, Bullets, Cell, Code, Remark, Report, Table, Text, as_remarks

# What could start a tag, link, formula, emoji, reference or table cell anywhere, or a list or rule at a line's start.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|:(?=\S)|(?<=www)\.|^[-+=](?![\d.])")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def markdown(report: Report, depth: int = BRIEF) -> str:
    report = report.down_to(depth)
    parts = [f"## {_escaped(report.heading)}", *map(_escaped, report.answer)]
    if report.cautions:
        parts += ["**Take care**", _listed(report.cautions)]
    for section in report.sections:
        if section.title:
            parts.append(f"### {_escaped(section.title)}")
        parts += map(_block, section.blocks)
    if report.notes:
        parts += ["---", *map(_block, report.notes)]
    return "\n\n".join(part for part in parts if part)


def _escaped(text: str) -> str:
    """On one line, and as plain text. No backslash stops GitHub from reading `@name`, but a word joiner does."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", text).replace("@", "@&#8288;")


def _block(block: Block) -> str:
    if isinstance(block, Text):
        return _escaped(block.text)
    if isinstance(block, Bullets):
        return _listed(block.items)
    if isinstance(block, Code):
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", block.text)))
        return f"{fence}\n{block.text.rstrip()}\n{fence}"
    if isinstance(block, Table):
        lines = [
            [_escaped(column.title) for column in block.columns],
            ["---:" if column.is_figure else "---" for column in block.columns],
            *([_cell(cell) for cell in row] for row in block.cells),
        ]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    return ""


def _cell(cell: Cell) -> str:
    text = _escaped(cell.text)
    return f"**{text}**" if text and cell.tone in ("higher", "lower") else text


def _listed(items: Iterable[str | Remark]) -> str:
    lines = []
    for words, position in as_remarks(items):
        if position is not None:
            path = Path(portable_path(position.file))
            words += f" {path.name if path.is_absolute() else path.as_posix()}:{position.line}"
        lines.append(f"- {_escaped(words)}")
    return "\n".join(lines)
