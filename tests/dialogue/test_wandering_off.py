"""The game is waiting for someone who has left the table."""

from tests.hosting import FOUR, awkward_at


def test_a_roller_who_has_wandered_off_is_offered_a_way_round_once():
    table = awkward_at("roll")
    roller, told = table.mover, len(table.said)
    table.loop.run(3600)
    assert table.said[told:] == [
        f"{roller}, say “roll,” or tap the die.",
        f"We're still waiting for {roller}. Shall I go on without them?",
    ]
    assert table.mover == roller


def test_two_silent_writers_are_skipped_on_a_yes():
    table = awkward_at("write", people=(*FOUR, "Nana"))
    *quick, slow, slower = table.writers
    for name in quick:
        table.do(name, "write", text=name)
    while not table.host.conversation.pending:
        table.loop.run(1)
    assert f"waiting for {slow} and {slower}" in table.said[-1]
    table.hears("yes", then=40)
    assert (table.state.phase, table.writers) == ("favorite", quick)
