"""Puts what `lab/editing` finds into the protocol's terms."""

from __future__ import annotations

import re
from collections.abc import Mapping

from lsprotocol import types

from tablerules.lab.editing.advisor import Explanation
from tablerules.language.hints.highlighting import Highlight
from tablerules.language.hints.outline import Heading
from tablerules.language.hints.vocabulary import Word
from tablerules.lsp.documents import Snapshot
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.editing.splicing import Splice

_Item, _Symbol = types.CompletionItemKind, types.SymbolKind
_ITEM_KINDS = {
    "key": _Item.Property,
    "setting": _Item.Constant,
    "enum": _Item.Enum,
    "value": _Item.EnumMember,
    "resource": _Item.Unit,
    "kind": _Item.Class,
    "type": _Item.Class,
    "definition": _Item.Function,
    "function": _Item.Function,
    "procedure": _Item.Method,
    "action": _Item.Event,
    "phase": _Item.Module,
    "step": _Item.Keyword,
    "built": _Item.Keyword,
}
_SYMBOL_KINDS = {
    "": _Symbol.Namespace,
    "settings": _Symbol.Constant,
    "enums": _Symbol.Enum,
    "components": _Symbol.Class,
    "fields": _Symbol.Field,
    "items": _Symbol.Object,
    "definitions": _Symbol.Function,
    "procedures": _Symbol.Method,
    "actions": _Symbol.Event,
    "triggers": _Symbol.Event,
    "phases": _Symbol.Module,
    "scenarios": _Symbol.Method,
}
_TOKEN_TYPES = ["keyword", "number", "string", "operator", "function", "property", "type", "variable"]
LEGEND = types.SemanticTokensLegend(_TOKEN_TYPES, ["defaultLibrary"])


def diagnostic(snapshot: Snapshot, found: Diagnostic) -> types.Diagnostic:
    short = snapshot.edition.shortened(found)
    return types.Diagnostic(
        snapshot.range(found.position),
        f"{short.message}\nhelp: {short.help}",
        types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning,
        found.code,
        source="tablerules",
        tags=[types.DiagnosticTag.Unnecessary] if found.code == "unused-name" else None,
    )


def completion(word: Word, rank: int) -> types.CompletionItem:
    """The ranks keep the locals and the ruleset's own names ahead of the built-in ones."""
    return types.CompletionItem(
        word.name,
        kind=_ITEM_KINDS.get(word.sort.partition(" ")[0], _Item.Variable),
        detail=word.sort,
        documentation=word.about or None,
        sort_text=f"{rank:05}",
    )


def hover(explanation: Explanation, takes_markdown: bool) -> types.Hover:
    lines = [line for line in (explanation.title, *explanation.about.split("\n")) if line]
    source = [explanation.source] if explanation.source else []
    place = [explanation.place] if explanation.place else []
    if not takes_markdown:
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, "\n".join([*lines, *source, *place])))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", explanation.source))])
    parts = [
        *map(_as_markdown, lines),
        *(f"{fence}yaml\n{text}\n{fence}" for text in source),
        *map(_as_markdown, place),
    ]
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts)))


def _as_markdown(line: str) -> str:
    """Backticks mark code. Nothing else in a ruleset's text may become a link, a picture or HTML."""
    return re.sub(
        r"(?<!`)`[^`]+`(?!`)|([][\\`*_<>#!&~|])", lambda found: f"\\{found[1]}" if found[1] else found[0], line
    )


def symbol(snapshot: Snapshot, heading: Heading) -> types.DocumentSymbol:
    at = heading.position
    whole = types.Range(types.Position(at.line - 1, 0), types.Position(heading.last_line, 0))
    kind = _SYMBOL_KINDS.get(heading.section, _Symbol.Variable)
    inner = [symbol(snapshot, each) for each in heading.inner]
    return types.DocumentSymbol(heading.title.strip() or "(no name)", kind, whole, snapshot.range(at), children=inner)


def semantic_tokens(snapshot: Snapshot, highlights: list[Highlight]) -> types.SemanticTokens:
    """Each token is five numbers: its line and column from the token before, its length, type and modifiers."""
    data: list[int] = []
    last = types.Position(0, 0)
    for position, sort in highlights:
        span = snapshot.range(position)
        start = span.start
        column = start.character - last.character if start.line == last.line else start.character
        type, modifiers = ("variable", 1) if sort == "built in" else (sort, 0)
        data += [
            start.line - last.line,
            column,
            span.end.character - start.character,
            _TOKEN_TYPES.index(type),
            modifiers,
        ]
        last = start
    return types.SemanticTokens(data)


def workspace_edit(snapshot: Snapshot, splices: Mapping[str, list[Splice]], with_versions: bool) -> types.WorkspaceEdit:
    """With versions, an editor refuses the edit if a file has changed while it was being worked out."""
    edits = {name: [snapshot.text_edit(name, splice) for splice in sorted(own)] for name, own in splices.items()}
    if not with_versions:
        return types.WorkspaceEdit(changes={snapshot.uri(name): own for name, own in edits.items()})
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(snapshot.uri(name), snapshot.version(name)), own
            )
            for name, own in edits.items()
        ]
    )
