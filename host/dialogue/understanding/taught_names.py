"""A name that is said to the host is kept as the words that the ear took it for."""

import re

from host.dialogue import wording
from host.dialogue.conversation.signals import NameSaid
from host.dialogue.understanding.grammar import Listening
from host.dialogue.understanding.templates import all_variants
from host.party.state import Party
from speech.language.pronounce import confusable
from speech.language.words import words

EXTRA_WORDS = 2  # A rare name is written as several short words. More than this is other talk.


def name_said(transcript: str, party: Party, person_id: str, now: Listening) -> NameSaid:
    book, person = wording.phrases(None), party.person(person_id)
    openings = "|".join(map(re.escape, all_variants([*book.openers, *book.introductions])))
    sounds = re.sub(rf"^(({openings}) )+", "", words(transcript))
    if not person or not sounds or len(sounds.split()) > len(person.name.split()) + EXTRA_WORDS:
        return NameSaid("", "talk.name_unclear")
    if words(person.name) in sounds:
        return NameSaid("")
    others = [way for other in party.people if other != person for way in (other.name, other.heard_as) if way]
    short = [*book.lists["number"].values(), book.intents["yes"].phrases, book.intents["no"].phrases]
    taken = [*others, book.wake_word, *(way for ways in short for way in all_variants(ways))]
    if sounds in now.grammar.phrases or any(confusable(sounds, other) for other in taken):
        return NameSaid("", "talk.name_confusable")
    return NameSaid(sounds)
