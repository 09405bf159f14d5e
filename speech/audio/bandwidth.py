"""A Bluetooth microphone has nothing above a telephone's band, whatever its name and its rate."""

import numpy as np

from speech.audio.samples import Samples

SPEECH_HZ, ABOVE_HZ = (300, 3400), (8600, 10_500)
EMPTY = 1e-6  # Any wired microphone's own hiss has a larger share of the energy than this.
ENOUGH_S = 4.0


class Bandwidth:
    def __init__(self) -> None:
        self._energies, self._seconds = np.zeros(2), 0.0

    @property
    def is_narrow(self) -> bool:
        return self._seconds >= ENOUGH_S and bool(self._energies[1] < EMPTY * self._energies[0])

    def add_speech(self, sound: Samples, rate: int) -> None:
        if self._seconds < ENOUGH_S:
            power = np.abs(np.fft.rfft(sound * np.hanning(len(sound)))) ** 2
            hertz = np.fft.rfftfreq(len(sound), 1 / rate)
            self._energies += [
                power[(low < hertz) & (hertz < high)].sum() for low, high in (SPEECH_HZ, ABOVE_HZ)
            ]
            self._seconds += len(sound) / rate
