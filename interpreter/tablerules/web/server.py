"""Serves the workbench on the loopback address until it is interrupted."""

from __future__ import annotations

import asyncio
import socket
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import ui

from tablerules.compiler import cache
from tablerules.source.editing.draft import Draft
from tablerules.source.editing.editor import Editor
from tablerules.source.editing.folder import Folder
from tablerules.web.dealer import Dealer
from tablerules.web.guard import LOOPBACK, OwnPageOnly
from tablerules.web.page.frame import Frame
from tablerules.web.trials import Trials
from tablerules.web.workbench import Workbench

_RECONNECT_SECONDS = 30  # How long a page that has lost touch may take to come back before it must reload.


def listen(port: int) -> socket.socket:
    """Port 0 is any that is free. Raises OSError."""
    return socket.create_server((LOOPBACK, port))


def serve(
    listener: socket.socket,
    game: Path,
    variants: Sequence[Path],
    settings: Mapping[str, str],
    folder: Path,
    *,
    ready: Callable[[str], None],
    kept: Callable[[Path], None],
) -> None:
    """Calls `ready` with the address; and at the end `kept`, with the folder of any edits that were never saved."""
    workbench = Workbench(Folder(folder), Draft(game, tuple(variants)))
    dealer, trials, port = Dealer(workbench), Trials(workbench), listener.getsockname()[1]

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        workbench.spawn(workbench.check())
        asyncio.get_running_loop().call_soon(ready, f"http://{LOOPBACK}:{port}/")
        yield
        trials.cancel()

    @ui.page("/")
    def page() -> None:
        Frame(workbench, dealer, trials)

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    ui.run_with(
        app,
        title="tablerules",
        favicon="\N{GAME DIE}",
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        reconnect_timeout=_RECONNECT_SECONDS,
        show_welcome_message=False,
    )
    config = uvicorn.Config(OwnPageOnly(app, port), log_level="error", proxy_headers=False, timeout_graceful_shutdown=2)
    for name, value in settings.items():
        workbench.draft.edit(*Editor(workbench.draft).setting(name, value))
    given = dict(workbench.draft.edits)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    if workbench.draft.edits not in ({}, given):
        rescue = Folder(_rescue_folder(folder))
        copy = rescue.vacant(workbench.draft.game.parent.name or "ruleset")
        rescue.write_folder(copy, workbench.draft.edited.files)
        kept(copy)


def _rescue_folder(otherwise: Path) -> Path:
    make = partial(tempfile.mkdtemp, prefix="unsaved-")
    try:
        cache.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        return Path(make(dir=cache.folder()))
    except OSError:
        return Path(make(dir=otherwise))
