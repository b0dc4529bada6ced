"""Lets in only the workbench's own page.

Any web site can make a browser call a local port, and can point a name of its own at 127.0.0.1. The first shows in
Origin, the second in Host.
"""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_HTTP_PORT = 80
_POLICY = (  # Vue compiles its templates in the browser, and NiceGUI starts from an inline script.
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


class OwnPageOnly:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self._address = f"http://{LOOPBACK}:{port}/"
        endings = (f":{port}", "") if port == _HTTP_PORT else (f":{port}",)
        self._hosts = {name + ending for name in (LOOPBACK, "localhost") for ending in endings}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        if scope["type"] == "lifespan" or self._admits(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(f"The workbench answers only its own page, at {self._address}\n", 403)(
                scope, receive, send
            )

    def _admits(self, headers: Headers) -> bool:
        hosts = [host.lower() for host in headers.getlist("host")]
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return False
        return all(origin.lower() == f"http://{hosts[0]}" for origin in headers.getlist("origin"))
