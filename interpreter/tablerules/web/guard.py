"""Lets in only the person who started the workbench, and only through its own page.

Three kinds of stranger can reach a local port. Another account on the computer can open the address, so the printed
address carries a random token, which the first request exchanges for a cookie. A web site can make the browser call the
port, which shows in the `Origin` header. A web site can also point a name of its own at 127.0.0.1, which shows in the
`Host` header. All three checks apply to pages, files and sockets alike.
"""

from __future__ import annotations

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_HTTP_PORT = 80
_POLICY = (  # Vue compiles its templates in the browser, and NiceGUI starts from an inline script.
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_NO_TOKEN = (
    "This workbench opens only from the whole address that `tablerules serve` printed, with its token.\n"
    "The token is new each time that the command starts.\n"
)


class OwnPageOnly:
    """Wraps an application. `address` is the one to give to the user."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self._token = secrets.token_urlsafe(24)
        self._cookie = f"tablerules-{port}"  # A browser shares cookies between ports, and two workbenches may run.
        self.address = f"http://{LOOPBACK}:{port}/?token={self._token}"
        endings = (f":{port}", "") if port == _HTTP_PORT else (f":{port}",)
        self._hosts = {name + ending for name in (LOOPBACK, "localhost") for ending in endings}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        answer = None if scope["type"] == "lifespan" else self._own_answer(HTTPConnection(scope))
        if answer is None:
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await answer(scope, receive, send)

    def _own_answer(self, request: HTTPConnection) -> Response | None:
        """A refusal, or the cookie in exchange for the token. None lets the request through."""
        if not self._is_from_own_page(request):
            return PlainTextResponse("The workbench answers only its own page.\n", 403)
        if self._is_token(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)  # This also takes the token out of the address bar.
            welcome.set_cookie(self._cookie, self._token, httponly=True, samesite="lax")
            return welcome
        if not self._is_token(request.cookies.get(self._cookie, "")):
            return PlainTextResponse(_NO_TOKEN, 403)
        return None

    def _is_token(self, text: str) -> bool:
        return text.isascii() and secrets.compare_digest(text, self._token)

    def _is_from_own_page(self, request: HTTPConnection) -> bool:
        hosts = [host.lower() for host in request.headers.getlist("host")]
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return False
        return all(origin.lower() == f"http://{hosts[0]}" for origin in request.headers.getlist("origin"))
