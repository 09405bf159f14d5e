"""Numbers become what a person would say. These rules decide what each one is, and CLDR's spell it."""

import re
from collections.abc import Callable

from speech.language.numbers import spelled
from speech.synthesis.word_lists import LISTS, any_of

MOST_DIGITS = 15
YEARS = range(1400, 2100)
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¢": "cent"}
SCALES = {"k": "thousand", "m": "million", "mil": "million", "b": "billion", "bn": "billion"}
_WHOLE = r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+(?!\d)|\d+)"
_NUMBER = rf"{_WHOLE}(?:\.\d+)?"
_TH = r"(?:st|nd|rd|th)"
_UNIT = any_of(LISTS["units"])
_NO_UNIT = r"v \d|w (?:an?|the|my|his|her|no)\b"  # These letters stand for "versus" and "with".
_AMOUNT = rf"(?:\d+ )?\d/\d{{1,2}}|{_NUMBER}"
_SCALE = r"(?:k|mil|m|bn|b)\b| (?:thousand|\w+illion)\b"
_START, _END = r"(?<![\w.,/:])", r"(?![\w/]|[.,:]\d)"
_ARTICLE = re.compile(r"\b(?:an?|the|my|his|her|our|your|their|this|\w+'s) $", re.IGNORECASE)
_NO_NOUN = re.compile(r" (?:of|for|to|in|on|and|or|i|you|he|she|we|they|that|is|was|back|\w)\b|[^ ]|$")
_DATING = re.compile(r"\b(?:in|since|circa|around|about|until|to|of|year|like|it'?s) $", re.IGNORECASE)
_CLAUSE = re.compile(r" (?:of|i|im|u|you|he|she|it|its|we|they|my|the|there|why|no)\b", re.IGNORECASE)
_COUNTED = re.compile(rf" (?:{any_of(LISTS['counted_in_millions'].split())})\b", re.IGNORECASE)
Found = re.Match[str]


def _digits(text: str, zero: str = "oh") -> str:
    return " ".join(zero if digit == "0" else spelled(int(digit)) for digit in text if digit.isdigit())


def _amount(text: str) -> str:
    if "/" in text:
        *whole, top, bottom = map(int, re.split("[ /]", text))
        part = {2: "half", 4: "quarter"}.get(bottom) or spelled(bottom, "ordinal")
        part = part if top == 1 else f"{part}s".replace("halfs", "halves")
        if whole:
            return f"{spelled(whole[0])} and {'a' if top == 1 else spelled(top)} {part}"
        return f"{spelled(top)} {part}"
    whole_part, _, decimals = text.replace(",", "").partition(".")
    if len(whole_part + decimals) > MOST_DIGITS:
        return "a very long number"
    return spelled(int(whole_part)) + (f" point {_digits(decimals, 'zero')}" if decimals else "")


def _is_singular(found: Found, amount: str) -> bool:
    """A measure is singular in front of a noun, as in "a ten dollar hat"."""
    describes = _ARTICLE.search(found.string[: found.start()]) and not _NO_NOUN.match(
        found.string, found.end()
    )
    return bool(describes) or amount == "1" or bool(re.fullmatch(r"\d/\d+", amount))


def _money(found: Found) -> str:
    amount, scale, name = found["amount"], (found["scale"] or "").strip().lower(), CURRENCIES[found["sign"]]
    plural = "" if _is_singular(found, amount + scale) else "s"
    if scale or not (parts := re.fullmatch(r"([\d,]+)\.(\d\d)", amount)):
        return f" {_amount(amount)} {SCALES.get(scale, scale)} {name}{plural} "
    whole, cents = int(parts[1].replace(",", "")), int(parts[2])
    large = f"{_amount(parts[1])} {name}{plural * (whole != 1)}" if whole or not cents else ""
    small = (
        f"{spelled(cents)} {'pence' if name == 'pound' else 'cent' + plural * (cents != 1)}" if cents else ""
    )
    return f" {' and '.join(filter(None, (large, small)))} "


def _time(found: Found) -> str:
    hour, minutes, half = found[1], found[2] or "00", f" {found[3].upper()}.M" if found[3] else ""
    if minutes == "00":
        return f"{spelled(int(hour))}{half}" if half else f"{spelled(int(hour))} o'clock"
    return f"{spelled(int(hour))} {_digits(minutes) if minutes[0] == '0' else spelled(int(minutes))}{half}"


def _year(text: str) -> str:
    if len(text) == 2:
        return _digits(text) if text[0] == "0" else spelled(int(text))
    return spelled(int(text), "numbering-year").replace("oh-", "oh ")


def _decade(found: Found) -> str:
    return re.sub("y$", "ie", _year(found[1])) + "s"


def _date(found: Found) -> str:
    if not (1 <= int(found[1]) <= 12 and 1 <= int(found[2]) <= 31):
        return re.sub("[/-]", " ", found[0])
    year = f", {_year(found[3])}" if found[3] else ""
    return f"{MONTHS[int(found[1]) - 1]} {spelled(int(found[2]), 'ordinal')}{year}"


def _slashed(found: Found) -> str:
    top, bottom = int(found[1]), int(found[2])
    is_rating = bottom in (10, 100) or (bottom == 5 and not found.string.startswith(" of", found.end()))
    if not is_rating and 0 < top < bottom <= 8:
        return _amount(found[0])
    if not is_rating and top != bottom and 1 <= top <= 12 < bottom <= 31:
        return _date(found)
    return f"{found[1]} out of {found[2]}"


def _measure(found: Found) -> str:
    amount, unit = found["amount"], found["unit"].lower()
    if unit == "m" and _COUNTED.match(found.string, found.end()):
        return f"{_amount(amount)} million "
    singular, plural = LISTS["units"][unit]
    power = {"²": "square ", "³": "cubic "}.get(found["power"], "")
    is_a_person = singular == "year old" and _ARTICLE.search(found.string[: found.start()])
    return f"{_amount(amount)} {power}{singular if is_a_person or _is_singular(found, amount) else plural} "


def _per(found: Found) -> str:
    unit = found[2].lower()
    return f"{found[1]} per {LISTS['units_after_per'].get(unit) or LISTS['units'][unit][0]}"


def _ordinal(found: Found) -> str:
    digits = found[1].replace(",", "")
    said = spelled(int(digits), "ordinal") if len(digits) <= MOST_DIGITS else "umpteenth"
    return said + found[2]


def _ordinal_fraction(found: Found) -> str:
    part = spelled(int(found[2].replace(",", "")), "ordinal").removeprefix("one ")
    return f"{spelled(int(found[1]))} {part}{'' if found[1] == '1' else 's'}"


def _year_of_an_era(text: str) -> str:
    return _year(text) if len(text) == 4 and text.isdigit() else text


def _era(found: Found) -> str:
    """The letters may as well mean "because" or an advertisement, so the words around them decide."""
    year, era, before = found["year"], found["era"].upper(), found.string[: found.start()]
    ends_phrase = re.match(r" *(?:[.,!?:;]|$)", found.string[found.end() :])
    signs = (len(year) > 2, _DATING.search(before))
    is_dated = all(signs) if era == "BC" and _CLAUSE.match(found.string, found.end()) else any(signs)
    is_recent = re.fullmatch(r"(19|20)\d\d", year) and not ends_phrase and not all(signs)
    is_advertisement = era == "AD" and year.isdigit() and (_ARTICLE.search(before) or is_recent)
    if is_advertisement or not (ends_phrase or is_dated):
        return found[0]
    return f"{_year_of_an_era(year)} {('.' if era == 'AD' else ' ').join(era)}"


def _plain(found: Found) -> str:
    text = found[0]
    is_code = text.isdigit() and len(text) > 1 and (text[0] == "0" or (len(text) > 6 and text[-3:] != "000"))
    if is_code and len(text) <= MOST_DIGITS:
        return f" {_digits(text)} "
    return f" {_year(text) if text.isdigit() and len(text) == 4 and int(text) in YEARS else _amount(text)} "


_RULES: list[tuple[str, str | Callable[[Found], str]]] = [
    (r"(?<![\w.])\.(?=\d)", "0."),
    (  # Other countries group thousands with spaces, apostrophes or full stops.
        rf"{_START}[1-9]\d{{0,2}}"
        rf"(?:(?: \d{{3}})* 000|(?:'\d{{3}})+|(?:\.\d{{3}}){{2,}}|(?:\.\d| 0)\d\d(?={_TH}\b))(?!\d)",
        lambda m: re.sub("[ '.]", ",", m[0]),
    ),
    (rf"{_START}(\d+),(\d\d?)(?= ?(?:(?:{_UNIT})\b|[€%]))", r"\1.\2"),
    (
        rf"(\d(?: ?(?:{_UNIT}|[k$€£]))?)/({any_of([*LISTS['units_after_per'], *LISTS['units']])})(?![\w'])",
        _per,
    ),
    (r"([$€£]\d[\d.,]*)-[$€£]?(\d)", lambda m: f"{m[1][1:]} to {m[1][0]}{m[2]}"),
    (rf"(?P<sign>[$€£]) ?(?P<amount>{_NUMBER})(?P<scale>{_SCALE})?(?: (?:dollars?|bucks)\b)?", _money),
    (rf"(?P<amount>{_NUMBER})(?P<scale>{_SCALE})? ?(?P<sign>[$€£¢])", _money),
    (rf"{_START}(?:{any_of(LISTS['idioms'])}){_END}(?!-\d)", lambda m: LISTS["idioms"][m[0].lower()]),
    (r"\b1-([89]00)-(?=[a-z])", r"1 \1 "),
    (
        r"(?<![\w-])(?:1-)?(?:\(\d{3}\) ?|\d{3}-)?\d{3}-(?!\d000)\d{4}\b",
        lambda m: ", ".join(map(_digits, m[0].split("-"))),
    ),
    (rf"{_START}(\d{{1,2}})[/-](\d{{1,2}})[/-](\d{{4}}|\d\d){_END}", _date),
    (rf"\b({any_of(MONTHS)}) ([12]?\d|3[01]){_END}", lambda m: f"{m[1]} {spelled(int(m[2]), 'ordinal')}"),
    (r"(?<=[\dm])-(?=\d\d?:\d\d)", " to "),
    (
        rf"{_START}([012]?\d)(?::([0-5]\d)|(?= ?[ap]\.?m\b))"
        r"(?: ?([ap])\.?m\b(?:\.(?= [a-z]))?)?(?![\d:])(?: o'clock)?",
        _time,
    ),
    (r"(?<=\d)-(?=\d+ ?=)|(?<=\d) - (?=\d+ ?=)|(?<![\w.,!?-])-(?=\d)", " minus "),
    (r"(?<![\d-])(\d+)[-:](\d+)(?![\d]|-\d)", r"\1 to \2"),
    (rf"{_START}(\d)' ?(1[01]|\d)(?!\w)(?: inch\b)?", r"\1 foot \2"),
    (
        rf"{_START}1(00|(?:,?000){{1,3}})'?s(?= of\b)",
        lambda m: spelled(int(f"1{m[1]}".replace(",", ""))).removeprefix("one ") + "s",
    ),
    (r"(?<!\w)'?(\d0|[12]\d\d0)'?s\b", _decade),
    (r"(?<!\w)'(\d\d)\b", lambda m: _year(m[1])),
    (r"(?<=\d) ?° ?([fc])\b", lambda m: "° " + {"f": "Fahrenheit", "c": "Celsius"}[m[1].lower()]),
    (r"\b([345])g\b(?! of\b)", r"\1 gee"),
    (r"(?<=\d)in\b(?!\.)|(?<=\d) in(?= (?:tall|long|wide|deep|thick|high)\b)", " in."),
    (r"(?<=\d\d)f\b|(?<=\d\.\d)f\b", "° Fahrenheit"),
    (r"(?<=\dh) ?(\d\d?)m\b", r" \1 min"),
    (
        rf"{_START}(?P<amount>{_AMOUNT})[ -]?(?!{_NO_UNIT})(?P<unit>{_UNIT})(?P<power>[²³]?)"
        r"(?![\w'&])(?:\.(?= [a-z]))?",
        _measure,
    ),
    (rf"{_START}\d+ [1-7]/[2-8]{_END}", lambda m: _amount(m[0])),
    (rf"{_START}1/2(?= an?\b)", "half"),
    (rf"{_START}(\d{{1,3}})/(\d{{1,3}})(){_END}", _slashed),
    (rf"{_START}(\d{{1,3}})/(\d{{1,3}}(?:,?\d{{3}}){{0,3}}){_TH}s?\b", _ordinal_fraction),
    (rf"\b({_WHOLE})[-']?{_TH}(s?)\b", _ordinal),
    (rf"{_START}({_NUMBER})k\b", r"\1 thousand"),
    (r"(?<=\d) ?[x*] ?(?=\d+ ?=)|(?<=\d) ?\* ?(?=\d)|(?<=\d)x\b|\bx(?=\d+\b)", " times "),
    (r"(?<=\d) ?x ?(?=\d)", " by "),
    (r"(?<=\d)v(?=\d)", " V "),
    (r"(?<=\d)'?s\b", "\0"),
    (_NUMBER, _plain),
    (r"(x?) \0", lambda m: "xes" if m[1] else "s"),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in _RULES]


def say_eras(text: str) -> str:
    """Eras are read before words are, since their letters are words too."""
    year = rf"(?P<year>{_WHOLE}|\bcentury|\bmillennium)"
    text = re.sub(rf"(?i)(?<![\w.,:$€£]){year} ?(?P<era>bce|bc|ce|ad)(?![\w'-])", _era, text)
    return re.sub(
        r"(?i)\b(in|since|circa|year) ad (\d{1,4})\b", lambda m: f"{m[1]} A.D {_year_of_an_era(m[2])}", text
    )


def say_numbers(text: str) -> str:
    for pattern, words in _COMPILED if re.search(r"\d", text) else ():
        text = pattern.sub(words, text)
    return text
