"""A reply is put into one phone's language as it leaves, so no phone can tell what another reads."""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from host.dialogue import wording
from host.dialogue.host import Host, Receipt
from host.dialogue.wording import ENGLISH, languages
from host.dialogue.wording.languages import Translated, translate
from host.games import GAMES
from host.games.game import View
from host.party.moves import Request


def with_content_in(language: str, view: View) -> View:
    """Translates the built-in questions and the drawn photos' words."""
    if language == ENGLISH or not (match := view["match"]):
        return view
    questions, cards = languages.questions(match["name"], language), languages.cards(language)
    return view | {
        "match": match | {"game": _asked(match["game"], questions)},
        "host": view["host"] | {"event": _asked(view["host"]["event"], questions)},
        "cards": {
            card_id: {field: getattr(cards.get(card_id), field, text) for field, text in card.items()}
            for card_id, card in view["cards"].items()
        },
    }


def _asked(value: Any, questions: dict[str, str]) -> Any:
    """No answer can be taken for a question, since answers lose their capitals."""
    if isinstance(value, dict):
        return {key: _asked(one, questions) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [_asked(one, questions) for one in value]
    return questions.get(value, value) if isinstance(value, str) else value


def submit(host: Host, request: Request, language: str) -> Receipt:
    """A page accepts a warning by sending it back, in the words that it was shown."""
    if language == ENGLISH or request.accepts is None:
        return host.submit(request)
    warning = host.teller.warning_for(request)
    if request.accepts == translate(warning, language):
        request = replace(request, accepts=str(warning))
    receipt = host.submit(request)
    return replace(receipt, message=warning) if warning and receipt.message == warning else receipt


def message_in(language: str, message: str) -> str:
    """A request may be turned away before its language is known, so `api` lines go by their English."""
    if isinstance(message, Translated):
        return translate(message, language)
    for key, pattern in _api_lines().items():
        if found := pattern.fullmatch(message):
            return wording.plain_in(language, key).format_map(found.groupdict())
    return message


@cache
def _api_lines() -> dict[str, re.Pattern[str]]:
    """Those with more words of their own come first, since a value could hold anything."""
    lines = sorted(wording.table("api", None).items(), key=lambda line: -len(line[1]))
    return {
        f"api.{key}": re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*)", re.escape(text)))
        for key, text in lines
    }


def help_json(language: str) -> bytes:
    return msgspec.json.encode(
        {game: [languages.topic(game, one, language) for one in wording.topics(game)] for game in GAMES}
    )


def labels_json(language: str) -> bytes:
    names = {code: wording.about(code).name for code in languages.codes()}
    return msgspec.json.encode(
        {"language": language, "languages": names, "labels": languages.labels(language)}
    )
