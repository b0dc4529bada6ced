"""Serves hosted games. There are three routes, and each begins with a seat's secret token.

    /play/TOKEN/                 the page, which is the same for every seat
    /play/TOKEN/socket           the parts of the table as they change, and the seat's clicks and notes
    /play/TOKEN/pictures/NAME    a picture that the seat has been shown

A page is sent a part only when that part has changed for its seat. So a move that is made in secret sends the other
pages nothing at all. There are no cookies, so another web site has nothing to borrow.
"""

from __future__ import annotations

import asyncio
import base64
import hashlib
import json
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib import resources

import jinja2
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from tablerules.engine.records.files import RecordFile
from tablerules.play.match import Match
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.web import table as drawing
from tablerules.web.hosting import limits
from tablerules.web.hosting.folder import HostFolder, SavedTable
from tablerules.web.hosting.tables import Page, Refusal, Table

_RETRY_SECONDS = 2  # Between attempts to save a record.
_NO_SEAT = "There is no seat at this address. Check that you have the whole link, or ask your host for it again."
_UNAVAILABLE = "This game can't be opened. The host has been told."
_REFUSED = 4000  # The code with which a socket closes if the page should not try again.
_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


class Lobby:
    """Finds the table and the seat for a token. A finished game is read from disk only when somebody visits it."""

    def __init__(self, folder: HostFolder, tell_host: Callable[[int, str | Diagnostic], None]) -> None:
        self.folder, self.tell_host = folder, tell_host
        self.tables: dict[int, Table] = {}
        self._seats: dict[bytes, tuple[SavedTable, int]] = {}  # By a hash, so that a look-up's time tells nothing.
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def add(self, saved: SavedTable, match: Match | None) -> None:
        for seat, token in saved.tokens.items():
            self._seats[_hashed(token)] = saved, seat
        if match is not None:
            self.tables[saved.number] = Table(saved.number, match, self.tell_host)

    async def find(self, token: str) -> tuple[Table, int]:
        """Raises Refusal."""
        if _hashed(token) not in self._seats:
            raise Refusal(_NO_SEAT)
        saved, seat = self._seats[_hashed(token)]
        if saved.number not in self.tables:
            try:
                match = await asyncio.to_thread(lambda: self.folder.resume(RecordFile.read(saved.record)))
            except (RulesetError, OSError) as error:
                self.tell_host(saved.number, error.diagnostics[0] if isinstance(error, RulesetError) else str(error))
                raise Refusal(_UNAVAILABLE) from None
            self.tables.setdefault(saved.number, Table(saved.number, match, self.tell_host))
        if seat not in self.tables[saved.number].seats:
            raise Refusal("A bot has taken this seat.")
        return self.tables[saved.number], seat

    def tend(self, table: Table) -> None:
        """Starts to make the bots' moves, or to try again to save the game, if either is needed."""
        task = self._tasks.get(table.number)
        if (table.waits_for_bot or not table.is_saved) and (task is None or task.done()):
            self._tasks[table.number] = asyncio.create_task(self._tend(table))

    async def _tend(self, table: Table) -> None:
        while table.waits_for_bot or not table.is_saved:
            if table.is_saved:
                try:
                    ticket, game = table.match.ticket, table.match.game.copy()
                    table.move_bot(ticket, await asyncio.to_thread(table.match.bot_option, game))
                except RulesetError as error:
                    table.stop(error)
            else:
                await asyncio.sleep(_RETRY_SECONDS)
                table.save()


def _hashed(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "replace")).digest()


def make_app(lobby: Lobby, ready: Callable[[], None] = lambda: None) -> Starlette:
    files = resources.files(__package__)
    template = jinja2.Environment(autoescape=True).from_string((files / "page.html").read_text("utf-8"))
    script = f"{drawing.SCRIPT};\n{(files / 'page.js').read_text('utf-8')}"
    policy = (
        f"default-src 'none'; script-src 'sha256-{base64.b64encode(_hashed(script)).decode()}'; "
        "style-src 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    )

    async def page(request: Request) -> Response:
        table, _ = await lobby.find(request.path_params["token"])
        rules = table.match.rules
        html = template.render(
            title=rules.name,
            stand_in=rules.stand_in,
            longest_note=limits.NOTE_CHARACTERS,
            style=drawing.STYLE,
            skeleton=drawing.SKELETON,
            script=script,
        )
        return HTMLResponse(html, headers=_HEADERS | {"Content-Security-Policy": policy})

    async def without_slash(request: Request) -> Response:
        """A chat program may cut the last slash off a link. The new address is relative, so it suits any proxy."""
        await lobby.find(request.path_params["token"])
        return RedirectResponse(f"{request.path_params['token']}/", headers=_HEADERS)

    async def picture(request: Request) -> Response:
        table, seat = await lobby.find(request.path_params["token"])
        if (found := table.picture(seat, request.path_params["name"])) is None:
            raise Refusal("There is no such picture.")
        # As an attachment, an SVG can't be opened as a page, where its scripts would run.
        more = {"Content-Disposition": "attachment", "Cache-Control": "private, max-age=86400"}
        return Response(found[0], media_type=found[1], headers=_HEADERS | more)

    async def connect(connection: WebSocket) -> None:
        await connection.accept()
        with suppress(WebSocketDisconnect):
            try:
                await _converse(lobby, connection)
            except Refusal as refusal:
                await connection.close(_REFUSED, str(refusal))

    async def refuse(_request: Request, error: Exception) -> Response:
        return PlainTextResponse(f"{error if isinstance(error, Refusal) else _NO_SEAT}\n", 404, _HEADERS)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        for table in lobby.tables.values():
            lobby.tend(table)
        ready()
        yield

    routes = [
        Route("/play/{token}/", page),
        Route("/play/{token}", without_slash),
        Route("/play/{token}/pictures/{name}", picture),
        WebSocketRoute("/play/{token}/socket", connect),
    ]
    return Starlette(routes=routes, exception_handlers={Refusal: refuse, 404: refuse}, lifespan=lifespan)


async def _converse(lobby: Lobby, connection: WebSocket) -> None:
    table, seat = await lobby.find(connection.path_params["token"])
    is_stale = asyncio.Event()
    page = table.join(seat, is_stale.set)
    is_stale.set()
    try:
        async with asyncio.TaskGroup() as tasks:
            sender = tasks.create_task(_keep_up_to_date(table, page, connection, is_stale))
            await _listen(lobby, table, page, connection)
            sender.cancel()
    finally:
        table.leave(page)


async def _listen(lobby: Lobby, table: Table, page: Page, connection: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        while (message := await connection.receive())["type"] == "websocket.receive":
            answer = _answer(table, page, message.get("text") or "")
            lobby.tend(table)
            if answer:
                await connection.send_json(answer)
            await asyncio.sleep(0)  # A page that sends without pause must not keep the other tables waiting.


async def _keep_up_to_date(table: Table, page: Page, connection: WebSocket, is_stale: asyncio.Event) -> None:
    sent: dict[str, object] = {}
    with suppress(WebSocketDisconnect):
        while await is_stale.wait():
            is_stale.clear()
            changed = {name: part for name, part in table.shown_on(page).items() if sent.get(name) != part}
            sent |= changed
            if changed:
                await connection.send_json(changed)


def _answer(table: Table, page: Page, text: str) -> dict[str, object]:
    """Does what a message asks. A click that is accepted needs no answer, since the table is then drawn again."""
    try:
        table.count_message(page)
        match _parsed(text):
            case {"act": str(act), "ticket": str(ticket)}:
                table.click(page, ticket, act)
                return {}
            case {"note": str(note), "move": int() | None as move}:
                table.add_note(page, note, move)
                return {"noted": True}
        raise Refusal("The host did not understand this page. Reload it.")
    except Refusal as refusal:
        return {"refused": str(refusal)}


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def serve(lobby: Lobby, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Runs until Ctrl-C. Requests are not logged, since their addresses are the players' secrets."""
    config = uvicorn.Config(
        make_app(lobby, ready),
        log_level="error",
        access_log=False,
        server_header=False,
        ws_max_size=limits.MESSAGE_BYTES,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
