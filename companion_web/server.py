"""Serves the app with waitress, on a thread of its own, within the limits of this system.

Waitress has one limit for all bodies, takes a body in whole before the app may refuse it, and stops
accepting when idle connections have taken every place. No setting changes any of that, so its parser and
its channel are extended here. They are not public, and its version is therefore pinned. Before raising it,
run `tests/end_to_end/test_staying_up.py`.
"""

import copy
import logging
import os
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from companion_web.app import BODY_DROPPED, LARGEST_UPLOAD, create_app
from companion_web.backend import Backend

THREADS = 128  # Every open page holds a thread while it waits for a change, and so does every upload.
MOST_CONNECTIONS = 500  # Browsers open six each, and select() manages little more than this on Windows.
SMALL_BODY = 65_536  # Anyone may send this many bytes, which stay in memory.
MOST_LARGE_BODIES = 20  # Each takes a temporary file.
MOST_PIPELINED = 4  # No browser sends a request before it has read the last reply.
OTHER_FILES = 120  # Databases, workers, devices, uploads and replies need this many handles.


def connection_limit() -> int:
    """macOS allows a program 256 open files, unless it asks for more."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + OTHER_FILES
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MOST_CONNECTIONS if soft < 0 else min(MOST_CONNECTIONS, max(soft - OTHER_FILES, soft // 4))


class _Request(HTTPRequestParser):
    """A large body is taken in only from a guest, and only as a photo."""

    path: str
    is_large = False

    def __init__(self, adj: Any, server: Any) -> None:
        super().__init__(adj)
        self._server = server

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if not self.chunked and self.content_length <= SMALL_BODY:
            return
        headers: Any = self.headers
        token = headers.get("AUTHORIZATION", "").removeprefix("Bearer ")
        requests = (one for c in self._server.active_channels.values() for one in (c.request, *c.requests))
        has_room = sum(bool(one and one.is_large) for one in requests) < MOST_LARGE_BODIES
        self.is_large = has_room and self.path == "/api/photos" and self._server.backend.is_guest(token)
        if self.is_large:
            return
        if self.chunked:
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = SMALL_BODY
        else:  # The app refuses it by its headers alone.
            self.body_rcv, self.expect_continue = None, False
            headers.update({"CONNECTION": "close", BODY_DROPPED.upper().replace("-", "_"): "1"})


class _Connection(HTTPChannel):
    """Near the limit, each new connection closes the one that has been idle or stalled the longest."""

    def __init__(self, server: Any, *arguments: Any, **keywords: Any) -> None:
        super().__init__(server, *arguments, **keywords)
        self.parser_class = lambda adj: _Request(adj, server)  # type: ignore[assignment]
        if len(server.active_channels) > server.adj.connection_limit - 10:
            idle = [c for c in server.active_channels.values() if not c.requests and not c.will_close]
            min(idle, key=lambda connection: connection.last_activity).will_close = True

    def received(self, data: bytes) -> bool:
        taken = super().received(data)
        self.will_close |= len(self.requests) > MOST_PIPELINED
        return taken

    def readable(self) -> bool:
        # Waitress closes a connection only once it can be written to, so one that is never read would stay.
        if self.will_close and self.socket is not None:
            self.handle_close()
        return super().readable()

    def writable(self) -> bool:
        return self.socket is not None and super().writable()


def bind(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if os.name != "nt":  # On Windows, this would let two hosts share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def serve(backend: Backend, listener: socket.socket) -> None:
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        create_app(backend),
        sockets=[listener],
        threads=THREADS,
        connection_limit=connection_limit(),
        max_request_body_size=LARGEST_UPLOAD + 1,
        channel_request_lookahead=1,  # A waiting request must notice that its page has gone.
        channel_timeout=30,
        cleanup_interval=5,
        asyncore_use_poll=True,  # The default, select(), cannot watch a file number past 1024.
        max_request_header_size=16_384,
        ident="partyhost",
    )
    vars(server).update(channel_class=_Connection, backend=backend)
    threading.Thread(target=server.run, name="web", daemon=True).start()
