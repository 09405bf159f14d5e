"""What someone might say to the host at a moment, with the moves that would be right."""

from collections import defaultdict
from random import Random
from string import Formatter

from msgspec import Struct, json

from host.app.application import Application
from host.dialogue import wording
from host.dialogue.commands import Command, Reply, Wait
from host.dialogue.understanding.grammar import Listening
from host.dialogue.understanding.intents import option_for, phrases_of
from host.games.game import Intent
from host.party.moves import PartyMove
from host.party.state import Moment
from training.corpus import Part, part_of

FREE_SHARE, PLAY_SHARE, NAMED_SHARE, ILLEGAL_SHARE = 0.5, 0.55, 0.15, 0.15
LEAD_INS = ("Um,", "Okay,", "I think", "Hmm,", "Well,", "Oh,", "All right,")
_BLANKS = {
    "name": ("name", "other"),
    "card": ("card", "other_card"),
    "numbered": ("answer",),
    "about": ("answer",),
    "space": ("space",),
    "region": ("space",),
}


class Request(Struct, frozen=True):
    text: str
    right: list[str]  # Any of these moves, as JSON, is right.
    is_free: bool  # It is in someone's own words, and not one of the fixed phrases.


def as_json(intent: Intent) -> str:
    return json.encode(intent.move).decode()


def request(app: Application, part: Part, chance: Random, *, is_brief: bool) -> Request:
    moment, now = app.host.teller.moment, app.host.listening()
    if is_brief:
        replies = [one for one in now.offered if isinstance(one.move, Reply | Wait)]
        awaited = {one.move for one in replies or now.offered if replies or one.key in ("favorite", "author")}
        own = [text for text, meaning in now.grammar.phrases.items() if awaited & meaning]
        text = chance.choices(own, [len(text.split()) ** -5.0 for text in own])[0]
        return Request(
            f"{text.capitalize()}.", list(map(as_json, now.intents[now.grammar.phrases[text]])), False
        )
    plays = [
        one for one in now.offered if not isinstance(one.move, Command | PartyMove) or one.key == "start"
    ]
    while True:
        is_free, by_key = chance.random() < FREE_SHARE and part != "test", defaultdict(list)
        is_play = plays and chance.random() < (PLAY_SHARE / 2 if is_free else PLAY_SHARE * 1.4)
        for intent in plays if is_play else now.offered:
            # The rules questions are many, and would crowd out what is asked far more often.
            by_key["topic" if intent.key.startswith("topic_") else intent.key].append(intent)
        intent = chance.choice(chance.choice(list(by_key.values())))
        if not option_for(intent, moment, app.resources).legal and chance.random() > ILLEGAL_SHARE:
            continue
        found = _own_words(intent, moment, now, part, chance) if is_free else _phrase(intent, now, chance)
        if found:
            text, right = found
            if chance.random() < NAMED_SHARE:
                text = chance.choice(["Pixie, {}", "Pixie, {}", "Hey Pixie, {}", "{}, Pixie"]).format(text)
            is_question = text.removeprefix("Pixie, ").split()[0] in wording.phrases(None).question_words
            return Request(text[0].upper() + text[1:] + ".?"[is_question], right, is_free)


def _phrase(intent: Intent, now: Listening, chance: Random) -> tuple[str, list[str]] | None:
    phrases = now.grammar.loose_phrases if chance.random() < 0.25 else now.grammar.phrases
    own = [(text, meaning) for text, meaning in phrases.items() if intent.move in meaning]
    if not own:
        return None
    # People mostly say the short ones.
    text, meaning = chance.choices(own, [len(text.split()) ** -2.0 for text, _ in own])[0]
    text = text.replace("~", chance.choice(["is", "has to be", "was"]))
    lead_in = f"{chance.choice(LEAD_INS)} " * (chance.random() < 0.15)
    return lead_in + text, [as_json(one) for one in now.intents[meaning]]


def _own_words(
    intent: Intent, moment: Moment, now: Listening, part: Part, chance: Random
) -> tuple[str, list[str]] | None:
    def kind_of(one: Intent) -> str:
        return (phrases_of(one, moment).examples or [one.key])[0]

    kind, game = kind_of(intent), intent.game or moment.game_name
    texts = [*wording.examples(None).get(kind, ()), *wording.examples(game).get(kind, ())]
    if not (texts := [text for text in texts if part_of(text) == part]):
        return None
    text, values = chance.choice(texts), {}
    for value in intent.values.values():
        ways = [(way, one.form) for way, one in now.mentions.items() if value in one.values]
        if ways := [(way, form) for way, form in ways if form in _BLANKS]:
            way, form = chance.choices(ways, [len(way.split()) ** -3.0 for way, _ in ways])[0]
            values[next((blank for blank in _BLANKS[form] if blank not in values), "")] = way, value
    blanks = {field for _, field, _, _ in Formatter().parse(text) if field}
    if not blanks <= values.keys():
        return None
    named = [values[blank][1] for blank in blanks]
    alike = [
        one for one in now.offered if kind_of(one) == kind and all(v in one.values.values() for v in named)
    ]
    return text.format(**{blank: values[blank][0] for blank in blanks}), list(map(as_json, alike))
