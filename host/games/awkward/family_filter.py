"""The family filter is on until the organizer loosens it, and can be tightened in the middle of a game."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from host.games.awkward.answers import even_out, has_word
from host.games.awkward.state import Answer, Awkward, Round
from host.games.game import Aloud, Content

CHOICES = ("on", "with_kids", "off")  # The strictest is first.
BLEEP = "bleep"


def _is_on(settings: Mapping[str, str]) -> bool:
    return settings["filter"] == "on" or (settings["filter"], settings["menu"]) == ("with_kids", "kids")


def loosens(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    """Where the filter goes with the kids' questions, another menu loosens it too."""
    return CHOICES.index(new["filter"]) > CHOICES.index(old["filter"]) or _is_on(old) > _is_on(new)


def word_lists(settings: Mapping[str, str], content: Content) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the rude words, and the phrases in which they are innocent."""
    return (tuple(content["rude"]), tuple(content["innocent"])) if _is_on(settings) else ((), ())


@lru_cache(maxsize=2048)  # Every page's buttons try a tightening on all of the game's answers.
def is_rude(text: str, rude: tuple[str, ...], innocent: tuple[str, ...], aloud: Aloud) -> bool:
    """A text is judged as it is typed, and as the voice would say it."""
    return bool(rude) and any(has_word(way, rude, innocent) for way in (text, aloud(even_out(text))))


def passes(text: str, settings: Mapping[str, str], content: Content, aloud: Aloud) -> bool:
    return not is_rude(text, *word_lists(settings, content), aloud)


def with_settings(state: Awkward, settings: Mapping[str, str], content: Content, aloud: Aloud) -> Awkward:
    """A rude answer goes back to its writer. In the reading that would name them, so there it is bleeped."""
    rude, innocent = word_lists(settings, content)
    if bool(rude) == bool(state.rude):
        return state

    def is_clean(text: str) -> bool:
        return not is_rude(text, rude, innocent, aloud)

    def bleeped(text: str) -> str:
        if is_clean(text):
            return text
        text = " ".join(word if is_clean(word) else BLEEP for word in text.split())
        return text if is_clean(text) else BLEEP

    def cleaned(one: Round) -> Round:
        return replace(one, answers=tuple(Answer(a.author, bleeped(a.text)) for a in one.answers))

    now = state.round
    if state.phase == "write":
        now = replace(now, answers=tuple(answer for answer in now.answers if is_clean(answer.text)))
    return replace(
        state,
        rude=rude,
        innocent=innocent,
        menu=tuple(map(bleeped, state.menu)),
        round=cleaned(now),
        scored=tuple(map(cleaned, state.scored)),
    )
