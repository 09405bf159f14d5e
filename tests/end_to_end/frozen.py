"""Real pages on a host whose clock stands still, so that a test can stop at any line of hers."""

import contextlib
import threading

from werkzeug.serving import WSGIRequestHandler, make_server

from tests.hosting import TABLE, token


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class FrozenHost:
    """`Pages` opens this as it does a running host."""

    def __init__(self, table, port):
        self.table = table
        self.base = f"http://party.test:{port}"
        self.table_url = f"{self.base}/table/{token(TABLE)}"

    def on_another_name(self, url):
        return url

    def run_to(self, event, **fields):
        """Lets time pass until she is telling such an event."""
        wanted = {"type": event, **fields}.items()
        while not wanted <= (told := self.table.view()["host"]["event"] or {}).items():
            assert not self.table.host.narrator.idle, f"she finished without telling {event}"
            self.table.loop.run(0.05)
        return told


@contextlib.contextmanager
def frozen(table):
    # The instant loop runs in whichever thread calls it, so the pages and the test take turns.
    turn, run = threading.RLock(), table.loop.run

    def run_in_turn(seconds):
        with turn:
            run(seconds)

    table.loop.run = run_in_turn
    table.loop.call(lambda: None)  # What pages are shown is brought up to date after each job.
    server = make_server("127.0.0.1", 0, table.web.application, threaded=True, request_handler=_Quiet)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield FrozenHost(table, server.port)
    finally:
        server.shutdown()
        server.server_close()
