"""A stream is cut into stretches that may each be one person's whole turn. They can overlap.

Silence around a stretch is never a condition. Each stretch is given several times as more is heard after it,
with all that the sound says about it, so that a sure move need not wait and a doubtful one can.
"""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.segmenting import edges
from speech.segmenting.edges import LEVEL, LOOKAHEADS, MEASURES, VOICE
from speech.segmenting.laughter import LaughterDetector
from speech.segmenting.voice_detectors import VoiceDetector

FRAME_S = FRAME / HEARING_RATE
LOOKS = (*LOOKAHEADS, 20)  # A stretch is given when this many frames have followed it.
# This many frames are kept on each side, for soft sounds and a misplaced edge, and more of a quiet lead.
MARGIN, LEAD = LOOKAHEADS[0], 8
SHORTEST, LONGEST, KEPT = 4, 210, 512  # These are in frames. Talk that runs longer is cut where it is.
TALK_FRAMES = KEPT // 2  # The table's talk is measured over this many frames before a stretch.
# The processor's time sets these. Less likely stretches, and more for one end, are seldom a turn.
LEAST_LIKELY, MOST_FOR_AN_END, PLAIN_END = 0.06, 2, 0.4
QUIET_SHARE, BUSY_SHARE = 0.1, 0.5  # People talk for these shares of the time.
RAISED_DB = 4
JUMP_FRAMES = 40  # A jump in loudness is taken against this much talk, which has stressed syllables in it.
ENDLESS_SHARE = 0.25  # Talk that runs on fills far more of its time than this.
FAINT_DB = 28  # What is this much softer than a stretch is a trace of echo, and does not lengthen it.
SILENCE = (
    20  # Whatever lies between two silences of this many frames is a stretch too, since people do pause.
)
_START, _END, _LAUGHTER, _HOST = range(MEASURES, MEASURES + 4)


def speech_seconds(sound: Samples) -> float:
    return len(sound) / HEARING_RATE - (LEAD + MARGIN) * FRAME_S


class Stretch(Struct, frozen=True):
    """The defaults are for words that were typed. Times are in seconds of the stream."""

    start: float = 0.0
    end: float = 0.0
    look: int = len(LOOKS) - 1
    opens: float = 1.0  # This is the probability that a turn starts where it starts.
    closes: float = 1.0  # This is the probability that a turn ends where it ends.
    crosses: float = 0.0  # This is the probability that another turn starts inside it.
    silence_before: float = 0.0
    silence_after: float = 0.0
    speech_s: float = 0.0
    signal_to_noise_db: float = 0.0
    over_table_db: float = 0.0  # It is this much louder than the talk before it.
    over_sequel_db: float = 99.0  # It is this much louder than what has followed it.
    talk_share: float = 0.0  # People talked for this share of the time before it.
    talk_since_host_s: float = 0.0
    laughter: float = 0.0
    over_host: float = 0.0  # The host's own voice sounded for this share of it.

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def breaks_a_silence(self) -> bool:
        return self.silence_before >= SILENCE * FRAME_S and self.talk_share < QUIET_SHARE

    @property
    def stands_out(self) -> bool:
        """People raise their voices to be heard over a table, and need not in a quiet room."""
        return self.talk_share < QUIET_SHARE or self.over_table_db > RAISED_DB

    @property
    def seems_unfinished(self) -> bool:
        """What follows a stretch that ends in a laugh may only be the rest of that laugh."""
        return self.closes + self.laughter < 0.5

    @property
    def is_followed_as_loudly(self) -> bool:
        return self.over_sequel_db < RAISED_DB

    @property
    def raised(self) -> float:
        """This is how surely the voice was raised above a table that was talking."""
        return min(max(self.over_table_db / RAISED_DB - 1, 0), 1) * (self.talk_share > BUSY_SHARE)

    @property
    def amid_talk(self) -> float:
        """This is the probability that it is anything but one whole turn in a quiet room."""
        is_quiet = self.breaks_a_silence or not self.end
        return 1 - is_quiet * self.opens * self.closes * (1 - self.crosses)

    def apart_from(self, earlier: "Iterable[Stretch]") -> "Stretch":
        """Returns this stretch with some that came before it not counted as the table's talk."""
        since = self.start - TALK_FRAMES * FRAME_S
        before = (one for one in earlier if since < one.end <= self.start)
        seconds = sum(one.speech_s * min(1, (one.end - since) / one.seconds) for one in before)
        return replace(self, talk_share=max(0, self.talk_share - seconds / (TALK_FRAMES * FRAME_S)))

    @property
    def stands_alone(self) -> bool:
        return (
            self.silence_before >= SILENCE * FRAME_S
            and self.silence_after >= (LOOKS[2] - MARGIN) * FRAME_S - 1e-6
        )

    @property
    def is_settled(self) -> bool:
        return self.look == len(LOOKS) - 1


class Segmenter:
    """Frames are counted from the start of the stream. The history is padded with its first frame."""

    def __init__(self, detector: VoiceDetector) -> None:
        self._detector, self._edges, self._laughter = detector, edges.EdgeModel(), LaughterDetector()
        self.reset()

    def reset(self) -> None:
        self._detector.reset()
        self._laughter.reset()
        self._sounds = deque([np.zeros((2, FRAME), np.float32)] * KEPT, KEPT)
        self._history = np.zeros((KEPT, _HOST + 1), np.float32)
        self._count = 0
        self._open: list[tuple[int, int]] = []
        self.resumes_from: float | None = None  # The next stretch may go on from half a move that began here.

    @property
    def voice(self) -> Samples:
        return self._history[:, VOICE]

    @property
    def now(self) -> float:
        return self._count * FRAME_S

    @property
    def laughter(self) -> float:
        return float(self._history[-1, _LAUGHTER])

    def step(self, sound: Samples, raw: Samples, *, host_speaks: bool) -> list[Stretch]:
        """The frame comes without the host's echo, and `raw` with it."""
        voice = self._detector.probability(sound)
        measures = edges.measure(np.concatenate([self._sounds[-1][0], sound]), voice)
        row = [*measures, 0, 0, self._laughter.probability(sound, voice), host_speaks]
        if not self._count:
            self._history[:, LEVEL] = measures[LEVEL]
        self._history = np.concatenate([self._history[1:], np.array([row], np.float32)])
        self._sounds.append(np.array([sound, raw]))
        self._count += 1
        if self.voice[-edges.NEAR - edges.FUTURE :].max() > LEAST_LIKELY:
            self._history[-np.array(LOOKAHEADS), _START:_LAUGHTER] = self._edges(self._history[:, :MEASURES])
            for ahead in LOOKAHEADS:
                self._history[-ahead, _START] = max(
                    self._history[-ahead, _START], self._jump(self._count - ahead)
                )
        self._open = [span for span in self._open if self._count - span[1] <= LOOKS[-1]]
        self._open += self._new_spans()
        return [self._describe(*span) for span in self._open if self._count - span[1] in LOOKS]

    def sound_of(self, stretch: Stretch) -> Samples:
        """Returns two rows: the sound without the host's echo, and with it."""
        first, last = (round(at / FRAME_S) - self._count + KEPT for at in (stretch.start, stretch.end))
        lead = min(max(round(stretch.silence_before / FRAME_S) - MARGIN, MARGIN), LEAD)
        sound = np.concatenate(list(self._sounds)[first - lead : last + MARGIN], axis=1)
        return np.pad(sound, ((0, 0), ((LEAD - lead) * FRAME, 0)))

    def _frames(self, first: int, last: int) -> Samples:
        return self._history[max(0, first - self._count + KEPT) : max(0, last - self._count + KEPT)]

    def _jump(self, at: int) -> float:
        """A louder voice that comes in over another leaves no dip, so the network seldom marks its start."""
        before = self._frames(at - JUMP_FRAMES, at)
        if before[:, _HOST].any() or before[:, VOICE].mean() < 0.75:  # The canceller's chopping jumps too.
            return 0
        jump_db = float(self._frames(at, at + MARGIN)[:, LEVEL].max() - before[:, LEVEL].max())
        return min((jump_db - RAISED_DB) / (2 * RAISED_DB), 0.9)

    def _peak(self, edge: int, at: int) -> float:
        return float(self._frames(at - 1, at + 3)[:, edge].max())

    def _new_spans(self) -> Iterator[tuple[int, int]]:
        for ahead in LOOKAHEADS:
            end, closes = self._count - ahead, float(self._history[-ahead, _END])
            # An end is taken where its probability peaks, but the first look cannot wait to see that.
            around = float(self._frames(end - ahead // 2, end + ahead // 2 + 1)[:, _END].max())
            is_end = closes >= (PLAIN_END if ahead == MARGIN else max(around, LEAST_LIKELY))
            began = end - LONGEST
            is_endless = ahead == MARGIN and self._history[-ahead - LONGEST, _START] > PLAIN_END
            # A scrap of echo with only quiet or music after it is no long turn.
            is_endless = is_endless and self._frames(began, end)[:, VOICE].mean() > ENDLESS_SHARE
            if is_endless and any(at == began and chance > PLAIN_END for chance, at in self._starts(end)):
                yield began, end
            # A noise that stops, as it does behind a microphone's gate, ends no turn.
            is_end &= float(self._frames(end - 2 * LEAD, end)[:, VOICE].max()) > 2 * LEAST_LIKELY
            if not is_end or any(abs(end - other) <= SHORTEST for _, other in self._open):
                continue
            likely = sorted(self._starts(end), reverse=True)[:MOST_FOR_AN_END]
            starts = {at for probability, at in likely if probability * closes >= LEAST_LIKELY}
            starts |= {at for _, at in self._starts(end) if starts and self._is_after_silence(at, end)}
            if starts and self.resumes_from and end - round(self.resumes_from / FRAME_S) <= LONGEST:
                starts.add(round(self.resumes_from / FRAME_S))
            last = self._frames(end - LEAD, end)[:, LEVEL].max()
            yield from (
                (at, end) for at in sorted(starts) if self._frames(at, end)[:, LEVEL].max() < last + FAINT_DB
            )

    def _is_after_silence(self, start: int, end: int) -> bool:
        """Whether all the talk since the last silence begins here."""
        talk = np.convolve(self._frames(start - SILENCE - 1, end)[:, VOICE] > 0.5, np.ones(SILENCE), "valid")
        return bool(not talk[0] and talk[SILENCE:].all() and self._peak(_START, start) > PLAIN_END)

    def _starts(self, end: int) -> Iterator[tuple[float, int]]:
        """Each possible start comes with the probability that the turn which ends here began there."""
        curve = self._frames(end - LONGEST - 2, end - SHORTEST + 3)[:, _START]
        near = np.lib.stride_tricks.sliding_window_view(curve, 5)
        unbroken = 1.0
        for at in np.flatnonzero((near.argmax(axis=1) == 2) & (near[:, 2] > LEAST_LIKELY))[::-1]:
            yield float(near[at, 2]) * unbroken, end - LONGEST + int(at)
            unbroken *= 1 - float(near[at, 2])

    def _describe(self, start: int, end: int) -> Stretch:
        own, before = self._frames(start, end), self._frames(start - TALK_FRAMES, start - 1)
        after, level = self._frames(end + MARGIN, self._count), np.percentile(own[:, LEVEL], 80)
        talk, host = before[:, VOICE] > 0.5, np.flatnonzero(before[:, _HOST])
        table = np.percentile(before[talk, LEVEL], 80) if talk.sum() > SHORTEST else level
        # The detector holds on for a moment after a word, and the room rings, so only fresh talk counts.
        resumed = (after[:, VOICE] > 0.5) & (after[:, LEVEL] > np.minimum.accumulate(after[:, LEVEL]) + 6)
        return Stretch(
            start=start * FRAME_S,
            end=end * FRAME_S,
            look=LOOKS.index(self._count - end),
            opens=self._peak(_START, start),
            closes=self._peak(_END, end),
            crosses=float(own[SHORTEST:-2, _START].max(initial=0)),
            silence_before=int(np.append(talk[::-1], True).argmax()) * FRAME_S,
            silence_after=int(np.append(resumed, True).argmax()) * FRAME_S,
            speech_s=float(own[:, VOICE].sum()) * FRAME_S,
            signal_to_noise_db=float(level - np.percentile(self._frames(start - 90, end + 9)[:, LEVEL], 10)),
            over_table_db=float(level - table),
            over_sequel_db=float(level - after[:, LEVEL].max(initial=level - 99)),
            talk_share=float(talk.mean()),
            talk_since_host_s=int(talk[host[-1] if len(host) else 0 :].sum()) * FRAME_S,
            laughter=float(own[:, _LAUGHTER].mean()),
            over_host=float(own[:, _HOST].mean()),
        )
