"""Real pages on a host in this process. Its clock stands still, so a page stays on the moment it is given."""

from urllib.parse import urlsplit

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
        self.table.loop.call(lambda: None)  # What pages are shown is brought up to date after each job.
        self.page.evaluate("(json) => showView(json)", self.table.get(self.who).text)
        return self.page
