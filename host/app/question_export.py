"""Writes questions so that `read_questions` gives them back, whatever marks they hold."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from host.app.question_file import QuestionsError, read_questions

HEADING = "# Written by the guests of Party Host"


def _line(question: str) -> str:
    """Markdown's marks are escaped, and quotation marks keep a line from being taken for a table's row."""
    text = re.sub(r"[\\*`~\[]|&(?=\S)|(?<!_)_{1,2}(?!_)|^#", r"\\\g<0>", question).replace("<", "&lt;")
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;|]', text) else text


def write_questions(path: Path, questions: Sequence[str]) -> list[str]:
    """Returns the questions that would be read otherwise, such as one that starts like a numbered item."""
    try:
        if path.is_file() and path.stat().st_size and not path.read_bytes().startswith(HEADING.encode()):
            raise QuestionsError(f"{path} holds something other than an earlier export; choose another name.")
        path.write_text("\n".join([HEADING, *map(_line, questions), ""]), "utf-8")
    except OSError as error:
        raise QuestionsError(f"Cannot write {path}: {error.strerror}.") from error
    read = []
    with suppress(QuestionsError):
        read = read_questions(path) if path.is_file() else list(questions)
    return [question for question in questions if question not in read]
