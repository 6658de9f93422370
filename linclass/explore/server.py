"""The web server. It answers only on loopback, and only to the page whose address it printed."""

import asyncio
import json
import secrets
import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from tornado import httpserver, netutil, web, websocket

from linclass.explore.events import BadEvent, parsed
from linclass_core import InputError

HOST = "127.0.0.1"
MOST_EVENT_BYTES = 16_000
MOST_FILE_BYTES = 10_000_000
MOST_PAGES = 16


class Visit(Protocol):
    """One open page. It sends an event and gets a frame."""

    def act(self, event: dict[str, Any]) -> None: ...

    def frame(self) -> dict[str, Any]: ...


class Site(Protocol):
    listeners: set[Callable[[], object]]
    """It calls them when it has changed by itself."""

    def page(self, **values: str) -> str: ...

    def visit(self) -> Visit: ...


@runtime_checkable
class SiteWithFiles(Protocol):
    async def take(self, content: bytes, texts: dict[str, str]) -> str: ...

    def download(self) -> tuple[str, Path] | None: ...


class _Guarded(web.RequestHandler):
    """The token keeps out other users of the computer; Host and Origin keep out other sites in the same browser."""

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> Awaitable[None] | None:
        host, token = self.request.headers.get("Host"), self.request.query_arguments.get("token", [b""])[0]
        is_ours = host in self.settings["hosts"] and self.request.headers.get("Origin") in (None, f"http://{host}")
        if not is_ours or not secrets.compare_digest(token, self.settings["token"].encode()):
            raise web.HTTPError(403)
        return None

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("Open the whole address that linclass explore printed." if status_code == 403 else self._reason)


class _Page(_Guarded):
    def get(self) -> None:
        nonce, host = secrets.token_urlsafe(), self.request.host
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; "
            f"connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        )
        self.write(self.site.page(nonce=nonce))


@web.stream_request_body
class _File(_Guarded):
    """The body is streamed so that the guards come before any of it is kept."""

    def initialize(self, files: SiteWithFiles) -> None:
        self._files, self._content = files, bytearray()

    def prepare(self) -> None:
        super().prepare()
        self.request.connection.set_max_body_size(MOST_FILE_BYTES)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        self._content += chunk

    async def post(self) -> None:
        texts = {name: self.get_query_argument(name) for name in self.request.query_arguments}
        try:
            self.write({"note": await self._files.take(bytes(self._content), texts)})
        except InputError as error:
            self.write({"error": str(error)})

    def get(self) -> None:
        if (made := self._files.download()) is None:
            raise web.HTTPError(404)
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f'attachment; filename="{made[0]}"')
        self.write(made[1].read_bytes())


class _Socket(_Guarded, websocket.WebSocketHandler):
    def prepare(self) -> None:
        super().prepare()
        if len(self.site.listeners) >= MOST_PAGES:
            raise web.HTTPError(503)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._visit = self.site.visit()
        self.site.listeners.add(self._send)

    def on_close(self) -> None:
        self.site.listeners.discard(self._send)

    def on_message(self, message: str | bytes) -> None:
        try:
            self._visit.act(parsed(message))
        except BadEvent:
            self.close(1003, "Not an event of this page.")
            return
        self._send(is_reply=True)
        for other in self.site.listeners - {self._send}:
            other()

    def _send(self, is_reply: bool = False) -> None:
        if self.ws_connection and not self.ws_connection.is_closing():
            sent = self.write_message(json.dumps(self._visit.frame() | {"isReply": is_reply}, separators=(",", ":")))
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())  # The page may have gone.


async def serve(site: Site, port: int, on_ready: Callable[[str], object]) -> None:
    """Until Ctrl-C. Port 0 is any free one, and `on_ready` is given the address."""
    try:
        sockets = netutil.bind_sockets(port, HOST)
    except OSError as error:
        raise InputError(f"Cannot listen on port {port}: {error.strerror}. Leave --port out for a free one.") from None
    port, token = sockets[0].getsockname()[1], secrets.token_urlsafe(24)
    routes: list[Any] = [("/", _Page), ("/socket", _Socket)]
    if isinstance(site, SiteWithFiles):
        routes.append(("/file", _File, {"files": site}))
    application = web.Application(
        routes,
        site=site,
        token=token,
        hosts={name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")},
        websocket_max_message_size=MOST_EVENT_BYTES,
        log_function=lambda _: None,  # A request's address holds the token.
    )
    server = httpserver.HTTPServer(application, max_body_size=0)
    server.add_sockets(sockets)
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for name in signal.SIGINT, signal.SIGTERM:
        signal.signal(name, lambda *_: loop.call_soon_threadsafe(stopped.set))
    on_ready(f"http://{HOST}:{port}/?token={token}")
    await stopped.wait()
    server.stop()
    await server.close_all_connections()
