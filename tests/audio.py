"""Real sound without hardware: a private PulseAudio, and voices for the people at the table."""

import contextlib
import functools
import io
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Self

import numpy as np
import pytest
import soundfile

from speech import models
from speech.audio.samples import HEARING_RATE, RATE, Samples, read, resample, to_pcm
from speech.recognition.ear import Ear
from speech.synthesis.speakable import speakable

ROOM_RATE = 48_000


@functools.cache
def _piper(name: str) -> Callable[[str], Samples]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    from speech.models.session import open_session

    model = next(models.find(name).glob("*.onnx"))
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    session = open_session(model, threads=1, keeps_memory=True)
    voice = PiperVoice(session=session, config=config)
    same_every_time = SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.8)
    return functools.cache(
        lambda text: np.concatenate([s.audio_float_array for s in voice.synthesize(text, same_every_time)])
    )


def synthesize(text: str, voice: str | None = None) -> Samples:
    """Mono at RATE, in a Piper voice or an espeak-ng one ("en-us+f3", "ko+f3") or Flite's ("flite:awb").

    The default is never the host's own: Piper's "john" if it is installed, else espeak-ng.
    """
    voice = voice or ("john" if find_spec("piper") and models.find("john") else "en-us+klatt")
    if voice in models.VOICES:
        sound = _piper(voice)(speakable(f"{text}."))
        loud = np.flatnonzero(np.abs(sound) > 0.005)
        return sound[loud[0] : loud[-1]].copy()
    if voice.startswith("flite:"):
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            subprocess.run(["flite", "-voice", voice[6:], "-t", text, "-o", file.name], check=True)
            return read(Path(file.name), RATE)
    command = ["espeak-ng", "-v", voice, "-s", "150", "--stdout", "--stdin"]
    done = subprocess.run(command, input=f"{text}\n".encode(), capture_output=True, check=True)
    return read(io.BytesIO(done.stdout), RATE)


def spoken(text: str, voice: str | None = None) -> Samples:
    """At the hearing rate, after half a second of quiet."""
    return np.pad(resample(synthesize(text, voice), RATE, HEARING_RATE), (HEARING_RATE // 2, 0))


def need_whisper() -> None:
    if not models.find("whisper"):
        pytest.skip("the Whisper model is not installed")


@functools.cache
def shared_ear(engine: str) -> Ear:
    """It takes seconds to load, so tests that reset it share it. Its process ends with theirs."""
    if engine != "pocketsphinx" and not models.find(engine):
        pytest.skip(f"the English {engine} model is not installed")
    return Ear(engine)


def proposed(ear, recording, grammar) -> list:
    """For each whole turn in a recording, the meanings of the phrase that the ear thinks fit it best."""
    reports = (ear.feed(sound, grammar) for sound, _ in ear.start_recording(recording))
    heard = whole_turns(one for report in reports for one in report.heard)
    return [meaning for one in heard for best in one.hypotheses[:1] for meaning in best.parse.meanings]


def has_silence_around(stretch) -> bool:
    return stretch.is_settled and stretch.silence_before > 0.3 and stretch.silence_after > 0.4


def whole_turns(heard) -> list:
    """Of stretches with silence around them that overlap, the one that best fits a phrase is the turn."""
    found = []
    for one in sorted((one for one in heard if has_silence_around(one.stretch)), key=_shortfall):
        if all(
            one.stretch.end < other.stretch.start or other.stretch.end < one.stretch.start for other in found
        ):
            found.append(one)
    return sorted(found, key=lambda one: one.stretch.start)


def _shortfall(heard) -> float:
    return heard.hypotheses[0].shortfall if heard.hypotheses else np.inf


def in_a_room(sound: Samples, rate: int, *, seed: int = 0, ringing_s: float = 0.5) -> Samples:
    """With as much energy in the reverberation as in half the direct sound, as from about a meter away."""
    seconds = np.arange(int(ringing_s * rate)) / rate
    response = np.random.default_rng(seed).normal(size=len(seconds)) * 1e-3 ** (seconds / ringing_s)
    response[: rate // 250] = 0
    response *= np.sqrt(0.5 / (response**2).sum())
    response[0] = 1
    size = len(sound) + len(response)
    fast = 1 << size.bit_length()
    return (
        np.fft.irfft(np.fft.rfft(sound, fast) * np.fft.rfft(response, fast))[:size].astype(np.float32) * 0.7
    )


class PrivatePulse:
    """One room: the microphone picks up whatever is played, by the host or by a test."""

    def __init__(self, rate: int = RATE) -> None:
        """At ROOM_RATE nothing is resampled, so what was played can be subtracted from a recording."""
        self._rate = rate
        self._raw = ["--raw", "--format=s16le", "--channels=1", f"--rate={rate}", "--latency-msec=40"]
        self._folder = Path(tempfile.mkdtemp(prefix="pulse-"))  # short, as a socket's path must be
        # The whole environment, so that it can be given to a subprocess as it is.
        self.env = {**os.environ, "PULSE_SERVER": f"unix:{self._folder}/socket"}
        # Without this, ALSA's default could be the machine's real sound card.
        (self._folder / "alsa.conf").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        self.env["ALSA_CONFIG_PATH"] = str(self._folder / "alsa.conf")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self) -> None:
        """Plug the devices in."""
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                f"--load=module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1",
                # With rewinds, a sink's monitor loses the start of each sound.
                f"--load=module-null-sink sink_name=room rate={ROOM_RATE} channels=1 norewinds=1",
            ],
            env=self.env | private,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 30
        while subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode:
            if self._server.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError("PulseAudio did not start")
            time.sleep(0.05)

    def stop(self) -> None:
        """Pull the devices out."""
        self._server.terminate()
        self._server.wait()

    def play(self, sound: Samples | Path | str) -> None:
        """Play samples at its rate, or a file, into the microphone; returns when it is over."""
        samples = sound if isinstance(sound, np.ndarray) else read(Path(sound), self._rate)
        timeout = 30 + len(samples) / self._rate
        subprocess.run(
            ["pacat", *self._raw], input=to_pcm(samples), env=self.env, check=True, timeout=timeout
        )

    @contextlib.contextmanager
    def record(self, path: Path | str) -> Iterator[None]:
        """Everything played meanwhile is in the WAV file at `path` once the block ends."""
        with tempfile.TemporaryFile() as raw:
            recorder = subprocess.Popen(
                ["parec", "--device=room.monitor", *self._raw], stdout=raw, env=self.env
            )

            def wait_for(seconds: float) -> None:
                size = os.fstat(raw.fileno()).st_size + 2 * self._rate * seconds
                while os.fstat(raw.fileno()).st_size < size and recorder.poll() is None:
                    time.sleep(0.02)

            try:
                wait_for(0.01)
                yield
                wait_for(0.2)
            finally:
                recorder.terminate()
                recorder.wait()
                raw.seek(0)
                soundfile.write(path, np.frombuffer(raw.read(), np.int16), self._rate)
