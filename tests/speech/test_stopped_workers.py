"""Whoever uses a worker carries on when its process is stopped, and gets a new one."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from host.photos.limits import PhotoError
from host.photos.workers import Workers
from speech import models
from speech import worker as worker_module
from speech.errors import SpeechError
from speech.language import embedder as embedder_module
from speech.language import espeak
from speech.language.embedder import Embedder
from speech.recognition import ear as ear_module
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.synthesis import voice as voice_module
from speech.synthesis.voice import Voice
from speech.worker import Worker, WorkerTimeout
from tests.end_to_end.running import until


def need(model):
    if not models.find(model):
        pytest.skip(f"The {model} model is not installed")


def test_lines_are_left_to_captions_at_once_until_a_stopped_voice_is_replaced(monkeypatch):
    need("ljspeech")
    with closing(Voice("ljspeech")) as voice:
        known = voice.render("Here we go.").result()
        voice._workers["ljspeech"].start().send_signal(signal.SIGSTOP)
        # One more process may get stuck just as the others are allowed again.
        monkeypatch.setattr(worker_module, "LOAD_TIMEOUT_S", 15)
        with monkeypatch.context() as patch:
            patch.setattr(voice_module, "TIMEOUT_S", 0.2)
            patch.setattr(voice_module, "TIMEOUT_PER_CHARACTER_S", 0)
            # The next processes get stuck too, as they would on a disk that does not answer.
            patch.setattr(worker_module, "_BOOT", "import signal; signal.raise_signal(signal.SIGSTOP)")
            patch.setattr(worker_module, "LOAD_TIMEOUT_S", 0.5)
            lines = [voice.render(f"Answer {number}.") for number in range(500)]
            assert all(isinstance(line.exception(60), SpeechError) for line in lines)
            assert "stuck" in str(voice.render("Who wrote that?").exception(0))
            assert voice.render("Here we go.").result(0) is known
        until(lambda: not voice.render("Answer 1.").exception(60), "the voice to come back")


def test_a_stopped_ear_is_replaced_and_given_its_grammar_again(monkeypatch):
    grammar, quiet = Grammar(phrases={"lock it in": "lock"}), np.zeros(1024, np.float32)
    with closing(Ear("pocketsphinx")) as ear:
        ear.feed(quiet, grammar)
        stopped = ear.worker().start()
        stopped.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(ear_module, "TIMEOUT_S", 0.2)
            with pytest.raises(WorkerTimeout):
                ear.feed(quiet, grammar)
        assert ear.feed(quiet, grammar).heard == []
        assert ear._sent == (ear.worker().start(), grammar) != (stopped, grammar)


@pytest.mark.parametrize("stops", [1, 2])
def test_free_speech_outlasts_one_stopped_worker(monkeypatch, stops):
    need("minilm")
    with closing(Worker("The ear", "builtins:object")) as worker:
        embed = Embedder(lambda: worker)
        with monkeypatch.context() as patch:
            patch.setattr(embedder_module, "TIMEOUT_S", 0.1)
            for _ in range(stops):
                worker.start().send_signal(signal.SIGSTOP)
                with pytest.raises(WorkerTimeout):
                    embed(["hello"])
        assert ("with MiniLM" in embed.description(has_transcripts=True)) == (stops == 1)


def test_a_stopped_photo_worker_costs_one_photo():
    with closing(Workers("Decoding", "builtins")) as workers:
        workers.all[0].start().send_signal(signal.SIGSTOP)
        with pytest.raises(PhotoError, match="took too long"):
            workers.call("len", bytes(3_000_000), timeout=0.2)
        assert workers.call("len", bytes(3_000_000), timeout=60) == 3_000_000


def test_a_pronunciation_is_done_without_when_espeak_outlasts_its_kill(monkeypatch, tmp_path):
    (tmp_path / "espeak-ng").write_text("#!/bin/sh\nkill -STOP $$\n")
    (tmp_path / "espeak-ng").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(espeak, "find_spec", lambda _: None)
    monkeypatch.setattr(espeak, "TIMEOUT_S", 0.1)
    stuck = []
    monkeypatch.setattr(subprocess.Popen, "kill", lambda process: stuck.append(process.pid))
    with ThreadPoolExecutor() as pool:
        try:
            assert pool.submit(espeak.ipa, "Saoirse").result(60) == ""
        finally:
            os.kill(until(lambda: stuck, "the kill")[0], signal.SIGKILL)
