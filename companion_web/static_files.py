"""Sends the pages' own files."""

import re
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Flask, Response, request, send_from_directory

_FILE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)


class PagesApp(Flask):
    def send_static_file(self, filename: str) -> Response:
        """Flask would ask Windows' registry for the type, and a browser refuses a file with a wrong one."""
        assert self.static_folder
        file_type = _FILE_TYPES.get(PurePosixPath(filename).suffix, "application/octet-stream")
        if filename not in _stylesheets(Path(self.static_folder)):
            return send_from_directory(self.static_folder, filename, mimetype=file_type)
        joined = _with_imports(Path(self.static_folder, filename))
        response = Response(joined, mimetype=file_type, headers={"Cache-Control": "no-cache"})
        response.add_etag()
        response.make_conditional(request)
        return response


@cache
def _stylesheets(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*.css")}


def _with_imports(stylesheet: Path) -> str:
    """Joined here, the stylesheets take a phone three requests instead of over thirty."""
    text = stylesheet.read_text("utf-8")
    return _IMPORT.sub(lambda found: _with_imports(stylesheet.with_name(found[1])), text)
