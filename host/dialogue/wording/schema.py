"""The types that the wording files are checked against as they load."""

from string import Formatter
from typing import Literal

from msgspec import Struct

PAUSE_S = 0.25


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that the host says. A file may give only its `say`, as a string or a list.

    The strings of a list take turns. A line break starts a new caption. A format such as `{roller:name}`
    turns an id into words: see `format_field` in `narration/script.py`. Of `<say this|tap that>`, the first
    part is for a host that has a microphone, and the second for one that has none.

    A translation gives one `say`, which also stands for `flavor`, `brief` and `on_screen`, and whichever of
    `first`, `note`, `by_ear`, `in_lesson` and `why` the English has, each with as many captions.
    """

    say: str | list[str]
    first: str | None = None  # This is said instead the first time.
    note: str | None = None  # This is added the first time.
    by_ear: str = ""  # This is said instead to a table that cannot see the screen.
    in_lesson: str | None = None  # This is said instead in a tutorial, which has no flavor either.
    flavor: list[str] = []  # One of these is said instead on every `every`th use, each once a game.
    every: int = 1
    brief: str | list[str] | None = None  # This is said instead in brief mode, and after `after` uses.
    on_screen: str | list[str] | None = None  # This takes the place of `brief` where a screen shows the rest.
    after: int = 2
    pause: float = PAUSE_S
    joke: bool = False  # She waits for any laugh after its pause.
    sound: str = ""  # This effect comes with it, even when it has no words.
    lead: float = 0.0  # The effect has this many seconds to itself, before the words.
    sound_ends: bool = False  # The effect comes after the words instead, and fills the pause.
    why: str = ""  # This is the reply to "why?".
    counts_as: str = ""  # This other entry need not be taught once this one has been said.

    def __post_init__(self) -> None:
        for text in (*as_list(self.say), *as_list(self.brief), *self.flavor, self.first, self.note, self.why):
            list(Formatter().parse(text or ""))  # A stray brace raises ValueError.


class IntentPhrases(Struct, frozen=True, forbid_unknown_fields=True):
    """The ways to say one intent, as hassil templates: `(a|b)` is a choice and `[a]` is optional.

    A slot, `{field:form}`, stands for every way to say that value. In a loose phrase, `~` stands for any
    number of the `links`.
    """

    phrases: list[str] = []
    loose: list[str] = []  # These are less usual, and easier to mistake table talk for.
    which: list[str] = []  # These answer "which one?".
    context: str = ""  # This is typical talk at such a moment. It may hold {name}, {names} and {cards}.
    chained: bool = False  # Several can follow one another in one breath.
    answers: list[str] = []  # Outside a game's own moves, it is what these questions of the host's ask for.
    aside: bool = False  # It is a game's move that she never asks for.
    examples: list[str] = []  # These kinds in examples.toml mean it, if not just the kind of its own name.
    needs_name: bool = False  # People say this to each other too, so it needs the host's name, or a cue.
    asked_like_a_fact: bool = False  # It is a move, though people ask for it with "how does...?".
    yes_to: list[str] = []  # It is what "yes" means straight after one of these questions.
    no_to: list[str] = []
    opposite: str = ""  # Examples blur an intent with its opposite, so the longest of their cues decides.
    cues: list[str] = []
    wants: list[str] = []  # It asks for these things, so "no more" of one means its opposite, or nothing.
    subject: list[str] = []  # A sentence with one of these changes no other setting, and its cues decide.


class Phrases(Struct, frozen=True, forbid_unknown_fields=True):
    intents: dict[str, IntentPhrases] = {}
    lists: dict[str, dict[str, list[str]]] = {}  # Each form of slot has the ways to say each value.
    wake_word: str = ""
    lead_ins: list[str] = []
    tails: list[str] = []
    loose_lead_ins: list[str] = []
    loose_tails: list[str] = []
    corrections: list[str] = []
    links: list[str] = []
    # The rest is for reading transcripts, and is described where the party's phrases give it.
    vocabulary: str = ""
    wake_word_spellings: list[str] = []
    openers: list[str] = []
    before_correction: list[str] = []
    introductions: list[str] = []
    closers: list[str] = []
    question_words: list[str] = []
    fact_questions: list[str] = []
    whether_questions: list[str] = []
    polite_requests: list[str] = []
    negations: list[str] = []
    ruling_out: list[str] = []
    before_unwanted: list[str] = []
    after_unwanted: list[str] = []
    second_person: list[str] = []
    before_number: list[str] = []
    after_number: list[str] = []
    also_words: list[str] = []
    relatives: list[str] = []
    gists: list[str] = []
    counted: list[str] = []
    quoting: list[str] = []
    stand_ins: dict[str, list[str]] = {}
    blanks: dict[str, tuple[str, int]] = {}


class Topic(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A rules question. `also` has other ways to ask it, and `ours` marks a ruling that no rulebook has."""

    id: str
    question: str
    also: list[str]
    answer: str
    ours: bool = False


class Topics(Struct, frozen=True, forbid_unknown_fields=True):
    topics: list[Topic] = []


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # This is what its own readers call it.
    # A word that joins a list may have other forms, each with a pattern for the start of the next word.
    joining: dict[str, dict[str, str]] = {}


class TopicWords(Struct, frozen=True, forbid_unknown_fields=True):
    question: str
    answer: str


class CardWords(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    caption: str
    description: str


Label = str | dict[Literal["zero", "one", "two", "few", "many", "other"], str]


def as_list(texts: str | list[str] | None) -> list[str]:
    return texts if isinstance(texts, list) else [] if texts is None else [texts]
