"""Checklists, word processors and Markdown put marks around a question that are no part of it."""

import re

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero").enable(
    ["escape", "emphasis", "strikethrough", "backticks", "link", "image", "entity"]
)
# Word copies its bullets as characters of the private use area.
_BULLETS = re.compile(
    r"(?:[-*+>\u2013\u2014] |o (?=[A-Z])|\[[ xX\u2713\u2714]?\](?!\()|\([ \u2713\u2714]?\)"
    r"|[ \ufe0f\u00b7\u2022\u2023\u2043\u2192"
    r"\u25a0-\u25ff\u2605\u2606\u2610-\u2612\u2705\u2713-\u2718\u274f-\u2752\u2756\u27a1-\u27a4\u2b1b\u2b1c"
    r"\uf000-\uf0ff\U0001f532\U0001f533\U0001f5f8\U0001f5f9])*"
)
_NUMBERING = re.compile(r"(?:(?:q|question )?[#(]?\d{1,3}(?:[.):](?!\d)| [-\u2013] )|#\d+ ) *", re.I)
_LETTERING = re.compile(r"\(?(?:[a-z]|[ivx]{2,4})[.)] +|\(?[a-z]\)", re.I)
_LAST_BOX = re.compile(r" *(?:\[[ xX]?\]|[\u2610-\u2612])$")
# Markdown would take a blank, or the stars in "2*3*4", for emphasis.
_NO_EMPHASIS = re.compile(r"(?<![\\_])_{3,}|(?<=[^\W_])\*+(?=[^\W_])")
# These are tags for style, pictures that stand elsewhere in the file, and line breaks.
_NO_TEXT = re.compile(r"</?(?:b|i|u|em|strong|mark|span|font)(?: \w+=[^<>]*)?>|!\[[^\]]*\]\[\w+\]|\\$", re.I)
_NO_QUESTION = re.compile(
    r"\A---\n(?:\w+:.*\n(?:[ -] .*\n)*)+---$"  # A note's properties stand above it.
    r"|<!--(?s:.*?)-->"
    r"|^ *(?:```|~~~).*|^\[[^\]\n]+\]: *<?(?:https?|data):.*"
    r"|^ *#{2,6} (?!.*(?:\?|_.?_)).*|^[^?\n]+\n={3,} *$",  # A heading that asks nothing is a title.
    re.MULTILINE,
)
_WEB_PAGE = re.compile(
    r"^\s*<(?:!doctype|\?xml|html|head|body|meta|div|p|[ou]l|li|table|tr|h[1-6])[\s>]|<br ?/?>\s*$",
    re.IGNORECASE | re.MULTILINE,
)


def is_web_page(text: str) -> bool:
    return bool(_WEB_PAGE.search(text))


def without_headings(text: str) -> str:
    """Comments and the like go too. Each leaves its empty lines, so that the others keep their numbers."""
    text = _NO_QUESTION.sub(lambda found: "\n" * found[0].count("\n"), text)
    return re.sub(r"(?m)^ *#{2,6} ", "", text)


def unstyled(text: str) -> str:
    """Returns what Markdown would show, which for plain text is the text itself."""
    text = _NO_EMPHASIS.sub(lambda run: "".join(f"\\{mark}" for mark in run[0]), _NO_TEXT.sub("", text))
    pieces = _MARKDOWN.parseInline(text)[0].children or []
    return "".join(piece.content for piece in pieces if piece.type in ("text", "code_inline"))


def is_item(text: str) -> bool:
    return _unbulleted(text) != text or bool(_NUMBERING.match(text) or _LETTERING.match(text))


def bare(items: list[str]) -> list[str]:
    """A letter counts as numbering only where most items have one, since it may be somebody's initial."""
    items = [_unbulleted(item) for item in items]
    is_lettered = sum(bool(_LETTERING.match(item)) for item in items) > max(1, len(items) / 2)
    marks = (_NUMBERING.match(item) or (is_lettered and _LETTERING.match(item)) for item in items)
    return [
        _unbulleted(item[mark.end() :]) if mark else item for item, mark in zip(items, marks, strict=True)
    ]


def _unbulleted(text: str) -> str:
    return _LAST_BOX.sub("", _BULLETS.sub("", text, count=1))
