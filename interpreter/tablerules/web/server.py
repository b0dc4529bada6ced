"""Serves the workbench on the loopback address until it is interrupted."""

from __future__ import annotations

import asyncio
import signal
import socket
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import ui

from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Folder
from tablerules.source.editing.settings import set_setting
from tablerules.web.guard import LOOPBACK, OwnPageOnly
from tablerules.web.page.frame import Window
from tablerules.web.page.state import Pages
from tablerules.web.workspace import Workspace

_RECONNECT_SECONDS = 30  # How long a page that has lost touch may take to come back before it must reload.


def listen(port: int) -> socket.socket:
    """Takes a port, or any free one for port 0. Raises OSError."""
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
    """Runs until it is told to stop.

    It calls `ready` with the address once it is listening. At the end it calls `kept` with the folder of each rescue.
    """
    first = Draft(game, tuple(variants))
    for name, value in settings.items():
        first.apply(set_setting(first.edited, name, value))
    workspace = Workspace(Folder(folder), first)
    pages = Pages(workspace)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        workbench = workspace.latest.workbench
        workbench.spawn(workbench.validate())
        asyncio.get_running_loop().call_soon(ready, guard.address)
        yield
        workspace.stop()

    @ui.page("/")
    def window(page: str = "") -> None:
        Window(pages.begin(page))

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
    guard = OwnPageOnly(app, listener.getsockname()[1])
    config = uvicorn.Config(guard, log_level="error", proxy_headers=False, timeout_graceful_shutdown=2)
    _run(uvicorn.Server(config), listener)
    copies = workspace.keep_unsaved()
    with suppress(OSError):  # The terminal may be gone.
        for copy in copies:
            kept(copy)


def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Returns however it is told to stop: by Ctrl-C, by `kill`, or by the closing of its terminal."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    with suppress(KeyboardInterrupt):
        server.run([listener])
