"""Opens an evening to the phones: the port, the links, the table screen, and staying awake."""

import contextlib
import errno
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator

import segno
from msgspec.structs import replace

from companion_web import server
from host.cli import addresses
from host.cli.evening import Evening
from host.cli.guests import Guests
from host.cli.options import Mistake
from host.party.store import Links
from host.photos.library import Library
from speech import models

DEFAULT_PORT = 8080
SPARE_PORTS = 20
ADDRESS_CHECK_S = 10.0


def has_display() -> bool:
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def bind(listen: str, port: int | None, links: Links) -> socket.socket:
    """A port that was asked for must be had. Otherwise the last one is tried first, to keep the links."""
    usual = links.port or DEFAULT_PORT
    ports = [port] if port else [*range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS)] if port is None else [0]
    for candidate in ([links.port] if links.port and not port else []) + ports:
        try:
            listener = server.bind(listen, candidate)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = getattr(error, "strerror", "not an address")
                raise Mistake(f"Cannot listen on {listen}, port {candidate}: {cause}.") from error
        else:
            if port is None and candidate != usual:
                print(f"Port {usual} is in use, so the links have port {candidate}.")
            return listener
    raise Mistake(f"Port {port or usual} is in use: close the other program, or choose another with --port.")


@contextlib.contextmanager
def open_room(
    evening: Evening, voice: str | None, engine: str | None, *, offline: bool, listen: bool
) -> Iterator[None]:
    for problem in models.fetch_missing(voice=voice, engine=engine, offline=offline):
        print(problem)
    close = evening.open_room(voice, engine, listen=listen)
    try:
        yield
    finally:
        close()


def open_doors(
    evening: Evening, listen: str, listener: socket.socket, library: Library | None = None
) -> None:
    store = evening.store
    links = replace(store.links(), port=listener.getsockname()[1])

    def show_links() -> None:
        """Again whenever the address changes, as it can when the Wi-Fi does."""
        best, *others = (f"http://{address}:{links.port}" for address in addresses.reachable(listen))
        if (join_url := f"{best}/{links.code}") != evening.join_url:
            evening.join_url = join_url
            store.save_links(replace(links, join_url=join_url))
            segno.make_qr(join_url).terminal(compact=True, border=2)
            print(f"Join: {join_url}")
            print(f"Table screen: {best}/table/{links.table_token}")
            for other in others:
                print(f"If phones cannot reach that, try {other}/{links.code}")
        evening.loop.set_timer("address", ADDRESS_CHECK_S, show_links)

    server.serve(Guests(evening, links, library), listener)
    show_links()
    if has_display():
        table = f"{evening.join_url.removesuffix(links.code)}table/{links.table_token}"
        threading.Thread(target=webbrowser.open, args=(table,), daemon=True).start()


def run_until_stopped(evening: Evening) -> None:
    from wakepy import keep

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: evening.loop.stop())
    # A laptop that nobody touches would sleep. Where nothing can prevent that, as on a Pi, nothing needs to.
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    with keep.presenting(on_fail="pass"):
        evening.loop.run()
