"""Decides when a ruleset is checked, and publishes what is found.

An edit starts a check once the typing pauses, and cancels any check that is waiting or under way. The edited files
are checked first, by themselves. After a longer pause the whole folder follows, just as `validate` would check it.
Checks run in a thread of their own, so that the server goes on answering meanwhile.
"""

from __future__ import annotations

import asyncio
import threading
import traceback
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from tablerules.lab.editing.problems import all_problems, problems_in
from tablerules.lsp import messages
from tablerules.lsp.documents import OpenRuleset, Snapshot
from tablerules.source.diagnostics import Diagnostic

PAUSE = 0.3  # Seconds without an edit, before the edited files are checked.
LONG_PAUSE = 1.0  # Seconds more, before the rest of the folder is.


class _Outdated(Exception):
    """The files have changed since this check began."""


@dataclass
class _State:
    task: asyncio.Task[None] | None = None
    edited: dict[str, None] = field(default_factory=dict)  # the files that wait for their first check, in order
    shown: dict[str, tuple[Snapshot, list[Diagnostic]]] = field(default_factory=dict)


class Checks:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1)
        self._states: dict[OpenRuleset, _State] = defaultdict(_State)

    def schedule(self, ruleset: OpenRuleset, edited: str | None = None) -> None:
        state = self._states[ruleset]
        if edited is not None:
            state.edited[edited] = None
        if state.task is not None:
            state.task.cancel()
        state.task = asyncio.get_running_loop().create_task(self._check(ruleset, state))

    def follows(self, ruleset: OpenRuleset) -> bool:
        """Whether one of its files has been opened. Other rulesets in the editor's workspace are left alone."""
        return ruleset in self._states

    def shown(self, ruleset: OpenRuleset, name: str) -> list[Diagnostic] | None:
        """The diagnostics that the editor has for an open file, unless the file has changed since."""
        snapshot, found = self._states[ruleset].shown.get(name, (None, []))
        return found if snapshot is None or snapshot.buffers.get(name) == ruleset.buffers.get(name) else None

    async def _check(self, ruleset: OpenRuleset, state: _State) -> None:
        outdated = threading.Event()
        try:
            await asyncio.sleep(PAUSE)
            snapshot = Snapshot(ruleset, self._server.workspace.position_codec)
            await asyncio.wrap_future(self._thread.submit(lambda: snapshot.advisor.remember(snapshot.edition)))
            await self._check_edited(snapshot, state)
            await asyncio.sleep(LONG_PAUSE)
            await self._check_all(snapshot, state, outdated)
        except Exception:  # A fault of ours must not end the checking of later edits.
            self._server.window_log_message(types.LogMessageParams(types.MessageType.Error, traceback.format_exc()))
        finally:
            outdated.set()

    async def _check_edited(self, snapshot: Snapshot, state: _State) -> None:
        def work(name: str) -> list[Diagnostic] | None:
            return problems_in(snapshot.edition, snapshot.path(name))

        for name in reversed(list(state.edited)):
            found = await asyncio.wrap_future(self._thread.submit(work, name))
            del state.edited[name]
            if found is not None:
                self._publish(snapshot, state, name, found)

    async def _check_all(self, snapshot: Snapshot, state: _State, outdated: threading.Event) -> None:
        def give_up_if_outdated() -> None:
            if outdated.is_set():
                raise _Outdated

        found = await asyncio.wrap_future(
            self._thread.submit(lambda: all_problems(snapshot.edition, give_up_if_outdated))
        )
        by_file: dict[str, list[Diagnostic]] = {name: [] for name, (_, shown) in state.shown.items() if shown}
        for one in found:
            by_file.setdefault(snapshot.name(one.position), []).append(one)
        for name, own in by_file.items():
            self._publish(snapshot, state, name, own)
        summary = f"Checked {snapshot.edition.game.parent.name}. Problems: {len(found)}."
        self._server.window_log_message(types.LogMessageParams(types.MessageType.Log, summary))

    def _publish(self, snapshot: Snapshot, state: _State, name: str, found: list[Diagnostic]) -> None:
        state.shown[name] = snapshot, found
        diagnostics = [messages.diagnostic(snapshot, one) for one in found]
        params = types.PublishDiagnosticsParams(snapshot.uri(name), diagnostics, snapshot.version(name))
        self._server.text_document_publish_diagnostics(params)
