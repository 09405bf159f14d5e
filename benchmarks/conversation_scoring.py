"""Judges one line of `partyhost hear --at` by what conversation.toml counts as right."""

import re
from typing import Literal

from msgspec import Struct

Outcome = Literal["understood", "wrong move", "off-topic reply", "ignored"]
Fields = dict[str, object]
# A right result is a move with these fields, or a reply with these facts.
Right = Fields | str

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SNACKS = ("apple", "banana", "cherry", "donut", "egg", "fries", "grape", "honey")


class Reply(Struct, frozen=True):
    verdict: Literal["act", "confirm", "ignore"]
    move: Fields | None
    says: str


def _pattern(keyword: str) -> str:
    if keyword.isdigit() and int(keyword) < len(NUMBERS):
        return f"(?:{keyword}|{NUMBERS[int(keyword)]})"
    if re.fullmatch("[A-H][1-8]", keyword):
        snack = SNACKS[ord(keyword[0]) - ord("A")]
        return rf"(?:{keyword[0]}|{snack})\W*(?:row )?{_pattern(keyword[1])}"
    return re.escape(keyword).replace(r"\*", r"\w*")


def _holds(says: str, facts: str) -> bool:
    says = says.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return all(
        any(re.search(rf"\b{_pattern(keyword)}\b", says, re.IGNORECASE) for keyword in fact.split("|"))
        for fact in facts.split(" & ")
    )


def _fits(move: Fields, fields: Fields, names: dict[str, str]) -> bool:
    found = {field: names.get(str(value), str(value)).lower() for field, value in move.items()}
    return all(found.get(field) in str(value).lower().split("|") for field, value in fields.items())


def judge(reply: Reply, rights: list[Right], names: dict[str, str]) -> Outcome:
    """With no rights, only silence is understood. Asking back about a wrong move does not make it."""
    if reply.move:
        if any(_fits(reply.move, right, names) for right in rights if isinstance(right, dict)):
            return "understood"
        return "off-topic reply" if reply.verdict == "confirm" else "wrong move"
    if not reply.says:
        return "ignored" if rights else "understood"
    told = any(_holds(reply.says, right) for right in rights if isinstance(right, str))
    return "understood" if told else "off-topic reply"
