"""The host's own voice is taken out of the microphone's sound, or else the sound is masked.

The speaker's delay is found by correlation, whatever its driver reports. A Kalman filter then learns the
room and subtracts the echo, and frames no louder than what it usually leaves are masked. Until that works,
and wherever it does not, every frame with the host's voice in it is masked: host and table take turns.

WebRTC's canceller is not used because it also suppresses whoever talks over the host, by 10 to 25 dB.
"""

from collections import deque

import numpy as np

from speech.audio.samples import FRAME, HEARING_RATE, Samples

LONGEST_DELAY = HEARING_RATE  # This covers Bluetooth. More leaves the ear deaf longer at the start.
KEPT = 10 * HEARING_RATE  # The played sound that is kept must outlast an utterance and its delay.
REVERB_FRAMES = 12  # Cancelling more reverberation is slower to learn.
STEADINESS = 0.995  # A less steady filter follows a moved laptop sooner, and cancels less.
LEAD = 96  # The filter starts this many samples before the direct sound, to allow for drifting clocks.
CLEAR_PEAK = 0.09  # A lower correlation peak finds false echoes, and a higher misses one in noise.
LEAST_LIKENESS = 0.25  # The plain waveforms must be this alike at that peak, with the same trade-off.
PERIOD = 8  # The delay and the residual echo are measured once in this many frames.
PERIODS_KEPT, PERIODS_NEEDED = 8, 4  # With fewer, the canceller is trusted on less evidence.
MOST_RESIDUAL_ECHO = 0.06  # With more of the echo's energy left, the host interrupts itself.
HEADROOM = 10.0  # Speech must exceed the usual leftover this much. Less lets more of the host through.
LEAST_RESIDUAL_ECHO = 0.002  # Assuming less is caught out by a sound that is new to the filter.
NOISE_OVER_LULLS = 1.5  # Steady noise averages this much more than its quietest tenth.
FADING = 0.55  # An echo keeps this share of its energy each frame in a room that rings for 0.75 s.
OWN_LIKENESS = 0.14  # A quick answer can be 0.12 like the host by chance. A higher limit obeys a faint echo.
SILENT = 1e-7
_MIX, _VOICE = range(2)
_TAPER = np.minimum(4 * np.hanning(2 * PERIOD * FRAME), 1).astype(np.float32)


def _energy(sound: Samples) -> float:
    return float(sound @ sound) / len(sound)


def _correlation(played: Samples, heard: Samples, whitening: float) -> Samples:
    """Each place in `played` where `heard` could start gets a score, and 1 is a perfect copy."""
    size = 1 << (len(played) + len(heard) - 1).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    cross /= (np.abs(cross) + 1e-9) ** whitening
    return np.asarray(np.abs(np.fft.irfft(cross))[: len(played)] / (np.abs(cross).mean() + 1e-12))


class _Filter:
    """This is a partitioned-block Kalman filter in the frequency domain. Talk only slows its learning."""

    def __init__(self, coupling: float) -> None:
        self._weights = np.zeros((REVERB_FRAMES, FRAME + 1), np.complex64)
        self._prior = coupling * 0.4 ** np.arange(REVERB_FRAMES)[:, None]
        self._variance = self._prior * np.ones(FRAME + 1)
        self._other = np.zeros(FRAME + 1)  # This is the power of all that is not echo.

    @property
    def direct(self) -> int:
        taps = np.abs(np.fft.irfft(self._weights[0]))
        return int(taps.argmax()) if taps.any() else LEAD

    def subtract(self, frame: Samples, played: Samples) -> Samples:
        spectra = np.fft.rfft(np.lib.stride_tricks.sliding_window_view(played, 2 * FRAME)[::-FRAME])
        left = frame - np.fft.irfft((self._weights * spectra).sum(axis=0))[FRAME:]
        error, power = np.fft.rfft(np.pad(left, (FRAME, 0))), np.abs(spectra) ** 2
        self._other = 0.6 * self._other + 0.4 * np.abs(error) ** 2
        gain = self._variance / ((self._variance * power).sum(axis=0) / 2 + self._other + 1e-8)
        self._weights += np.fft.rfft(np.fft.irfft(gain * spectra.conj() * error)[:, :FRAME], 2 * FRAME)
        self._variance *= STEADINESS * (1 - gain * power / 4)
        self._variance += (1 - STEADINESS) * (np.abs(self._weights) ** 2 + self._prior / 100)
        return np.asarray(left, np.float32)


class EchoCanceller:
    def __init__(self) -> None:
        self._played = np.zeros((2, KEPT), np.float32)
        self._heard = np.zeros(2 * PERIOD * FRAME, np.float32)
        self._filter: _Filter | None = None  # There is no filter until an echo has been found.
        self._ahead = 0  # The microphone has yet to hear this many of the played samples.
        self._count = 0
        self._ringing = 0.0  # This is the energy of the host's voice, as the room lets it fade.
        self._levels: deque[float] = deque(maxlen=12 * PERIOD)
        self._period: list[tuple[float, float, float]] = []  # The energies are played, heard and left.
        # What is left is kept as a share of what was played, and of what was heard.
        self._periods: deque[tuple[float, float]] = deque(maxlen=PERIODS_KEPT)
        self._level_rose = False
        self._jump = self._silent_for = 0
        self._leftover = 1.0  # This share of the played energy is usually left.
        self.works = False  # People can be heard while the host speaks.

    def play(self, played: Samples) -> None:
        """The speaker's sound comes in two columns: all of it, and the voice alone."""
        self._silent_for = 0 if played.any() else self._silent_for + len(played)
        if self._silent_for - len(played) < KEPT:  # Shifting pure silence along would be wasted work.
            self._played = np.concatenate([self._played, played.T], axis=1)[:, -KEPT:]
        self._ahead = min(self._ahead + len(played), 2 * LONGEST_DELAY)

    def clean(self, frame: Samples, *, talking: bool) -> Samples | None:
        """The frame comes back without its echo, or as None if it may hold nothing but the host."""
        self._heard = np.concatenate([self._heard[FRAME:], frame])
        self._count += 1
        self._ahead -= FRAME
        lately = self._played[:, -LONGEST_DELAY - len(self._heard) :]
        settled = self.works and self._filter
        due = self._count % 2 == 0 if self._level_rose else self._count % PERIOD == 0 and not settled
        if due and lately[_VOICE].any():
            self._find_delay(lately[_MIX])
        left = frame
        if self._filter:
            end = KEPT - self._ahead
            unplayed = ((0, 0), (0, max(0, -self._ahead)))
            played = np.pad(self._played[:, end - (REVERB_FRAMES + 1) * FRAME : end], unplayed)
            self._ahead = max(self._ahead, -LEAD)  # Only a stalled speaker falls further behind.
            voice = _energy(played[_VOICE, -2 * FRAME :])
            if played.any():
                left = self._filter.subtract(frame, played[_MIX])
        else:
            voice = float((lately[_VOICE, -32 * FRAME :].reshape(-1, FRAME) ** 2).mean(axis=1).max())
        masked = self._masks(voice, _energy(frame), _energy(left), talking)
        # A sudden rise is either a person or a jump in the delay.
        self._level_rose = not masked and _energy(left) > 10 * min(self._levels)
        return None if masked else left

    def own_part(self, sound: Samples) -> int:
        """A jump in the delay lets the host's voice through. The result is the sample where that ends."""
        played = self._played[_VOICE, -len(sound) - LONGEST_DELAY - HEARING_RATE // 2 :]
        if not played.any() or (fit := _correlation(played, sound, 0.7)).max() < OWN_LIKENESS:
            return 0
        self._distrust()
        source = np.abs(played[fit.argmax() :][: len(sound)])
        return int(np.flatnonzero(source >= source.max() / 20)[-1]) + FRAME

    def _masks(self, voice: float, heard: float, left: float, talking: bool) -> bool:
        self._ringing = max(voice, self._ringing * FADING)
        self._levels.append(left)
        if voice > SILENT and not talking:
            self._measure_residual(heard, left)
        only_echo = left < HEADROOM * self._leftover * self._ringing - SILENT
        return (voice > SILENT and not self.works) or only_echo

    def _measure_residual(self, heard: float, left: float) -> None:
        self._period.append((self._ringing, heard, left))
        if len(self._period) < PERIOD:
            return
        played, before, after = np.mean(self._period, axis=0)
        self._period.clear()
        after = max(after - NOISE_OVER_LULLS * np.percentile(self._levels, 10), LEAST_RESIDUAL_ECHO * before)
        self._periods.append((after / played, after / (before + 1e-12)))
        self._leftover, share = np.median(self._periods, axis=0)
        self.works = len(self._periods) >= PERIODS_NEEDED and bool(
            self._filter is None or share < MOST_RESIDUAL_ECHO
        )

    def _distrust(self) -> None:
        self._periods.clear()
        self.works = False

    def _find_delay(self, played: Samples) -> None:
        heard = self._heard * _TAPER  # Without the taper, one sharp edge would match any other.
        fit = _correlation(played, heard, 0.9)[: len(played) - len(heard) + 1]
        start = int(fit.argmax())
        source = played[start : start + len(heard)] * _TAPER
        likeness = abs(source @ heard) / (np.linalg.norm(source) * np.linalg.norm(heard) + 1e-3)
        if fit[start] <= CLEAR_PEAK or likeness < LEAST_LIKENESS:
            return
        delay = len(played) - start - len(heard)
        if self._filter is None:
            self._filter = _Filter(min(_energy(heard) / _energy(source), 10))
            self._ahead = delay - LEAD
            self._distrust()
            return
        jump = delay - self._filter.direct - self._ahead
        if fit[max(0, start + jump - 2) : max(0, start + jump + 3)].max(initial=0) > fit[start] / 2:
            jump = 0
        elif abs(jump - self._jump) <= 2:  # A jump seen twice running is no fluke.
            self._ahead, jump = self._ahead + jump, 0
        self._jump = jump
