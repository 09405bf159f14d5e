"""The host's own voice is taken out of the microphone's sound, by WebRTC's echo canceller.

Three things are added to it. The speaker's delay is found by correlation, since a wireless one's is more than
the canceller can follow. Speech that matches what was just played is recognized as the host's. And because
the canceller chops whoever talks over her or her music, half of what it took is given back for recognition.
"""

from typing import Any

import numpy as np

from speech.audio.samples import FRAME, HEARING_RATE, Samples

LONGEST_DELAY = HEARING_RATE * 5 // 2  # This covers AirPlay. More leaves the ear deaf longer at the start.
KEPT = 11 * HEARING_RATE  # The played sound that is kept must outlast a stretch and its delay.
# The canceller is given each sound between these many samples before its echo. Outside them, it is realigned.
LEAST_LEAD, LEAD, MOST_LEAD = 64, HEARING_RATE // 16, HEARING_RATE // 4
JUMP = HEARING_RATE // 50  # A delay that changes by more has not drifted: the speaker has stuttered.
CLEAR_PEAK = 0.09  # A lower correlation peak finds false echoes, and a higher misses one in noise.
LEAST_CORRELATION = 0.25  # The plain waveforms must be this alike at that peak, with the same trade-off.
AS_GOOD_A_FIT = 0.8  # Two copies of one line differ only by what surrounds them.
PERIOD = 8  # The delay is measured once in this many frames.
# Until the host has spoken this many frames, the canceller has not learned the room, and people must wait.
LEARNING_FRAMES = 80
RINGING_FRAMES = 16  # An echo outlasts its delay by this much.
OWN_CORRELATION = 0.14  # A quick answer can reach 0.12 by chance. A higher limit obeys a faint echo.
# An effect whose echo is not removed scores about twice this, and a word over music or a cue about half.
OWN_EFFECT_CORRELATION = 0.35
SILENT = 1e-7
# With no echo found, and less than this share of the played energy heard, the host is on headphones.
FAINTEST_ECHO = 0.02
_BLOCK, _LAG = HEARING_RATE // 100, 128  # The canceller takes blocks of this size, and delays them this much.
_MIX, _VOICE = range(2)
_TAPER = np.minimum(4 * np.hanning(2 * PERIOD * FRAME), 1).astype(np.float32)
_WINDOW = np.sqrt(np.hanning(FRAME + 1)[:-1])


def _correlation(played: Samples, heard: Samples, whitening: float) -> Samples:
    """Each place in `played` where `heard` could start gets a score, and 1 is a perfect copy."""
    size = 1 << (len(played) + len(heard) - 1).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    cross /= (np.abs(cross) + 1e-9) ** whitening
    return np.asarray(np.abs(np.fft.irfft(cross))[: len(played)] / (np.abs(cross).mean() + 1e-12))


def softened(cleaned: Samples, raw: Samples) -> Samples:
    """Each frequency of the raw sound is turned down by half as many decibels as the canceller did."""
    hop = FRAME // 2
    windows = np.lib.stride_tricks.sliding_window_view(
        np.pad([cleaned, raw], ((0, 0), (hop, FRAME))), FRAME, 1
    )
    after, before = np.fft.rfft(windows[:, ::hop] * _WINDOW)
    frames = np.fft.irfft(before * np.sqrt(np.minimum(1, np.abs(after) / (np.abs(before) + 1e-9)))) * _WINDOW
    return np.asarray((frames[1:, :hop] + frames[:-1, hop:]).ravel()[: len(raw)], np.float32)


def load_canceller() -> Any:
    """The import is late, so that a machine that cannot run the library can still take turns."""
    from pywebrtc_audio import EchoCanceller as WebRtcCanceller

    canceller = WebRtcCanceller(HEARING_RATE)
    canceller.process(*np.zeros((2, _BLOCK), np.float32))
    return canceller


class EchoCanceller:
    def __init__(self, cancels: bool = True) -> None:
        """Unless it `cancels`, it only masks the times when the host may be heard."""
        self._canceller = load_canceller() if cancels else None
        self._played = np.zeros((2, KEPT), np.float32)
        self._heard = np.zeros(2 * PERIOD * FRAME, np.float32)
        self._ahead = 0  # The canceller has yet to be given this many of the played samples.
        self._waiting = np.zeros((2, 0), np.float32)  # These heard and played samples do not fill a block.
        self._cleaned = np.zeros(_BLOCK, np.float32)
        self._count = self._learned = self._silent_for = 0
        self.host_speaks = False  # Her voice is in the frame that was last cleaned.
        self.is_instrumental = False  # Music or an effect is in that frame, and her voice is not.
        self._lead = LEAD
        self._stray_lead: int | None = None  # The last measure gave this, if it was out of bounds.
        self._resting = self._unaligned = True
        self._energies = np.zeros(2)  # These were heard and played while the room was learned.

    @property
    def works(self) -> bool:
        """Whether people can be heard while the host speaks."""
        # An echo that has not been found may only be late.
        needed = LEARNING_FRAMES + self._unaligned * LONGEST_DELAY // FRAME
        return self._canceller is not None and self._learned >= needed

    @property
    def delay_s(self) -> float:
        """This is how late the speaker is, to within the canceller's own reach."""
        return 0 if self._unaligned else self._ahead / HEARING_RATE

    def play(self, played: Samples) -> None:
        """The speaker's sound comes in two columns: all of it, and the voice alone."""
        self._silent_for = 0 if played.any() else self._silent_for + len(played)
        if self._silent_for - len(played) < KEPT:  # Shifting pure silence along would be wasted work.
            self._played = np.concatenate([self._played, played.T], axis=1)[:, -KEPT:]
        self._ahead = min(self._ahead + len(played), LONGEST_DELAY + HEARING_RATE)

    def clean(self, frame: Samples, *, talking: bool) -> tuple[Samples, Samples] | None:
        """Returns the frame without its echo and with it, or None if it may hold nothing but the host."""
        self._heard = np.concatenate([self._heard[FRAME:], frame])
        self._count += 1
        played = np.pad(
            self._played[:, KEPT - self._ahead :][:, :FRAME], ((0, 0), (max(0, FRAME - self._ahead), 0))
        )
        self._ahead = max(0, self._ahead - FRAME)
        sounding = self._played[:, -self._ahead - FRAME - LEAD :][:, :FRAME]
        self.host_speaks = bool(sounding[_VOICE].any())
        self.is_instrumental = bool(sounding[_MIX].any()) and not self.host_speaks
        # The canceller rests while there is no echo, which saves its time and its delay.
        reach = (
            self._ahead
            + (LONGEST_DELAY if self._unaligned and not self.works else MOST_LEAD)
            + RINGING_FRAMES * FRAME
        )
        if (self._resting or not talking) and (self._silent_for > reach or not self._played[_MIX].any()):
            self._resting = True
            return frame, frame
        self._resting = False
        # Only her voice can tell the delay, since one bar of music is too like another.
        lately = self._played[_VOICE, -LONGEST_DELAY - len(self._heard) :]
        if self._count % (PERIOD if self._stray_lead is None else 2) == 0 and lately.any():
            self._follow_delay(lately)
        cleaned = self._cancel(frame, played[_MIX])
        if not self.works:
            self._learned += float(played[_VOICE] @ played[_VOICE]) > SILENT * FRAME
            # An answer can start the moment that she stops, so no more is masked than her echo's delay.
            late = LONGEST_DELAY if self._unaligned else self._lead + FRAME
            if self._played[_VOICE, -self._ahead - late :].any():
                self._energies += frame @ frame, played[_VOICE] @ played[_VOICE]
                return None
        raw = self._heard[-FRAME - _BLOCK - _LAG : -_BLOCK - _LAG]
        # Until it has found an echo, the canceller turns everything down.
        has_no_echo = self._unaligned and self._energies[0] < FAINTEST_ECHO * self._energies[1]
        return raw if has_no_echo else cleaned, raw

    def is_own(self, sound: Samples) -> bool:
        """A jump in the delay lets the host's voice through."""
        played = self._in_reach_of(sound)[_VOICE]
        return bool(played.any() and _correlation(played, sound, 0.7).max() >= OWN_CORRELATION)

    def is_effect(self, sound: Samples) -> bool:
        """An effect that gets through can pass for a word."""
        mix, voice = self._in_reach_of(sound)
        played = mix - voice
        return bool(played.any() and _correlation(played, sound, 0.7).max() >= OWN_EFFECT_CORRELATION)

    def _in_reach_of(self, sound: Samples) -> Samples:
        return self._played[:, -len(sound) - LONGEST_DELAY - HEARING_RATE // 2 :]

    def _cancel(self, frame: Samples, played: Samples) -> Samples:
        waiting = np.concatenate([self._waiting, [frame, played]], axis=1)
        whole = waiting.shape[1] // _BLOCK * _BLOCK
        blocks, self._waiting = waiting[:, :whole].reshape(2, -1, _BLOCK), waiting[:, whole:]
        done = map(self._canceller.process, *blocks) if self._canceller else blocks[0]
        cleaned = np.concatenate([self._cleaned, *done])
        self._cleaned = cleaned[FRAME:]
        return cleaned[:FRAME]

    def _likeliest_start(self, fit: Samples) -> int:
        """A line that she says twice running fits in two places, and then the delay has not changed."""
        first, last = (max(0, len(fit) - self._ahead - lead) for lead in (MOST_LEAD, LEAST_LEAD))
        if not self._unaligned and fit[first:last].max(initial=0) > AS_GOOD_A_FIT * fit.max():
            return first + int(fit[first:last].argmax())
        return int(fit.argmax())

    def _follow_delay(self, played: Samples) -> None:
        heard = self._heard * _TAPER  # Without the taper, one sharp edge would match any other.
        fit = _correlation(played, heard, 0.9)[: len(played) - len(heard) + 1]
        start = self._likeliest_start(fit)
        source = played[start : start + len(heard)] * _TAPER
        correlation = abs(source @ heard) / (np.linalg.norm(source) * np.linalg.norm(heard) + 1e-3)
        if fit[start] <= CLEAR_PEAK or correlation < LEAST_CORRELATION:
            return
        lead, self._unaligned = len(played) - start - len(heard) - self._ahead, False
        if LEAST_LEAD <= lead <= MOST_LEAD:
            # The canceller follows a jump by itself, but lets her voice through meanwhile.
            if abs(lead - self._lead) > JUMP:
                self._learned = min(self._learned, LEARNING_FRAMES // 2)
            self._lead, self._stray_lead = lead, None
        elif self._stray_lead is None or abs(lead - self._stray_lead) > LEAST_LEAD:
            self._stray_lead = lead
        else:  # A delay that is seen twice running is no fluke.
            self._ahead, self._learned = max(0, self._ahead + lead - LEAD), 0
            self._lead, self._stray_lead = LEAD, None
            self._canceller = self._canceller and load_canceller()
