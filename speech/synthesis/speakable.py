"""Whatever a player typed becomes plain words that every voice reads aloud, and none obeys."""

import re
import unicodedata

import emoji
from anyascii import anyascii

# These are matched in lower case only, since capitals are more often a name or initials.
TEXT_SPEAK = {
    "2day": "today", "2moro": "tomorrow", "2nite": "tonight", "4ever": "forever", "af": "as heck",
    "aka": "also known as", "asap": "as soon as possible", "b4": "before", "bc": "because",
    "bday": "birthday", "bf": "boyfriend", "bff": "best friend forever", "brb": "be right back",
    "btw": "by the way", "cuz": "because", "fr": "for real", "ftw": "for the win",
    "fyi": "for your information", "gf": "girlfriend", "gr8": "great", "idc": "I don't care",
    "idk": "I don't know", "ikr": "I know, right", "ily": "I love you", "im": "I'm",
    "imo": "in my opinion", "irl": "in real life", "jk": "just kidding", "l8r": "later",
    "lmao": "laughing my butt off", "lol": "laughing out loud", "ngl": "not gonna lie",
    "nvm": "never mind", "omg": "oh my gosh", "omw": "on my way", "pls": "please", "plz": "please",
    "ppl": "people", "r": "are", "rn": "right now", "rofl": "rolling on the floor laughing",
    "smh": "shaking my head", "sry": "sorry", "tbh": "to be honest", "tho": "though", "thx": "thanks",
    "tmi": "too much information", "ttyl": "talk to you later", "u": "you", "ur": "your",
    "vs": "versus", "w/": "with", "w/o": "without", "wtf": "what the heck", "xmas": "Christmas",
}  # fmt: skip
SYMBOLS = {"&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent"}
# Marks are named only when there is nothing else, since "???" deserves more than silence.
MARKS = {"?": "question mark", "!": "exclamation mark", ".": "dot", "-": "dash", "*": "star"}
CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound"}

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<3(?!\d)", " heart "),
        (r"(?<!\S)[:;]-?[)dDpP](?!\w)", " smiley face "),
        (r"(?<!\S):'?-?\((?!\w)", " sad face "),
        (r"#(?=\d)", " number "),
        (r"#(?=\w)", " hashtag "),
        (r"\b24/7\b", "twenty-four seven"),
        (r"\b(10|\d)/10\b", r"\1 out of 10"),
        (r"\b1/2\b", "one half"),
        (r"(?<![\d.,])\b(19|20)([1-9]\d)\b(?![.,]\d)", r"\1 \2"),  # Such a number is usually a year.
        (r"\d{13,}", "a very long number"),
        (r"(?i)(?<=[a-z])([aeiouysz])\1{2,}\b", r"\1"),  # "Nooooo" would be spelled out, or read as "new".
        (r"([a-z])\1{3,}", r"\1\1"),
    ]
]
_WORD = re.compile(r"(?<![\w'.-])(?:w/o\b|w/|\w+(?![\w'-]|\.\w))")
_MONEY = re.compile(r"([$€£])(\d+(?:[.,]\d+)*)")


def speakable(text: str) -> str:
    text = _MONEY.sub(lambda m: f"{m[2]} {CURRENCIES[m[1]]}{'' if m[2] == '1' else 's'}", text)
    text = _name_emoji(text.replace("°", " degrees ").replace("—", ", "))
    text = anyascii("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text))
    text = _WORD.sub(lambda m: TEXT_SPEAK.get(m[0], m[0]) + (" " if m[0] == "w/" else ""), text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = "".join(f" {SYMBOLS[c]} " if c in SYMBOLS else c for c in text)
    if not re.search(r"[a-zA-Z0-9]", text):
        return ", ".join(MARKS[mark] for mark in dict.fromkeys(text) if mark in MARKS)
    # Brackets go with the rest: Windows reads "<" as XML, and Piper reads "[[" as phonemes.
    text = re.sub(r"[^a-zA-Z0-9.,!?:;'-]+", " ", text)
    text = re.sub(r"\s*([.,!?:;])[.,!?:;\s]*(?=\s|$)", r"\1", text)
    return text.strip().lstrip(".,!?:; ")


def _name_emoji(text: str) -> str:
    """A run of one emoji is named once, and without its skin tone."""
    parts: list[str] = []
    for token in emoji.analyze(re.sub("[\U0001f3fb-\U0001f3ff]", "", text), non_emoji=True):
        if isinstance(token.value, str):
            parts.append(token.chars)
        elif (name := f" {emoji.demojize(token.chars, delimiters=(' ', ' '))} ") not in parts[-2:]:
            parts.append(name)
    return "".join(parts).replace("_", " ")
