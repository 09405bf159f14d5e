"""Says lines one after another, and keeps the pages in step with them.

A cue of the story carries the match as it stands when that line starts, and `shown` follows. An aside
carries none: it goes before the story, which then picks up at the line it broke off. With a late
speaker, lines are given to it one after another, and each is shown when it is heard.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Literal, NamedTuple, Protocol

from host.dialogue.narration.script import Line
from host.games.game import Event
from host.party.loop import Loop
from host.party.state import Match

READING_PACE = 15.0  # characters a second, for captions when there is no voice
SHORTEST_CAPTION_S = 1.2
SHORTEST_LAUGH_S = 0.7  # She also waits for a moment to tell a laugh from talk.


class SpeechOutput(Protocol):
    delay_s: float  # A line is heard this long after it is given.

    def prepare(self, text: str, batch: str) -> None: ...

    def prepare_first(self, text: str) -> None: ...

    def forget(self, batch: str) -> None:
        """What was to be prepared in this batch will not be wanted after all."""

    def say(self, text: str, done: Callable[[bool], None]) -> None:
        """Calls `done`, from any thread, with whether the text was really spoken."""

    def wait(self, why: Literal["for a laugh", "for a gap"], done: Callable[[], None]) -> None:
        """Calls `done`, from any thread, when the floor is the host's."""

    def hush(self) -> None: ...


class NoSpeech:
    delay_s = 0.0

    def prepare(self, text: str, batch: str) -> None:
        pass

    def prepare_first(self, text: str) -> None:
        pass

    def forget(self, batch: str) -> None:
        pass

    def say(self, text: str, done: Callable[[bool], None]) -> None:
        done(False)

    def wait(self, why: str, done: Callable[[], None]) -> None:
        done()

    def hush(self) -> None:
        pass


class Cue(NamedTuple):
    line: Line | None
    match: Match | None


def caption_seconds(text: str) -> float:
    return max(SHORTEST_CAPTION_S, len(text) / READING_PACE)


class Narrator:
    def __init__(self, loop: Loop, shown: Match | None, on_line: Callable[[Line], None]) -> None:
        self._loop, self._on_line = loop, on_line
        self.output: SpeechOutput = NoSpeech()
        self._story: deque[Cue] = deque()
        self._asides: deque[Line] = deque()
        self._unfinished: Cue | None = None  # the story's line that is being spoken
        self._on_their_way: deque[tuple[float, Cue]] = deque()  # These have been spoken, and not yet heard.
        self._take = 0  # tells the end of the current line from that of a hushed one
        self._busy = False
        self._held = False
        self.shown = shown
        self.caption = ""
        self.event: tuple[int, Event] | None = None  # The number tells one event from the next.
        self.on_laugh: Callable[[Line, float], None] = lambda line, seconds: None
        self._events = count(1)
        self.speaking = False
        self.last_told: Line | None = None

    @property
    def idle(self) -> bool:
        return not (self._busy or self._on_their_way) and (self._held or not self._story)

    def speak_through(self, output: SpeechOutput) -> None:
        self.output = output

    def tell(self, cues: Iterable[Cue]) -> None:
        for cue in cues:
            self._story.append(cue)
            if cue.line and cue.line.text:
                self.output.prepare(cue.line.spoken, "story")
        self._go_on()

    def interject(self, lines: Iterable[Line]) -> None:
        self._break_off()
        self._asides = deque(lines)
        for line in self._asides:
            self.output.prepare(line.spoken, "story")
        self._go_on()

    def show(self, match: Match | None) -> None:
        """For a change that needs no narration and spoils nothing still to be said."""
        self.shown = match
        self._story = deque(cue._replace(match=match) for cue in self._story)
        self._on_their_way = deque((at, cue._replace(match=match)) for at, cue in self._on_their_way)
        self._unfinished = self._unfinished and self._unfinished._replace(match=match)

    def cut(self) -> None:
        self.output.forget("story")
        self._break_off()
        self._arrive(everything=True)
        if self._story:
            self.shown = self._story[-1].match
        self._story.clear()
        self.event = None
        self._asides.clear()

    def drop(self, is_unwanted: Callable[[Match | None], bool]) -> None:
        self._story = deque(cue for cue in self._story if not is_unwanted(cue.match))

    def drop_questions(self) -> None:
        """A question that has not been put yet is left out, because a better one is coming."""
        self._story = deque(
            cue._replace(line=None) if cue.line and cue.line.is_question else cue for cue in self._story
        )

    def hold(self, held: bool) -> None:
        """A held story waits; asides are still said."""
        self._held = held

    def stand_by(self, seconds: float) -> None:
        """She stops where she is, and goes on from that line later, unless there is something else to say."""
        self._break_off()
        self._busy = True
        self._loop.set_timer("narrator", seconds, self._next)

    def _break_off(self) -> None:
        if self._unfinished:
            self._story.appendleft(self._unfinished)
        if self._busy:
            self.output.hush()
        self._loop.cancel("narrator")
        self._take += 1
        self._busy, self.speaking, self._unfinished = False, False, None

    def _go_on(self) -> None:
        while not self._busy:
            if self._asides:
                cue = Cue(
                    self._asides.popleft(),
                    self._on_their_way[-1][1].match if self._on_their_way else self.shown,
                )
            elif self._story and not self._held:
                cue = self._story.popleft()
                if cue.line:
                    self._unfinished, self.last_told = cue, cue.line if cue.line.text else self.last_told
            else:
                self.event = self.event if self._on_their_way or self._story else None
                return
            self._on_their_way.append((self._loop.now() + self.output.delay_s, cue))
            self._arrive()
            if cue.line:
                self._say(cue.line)

    def _arrive(self, *, everything: bool = False) -> None:
        while self._on_their_way and (everything or self._on_their_way[0][0] <= self._loop.now()):
            _, cue = self._on_their_way.popleft()
            self.shown = cue.match
            if line := cue.line:
                self.caption = line.text or self.caption
                if line.event is None or not self.event or line.event is not self.event[1]:
                    self.event = None if line.event is None else (next(self._events), line.event)
        if self._on_their_way:
            self._loop.set_timer("arrival", self._on_their_way[0][0] - self._loop.now(), self._arrive)

    def _say(self, line: Line) -> None:
        self._busy, self.speaking = True, True
        self._take += 1
        take = self._take
        self._on_line(line)
        if not line.text:
            self._pause_after(take, line)
            return
        self.output.say(line.spoken, lambda spoken: self._loop.post(lambda: self._said(take, line, spoken)))

    def _said(self, take: int, line: Line, spoken: bool) -> None:
        if take != self._take:
            return
        # The table's turn, and its laugh, begin only when it has heard the line.
        is_last = line.is_joke or not self._coming()
        wait = caption_seconds(line.text) if not spoken else self.output.delay_s * is_last
        if wait:
            self._loop.set_timer("narrator", wait, lambda: self._pause_after(take, line))
        else:
            self._pause_after(take, line)

    def _coming(self) -> Line | None:
        return next((line for line in (*self._asides, *(cue.line for cue in self._story)) if line), None)

    def _pause_after(self, take: int, line: Line) -> None:
        def go(since: float) -> None:
            if take == self._take:
                if line.is_joke and (waited := self._loop.now() - since) > SHORTEST_LAUGH_S:
                    self.on_laugh(line, waited)
                self._next()

        def take_the_floor() -> None:
            if (coming := self._coming()) and (line.is_joke or coming.is_question):
                done = partial(self._loop.post, partial(go, self._loop.now()))
                self.output.wait("for a laugh" if line.is_joke else "for a gap", done)
            else:
                self._next()

        self.speaking, self._unfinished = False, None
        self._loop.set_timer("narrator", line.pause, take_the_floor)

    def _next(self) -> None:
        self._busy = False
        self._go_on()
