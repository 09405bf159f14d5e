"""A download site on loopback that can break off, refuse and hold a download back."""

import hashlib
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from msgspec.structs import replace

ENDLESS = 200_000_000


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if site.takes_ranges else 0
        site.asked.append(self.path)
        site.starts.append(start)
        if self.path in site.endless:
            self._send_without_end(*site.endless[self.path])
            return
        body = site.files.get(self.path)
        status = site.statuses.pop(0) if site.statuses else 404 if not body else 206 if start else 200
        body = body[start:] if status in (200, 206) else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        body = body[: site.cut_at]
        self.wfile.write(body[: len(body) // 2])
        site.gate.wait()
        self.wfile.write(body[len(body) // 2 :])

    def _send_without_end(self, status, headers):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        with suppress(OSError):
            # It does end, so that a client with no limit fails a test instead of filling the disk.
            while self.server.sent < ENDLESS:
                self.server.sent += self.wfile.write(bytes(1 << 16))

    def log_message(self, *_):
        pass


class DownloadSite(ThreadingHTTPServer):
    def __init__(self, certificate=None, key=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self._scheme = "https" if certificate else "http"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, key)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.endless, self.sent = {}, 0  # These paths answer with a status, headers and zeros.
        self.asked, self.starts, self.statuses, self.files = [], [], [], {}
        self.cut_at, self.takes_ranges = None, True
        self.gate = threading.Event()  # While it is shut, every download stops halfway.
        self.gate.set()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def __exit__(self, *_):
        self.gate.set()
        self.shutdown()
        self.server_close()

    def served(self, file, body, *paths):
        """The catalog's entry for a file that is now on this site."""
        self.files |= dict.fromkeys(paths, body)
        urls = tuple(f"{self._scheme}://127.0.0.1:{self.server_port}{path}" for path in paths)
        return replace(file, sha256=hashlib.sha256(body).hexdigest(), urls=urls)
