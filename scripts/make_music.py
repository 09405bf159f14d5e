"""Holds the music as notes, and renders each tune to a seamless loop in speech/audio/music.

Usage: python scripts/make_music.py [SOUNDFONT]

It needs Debian's fluidsynth and fluid-soundfont-gm. Every instrument is struck or plucked, because a held
note sounds like a voice to the ear, and gets in the way of hers.
"""

import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from speech.audio import sounds
from speech.audio.samples import RATE, Samples, read

SOUNDFONT = "/usr/share/sounds/sf2/FluidR3_GM.sf2"
LOUDNESS = 0.1  # Every tune has this root mean square, and the mixer turns it down.
TICKS = 48  # An eighth note lasts this many, and a bar has eight of those.
PIANO, CELESTA, MARIMBA, GUITAR, BASS, PIZZICATO = 0, 8, 12, 24, 32, 45
# A chord is its root, its fifth, and the notes above them.
CHORDS = {
    "C": ("C3", "G2", "E4+G4+C5"),
    "C7": ("C3", "G2", "E4+G4+Bb4"),
    "Dm": ("D3", "A2", "F4+A4+C5"),
    "D7": ("D3", "A2", "F#4+A4+C5"),
    "Em": ("E3", "B2", "E4+G4+B4"),
    "E7": ("E3", "B2", "D4+G#4+B4"),
    "F": ("F3", "C3", "F4+A4+C5"),
    "G7": ("G2", "D3", "F4+G4+B4"),
    "Am": ("A2", "E3", "E4+A4+C5"),
    "A7": ("A2", "E3", "E4+G4+C#5"),
}


class Part(NamedTuple):
    """Each word is an eighth: a note, "-" to hold it, "." to rest, or R, F or X for a part of the chord."""

    instrument: int
    velocity: int
    notes: str


class Tune(NamedTuple):
    beats_a_minute: int
    swing: float  # Each second eighth is late by this share of its length.
    chords: str
    parts: tuple[Part, ...]


TUNES = {
    "lobby": Tune(
        104,
        0.28,
        "C Am Dm G7  C Am D7 G7  F F Em A7  Dm G7 C G7",
        (
            Part(BASS, 46, "R - . . F - . ."),
            Part(GUITAR, 40, ". . X . . . X ."),
            Part(
                PIANO,
                66,
                """E5 - G5 A5 - G5 E5 - | C5 - - - . . A4 C5 | D5 - F5 A5 - F5 D5 - | B4 - - - . . . . |
                E5 - G5 A5 - G5 C6 - | A5 - - - . . G5 E5 | F#5 - A5 F#5 - D5 E5 - | D5 - - - . . . . |
                . . A5 - C6 - A5 G5 | F5 - - - . . . . | . . G5 - B5 - G5 E5 | C#5 - - - . . E5 - |
                F5 - A5 F5 - E5 D5 - | B4 - D5 G5 - F5 D5 - | C5 - - - . . . . | . . . . . . . .""",
            ),
        ),
    ),
    # It ticks along with little melody, since people are thinking.
    "writing": Tune(
        112,
        0,
        "Am Am Dm E7  Am Am F E7  Dm Am Dm Am  F Dm E7 E7",
        (
            Part(PIZZICATO, 48, "R . . . F . . ."),
            Part(MARIMBA, 40, ". . X . . . X ."),
            Part(
                CELESTA,
                62,
                """A5 . C6 . E6 . . . | . . . . D6 C6 B5 C6 | A5 . . . F5 . . . | . . . . . . . . |
                A5 . C6 . E6 . . . | . . . . D6 C6 B5 C6 | F6 . . . C6 . . . | B5 . . . . . . . |
                . . F6 . D6 . . . | . . E6 . C6 . . . | . . D6 . A5 . . . | . . C6 B5 A5 . . . |
                A5 . C6 . F6 . . . | A5 . D6 . F6 . . . | E6 . . . B5 . . . | G#5 . . . . . . .""",
            ),
        ),
    ),
    "finale": Tune(
        132,
        0.12,
        "C F G7 C  C F D7 G7  C C7 F Dm  C G7 C G7",
        (
            Part(BASS, 50, "R . F . R . F ."),
            Part(GUITAR, 44, ". X . X . X . X"),
            Part(
                MARIMBA,
                84,
                """G5 . C6 . E6 D6 C6 . | A5 . C6 . F6 . . . | G6 . F6 D6 B5 . D6 . | E6 . C6 . G5 . . . |
                G5 . C6 . E6 D6 C6 . | A5 . C6 . F6 . E6 . | D6 . F#6 . A6 . F#6 . | G6 . . . . . . . |
                E6 E6 . E6 G6 . E6 . | Bb5 Bb5 . C6 E6 . . . | F6 F6 . F6 A6 . F6 . | D6 D6 . E6 F6 . . . |
                G6 . E6 . C6 . E6 . | D6 . B5 . G5 A5 B5 . | C6 . G5 . C6 . . . | . . . . . . . .""",
            ),
        ),
    ),
}


def key_of(note: str) -> int:
    return 12 * (int(note[-1]) + 1) + "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")


def messages(tune: Tune) -> Iterator[tuple[int, bytes]]:
    """Each MIDI message comes with its tick. A short part is repeated under every chord."""
    chords = tune.chords.split()
    yield 0, b"\xff\x51\x03" + (60_000_000 // tune.beats_a_minute).to_bytes(3)
    for channel, part in enumerate(tune.parts):
        yield 0, bytes([0xC0 + channel, part.instrument])
        words = part.notes.replace("|", "").split()
        words *= 8 * len(chords) // len(words)
        assert len(words) == 8 * len(chords), "A bar is too long or too short."
        for at, word in enumerate(words):
            if word in ".-":
                continue
            length = next((n for n, later in enumerate(words[at + 1 :], 1) if later != "-"), len(words) - at)
            start = 1 + round((at + tune.swing * (at % 2)) * TICKS)
            velocity = part.velocity + (6 if at % 4 == 0 else -4 * (at % 2))
            for note in dict(zip("RFX", CHORDS[chords[at // 8]], strict=True)).get(word, word).split("+"):
                yield start, bytes([0x90 + channel, key_of(note), velocity])
                yield (at + length) * TICKS, bytes([0x80 + channel, key_of(note), 0])
    yield (len(chords) + 2) * 8 * TICKS, b"\xff\x2f\x00"  # The last notes have two bars to ring in.


def midi_file(tune: Tune) -> bytes:
    track, last = b"", 0
    for tick, message in sorted(messages(tune), key=lambda timed: timed[0]):
        high, low = divmod(tick - last, 128)
        track, last = track + bytes([128 + high, low] if high else [low]) + message, tick
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, 2 * TICKS, b"MTrk", len(track)) + track


def loop(tune: Tune, soundfont: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        notes, rendered = Path(folder, "tune.mid"), Path(folder, "tune.wav")
        notes.write_bytes(midi_file(tune))
        command = [
            "fluidsynth",
            "-niq",
            "-C0",
            "-O",
            "float",
            "-r",
            "44100",
            "-F",
            rendered,
            soundfont,
            notes,
        ]
        subprocess.run(command, check=True)
        sound = read(rendered, RATE)
    length = round(len(tune.chords.split()) * 4 * 60 / tune.beats_a_minute * RATE)
    # What rings on past the end is laid over the start, so there is no seam.
    folded = np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0)
    return folded * np.float32(LOUDNESS / folded.std())


if __name__ == "__main__":
    for name, tune in TUNES.items():
        sound = loop(tune, sys.argv[1] if sys.argv[1:] else SOUNDFONT)
        soundfile.write(sounds.MUSIC / f"{name}.ogg", sound, RATE, compression_level=0.8)
