"""Serves the app with waitress, on a thread of its own."""

import logging
import os
import socket
import threading

from waitress.server import create_server

from companion_web.app import LARGEST_UPLOAD, create_app
from companion_web.party import Party

THREADS = 96  # every open page holds one while it waits for news
CONNECTIONS = 500  # browsers open six each; select() manages little more than this on Windows


def bind(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if os.name != "nt":  # there it would let two hosts share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def serve(party: Party, listener: socket.socket) -> None:
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        create_app(party),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        max_request_body_size=LARGEST_UPLOAD + 1,
        channel_request_lookahead=1,  # lets a waiting request notice that its page has gone
        channel_timeout=30,
        cleanup_interval=5,
        ident="partyhost",
    )
    threading.Thread(target=server.run, name="web", daemon=True).start()
