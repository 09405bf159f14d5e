"""Things to ask of the host that change no state, so they are never saved."""

from typing import ClassVar, Literal

from host.games.game import Move


class Command(Move, frozen=True): ...


class Repeat(Command, frozen=True): ...


class ReadAgain(Command, frozen=True):
    answer: int


class Score(Command, frozen=True): ...


class Help(Command, frozen=True): ...


class Hurry(Command, frozen=True):
    """Skips the rest of what the host is saying."""


class Hello(Command, frozen=True):
    """The sound check."""


class Wait(Command, frozen=True):
    """Cancels a spoken move in the beat before it is made. At other times it stops her for a moment."""


class Reply(Command, frozen=True):
    """Answers "did you say ...?"."""

    yes: bool


class Hold(Command, frozen=True):
    """The hold-to-talk button."""

    down: bool = True


class Ask(Command, frozen=True):
    game: str
    topic: str


class Tell(Command, frozen=True):
    """Asks for a fact about the party or the game. `about` is a seat or a card."""

    fact: str
    about: str | None = None


class Question(Command, frozen=True):
    """Announces a rules question, so that one which the host cannot answer is told from table talk."""


class Options(Command, frozen=True): ...


class Why(Command, frozen=True): ...


class Describe(Command, frozen=True): ...


class SayName(Command, frozen=True):
    person: str


class LearnName(Command, frozen=True):
    """The host listens to how this person's name is said."""

    person: str


class Preview(Command, frozen=True):
    """Asks, for the sender alone, how the host would read this text."""

    secret: ClassVar[bool] = True
    text: str


class React(Command, frozen=True):
    """Shows a face on the table screen for a moment."""

    face: Literal["laugh", "gasp", "clap", "cry", "grr"]


class Idea(Command, frozen=True): ...


COMMANDS = tuple(Command.__subclasses__())
