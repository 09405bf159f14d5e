"""Names must be short enough to show, and different enough to be told apart when spoken."""

import unicodedata

from anyascii import anyascii

from host.games.game import require
from host.party.state import Party, Person

LONGEST_NAME = 16


def tidy(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", name).replace("\u2019", "'").split())
    return " ".join("".join(c for c in name if unicodedata.category(c) not in ("Cc", "Cf")).split())


def _key(name: str) -> str:
    return anyascii("".join(c for c in name if c.isalnum())).lower()


def namesake(party: Party, name: str) -> Person | None:
    return next((person for person in party.people if _key(person.name) == _key(tidy(name))), None)


def checked(party: Party, name: str, *, renaming: Person | None = None) -> str:
    name = tidy(name)
    require(name, "empty_name")
    require(len(name) <= LONGEST_NAME, "long_name", most=LONGEST_NAME)
    require(_key(name), "unsayable_name")
    twin = namesake(party, name)
    require(twin in (None, renaming), "bot_name" if twin and twin.bot else "name_taken", name=name)
    return name
