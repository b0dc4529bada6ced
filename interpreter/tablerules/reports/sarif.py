"""Diagnostics as a SARIF 2.1.0 log, for code scanning."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tablerules.reports.annotations import end_column, portable_path
from tablerules.reports.error_codes import explanations
from tablerules.source.diagnostics import Diagnostic

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def sarif_log(diagnostics: Sequence[Diagnostic]) -> dict[str, Any]:
    codes = sorted({found.code for found in diagnostics})
    driver = {"name": "tablerules", "version": version("tablerules"), "rules": [_rule(code) for code in codes]}
    results = [_result(found, codes.index(found.code)) for found in diagnostics]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> dict[str, Any]:
    known = explanations().get(code)
    description = {"text": _literal(known.summary if known else code)}
    return {
        "id": code,
        "shortDescription": description,
        "fullDescription": description,
        "help": {"text": f"`tablerules explain {code}` shows a wrong and a right example."},
    }


def _result(found: Diagnostic, rule_index: int) -> dict[str, Any]:
    position = found.position
    region = {
        "startLine": position.line,
        "startColumn": position.column,
        "endLine": position.line,
        "endColumn": end_column(position),
    }
    return {
        "ruleId": found.code,
        "ruleIndex": rule_index,
        "level": found.severity,
        "message": {"text": _literal(f"{found.message}\nhelp: {found.help}")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(position.file)}, "region": region}}],
    }


def _uri(file: str) -> str:
    path = Path(portable_path(file))
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")


def _literal(text: str) -> str:
    """In a SARIF message, braces mark placeholders and `[text](target)` is a link."""
    return text.replace("{", "{{").replace("}", "}}").replace("](", "] (")
