"""Tokens travel in a header that only our own pages can set, so no other site can make a move."""

import ipaddress
from urllib.parse import urlsplit

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from companion_web.backend import Backend, Refused
from companion_web.static_files import PagesApp

LARGEST_MOVE = 4096  # The limits are in bytes.
LARGEST_UPLOAD = 120_000_000
BODY_DROPPED = "X-Body-Dropped"  # The server marks a request whose body it would not take in.
# No public DNS answers for these, so no web site can point such a name at the host.
_LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; media-src blob: data:; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(backend: Backend) -> Flask:
    app = PagesApp(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_MOVE

    @app.before_request
    def refuse_other_sites() -> None:
        # The server's own wrapper would keep a file open until a slow reader had taken all of it.
        request.environ.pop("wsgi.file_wrapper", None)
        if not _is_local(request.host):
            raise Refused(400, "foreign_host", "Open Party Host by the address that it shows.")
        if request.origin and request.origin.partition("://")[2] != request.host:
            raise Refused(403, "cross_site", "Only Party Host's own pages can do that.")

    @app.get("/")
    @app.get("/<string(length=4):code>")
    @app.get("/table/<token>")
    def page(code: str = "", token: str = "") -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/view")
    def view() -> Response:
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        snapshot = backend.view(_token(), request.args.get("seen", ""), gone, _languages())
        if snapshot is None:
            return Response(status=204)
        return Response(snapshot.json, mimetype="application/json", headers={"X-Version": snapshot.version})

    @app.post("/api/move")
    def move() -> Response:
        message = backend.move(_token(), request.get_data(), request.remote_addr or "", _languages())
        return jsonify(ok=True, message=message) if message else jsonify(ok=True)

    @app.post("/api/whisper")
    def whisper() -> Response:
        return Response(backend.whisper(_token(), request.get_data()), mimetype="audio/wav")

    @app.get("/api/help")
    def rules_help() -> Response:
        return Response(backend.help(_languages()), mimetype="application/json")

    @app.get("/api/labels")
    def labels() -> Response:
        return Response(backend.labels(_languages()), mimetype="application/json")

    # An image or a download cannot send a header.
    @app.get("/api/picture/<card_id>/<size>")
    def picture(card_id: str, size: str) -> Response:
        jpeg = backend.picture(request.args.get("token", ""), card_id, size)
        return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})

    @app.get("/api/qr")
    def qr_code() -> Response:
        return Response(backend.qr_code(request.args.get("token", "")), mimetype="image/svg+xml")

    @app.get("/api/album")
    def album() -> Response:
        page = backend.album(request.args.get("token", ""), _languages())
        return Response(page, headers={"Content-Disposition": 'attachment; filename="our-evening.html"'})

    @app.get("/api/photos")
    def photos() -> Response:
        return Response(backend.photos(_token()), mimetype="application/json")

    @app.post("/api/photos")
    def add_photo() -> Response:
        request.max_content_length = LARGEST_UPLOAD
        if request.headers.get(BODY_DROPPED) and backend.is_guest(_token()):
            raise Refused(429, "too_busy", "Too many photos are arriving at once. Try again in a moment.")
        return jsonify(
            ok=True, message=backend.add_photo(_token(), request.stream, request.args.get("name", ""))
        )

    @app.put("/api/photos/<photo_id>")
    def retitle_photo(photo_id: str) -> Response:
        backend.retitle_photo(_token(), photo_id, request.get_data(as_text=True))
        return jsonify(ok=True)

    @app.delete("/api/photos/<photo_id>")
    def remove_photo(photo_id: str) -> Response:
        backend.remove_photo(_token(), photo_id)
        return jsonify(ok=True)

    @app.get("/api/sound")
    def sound() -> Response:
        return Response(backend.sound(_token()), mimetype="application/json")

    @app.put("/api/sound")
    def choose_sound() -> Response:
        backend.choose_sound(_token(), request.get_data())
        return jsonify(ok=True)

    @app.post("/api/sound/scan")
    def scan_sound() -> Response:
        backend.scan_sound(_token())
        return jsonify(ok=True)

    @app.errorhandler(Refused)
    def refuse(refusal: Refused) -> tuple[Response, int]:
        label = {"label": backend.translate(refusal.label, _languages())} if refusal.label else {}
        message = backend.translate(refusal.message, _languages())
        return jsonify(ok=False, reason=refusal.reason, message=message, **label), refusal.status

    @app.errorhandler(HTTPException)
    def refuse_http(error: HTTPException) -> tuple[Response, int]:
        if error.code == 404 and not request.path.startswith(("/api/", "/static/")):
            return page(), 404  # After a mistyped link, the page asks for the party's code.
        message = "That is too big to send." if error.code == 413 else f"{error.name}."
        return refuse(Refused(error.code or 500, "bad_request", message))

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def _token() -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _languages() -> str:
    return request.args.get("lang", "")


def _is_local(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return bool(name) and (
            "." not in name or name.endswith(_LOCAL_SUFFIXES) or bool(ipaddress.ip_address(name))
        )
    except ValueError:
        return False
