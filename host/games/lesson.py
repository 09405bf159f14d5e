"""A tutorial is a game of its own, wrapped round a real one, so it cannot drift from the rules.

Each chapter shows a state of the real game and lets some of its moves be tried. Two robots, who are the
first two seats, play the other parts; the remaining seats are the learners.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic

from msgspec.structs import replace

from host.games.capabilities import Chapter, Photos, Rounds, Settings, Talk, Writing
from host.games.contract import Game
from host.games.game import (
    Absence,
    Content,
    Ending,
    Event,
    Move,
    Outcome,
    Prompt,
    S,
    SeatId,
    Setup,
    State,
    Step,
    require,
)


class PageTurn(Move, frozen=True):
    by: int = 1


class ChapterStart(Event, frozen=True):
    variant: str
    mover: SeatId | None


class AnotherTry(Event, frozen=True): ...


class StandIn(Event, frozen=True):
    """Robots have made secret moves for these seats, which were passed over."""

    seats: tuple[SeatId, ...]


class Lesson(State, Generic[S], frozen=True, kw_only=True):
    stages: tuple[S, ...]  # Each chapter starts on one of these.
    chapter: int
    game: S
    wrote_in: int | None = None  # A learner made a secret move in this chapter, which "back" must not undo.
    resumes_at: int | None = None  # The chapters before this one are only being said again.


class Teaching(Generic[S]):
    def __init__(self, game: Game[S]) -> None:
        self._game, self._chapters = game, game.tutorial.chapters

    def start(self, setup: Setup) -> Outcome[Lesson[S]]:
        """Robots play every chapter through once, so that any chapter can be turned to."""
        setup = replace(setup, pictures=[picture for picture in setup.pictures if not picture.private])
        stages: list[S] = []
        state: Any = None
        for chapter in self._chapters:
            stages.append(state := chapter.adjust(chapter.stage(setup) if chapter.stage else state))
            state = self._played_out(chapter, state, setup.content)
        return self._turn_to(
            Lesson(seed=0, seats=setup.seats, stages=tuple(stages), chapter=0, game=state), 0
        )

    def _played_out(self, chapter: Chapter[S], state: S, content: Content) -> S:
        while not chapter.until(state):
            seat = self._game.prompt(state).waiting[0]
            state, _ = self._game.apply(state, seat, self._game.bot(state, seat, content))
        return state

    def _turn_to(self, lesson: Lesson[S], number: int) -> Outcome[Lesson[S]]:
        if number == len(self._chapters):
            return replace(lesson, winners=()), []
        return self._introduce(replace(lesson, chapter=number, game=lesson.stages[number]))

    def _introduce(self, lesson: Lesson[S]) -> Outcome[Lesson[S]]:
        start = ChapterStart(self.chapter(lesson).key, self._game.prompt(lesson.game).mover)
        return lesson, [Step(start, lesson)]

    def chapter(self, lesson: Lesson[S]) -> Chapter[S]:
        chapter = self._chapters[lesson.chapter]
        return chapter if lesson.resumes_at is None else Chapter(chapter.key)

    def _go_back(self, lesson: Lesson[S], number: int) -> Outcome[Lesson[S]]:
        """A chapter from before the learners' answers is said again, and the lesson then goes on."""
        if lesson.wrote_in is None or number > lesson.wrote_in:
            return self._turn_to(lesson, number)
        return self._introduce(
            replace(lesson, chapter=number, resumes_at=lesson.resumes_at or lesson.chapter)
        )

    def _go_on(self, lesson: Lesson[S]) -> Outcome[Lesson[S]]:
        """What the learners have made is carried into the next chapter, and is there after "back" too."""
        stages, number = list(lesson.stages), lesson.chapter + 1
        if number < len(stages) and not (chapter := self._chapters[number]).stage:
            stages[number] = chapter.adjust(lesson.game)
        return self._turn_to(replace(lesson, stages=tuple(stages)), number)

    def apply(self, lesson: Lesson[S], seat: SeatId, move: Move) -> Outcome[Lesson[S]]:
        chapter = self.chapter(lesson)
        match move:
            case Ending():
                return self._turn_to(lesson, len(self._chapters))
            case PageTurn(0):  # The chapter is said again, and nothing tried is taken back.
                return self._introduce(lesson)
            case PageTurn(by) if by < 0:
                return self._go_back(lesson, max(0, lesson.chapter - 1))
            case PageTurn() | Absence() if lesson.resumes_at is not None:
                resumes_at = lesson.resumes_at if lesson.chapter + 1 < lesson.resumes_at else None
                return self._introduce(replace(lesson, chapter=lesson.chapter + 1, resumes_at=resumes_at))
            case PageTurn() | Absence():
                return self._pass_over(lesson, seat if isinstance(move, Absence) else None)
        if not isinstance(move, self._game.move_types):
            return lesson, []
        require(isinstance(move, chapter.tries), "not_in_this_step")
        game, inner = self._game.apply(lesson.game, seat, move)
        if move.secret and seat not in lesson.seats[:2]:
            lesson = replace(lesson, wrote_in=lesson.chapter)
        told = next(
            (at for at, step in enumerate(inner) if isinstance(step.event, chapter.stops_before)), None
        )
        steps = [Step(step.event, replace(lesson, game=step.state)) for step in inner[:told]]
        if not chapter.until(game):
            return replace(lesson, game=game), steps
        if not chapter.succeeded(game):
            lesson = replace(lesson, game=lesson.stages[lesson.chapter])
            return lesson, [*steps, Step(AnotherTry(), lesson)]
        lesson, more = self._go_on(replace(lesson, game=game))
        return lesson, steps + more

    def _pass_over(self, lesson: Lesson[S], only: SeatId | None) -> Outcome[Lesson[S]]:
        """Robots make the moves that are missing, or only one seat's. Those already made are kept."""
        game, state, until, stood_in = self._game, lesson.game, self.chapter(lesson).until, []
        while not until(state) and only in (None, *(waiting := game.prompt(state).waiting)):
            seat = only or waiting[0]
            move = game.bot(state, seat, game.tutorial.stand_ins)
            stood_in += [seat] * (move.secret and seat not in lesson.seats[:2])
            state, _ = game.apply(state, seat, move)
        lesson = replace(lesson, game=state)
        lesson, steps = self._go_on(lesson) if until(state) else (lesson, [])
        return lesson, [Step(StandIn(tuple(stood_in)), lesson)] * bool(stood_in) + steps

    def prompt(self, lesson: Lesson[S]) -> Prompt:
        chapter = self.chapter(lesson)
        if not chapter.tries:
            return Prompt(str(lesson.chapter), "lesson", None, lesson.seats[:1])  # A robot turns the page.
        inner = self._game.prompt(lesson.game)
        # A chapter that goes on from the one before shares its ids, so a quick answer is not stale.
        scene = sum(earlier.stage is not None for earlier in self._chapters[: lesson.chapter + 1])
        return replace(inner, id=f"{scene}.{inner.id}", ask=chapter.asks.get(inner.ask, inner.ask))

    def as_game(self) -> Game[Lesson[S]]:
        game, chapters = self._game, self._chapters
        talk, photos, writing = game.talk, game.photos, game.writing

        def tried(lesson: Lesson[S], move: Move) -> bool:
            return isinstance(move, self.chapter(lesson).tries)

        def bot(lesson: Lesson[S], seat: SeatId, content: Content) -> Move:
            return game.bot(lesson.game, seat, content) if self.chapter(lesson).tries else PageTurn()

        def of_the_game(function: Callable[..., Any]) -> Callable[..., Any]:
            return lambda lesson, *rest: function(lesson.game, *rest)

        return Game(
            name=game.name,
            package=game.package,
            seats=game.seats,
            state_type=Lesson[game.state_type],  # type: ignore[name-defined]
            move_types=(*game.move_types, PageTurn),
            start=self.start,
            apply=self.apply,
            moves=lambda lesson, seat: [
                move for move in game.moves(lesson.game, seat) if tried(lesson, move)
            ],
            intents=lambda lesson: [
                intent for intent in game.intents(lesson.game) if tried(lesson, intent.move)
            ],
            prompt=self.prompt,
            view=lambda lesson, seat: (
                game.view(lesson.game, seat) | {"chapter": lesson.chapter + 1, "chapters": len(chapters)}
            ),
            bot=bot,
            undoable=lambda before, after: True,  # "Back" undoes anything, so no move needs a beat.
            scores=of_the_game(game.scores),
            settings=Settings(game.settings.choices),
            talk=Talk(
                facts=talk.facts,
                slots={name: of_the_game(slot) for name, slot in talk.slots.items()},
                formats=talk.formats,
                explicit=of_the_game(talk.explicit),
            ),
            photos=Photos(on_view=of_the_game(photos.on_view), memories=of_the_game(photos.memories)),
            rounds=Rounds(between=lambda lesson: False),
            writing=Writing(
                question=of_the_game(writing.question),
                idea=of_the_game(writing.idea),
                check_aloud=of_the_game(writing.check_aloud),
                as_shown=writing.as_shown,
                readings=of_the_game(writing.readings),
                unrevealed=lambda lesson: 0 if lesson.wrote_in is None else writing.unrevealed(lesson.game),
            ),
        )


@cache
def lesson_in(game: Game[S]) -> Game[Lesson[S]]:
    return Teaching(game).as_game()
