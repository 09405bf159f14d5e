"""Seeded noise into the parsers that we wrote. Each gives a result or its own plain error, nothing else."""

import contextlib
import functools
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from host.app.question_file import QuestionsError, read_questions
from host.dialogue.commands import COMMANDS
from host.games import GAMES
from host.party.moves import PARTY_MOVES
from host.photos.library import naming
from host.photos.limits import PhotoError
from speech.synthesis.speakable import speakable
from tests.hosting import TABLE, Hosted, awkward_at
from tests.sizes import for_all

quick = settings(
    derandomize=True,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
KINDS = [*PARTY_MOVES, *COMMANDS, *(kind for game in GAMES.values() for kind in game.move_types)]
values = st.one_of(
    st.sampled_from(
        ["s2", "s4", "p1", "p3", "B4", "0-0", "take-0", "game", "feud", "", None, True, -1, 0, 1, 2, 10**30]
    ),
    st.text(max_size=20),
)
moves = st.sampled_from(KINDS).flatmap(
    lambda kind: st.fixed_dictionaries(
        {"type": st.just(kind.__struct_config__.tag)} | dict.fromkeys(kind.__struct_fields__, values)
    )
)


@functools.cache
def parties():
    feud = Hosted("Maria", "Tom", game="feud")
    feud.do(TABLE, "start")
    return [feud.party, *(awkward_at(phase).party for phase in ("roll", "write", "guess", "place"))]


@for_all(
    st.integers(0, 4),
    st.sampled_from([TABLE, "Maria", "Tom", "stranger"]),
    st.lists(st.tuples(moves, values), min_size=6),
    examples=40,
    full=120,
)
def test_moves(which, who, sent):
    table = Hosted(party=parties()[which])
    for move, seat in sent:
        envelope = table.envelope(who, "start") | {
            "move": move,
            "seat": seat if seat in ("s2", "s4", "") else None,
        }
        assert table.post(who, json.dumps(envelope).encode()).status_code in (200, 400, 409)
        table.loop.run(1)


@quick
@given(st.one_of(st.binary(), st.text('ab ?,;"\t\r\n#1.\u00e9').map(str.encode)))
def test_question_files(tmp_path, data):
    (file := tmp_path / "questions.txt").write_bytes(data)
    with contextlib.suppress(QuestionsError):
        assert all(question and "\n" not in question for question in read_questions(file))


@quick
@given(st.text())
def test_text_for_the_voice_holds_no_markup(text):
    assert not set("<>[]") & set(speakable(text))


@quick
@given(st.text())
def test_photo_titles(text):
    assert "\n" not in naming.title_from(text)
    with contextlib.suppress(PhotoError):
        assert next(iter(naming.names(naming.checked(text), 0))).strip()
