"""Cuts the effects in speech/audio/effects from the recordings that docs/credits.md names, and levels them.

Usage: python scripts/make_effects.py FOLDER-OF-RECORDINGS
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from speech.audio import sounds
from speech.audio.samples import RATE, Samples, read

# Each effect's loudest tenth of a second is brought to this level, a little under her voice's. A click has
# too little body to get there, and stops at the peak.
LOUDNESS, PEAK = 0.14, 0.7
RISE_S = 0.004


class Cut(NamedTuple):
    recording: str
    start_s: float
    end_s: float
    at_s: float = 0.0
    gain: float = 1.0
    fade_s: float = 0.05
    backward: bool = False
    brightened: bool = False  # Its weight lies in a rumble that a laptop cannot play.


CUTS = {
    "die": [Cut("dieShuffle1", 0.70, 1.02, gain=0.7), Cut("dieThrow1", 0.02, 0.54, at_s=0.3)],
    "photo": [Cut("cardShove1", 0.08, 0.5, fade_s=0.2), Cut("jingles_PIZZA16", 0, 0.45, at_s=0.15, gain=0.5)],
    "card": [Cut("cardPlace2", 0.12, 0.34)],
    "shuffle": [Cut("cardFan1", 0.08, 0.7, brightened=True)],
    "chip": [Cut("chipLay2", 0.06, 0.22), Cut("chipLay1", 0.03, 0.16, at_s=0.11, gain=2)],
    "bump": [Cut("chipsCollide1", 0.07, 0.2), Cut("boing", 0, 0.7, at_s=0.04, gain=0.4, fade_s=0.25)],
    "right": [Cut("ding", 0, 0.7, fade_s=0.3)],
    "wrong": [Cut("jingles_PIZZA05", 0, 0.5, fade_s=0.1)],
    "drumroll": [Cut("drum-roll", 1.25, 2.5, fade_s=0.25, brightened=True)],
    "theft": [Cut("jingles_PIZZA14", 0, 0.85, fade_s=0.1)],
    "swap": [Cut("slide-whistle", 0.7, 1.1, backward=True), Cut("slide-whistle", 0.7, 1.15, at_s=0.38)],
    "gasp": [Cut("gasp", 0.1, 0.9, fade_s=0.15)],
    "win": [Cut("winning", 0, 2.1, fade_s=0.6)],
}
# A wrong guess is told gently, and a pure tone seems louder than it measures.
SOFTER = {"wrong": 0.7, "right": 0.7, "swap": 0.5, "gasp": 0.7, "card": 0.8}


def effect(name: str, folder: Path) -> Samples:
    mix = np.zeros(int(max(cut.at_s + cut.end_s - cut.start_s for cut in CUTS[name]) * RATE) + 2, np.float32)
    for cut in CUTS[name]:
        piece = read(folder / f"{cut.recording}.ogg", RATE)[int(cut.start_s * RATE) : int(cut.end_s * RATE)]
        piece = np.convolve(piece, [1, -0.85], "same") if cut.brightened else piece
        time, at = np.arange(len(piece)) / RATE, int(cut.at_s * RATE)
        piece = piece * np.minimum(np.minimum(time / RISE_S, time[::-1] / cut.fade_s), 1) * cut.gain
        mix[at : at + len(piece)] += piece[::-1] if cut.backward else piece
    loudest = np.sqrt(np.convolve(mix**2, np.ones(RATE // 10) / (RATE // 10)).max())
    return mix * np.float32(SOFTER.get(name, 1) * min(LOUDNESS / loudest, PEAK / np.abs(mix).max()))


if __name__ == "__main__":
    for name in CUTS:
        soundfile.write(sounds.EFFECTS / f"{name}.ogg", effect(name, Path(sys.argv[1])), RATE)
