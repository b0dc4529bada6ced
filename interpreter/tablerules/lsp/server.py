"""Answers an editor's requests, over standard input and output.

Each request takes a snapshot of the open files at once, and is then worked out in a thread. So the answer fits the
text that it was asked about, and the server goes on taking edits meanwhile.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from tablerules.lab.editing.fixes import fixes_for
from tablerules.lab.editing.problems import problems_in
from tablerules.lab.editing.rename import rename, renameable_at
from tablerules.lsp import messages
from tablerules.lsp.checking import Checks
from tablerules.lsp.documents import Buffer, Documents, Snapshot
from tablerules.source.decoding import GUESSED, decode
from tablerules.source.editing.folder import Declined
from tablerules.source.editing.splicing import Splice

T = TypeVar("T")

_WATCHED = "**/*.{yaml,yml,csv,tsv,txt,xlsx,ods}"
_MOST_FIXED = 5  # diagnostics in one request, since each fix is tried out


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("tablerules", version("tablerules"), types.TextDocumentSyncKind.Full)
        self.documents, self.checks = Documents(), Checks(self)
        self._thread = ThreadPoolExecutor(1)

    def capability(self, path: str) -> Any:
        """What the editor said of one of its capabilities, or None."""
        part: Any = self.client_capabilities
        for name in path.split("."):
            part = getattr(part, name, None)
        return part

    async def answer(self, document: types.TextDocumentIdentifier, work: Callable[[Snapshot, str], T]) -> T | None:
        """What `work` makes of the file, which it is given by name. A file outside any ruleset gets no answer."""
        if (found := self.documents.find(document.uri)) is None:
            return None
        snapshot, name = Snapshot(found[0], self.workspace.position_codec), found[1]
        try:
            return await asyncio.wrap_future(
                self._thread.submit(lambda: work(snapshot, name) if name in snapshot.edition.files else None)
            )
        except Declined as refusal:
            raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None

    def edit(self, snapshot: Snapshot, splices: dict[str, list[Splice]]) -> types.WorkspaceEdit:
        return messages.workspace_edit(snapshot, splices, self.capability("workspace.workspace_edit.document_changes"))


server = Server()


# Keeping up with the files


@server.feature(types.INITIALIZED)
def initialized(_: types.InitializedParams) -> None:
    if server.capability("workspace.did_change_watched_files.dynamic_registration"):
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def edited(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    document = server.workspace.get_text_document(params.text_document.uri)
    if found := server.documents.update(Buffer(params.text_document.uri, document.source, document.version)):
        server.checks.schedule(*found)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    if ruleset := server.documents.close(params.text_document.uri):
        server.checks.schedule(ruleset)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    _changed_on_disk(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def watched_files_changed(params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        _changed_on_disk(change.uri)


def _changed_on_disk(uri: str) -> None:
    if (found := server.documents.find(uri)) and server.checks.follows(found[0]):
        server.checks.schedule(found[0])


# Questions about a place


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
async def completion(params: types.CompletionParams) -> list[types.CompletionItem] | None:
    def work(snapshot: Snapshot, name: str) -> list[types.CompletionItem]:
        words = snapshot.advisor.complete(snapshot.edition, snapshot.position(name, params.position))
        return [messages.completion(word, rank) for rank, word in enumerate(words)]

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    def work(snapshot: Snapshot, name: str) -> types.Hover | None:
        found = snapshot.advisor.explain(snapshot.edition, snapshot.position(name, params.position))
        formats = server.capability("text_document.hover.content_format") or ()
        return messages.hover(found, types.MarkupKind.Markdown in formats) if found else None

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> list[types.Location] | None:
    def work(snapshot: Snapshot, name: str) -> list[types.Location]:
        found = snapshot.advisor.declarations(snapshot.edition, snapshot.position(name, params.position))
        return [snapshot.location(position) for position in found]

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
async def references(params: types.ReferenceParams) -> list[types.Location] | None:
    def work(snapshot: Snapshot, name: str) -> list[types.Location]:
        found = snapshot.advisor.references(snapshot.edition, snapshot.position(name, params.position))
        wanted = [one for one in found if params.context.include_declaration or not one.declares]
        return [snapshot.location(one.position) for one in wanted if not one.position.sheet]

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    def work(snapshot: Snapshot, name: str) -> list[types.DocumentSymbol]:
        headings = snapshot.advisor.outline(snapshot.edition, snapshot.path(name))
        return [messages.symbol(snapshot, heading) for heading in headings]

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, messages.LEGEND)
async def colouring(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    def work(snapshot: Snapshot, name: str) -> types.SemanticTokens:
        found = snapshot.advisor.highlights(snapshot.edition, snapshot.path(name))
        if found is None:  # On this error, an editor keeps the colours that it has.
            raise JsonRpcException("The file can't be read as it stands.", types.LSPErrorCodes.ContentModified.value)
        return messages.semantic_tokens(snapshot, found)

    return await server.answer(params.text_document, work)


# Edits


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
async def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    if not params.context.diagnostics and params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
        return []  # An editor may ask at every move of the cursor.
    open_file = server.documents.find(params.text_document.uri)
    shown = server.checks.shown(*open_file) if open_file else None

    def work(snapshot: Snapshot, name: str) -> list[types.CodeAction]:
        found = problems_in(snapshot.edition, snapshot.path(name)) if shown is None else shown
        actions = []
        for one in [one for one in found or () if one.position.line in lines][:_MOST_FIXED]:
            fixes = fixes_for(snapshot.edition, one)
            for fix in fixes:
                edit, mended = server.edit(snapshot, {fix.name: [fix.splice]}), [messages.diagnostic(snapshot, one)]
                actions.append(
                    types.CodeAction(fix.title, types.CodeActionKind.QuickFix, mended, len(fixes) == 1, edit=edit)
                )
        return actions

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
async def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    def work(snapshot: Snapshot, name: str) -> types.PrepareRenamePlaceholder:
        project = snapshot.advisor.project(snapshot.edition, snapshot.path(name))
        found = renameable_at(project, snapshot.position(name, params.position))
        return types.PrepareRenamePlaceholder(snapshot.range(found.position), found.symbol.name)

    return await server.answer(params.text_document, work)


@server.feature(types.TEXT_DOCUMENT_RENAME)
async def rename_symbol(params: types.RenameParams) -> types.WorkspaceEdit | None:
    notes: list[str] = []

    def work(snapshot: Snapshot, name: str) -> types.WorkspaceEdit:
        project = snapshot.advisor.project(snapshot.edition)
        found = renameable_at(project, snapshot.position(name, params.position))
        renaming = rename(project, found.symbol, params.new_name)
        for closed in renaming.splices.keys() - snapshot.buffers.keys():
            if decode(snapshot.edition.files[closed]).encoding == GUESSED:
                raise Declined(f"{closed} is not UTF-8, so the editor could garble it. Save it as UTF-8 first.")
        notes.extend(renaming.notes)
        return server.edit(snapshot, renaming.splices)

    edit = await server.answer(params.text_document, work)
    for note in notes:
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, note))
    return edit
