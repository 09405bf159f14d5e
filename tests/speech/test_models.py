import io
import random
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from host.app import downloads
from speech import models
from speech.errors import SpeechError
from speech.models import catalog, download, locations, locked_files
from tests.download_site import ENDLESS, DownloadSite

CATALOG = catalog.CATALOG
VOSK, WHISPER, LJSPEECH, *_ = CATALOG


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

    with DownloadSite() as server:
        served = server.served
        monkeypatch.setattr(download, "RETRY_WAITS_S", (0, 0))
        vosk = replace(VOSK, files=(served(VOSK.files[0], ZIP, "/main", "/mirror"),))
        model, config = LJSPEECH.files
        voice = replace(LJSPEECH, files=(served(model, b"voice", "/onnx"), served(config, b"{}", "/json")))
        john = replace(voice, name="john", folder="john")
        monkeypatch.setattr(catalog, "CATALOG", (vosk, voice, john))
        monkeypatch.setattr(locations, "can_use_whisper", lambda: False)
        yield server


def test_a_model_is_downloaded_once_with_progress_on_stderr(site, folder, capsys):
    assert models.find("vosk") is None
    assert models.fetch_missing(voice="pyttsx3", engine="vosk", offline=False) == []
    assert models.install("vosk", offline=False) == models.find("vosk") == folder / VOSK.folder
    assert list(folder.iterdir()) == [folder / VOSK.folder]
    assert site.asked == ["/main"]
    printed = capsys.readouterr()
    assert "Downloading" in printed.err
    assert not printed.out


@pytest.mark.parametrize("main", [None, b"a sign-in page"])
def test_the_mirror_stands_in(site, main):
    site.files["/main"] = main
    assert (models.install("vosk", offline=False) / "am/final.mdl").read_text() == "weights"


@pytest.fixture
def big(site, monkeypatch):
    """A model of many chunks. Its bytes differ, so that a part in the wrong place would show."""
    body = random.Random(0).randbytes(500_000)
    file = site.served(LJSPEECH.files[0], body, "/big")
    monkeypatch.setattr(catalog, "CATALOG", (replace(LJSPEECH, files=(file,), contents=(file.name,)),))
    return lambda: (models.install("ljspeech", offline=False) / file.name).read_bytes() == body


def test_a_download_that_keeps_breaking_off_goes_on_from_where_it_stopped(site, big):
    site.cut_at = 1 << 16
    assert big()
    assert site.starts == list(range(0, 500_000, 1 << 16))


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_later_run_finishes_a_download_and_until_then_nothing_is_installed(site, big, takes_ranges):
    site.cut_at, site.statuses = 1 << 16, [200, 503, 503, 503]
    with pytest.raises(models.DownloadInterrupted, match="could not be downloaded"):
        big()
    assert models.find("ljspeech") is None
    site.cut_at, site.takes_ranges = None, takes_ranges
    assert big()
    assert site.starts[-1] == (1 << 16) * takes_ranges


def test_a_damaged_part_from_an_earlier_run_is_fetched_again(site, big, folder):
    folder.mkdir()
    (folder / f".partial-ljspeech-{catalog.CATALOG[0].files[0].name}").write_bytes(b"a sign-in page")
    assert big()


def test_a_busy_site_is_tried_again(site, big):
    site.statuses = [503, 429]
    assert big()


def test_a_refusal_is_not_called_a_bad_connection_nor_tried_again(site):
    site.statuses = [403, 403]
    with pytest.raises(SpeechError, match=r"\(127.0.0.1 refused it with 403 Forbidden\)") as refusal:
        models.install("vosk", offline=False)
    assert not isinstance(refusal.value, models.DownloadInterrupted)
    assert site.asked == ["/main", "/mirror"]


def test_a_bad_connection_is_called_one(site):
    site.cut_at = 0
    with pytest.raises(models.DownloadInterrupted, match="check the internet connection"):
        models.install("vosk", offline=False)


def small_vosk(monkeypatch, file):
    monkeypatch.setattr(catalog, "CATALOG", (replace(VOSK, megabytes=1, files=(file,)),))


def test_a_download_without_end_is_stopped_and_deleted(site, folder, monkeypatch):
    small_vosk(monkeypatch, site.served(VOSK.files[0], ZIP, "/main"))
    site.endless["/main"], sizes = (200, {}), []
    with pytest.raises(SpeechError, match=r"127.0.0.1 sent more than the model's size") as refusal:
        models.install("vosk", offline=False, on_progress=lambda _, size: sizes.append(size))
    assert not isinstance(refusal.value, models.DownloadInterrupted)
    assert 1_000_000 < max(sizes) <= 1_250_000
    assert not list(folder.iterdir())


def test_the_largest_size_counts_every_part_of_a_download_that_breaks_off(site, monkeypatch):
    small_vosk(monkeypatch, site.served(VOSK.files[0], bytes(2_000_000), "/main"))
    site.cut_at = 1 << 19
    with pytest.raises(SpeechError, match="sent more than"):
        models.install("vosk", offline=False)
    assert len(site.starts) == 3


def test_a_redirect_is_followed_without_reading_its_body(site):
    site.endless["/main"], site.files["/moved"] = (302, {"Location": "/moved"}), ZIP
    models.install("vosk", offline=False)
    assert site.asked == ["/main", "/moved"]
    assert site.sent < ENDLESS


def test_a_zip_that_unpacks_to_far_too_much_is_refused(site, folder, monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(ZIP), "a", zipfile.ZIP_DEFLATED) as archive:
        for number in range(3):
            archive.writestr(f"{VOSK.folder}/{number}", bytes(2_000_000))
    small_vosk(monkeypatch, site.served(VOSK.files[0], file.getvalue(), "/main"))
    with pytest.raises(SpeechError, match="unpacks to more than"):
        models.install("vosk", offline=False)
    assert not list(folder.glob("*/*"))


def test_a_certificate_is_trusted_once_the_system_trusts_it(tmp_path, monkeypatch):
    certificate, key = tmp_path / "antivirus.pem", tmp_path / "key.pem"
    subject = ["-subj", "/CN=Antivirus", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    subprocess.run([*make, *subject], check=True, capture_output=True)
    with DownloadSite(certificate, key) as scanned:
        small_vosk(monkeypatch, scanned.served(VOSK.files[0], ZIP, "/main"))
        with pytest.raises(models.DownloadInterrupted, match=r"certificate of 127.0.0.1 is not trusted"):
            models.install("vosk", offline=False)
        # This names the system's certificates on Linux, and requests by itself ignores it.
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert models.install("vosk", offline=False) == models.find("vosk")


def lock_each_file(monkeypatch, action, times):
    """Antivirus makes the first tries at each file fail."""
    real, tries = getattr(Path, action), []

    def locked(path, *args, **keywords):
        tries.append(path)
        if tries.count(path) <= times:
            raise PermissionError(13, "The file is being used by another process")
        return real(path, *args, **keywords)

    monkeypatch.setattr(Path, action, locked)
    monkeypatch.setattr(locked_files, "WAITS_S", (0, 0, 0))


@pytest.mark.parametrize(("name", "action"), [("vosk", "rename"), ("vosk", "unlink"), ("john", "rename")])
def test_a_file_that_is_locked_for_a_moment_is_tried_again(folder, monkeypatch, name, action):
    lock_each_file(monkeypatch, action, times=3)
    assert [models.install(name, offline=False)] == [models.find(name)] == list(folder.iterdir())


def test_a_file_that_stays_locked_is_explained(monkeypatch):
    lock_each_file(monkeypatch, "rename", times=4)
    with pytest.raises(SpeechError, match=r"could not be saved .*being used by another process"):
        models.install("vosk", offline=False)


def test_every_file_on_hugging_face_is_first_asked_for_at_a_fixed_revision():
    for file in (file for model in CATALOG for file in model.files):
        assert re.search("/resolve/[0-9a-f]{40}/", next(url for url in file.urls if "huggingface" in url))


def test_during_a_party_a_download_waits_for_the_connection(site, monkeypatch, capsys):
    monkeypatch.setattr(downloads, "RETRY_S", 0)
    site.statuses, used, shown = [503] * 12, [], []
    downloads.fetch_all(catalog.CATALOG[:1], shown.append, used.append)
    assert used == [catalog.CATALOG[0]]
    assert shown[-1] is None
    assert capsys.readouterr().out.count("could not be downloaded") == 1


def test_half_a_voice_is_not_installed(site, folder):
    site.files["/json"] = b"tampered"
    with pytest.raises(SpeechError, match="damaged"):
        models.install("ljspeech", offline=False)
    assert not list(folder.glob("[!.]*"))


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
    assert [model.name for model in catalog.CATALOG if models.find(model.name)] == installed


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
    monkeypatch.setattr(catalog, "CATALOG", (replace(WHISPER, files=files), replace(CATALOG[-1], files=())))
    with pytest.raises(SpeechError, match=r"partyhost\[whisper\]"):
        models.install("whisper", offline=False)
    assert not site.asked
    monkeypatch.setattr(locations, "can_use_whisper", lambda: True)
    problem, _about_minilm = models.fetch_missing(voice="pyttsx3", engine="whisper", offline=False)
    assert "Converting Whisper failed" in problem
    assert not list(folder.iterdir())
