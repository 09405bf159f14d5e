"""Rules questions through real recognition."""

from contextlib import closing

import pytest

from host.dialogue import wording
from host.games import GAMES
from speech.recognition.ear import Ear
from tests.audio import spoken
from tests.hosting import FOUR, TABLE, Hosted


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("every", [6, pytest.param(1, marks=pytest.mark.full)])
def test_a_spoken_question_gets_its_answer(game, every):
    table = Hosted(*FOUR, game=game)
    table.do(TABLE, "start")
    topics, missed = wording.topics(game)[::every], []
    with closing(Ear()) as ear:
        for topic in topics:
            said = len(table.said)
            table.overhears(ear, spoken(topic.question))
            if table.host.conversation.pending:
                table.hears("yes")
            if topic.answer not in table.said[said:]:
                missed.append((topic.question, table.said[said:]))
    assert len(missed) <= len(topics) // 10, missed
