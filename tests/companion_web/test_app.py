import io
import mimetypes
from pathlib import Path

import pytest
from PIL import Image

import companion_web
from tests.hosting import CODE, TABLE, Hosted, awkward_at, token


@pytest.mark.parametrize(
    "body",
    [
        *[b"", b"{", b"[]", b"\xff\xfe", b"[" * 2000, b'{"id":"1","move":{"type":"join","name":"\\ud800"}}'],
        b'{"id":"1","move":{"x":' + b"[" * 2000 + b"]" * 2000 + b"}}",
        *[{"move": {"type": "start"}}, {"id": "1", "move": {}}, {"id": "1", "move": {"type": ["start"]}}],
        *[
            {"id": "1", "move": {"type": "departure"}},
            {"id": "1", "move": {"type": "favorite", "answer": "two"}},
        ],
        {"id": "1", "move": {"type": "start", "sender": "host"}},
    ],
)
def test_a_malformed_move_gets_a_plain_message_and_changes_nothing(body):
    table = Hosted("Maria")
    before = table.party
    reply = table.post("Maria", body)
    assert (reply.status_code, reply.json["reason"]) == (400, "malformed")
    assert table.party == before


def test_an_oversized_move_is_refused():
    reply = Hosted("Maria").post("Maria", b" " * 5000)
    assert (reply.status_code, reply.json["message"]) == (413, "That is too big to send.")


def test_guessing_the_party_code_is_limited():
    table = Hosted()

    def join(code):
        return table.post(
            "guesser", table.envelope("guesser", "join", name="Eve") | {"code": code}
        ).status_code

    assert [join("ZZZZ") for _ in range(11)] + [join(CODE)] == [403] * 10 + [429] * 2
    assert table.seating() == []


def test_pictures_and_the_qr_code_are_for_guests_only():
    table = awkward_at("roll")
    photo = f"/api/picture/{table.state.round.card}/full"
    assert Image.open(io.BytesIO(table.web.get(f"{photo}?token={token('Tom')}").data)).format == "JPEG"
    assert table.web.get(f"/api/qr?token={token(TABLE)}").data.count(b"<svg") == 1
    for path in (photo, "/api/qr"):
        assert table.web.get(path).status_code == 401
        assert table.web.get(f"{path}?token={token('stranger')}").status_code == 403
    assert table.web.get(f"/api/picture/nothing/full?token={token('Tom')}").status_code == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.7:8080", 200),
        ("[::1]:8080", 200),
        ("pi.local", 200),
        ("laptop", 200),
        ("evil.example", 400),
    ],
)
def test_a_foreign_host_header_is_refused(host, status):
    with Hosted().web.get("/", headers={"Host": host}) as response:
        assert response.status_code == status
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_cross_site_post_is_refused():
    reply = Hosted().web.post("/api/move", headers={"Origin": "http://evil.example"})
    assert reply.json["reason"] == "cross_site"


def test_every_file_gets_its_type_whatever_the_registry_says(monkeypatch):
    right = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
    right |= {".txt": "text/plain", ".woff2": "font/woff2"}
    web, static = Hosted().web, Path(companion_web.__file__).with_name("static")
    files = {f"/static/{file.relative_to(static).as_posix()}": file for file in static.rglob("*.*")}
    mimetypes.init()
    for suffix in right:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    assert mimetypes.guess_type("a.css")[0] == "application/x-wrong"
    for path, file in (files | {f"/{CODE}": static / "index.html"}).items():
        with web.get(path) as response:
            assert (response.status_code, response.mimetype) == (200, right[file.suffix]), path


def test_a_stylesheet_comes_with_all_that_it_imports_and_is_not_sent_twice():
    web, styles = Hosted().web, Path(companion_web.__file__).with_name("static") / "styles"
    joined = web.get("/static/styles/all.css")
    assert "@import" not in joined.text
    assert all(file.read_text("utf-8") in joined.text for file in styles.iterdir() if file.stem != "all")
    again = web.get("/static/styles/all.css", headers={"If-None-Match": joined.headers["ETag"]})
    assert again.status_code == 304
    assert web.get("/static/styles/none.css").status_code == 404
