"""The live room on a private PulseAudio, where the microphone hears everything that the speaker plays."""

import os
import queue
import subprocess
import sys
import time

import numpy as np
import pytest
import soundfile

from speech.audio import devices
from speech.live import NO_MICROPHONE, NO_SPEAKER, ONLY_ZEROS, LiveSpeech
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.status import SpeechStatus
from tests.audio import RATE, PrivatePulse, has_silence_around, proposed, synthesize

GRAMMAR = Grammar(phrases={"lock it in": "lock", "number two": "2", "yes": "yes", "say that again": "repeat"})
PATIENCE_S = 40


class Table:
    def __init__(self):
        self.heard, self.done, self.status = queue.Queue(), queue.Queue(), SpeechStatus()
        self._end = 0.0  # What starts before this overlaps the last thing heard.
        self.room = LiveSpeech(
            None,
            "pocketsphinx",
            on_report=self._note,
            on_status=lambda status: setattr(self, "status", status),
        )
        self.room.listen(GRAMMAR)

    def _note(self, report):
        if report.now < self._end:  # A restarted ear counts from zero.
            self._end = 0.0
        for one in report.heard:
            if has_silence_around(one.stretch) and one.stretch.start + 0.1 >= self._end:
                meanings = tuple(best.parse.meanings[0] for best in one.hypotheses[:1] if best.shortfall < 4)
                # The canceller can leave scraps of her voice, which do no harm while they fit no phrase.
                if meanings or not one.stretch.over_host:
                    self._end = one.stretch.end
                    self.heard.put(meanings)

    def say(self, text):
        self.room.say(text, self.done.put)
        return self.done.get(timeout=PATIENCE_S)

    def learn_the_room(self):
        self.wait_until(
            lambda status: status.interruptible or not self.say("Welcome to the party, everyone.")
        )

    def next_heard(self):
        return self.heard.get(timeout=PATIENCE_S)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition(self.status):
            assert time.monotonic() < deadline, self.status
            time.sleep(0.01)


@pytest.fixture(scope="module")
def pulse():
    with PrivatePulse() as pulse, pytest.MonkeyPatch.context() as patch:
        for name in pulse.env.keys() & {"PULSE_SERVER", "ALSA_CONFIG_PATH"}:
            patch.setenv(name, pulse.env[name])
        patch.setattr(devices, "ZEROS_S", 0.3)
        yield pulse


@pytest.fixture(scope="module")
def shared_table(pulse):
    synthesize("Hello")  # Loading the voice holds up this whole process, and would make the speaker stutter.
    table = Table()
    table.wait_until(lambda status: ONLY_ZEROS in status.notes and not status.microphone)
    assert table.say("Hello.")
    table.wait_until(lambda status: status.speaker and status.microphone)
    table.learn_the_room()
    yield table
    table.room.close()


@pytest.fixture
def table(shared_table):
    """Each test starts in a silence, with nothing left of what the last one played."""
    time.sleep(1.5)
    shared_table.heard = queue.Queue()
    return shared_table


def test_it_really_speaks_and_never_hears_itself(table, pulse, tmp_path):
    with pulse.record(tmp_path / "room.wav"):
        assert table.say("Lock it in.")
        time.sleep(1)
        assert table.say("Number two.")
    pulse.play(synthesize("Say that again"))
    assert table.next_heard() == ("repeat",)
    ear = Ear("pocketsphinx")
    assert proposed(ear, tmp_path / "room.wav", GRAMMAR) == ["lock", "2"]
    ear.close()


def test_an_answer_right_at_the_end_of_a_question_is_heard(table, pulse):
    answer = synthesize("Yes")
    assert table.say("Is that right?")
    pulse.play(answer)
    assert table.next_heard() == ("yes",)


def test_a_question_waits_for_someone_who_has_begun_to_speak(table, pulse, tmp_path):
    table.wait_until(lambda status: not status.talking)
    soundfile.write(tmp_path / "move.wav", synthesize("Lock it in"), RATE)
    with subprocess.Popen(["paplay", tmp_path / "move.wav"], env=pulse.env):
        table.wait_until(lambda status: status.talking)
        table.room.wait("for a gap", lambda: table.done.put(table.room._talking))
        assert table.done.get(timeout=PATIENCE_S) is False
    assert table.next_heard() == ("lock",)


def test_an_effect_is_played_and_leaves_the_ear_open(table, pulse, tmp_path):
    tone = np.sin(2 * np.pi * 3500 * np.arange(3 * RATE) / RATE).astype(np.float32) / 20
    with pulse.record(tmp_path / "room.wav"):
        table.room.play_effect(tone)
        pulse.play(synthesize("Say that again"))
        assert table.next_heard() == ("repeat",)
    sound = soundfile.read(tmp_path / "room.wav")[0]
    assert np.abs(np.fft.rfft(sound)).argmax() / len(sound) * RATE == pytest.approx(3500, abs=5)


def test_dead_workers_come_back(table, pulse):
    ear = table.room._ear._loader.worker()
    for worker in (ear, *table.room.voice._workers.values()):
        if process := worker._process:
            process.kill()
            process.wait()
    assert table.say("I am back.")
    table.wait_until(lambda status: ear._process and status.microphone)
    table.learn_the_room()
    pulse.play(synthesize("Say that again"))
    assert table.next_heard() == ("repeat",)


def test_chatter_fits_no_phrase(table, pulse):
    pulse.play(synthesize("What a lovely garden you have out there"))
    assert table.next_heard() == ()


def test_hush_stops_the_line_and_drops_its_callback(table, pulse, tmp_path):
    dropped = []
    with pulse.record(tmp_path / "room.wav"):
        table.room.say(
            "This goes on and on and on for a good while, and then at last. Lock it in.", dropped.append
        )
        table.room.say("Number two.", dropped.append)
        table.wait_until(lambda _: table.room._speaker.busy)
        table.room.hush()
        time.sleep(1)
        assert table.say("Say that again.")
    ear = Ear("pocketsphinx")
    heard = proposed(ear, tmp_path / "room.wav", GRAMMAR)
    ear.close()
    assert heard == ["repeat"]
    assert not dropped


def test_a_line_with_no_sound_is_not_spoken(table):
    assert table.say("\u200b") is False


def test_lost_devices_are_reported_and_come_back(table, pulse):
    pulse.stop()
    table.wait_until(lambda status: {NO_SPEAKER, NO_MICROPHONE} <= set(status.notes))
    assert table.say("Hello.") is False
    pulse.start()
    table.wait_until(lambda status: status.speaker and status.microphone)
    pulse.play(synthesize("Lock it in"))
    assert table.next_heard() == ("lock",)


def test_without_portaudio_there_are_captions_and_no_process_is_left(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    script = """
import os, queue
from speech.live import LiveSpeech
news = queue.Queue()
room = LiveSpeech("pyttsx3", "pocketsphinx", on_report=print, on_status=news.put)
room.say("Hello", news.put)
print(news.get(), news.get())
room.close()
try:
    os.waitpid(-1, os.WNOHANG)
except ChildProcessError:
    print("no children")
"""
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    out = subprocess.check_output([sys.executable, "-c", script], env=env, text=True, timeout=PATIENCE_S)
    assert "libportaudio2" in out
    assert "False" in out.split()
    assert "no children" in out
