"""Inside the ear's worker, sound loses its echo, is cut into stretches, and is read."""

from collections import deque
from collections.abc import Collection, Sequence
from pkgutil import resolve_name

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.echo import EchoCanceller, softened
from speech.audio.samples import FRAME, Samples
from speech.language.words import split
from speech.recognition.engines import Engine, Transcript
from speech.recognition.grammar import Grammar
from speech.recognition.heard import EarReport, Heard
from speech.recognition.reader import Reader
from speech.segmenting.barge_in import BargeInDetector
from speech.segmenting.stretches import FRAME_S, LONGEST, Segmenter, Stretch
from speech.segmenting.voice_detectors import Silero, SphinxDetector

# The processor's time sets these. At each look a stretch is searched if it is this likely to be a whole turn.
WORTH_SEARCHING = (0.3, 0.2, 0.07, 0.07)
WORTH_TRANSCRIBING = 0.15  # Words that fit no phrase are nearly always talk, so they must be likelier.
BRIEF_S = 1.5  # Most moves are this short, so an ear that has fallen behind still searches them.
USUAL_S = 2.0  # A longer stretch costs more to read and is less often a request, so it must be likelier.
# No longer stretch is searched. Amid talk, time is short.
LONGEST_PHRASE_S, LONGEST_AMID_TALK_S = 4.0, 2.8
RESUME_S = 2.0  # Half a move waits this long for its other half.
LONGEST_WORD_S, WHOLE_TURN, SECOND_TRY_FRAMES = 0.85, 0.4, 9
PEAK = 0.5  # Each stretch is brought to this level, so that a far seat sounds like a near one.
OFFSET_DECAY = 0.9  # A microphone's steady offset would deafen the voice detector.


class _Read(Struct):
    sound: Samples
    reader: Reader
    heard: Heard[int]


def _stutters(transcript: Transcript, stretch: Stretch) -> bool:
    """Now and then Whisper starts again in mid-sentence. It seldom does so on the same sound shifted."""
    if stretch.laughter >= 0.5:
        return False
    if len(split(transcript.text)) == 1:  # A bare name often has no full stop, and its reply must not wait.
        return stretch.speech_s > LONGEST_WORD_S
    breaks_off = transcript.text[-1:].isalpha() and stretch.closes > WHOLE_TURN and stretch.seconds < USUAL_S
    return breaks_off and not stretch.over_host  # Under her voice, the canceller breaks the words off.


class Listener:
    def __init__(self, engines: Sequence[Engine], broken: Collection[str] = ()) -> None:
        self._segmenter = Segmenter(SphinxDetector() if "Silero" in broken else Silero())
        self._recognizers = {engine: resolve_name(engine.recognizer)(engine) for engine in engines}
        self._reader: Reader | None = None
        self._cancels = "WebRTC" not in broken
        self.reset(new_room=True)

    def listen(self, grammar: Grammar[int] | None) -> None:
        self._reader = Reader(self._recognizers, grammar) if grammar else None

    def reset(self, new_room: bool = False) -> None:
        if new_room:
            self._echo = EchoCanceller(self._cancels)
        self._segmenter.reset()
        self._barge_in = BargeInDetector()
        self._starts_read: deque[float] = deque(maxlen=8)
        self._reads: dict[tuple[float, float], _Read] = {}
        self._rest: Samples = np.zeros(0, np.float32)
        self._offset: float | None = None
        self._resume_until = self._instrumental_until = self._leaked_until = 0.0

    def feed(self, sound: Samples, played: Samples | None, behind: bool = False) -> EarReport[int]:
        if played is not None:
            self._echo.play(played)
        sound = np.concatenate([self._rest, sound])
        frames, self._rest = np.split(sound, [len(sound) - len(sound) % FRAME])
        stretches = (stretch for frame in frames.reshape(-1, FRAME) for stretch in self._step(frame))
        heard = [found for stretch in stretches if (found := self._read(stretch, behind))]
        echo = self._echo
        silence = int(np.append(self._segmenter.voice[::-1] > 0.5, True).argmax()) * FRAME_S
        return EarReport(heard, self._segmenter.now, silence, self._barge_in.room, echo.works, echo.delay_s)

    def _step(self, frame: Samples) -> list[Stretch]:
        mean = float(frame.mean())
        self._offset = mean if self._offset is None else mean + OFFSET_DECAY * (self._offset - mean)
        worked = self._echo.works
        both = self._echo.clean(frame - np.float32(self._offset), talking=self._barge_in.room.talking)
        if worked and not self._echo.works:  # It takes a word's time to notice that her voice gets through.
            self._leaked_until = self._segmenter.now
        sound, raw = both or (np.zeros(FRAME, np.float32),) * 2
        if self._segmenter.now > self._resume_until:
            self._segmenter.resumes_from = None
        stretches = self._segmenter.step(sound, raw, host_speaks=self._echo.host_speaks)
        if self._echo.is_instrumental:
            self._instrumental_until = self._segmenter.now
        self._barge_in.step(
            sound,
            raw,
            self._segmenter.voice[-1],
            self._segmenter.laughter,
            is_instrumental=self._echo.is_instrumental,
        )
        return stretches

    def _read(self, stretch: Stretch, behind: bool) -> Heard[int] | None:
        worth, span = self._worth(stretch), (stretch.start, stretch.end)
        is_worth = worth >= WORTH_SEARCHING[stretch.look]
        # Her voice and a laugh break the talk into many scraps, in which a move is lost unless it stands out.
        is_plain_and_brief = stretch.seconds < BRIEF_S and stretch.over_host + stretch.laughter < 0.5
        is_worth &= not behind or stretch.stands_out or is_plain_and_brief
        if not (read := self._reads.pop(span, None) or (is_worth and self._search(stretch))):
            return None
        if not stretch.is_settled:
            self._reads[span] = read
        # To catch up, the ear gives up the table's own talk, which takes most of its time.
        is_wanted = (
            read.heard.hypotheses or stretch.stands_out or (worth >= WORTH_TRANSCRIBING and not behind)
        )
        if stretch.look and is_worth and is_wanted and read.heard.transcribes and not read.heard.transcript:
            is_short = stretch.seconds < USUAL_S
            opinions = read.reader.second_opinions(read.sound) if is_short else ()
            transcript = read.reader.transcribe(read.sound)
            if _stutters(transcript, stretch):
                later = np.pad(read.sound, (SECOND_TRY_FRAMES * FRAME, 0))
                transcript = read.reader.transcribe(later)
                read.heard = replace(read.heard, hypotheses=read.reader.search(later)[0] if is_short else ())
            read.heard = replace(read.heard, transcript=transcript, second_opinions=opinions)
        return replace(read.heard, stretch=stretch)

    def _worth(self, stretch: Stretch) -> float:
        closes = 1 if stretch.seconds > (LONGEST - 1) * FRAME_S else stretch.closes
        unbroken = 1 - stretch.crosses
        if self._resumes(stretch):
            unbroken = 1
        elif stretch.stands_alone and stretch.breaks_a_silence:
            unbroken = max(unbroken, 0.5)  # People do pause in the middle of a request.
        elif unbroken < 0.5 and stretch.start in self._starts_read:
            unbroken **= 2  # Each of its turns is read by itself.
        return float(stretch.opens * closes * unbroken * min(1, USUAL_S / stretch.seconds) ** 1.5)

    def _resumes(self, stretch: Stretch) -> bool:
        return stretch.start == self._segmenter.resumes_from

    def _search(self, stretch: Stretch) -> _Read | None:
        reader, (sound, raw) = self._reader, self._segmenter.sound_of(stretch)
        has_leaked = stretch.over_host and stretch.start < self._leaked_until
        if not reader or has_leaked or self._echo.is_own(sound):
            return None
        if stretch.over_host or stretch.start < self._instrumental_until:
            sound = softened(sound, raw)
        if self._echo.is_effect(sound):
            return None
        sound = sound * np.float32(PEAK / np.abs(sound).max(initial=1e-4))
        self._starts_read.append(stretch.start)
        is_short = stretch.seconds <= (LONGEST_PHRASE_S if stretch.breaks_a_silence else LONGEST_AMID_TALK_S)
        hypotheses, is_unfinished = reader.search(sound) if is_short else ((), False)
        # An engine that knows only whole phrases cannot tell half of one, so in a quiet room any may be.
        is_unfinished |= not (reader.transcribes or self._resumes(stretch)) and stretch.breaks_a_silence
        if is_unfinished:
            self._segmenter.resumes_from, self._resume_until = stretch.start, stretch.end + RESUME_S
        return _Read(sound, reader, Heard(stretch, hypotheses, transcribes=reader.transcribes))
