import io
import json

import pytest
import soundfile

from host.api import whisper
from speech.synthesis import private_voice
from speech.synthesis.engines import SYSTEM
from tests.hosting import TABLE, Hosted

SECRET = "A llama juggling my socks"


def ask(table, who, text=SECRET):
    return table.get(who, "/api/whisper", "POST", json.dumps({"text": text}))


def test_a_whisper_is_quiet_speech_that_leaves_no_trace(tmp_path, capfd, caplog):
    table = Hosted("Maria", "Tom", folder=tmp_path)

    def traces():
        files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        return files, [table.view(who) for who in ("Maria", "Tom", TABLE)], list(table.lines), table.party

    before = traces()
    reply = ask(table, "Maria")
    sound, rate = soundfile.read(io.BytesIO(reply.data))
    assert (reply.mimetype, reply.headers["Cache-Control"]) == ("audio/wav", "no-store")
    assert 1 < len(sound) / rate < 5
    assert abs(sound).max() == pytest.approx(private_voice.PEAK, abs=0.01)
    assert traces() == before
    assert "llama" not in "".join(capfd.readouterr()) + caplog.text


@pytest.mark.parametrize("who", ["Eve", TABLE])
def test_only_a_guests_phone_is_whispered_to(who):
    assert ask(Hosted("Maria"), who).json["reason"] == "not_seated"


@pytest.mark.parametrize("text", ["", " ", "a" * 501, 7, None])
def test_a_text_that_cannot_be_whispered_is_refused(text):
    reply = ask(Hosted("Maria"), "Maria", text)
    assert (reply.status_code, reply.json["reason"]) == (400, "malformed")


def test_a_missing_voice_is_explained_and_one_phone_cannot_ask_for_ever(monkeypatch):
    monkeypatch.setattr(whisper, "MOST_A_MINUTE", 1)
    monkeypatch.setattr(private_voice, "is_installed", lambda name: name == SYSTEM)
    monkeypatch.setattr(private_voice, "__name__", "no_such_module")
    table = Hosted("Maria", "Tom")
    replies = [ask(table, who).json for who in ("Maria", "Maria", "Tom")]
    assert [reply["reason"] for reply in replies] == ["no_voice", "too_fast", "no_voice"]
    assert "partyhost doctor" in replies[0]["message"]
