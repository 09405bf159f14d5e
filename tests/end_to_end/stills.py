"""Real pages on a host in this process, whose clock stands still.

A `Still` is one page, which stays on the view that it is given, of any table and for anyone. With `frozen`,
any number of pages follow one table by themselves, and a test can stop at any line of hers.
"""

import contextlib
import threading
from urllib.parse import urlsplit

from werkzeug.serving import WSGIRequestHandler, make_server

from tests.hosting import TABLE, token

# A page's poll is answered when the test has a view for it.
HELD_POLLS = """{
    const realFetch = fetch;
    let polled;
    let poll = new Promise((resolve) => (polled = resolve));
    window.fetch = (url, options) =>
        url.startsWith("/api/view") ? new Promise((answer) => polled(answer)) : realFetch(url, options);
    window.showView = async (json) => {
        const answer = await poll;
        poll = new Promise((resolve) => (polled = resolve));
        answer(new Response(json));
        await poll;
    };
}"""


def _publish(table):
    table.loop.call(lambda: None)  # What pages are shown is brought up to date after each job.


class Still:
    def __init__(self, pages, table, who, width, height, **options):
        self.table, self.who = table, who

        def prepare(page):
            page.add_init_script(HELD_POLLS)
            page.add_init_script(f"localStorage.setItem('token', '{token(who)}')")
            page.route("**/*", self._answer)

        path = f"table/{token(TABLE)}" if who == TABLE else ""
        self.page = pages.open(f"http://party.test/{path}", width, height, prepare, **options)
        self.show()
        self.page.get_by_role("button", name="Menu").wait_for()
        self.page.wait_for_load_state("networkidle")

    def _answer(self, route):
        request, url = route.request, urlsplit(route.request.url)
        headers = {"Authorization": f"Bearer {token(self.who)}"}
        with self.table.web.open(
            f"{url.path}?{url.query}", method=request.method, data=request.post_data, headers=headers
        ) as reply:
            route.fulfill(status=reply.status_code, content_type=reply.content_type, body=reply.data)

    def show(self, table=None, who=None):
        self.table, self.who = table or self.table, who or self.who
        _publish(self.table)
        self.page.evaluate("(json) => showView(json)", self.table.get(self.who).text)
        return self.page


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
    _publish(table)
    server = make_server("127.0.0.1", 0, table.web.application, threaded=True, request_handler=_Quiet)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield FrozenHost(table, server.port)
    finally:
        server.shutdown()
        server.server_close()
