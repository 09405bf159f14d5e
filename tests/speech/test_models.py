import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from msgspec.structs import replace

from speech import models
from speech.errors import SpeechError

VOSK, WHISPER, LJSPEECH, _ = models.CATALOG


def zipped(*parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part in parts:
            archive.writestr(f"{VOSK.folder}/{part}", "weights")
    return file.getvalue()


ZIP = zipped(*VOSK.contents)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTYHOST_MODELS_DIR", str(tmp_path / "models"))
    monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path / "vosk"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PARTYHOST_VOSK_MODEL", raising=False)
    return tmp_path / "models"


@pytest.fixture(autouse=True)
def site(folder, monkeypatch):
    """A download site, and a catalog that knows no other."""

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            body = server.files.get(self.path)
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            self.wfile.write((body or b"")[: server.cut_at])

        def log_message(self, *_):
            pass

    def served(file, body, *paths):
        server.files |= dict.fromkeys(paths, body)
        urls = tuple(f"http://127.0.0.1:{server.server_port}{path}" for path in paths)
        return replace(file, sha256=hashlib.sha256(body).hexdigest(), urls=urls)

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.asked, server.files, server.cut_at = [], {}, None
        vosk = replace(VOSK, files=(served(VOSK.files[0], ZIP, "/main", "/mirror"),))
        model, config = LJSPEECH.files
        voice = replace(LJSPEECH, files=(served(model, b"voice", "/onnx"), served(config, b"{}", "/json")))
        john = replace(voice, name="john", folder="john")
        monkeypatch.setattr(models, "CATALOG", (vosk, voice, john))
        monkeypatch.setattr(models, "can_use_whisper", lambda: False)
        server.served = served
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_model_is_downloaded_once_with_progress_on_stderr(site, folder, capsys):
    assert models.find("vosk") is None
    assert models.install("vosk", offline=False) == models.find("vosk") == folder / VOSK.folder
    models.install("vosk", offline=False)
    assert site.asked == ["/main"]
    printed = capsys.readouterr()
    assert "Downloading" in printed.err
    assert not printed.out


@pytest.mark.parametrize("main", [None, b"a sign-in page"])
def test_the_mirror_stands_in(site, main):
    site.files["/main"] = main
    assert (models.install("vosk", offline=False) / "am/final.mdl").read_text() == "weights"


def test_a_broken_off_download_leaves_nothing(site, folder):
    site.cut_at = 20
    with pytest.raises(SpeechError, match="could not be downloaded"):
        models.install("vosk", offline=False)
    assert not list(folder.iterdir())


def test_half_a_voice_is_not_installed(site, folder):
    site.files["/json"] = b"tampered"
    with pytest.raises(SpeechError, match="damaged"):
        models.install("ljspeech", offline=False)
    assert not list(folder.iterdir())


def test_a_local_zip_installs_offline_over_a_broken_copy(site, folder, tmp_path):
    (folder / VOSK.folder / "am").mkdir(parents=True)
    (tmp_path / "copy.zip").write_bytes(ZIP)
    assert models.find("vosk") is None
    assert models.install(str(tmp_path / "copy.zip"), offline=True) == models.find("vosk")
    assert not site.asked


@pytest.mark.parametrize(
    ("name", "message"),
    [("other.zip", "not an intact copy"), ("absent.zip", "could not be read"), ("siri", "no model called")],
)
def test_mistakes_are_explained(name, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.zip").write_bytes(zipped("readme"))
    with pytest.raises(SpeechError, match=message):
        models.install(name, offline=False)


def test_a_folder_that_cannot_be_written_is_explained(folder):
    folder.write_text("a file is in the way")
    with pytest.raises(SpeechError, match="could not be saved"):
        models.install("vosk", offline=False)


@pytest.mark.parametrize("place", ["vosk", ".cache/vosk"])
def test_a_model_is_found_where_vosk_keeps_it(place, tmp_path):
    zipfile.ZipFile(io.BytesIO(ZIP)).extractall(tmp_path / place)
    assert models.find("vosk") == tmp_path / place / VOSK.folder


@pytest.mark.parametrize(
    ("voice", "engine", "installed"),
    [(None, None, ["vosk", "ljspeech"]), ("john", "pocketsphinx", ["john"]), ("pyttsx3", "vosk", ["vosk"])],
)
def test_the_first_run_fetches_only_what_is_needed(voice, engine, installed):
    assert models.fetch_missing(voice=voice, engine=engine, offline=False) == []
    assert [model.name for model in models.CATALOG if models.find(model.name)] == installed


def test_the_first_run_goes_on_after_a_failure(site):
    del site.files["/main"], site.files["/mirror"]
    (problem,) = models.fetch_missing(voice=None, engine=None, offline=False)
    assert "partyhost models install vosk" in problem
    assert models.find("ljspeech")


def test_offline_nothing_is_tried(site):
    assert len(models.fetch_missing(voice=None, engine=None, offline=True)) == 2
    assert not site.asked


def test_whisper_needs_its_extra_and_is_not_installed_if_it_cannot_be_converted(site, folder, monkeypatch):
    files = tuple(site.served(file, b"no weights", f"/{file.name}") for file in WHISPER.files)
    monkeypatch.setattr(models, "CATALOG", (replace(WHISPER, files=files),))
    with pytest.raises(SpeechError, match=r"partyhost\[whisper\]"):
        models.install("whisper", offline=False)
    assert not site.asked
    monkeypatch.setattr(models, "can_use_whisper", lambda: True)
    (problem,) = models.fetch_missing(voice="pyttsx3", engine="whisper", offline=False)
    assert "Converting Whisper failed" in problem
    assert not list(folder.iterdir())
