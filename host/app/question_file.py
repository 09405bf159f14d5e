"""Reads a table's own questions: one per line, however Notepad or a spreadsheet saved them.

A file is plain lines unless it shows that it is a table, because a comma is mostly just a comma.
"""

import csv
import json
import re
import unicodedata
from collections import Counter
from pathlib import Path

from host.app import question_markup as markup
from host.party.questions import LONGEST_QUESTION, gist

LARGEST_FILE = 1_000_000

Row = tuple[int, list[str]]  # A row keeps the number of its first line, for error messages.

_MOST_TITLE_ROWS = 5
_SHORT = re.compile(r"\S{1,25}(?: \S{1,25}){0,5}")  # More words are a question, even with no mark at the end.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
_HEADING = re.compile(r"(?:[\w'\u2019]+ ){0,3}(?:questions?|prompts?)(?:[ _](?:text|list))?:?|text", re.I)
_OTHER_HEADING = re.compile(
    r"time ?stamp|(?:start |completion )?(?:time|date)|(?:your |first )?name|e-?mail.*|author|id", re.I
)
_TOTAL = re.compile(
    r"(?:(?:grand|overall|running|final|round \d+) )?"
    r"(?:(?:sub[- ]?)?totals?|sum|count|average|totale|totaal|summe|gesamt|suma|razem|итого|number of)"
    r"(?: (?:number of |of )?(?:questions?|prompts?|rows|items|count))?[ :=(]*[\d.,]*(?: questions| rows)?\)?"
    r"|\d+ (?:questions|prompts|rows|items)(?: (?:in )?(?:total|all))?\.?",
    re.I,
)
_ASKING = re.compile(
    r"(?:wh\w+|how|is|are|do|does|did|can|if|name|give|write|describe|caption|finish|invent|make|tell|say)\b|.*__",
    re.I,
)
_FINISHED = re.compile(r"[?.!_\u2026][\"'\u201d)]?$")
# People do leave out the space after a comma. Then a question runs across it, from or into a small word.
_ONE_SENTENCE = re.compile(r"(?:[^,?\d][^,?]* [a-z][^,?]*,|[^\W\d][^,?\d]*,(?=[a-z]))[^?]*\?\s*")
# Within a sentence, a comma has a space after it or stands in a number.
_PARTINGS = {"\t": r"\S *\t"} | {mark: rf"[{mark}](?! |\d{{3}}\b)|(^\d+|\?) *[{mark}]" for mark in ";,|"}
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")  # Markdown draws this under a table's headings.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class QuestionsError(Exception):
    """The message names the file, the line and the cause in one plain sentence."""


def read_questions(path: Path) -> list[str]:
    questions: dict[str, str] = {}
    lines = _lines(path)
    cells = _without_titles(_column(path, _without_totals(_rows(lines))), lines)
    for (line, _), cell in zip(cells, markup.bare([cell for _, cell in cells]), strict=True):
        if len(cell) > LONGEST_QUESTION:
            raise _error(path, line, f"a question can have {LONGEST_QUESTION} characters, not {len(cell)}")
        if any(c.isalpha() for c in cell):
            questions.setdefault(gist(cell), cell)
    if not any(" " in text or "?" in text for text in questions.values()):
        raise QuestionsError(f"{path} has no questions in it; write one per line.")
    return list(questions.values())


def _without_titles(cells: list[tuple[int, str]], lines: list[str]) -> list[tuple[int, str]]:
    """Among finished sentences, a few bare words at the top or after an empty line are a title."""
    cells = [(line, cell) for line, cell in cells if any(c.isalpha() for c in cell)]
    finished = [line for line, cell in cells if _FINISHED.search(cell)]
    if len(finished) < max(1, len(cells) / 2):
        return cells

    def is_title(line: int, cell: str) -> bool:
        is_apart = line == 1 or not lines[line - 2].strip()
        is_item = markup.is_item(cell) or _ASKING.match(cell)
        return is_apart and line not in finished and not is_item and _SHORT.fullmatch(cell) is not None

    return [one for one in cells if not is_title(*one)]


def _error(path: Path, line: int, cause: str) -> QuestionsError:
    return QuestionsError(f"{path}, line {line}: {cause}.")


def _lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise QuestionsError(f"Cannot read questions from {path}: {error.strerror}.") from error
    if data.startswith(_DOCUMENTS):
        raise QuestionsError(f"{path} is not plain text; save it as a .txt or .csv file.")
    if len(data) > LARGEST_FILE:
        raise QuestionsError(f"{path} is too large to be a list of questions.")
    text = re.sub(r"\r\n|[\r\f\x85\u2028\u2029]", "\n", _decoded(path, data).rstrip("\x1a\0"))
    if odd := re.search(r"[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]", text):
        line = text.count("\n", 0, odd.start()) + 1
        raise _error(path, line, "there is a character that is not text; save the file as UTF-8")
    if markup.is_web_page(text):
        raise QuestionsError(
            f"{path} is a web page (HTML or XML), not plain text; save it as a .txt or .csv file."
        )
    return markup.without_headings(_INVISIBLE.sub("", text)).split("\n")


def _decoded(path: Path, data: bytes) -> str:
    """Only Unicode says which letters it holds. Which older code page a short file is in is a guess."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        cause = 'there is a character in an older encoding; save the file as UTF-8 (in Excel, as "CSV UTF-8")'
        raise _error(path, line, cause) from error


def _without_totals(rows: list[Row]) -> list[Row]:
    """A row sums up the others if it says so and asks nothing."""

    def is_total(cells: list[str]) -> bool:
        written = [cell for cell in cells if any(c.isalpha() for c in cell)]
        return bool(written and _TOTAL.fullmatch(written[0])) and not any(map(_asks, written[1:]))

    return [row for row in rows if not is_total(row[1])]


def _asks(cell: str) -> bool:
    return bool(
        _HEADING.fullmatch(cell) or _FINISHED.search(cell) or _ASKING.match(cell)
    ) and not _TOTAL.fullmatch(cell)


def _rows(lines: list[str]) -> list[Row]:
    if hint := re.fullmatch(r"sep=(.)", lines[0]):  # Excel names its separator this way.
        return _table(["", *lines[1:]], hint[1])
    if any(_TABLE_RULE.fullmatch(line) for line in lines):
        return _table([line.strip().strip("|") for line in lines], "|")
    written = [re.sub(r'"[^"]*"', '""', line) for line in lines if line.strip()]
    for delimiter in _PARTINGS:
        cells = written[0].split(delimiter) if written else []
        if len(cells) > 1 and all(cells) and any(_HEADING.fullmatch(cell.strip()) for cell in cells):
            return _table(lines, delimiter)
    for delimiter, parting in _PARTINGS.items():
        parted = [line for line in written if re.search(parting, line)]
        if sum(delimiter != "," or not _ONE_SENTENCE.fullmatch(line) for line in parted) > len(written) / 2:
            return _table(lines, delimiter)
    return _table(lines, "\0")


def _table(lines: list[str], delimiter: str) -> list[Row]:
    rows, start = [], 0
    while start < len(lines):
        rest = (f"{lines[number].strip(' ')}\n" for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:  # A person typed these quotation marks, so they are part of the question.
            cells, taken = lines[start].split(delimiter), 1
        if not re.match(r"\s*#( |$)", lines[start]) or any(map(_HEADING.fullmatch, cells[1:])):
            rows.append((start + 1, [_tidied(cell) for cell in cells]))
        start += taken
    return [row for row in rows if any(row[1])]


def _tidied(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", markup.unstyled(" ".join(cell.split()))).split())


def _column(path: Path, rows: list[Row]) -> list[tuple[int, str]]:
    """Returns the cells that hold the questions, without the heading or the titles above it."""
    heading: list[str] = []
    for place, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        if cells[1:] and any(map(_OTHER_HEADING.fullmatch, cells)):  # A form's heading is itself a question.
            heading, body = cells, rows[place + 1 :]
            break
        if any("?" in cell for cell in cells) or cells[0].endswith("."):
            break
        if any(map(_HEADING.fullmatch, cells)):
            heading, body = cells, rows[place + 1 :]
    rows = body if heading else rows
    votes = Counter(_likeliest(cells) for _, cells in rows)
    named = [column for column, cell in enumerate(heading) if _HEADING.fullmatch(cell)]
    column = max(named or votes or [0], key=lambda column: votes[column])
    found = []
    for line, cells in rows:
        asking = [cell for cell in cells if cell.endswith("?")]
        if len(asking) > 1 and not named:
            raise _error(path, line, "there are questions in several columns; keep one per line")
        if len(heading) > 1 and any(cells[len(heading) :]):
            raise _error(path, line, "there are more columns than headings; put the question in quotes")
        if cells != heading:
            fallback = cells if len(cells) == 1 else asking
            found.append((line, next(filter(None, [*cells[column : column + 1], *fallback]), "")))
    return found


def _likeliest(cells: list[str]) -> int:
    return max(range(len(cells)), key=lambda column: ("?" in cells[column], cells[column].count(" ")))
