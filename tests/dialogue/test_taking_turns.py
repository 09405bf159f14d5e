"""The narrator's side of taking turns: where she waits, and what the pages show meanwhile."""

import pytest

from host.dialogue.narration.narrator import NoSpeech
from tests.hosting import TABLE, awkward_at


class Loudspeaker(NoSpeech):
    """Each line takes a second, and each wait takes `wait_s`."""

    def __init__(self, table, delay_s=0.0, wait_s=0.0):
        self._table, self.delay_s, self._wait_s = table, delay_s, wait_s
        self.lines, self.waits = [], []
        table.host.narrator.speak_through(self)

    def say(self, text, done):
        self.lines.append((self._table.loop.now(), text))
        self._table.loop.set_timer("loudspeaker", 1, lambda: done(True))

    def wait(self, why, done):
        self.waits.append((why, self.lines[-1][1]))
        self._table.loop.set_timer("loudspeaker", self._wait_s, done)

    def hush(self):
        self._table.loop.cancel("loudspeaker")


def at_the_reading(**options):
    table = awkward_at("write")
    speaker = Loudspeaker(table, **options)
    for name in table.writers:
        table.send(name, "write", text=f"by {name}")
    return table, speaker


def test_she_waits_for_a_laugh_after_each_answer_and_each_author_and_the_pages_wait_with_her():
    table, speaker = at_the_reading(wait_s=4)
    while not speaker.waits:
        table.loop.run(0.1)
    table.loop.run(3.5)
    assert len(table.view()["match"]["game"]["answers"]) == 1
    table.listen()
    assert speaker.waits == [("for a laugh", f"“{answer.text}.”") for answer in table.state.round.answers]
    table.do(TABLE, "favorite", answer=1)
    assert speaker.waits[-1] == ("for a gap", speaker.lines[-2][1])
    for number, answer in enumerate(table.state.round.answers[:2], 1):
        table.do(TABLE, "guess", answer=number, author=answer.author)
    speaker.waits.clear()
    table.do(TABLE, "lock")
    assert [why for why, _ in speaker.waits].count("for a laugh") == 3


def test_with_a_late_speaker_each_caption_comes_when_its_line_is_heard():
    table, speaker = at_the_reading(delay_s=2)
    shown = {}
    while not table.host.narrator.idle:
        shown.setdefault(table.view()["host"]["caption"], table.loop.now())
        table.loop.run(0.1)
    assert len(speaker.lines) > 6
    assert [shown[text] for _, text in speaker.lines] == pytest.approx(
        [at + 2 for at, _ in speaker.lines], abs=0.11
    )
    assert table.loop.now() >= speaker.lines[-1][0] + 3
    assert table.view()["match"]["game"]["phase"] == "favorite"


@pytest.mark.parametrize("said", ["Pixie, wait", "Stop", "Hang on"])
def test_told_to_wait_she_stops_and_later_goes_on_from_that_line(said):
    table, speaker = at_the_reading()
    while not speaker.lines[-1][1].startswith("“"):
        table.loop.run(0.1)
    line, count = speaker.lines[-1][1], len(speaker.lines)
    assert table.host.narrator.speaking
    assert table.says(said, then=4) == ""
    assert (table.host.narrator.speaking, table.party.paused) == (False, False)
    table.listen()
    assert speaker.lines[count][1] == line


def test_a_wait_with_nothing_to_stop_needs_her_name_and_a_late_tap_is_refused():
    table = awkward_at("roll")
    assert table.says("Wait") == ""
    assert table.says("Pixie, wait") == "Okay, I'll wait."
    assert table.refused("Tom", "wait") == "not_now"
