"""Serves the app with waitress, on a thread of its own."""

import logging
import os
import socket
import threading
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import create_server

from companion_web.app import LARGEST_UPLOAD, create_app
from companion_web.backend import Backend

THREADS = 128  # Every open page holds a thread while it waits for a change, and so does every upload.
CONNECTIONS = 500  # Browsers open six each, and select() manages little more than this on Windows.


class _Connection(HTTPChannel):
    """Near the limit, each new connection closes the one that has been idle or stalled the longest."""

    def __init__(self, server: Any, *arguments: Any, **keywords: Any) -> None:
        super().__init__(server, *arguments, **keywords)
        if len(server.active_channels) > CONNECTIONS - 20:
            idle = [c for c in server.active_channels.values() if not c.requests and not c.will_close]
            min(idle, key=lambda connection: connection.last_activity).will_close = True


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
        connection_limit=CONNECTIONS,
        max_request_body_size=LARGEST_UPLOAD + 1,
        channel_request_lookahead=1,  # A waiting request must notice that its page has gone.
        channel_timeout=30,
        cleanup_interval=5,
        asyncore_use_poll=True,  # The default, select(), cannot watch a file number past 1024.
        max_request_header_size=16_384,
        ident="partyhost",
    )
    server.channel_class = _Connection  # type: ignore[union-attr]
    threading.Thread(target=server.run, name="web", daemon=True).start()
