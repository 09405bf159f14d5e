"""Opens an evening to the phones: the port, the links, the table screen, and staying awake."""

import errno
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser

from msgspec.structs import replace

from companion_web import server
from host.api.page_api import PageApi
from host.app import addresses
from host.app.address_watcher import AddressWatcher
from host.app.application import Application
from host.app.errors import Mistake
from host.party.store import Links
from host.photos.library import Library

DEFAULT_PORT = 8080
SPARE_PORTS = 20


def has_display() -> bool:
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def bind(listen: str, port: int | None, links: Links) -> socket.socket:
    """A port that was asked for must be had. Otherwise the last one is tried first, to keep the links."""
    usual = links.port or DEFAULT_PORT
    # Windows reserves ports by the hundred, so the system's own choice, port 0, is the last resort.
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS), 0] if port is None else [port]
    for candidate in ([links.port] if links.port and not port else []) + ports:
        try:
            listener = server.bind(listen, candidate)
        except (OSError, UnicodeError) as error:
            reserved = isinstance(error, PermissionError) and candidate not in (port, 0)
            if getattr(error, "errno", None) != errno.EADDRINUSE and not reserved:
                cause = getattr(error, "strerror", "not an address")
                raise Mistake(f"Cannot listen on {listen}, port {candidate}: {cause}.") from error
        else:
            if port is None and candidate != usual:
                print(f"Port {usual} is in use, so the links have port {listener.getsockname()[1]}.")
            return listener
    raise Mistake(f"Port {port or usual} is in use: close the other program, or choose another with --port.")


def serve_pages(
    app: Application, listen: str, listener: socket.socket, library: Library | None = None
) -> None:
    """Pages are served once the jobs already posted have run, so none sees a host that is half started."""
    links = replace(app.store.links(), port=listener.getsockname()[1])
    watcher = AddressWatcher(app, links, listen, has_screen=has_display())
    watcher.show_links()
    app.loop.post(watcher.watch)
    app.loop.post(lambda: server.serve(PageApi(app, links, library), listener))
    if has_display():
        # The machine's own screen goes by loopback, which outlasts any change of network.
        here = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(listen) or addresses.reachable(listen)[0]
        table = f"http://{here}:{links.port}/table/{links.table_token}"
        threading.Thread(target=webbrowser.open, args=(table,), daemon=True).start()


def run_until_stopped(app: Application) -> None:
    from wakepy import keep

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: app.loop.stop())
    # A laptop that nobody touches would sleep. Where nothing can prevent that, as on a Pi, nothing needs to.
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    with keep.presenting(on_fail="pass"):
        app.loop.run()
