"""AR23: everyone plays along, nobody waits for it, and it shows only after the lock."""

from tests.hosting import FOUR, TABLE, Hosted, awkward_at

SIX = (*FOUR, "Ray", "Ann")


def number_of(table, name):
    return next(
        n for n, answer in enumerate(table.state.round.answers, 1) if answer.text == f"by {name.lower()}"
    )


def lock_all_wrong(table):
    authors = [answer.author for answer in table.state.round.answers]
    for number in range(1, len(authors)):
        table.do(TABLE, "guess", answer=number, author=authors[number])
    told = len(table.said)
    table.do(TABLE, "lock")
    return " ".join(table.said[told:])


def test_the_reveal_and_the_finale_use_it_and_it_earns_no_chip():
    table = awkward_at("favorite", SIX)
    sleuth, funny, chosen, *rest = table.writers
    for name in (funny, chosen, *rest):
        table.do(sleuth, "hunch", answer=number_of(table, name), author=table.seat(name))
    for name in (sleuth, *rest):
        table.do(name, "funniest", answer=number_of(table, funny))
    for name in rest:
        table.do(name, "hunch", answer=number_of(table, sleuth), author=table.seat(funny))
    numbers = {name: number_of(table, name) for name in table.writers}
    table.do(TABLE, "favorite", answer=numbers[chosen])
    assert f"the crowd loved {funny}'s" in lock_all_wrong(table)
    assert list(table.state.chips.values()) == [table.seat(chosen)]
    (last,) = table.view()["match"]["game"]["rounds"]
    assert (last["favorite"], last["crowd_favorite"]) == (numbers[chosen], numbers[funny])
    assert [last["answers"][numbers[funny] - 1][field] for field in ("votes", "sleuths")] == [
        3,
        [table.seat(sleuth)],
    ]
    assert [one["number"] for one in last["answers"] if one["fooled_everybody"]] == [numbers[sleuth]]
    table.do(TABLE, "end_game")
    awards = table.view()["match"]["award_names"]
    assert [awards[name] for name in ("crowd", "table_reader", "mystery")] == [[funny], [sleuth], [sleuth]]


def test_ones_own_answer_and_the_roller_are_left_out():
    table = awkward_at("favorite")
    me, other, _ = table.writers
    along = table.view(me)["play_along"]
    assert (along["own"], table.seat(me) in along["suspects"]) == (number_of(table, me), False)
    assert table.refused(me, "funniest", answer=along["own"]) == "own_answer"
    assert table.view(table.mover)["play_along"] is table.view()["play_along"] is None
    for who in (table.mover, TABLE):
        assert table.refused(who, "hunch", answer=1, author=table.seat(other)) == "not_now"


def test_a_hunch_costs_the_roller_no_undo_and_survives_one_and_a_restart(tmp_path):
    table = awkward_at("guess", folder=tmp_path)
    me, other, _ = table.writers
    table.do(me, "hunch", answer=number_of(table, other), author=table.seat(other))
    mine = table.view(me)["play_along"]
    table.do(TABLE, "undo")
    assert table.state.phase == "favorite"
    assert Hosted(folder=tmp_path).view(me)["play_along"] == mine
    assert mine["authors"] == {str(number_of(table, other)): table.seat(other)}


def test_a_new_phone_learns_nothing_of_its_seats_answer_by_playing_along():
    table = awkward_at("favorite")
    me, other = [name for name in table.writers if name != "Maria"][:2]
    table.do(me, "hunch", answer=number_of(table, other), author=table.seat(other))
    table.do("new phone", "knock", name=me)
    table.do("Maria", "admit", person=table.person(me), yes=True)
    along = table.view("new phone")["play_along"]
    assert (along["own"], along["authors"]) == (None, {})
    for number in (1, 2, 3, number_of(table, me)):
        table.do("new phone", "funniest", answer=number)
    table.do(TABLE, "favorite", answer=1)
    lock_all_wrong(table)
    assert [one["votes"] for one in table.view()["match"]["game"]["last_answers"]] == [0, 0, 0]


def test_a_latecomer_can_play_along_at_once():
    table = awkward_at("favorite")
    table.do("Zed", "join", name="Zed")
    assert len(table.view("Zed")["play_along"]["suspects"]) == 3
    table.do("Zed", "funniest", answer=2)


def test_the_longest_laugh_goes_to_its_author_after_the_lock():
    table = awkward_at("write")

    def wait(why, done):
        is_funny = why == "for a laugh" and table.said[-1] == "“a goat.”"
        table.loop.set_timer("laugh", 3 if is_funny else 0, done)

    table.host.narrator.output.wait = wait
    funny = table.writers[1]
    for name in table.writers:
        table.do(name, "write", text="a goat" if name == funny else f"by {name}")
    table.do(TABLE, "favorite", answer=1)
    lock_all_wrong(table)
    table.do(TABLE, "end_game")
    assert table.view()["match"]["award_names"]["laugh"] == [funny]


def test_a_reaction_shows_on_the_table_screen_for_a_moment_and_one_a_person():
    table = Hosted(*FOUR, game="feud")
    table.do(TABLE, "start")
    for face in ("laugh", "gasp"):
        table.send("Tom", "react", face=face)
    assert [(one["name"], one["face"]) for one in table.view()["host"]["reactions"]] == [("Tom", "gasp")]
    table.loop.run(4)
    assert table.view()["host"]["reactions"] == []


def test_pages_are_told_each_event_as_she_comes_to_it():
    table, seen = awkward_at("lock"), {}
    table.send(TABLE, "lock")
    while not table.host.narrator.idle:
        view = table.view()
        if event := view["host"]["event"]:
            seen[event["id"]] = event["type"]
            if event["type"] == "suspicion":
                assert view["match"]["game"]["answers"][event["answer"] - 1]["author"] is None
        table.loop.run(0.2)
    assert [*seen.values()] == ["reveal_start", *["suspicion", "unmasking"] * 3, "favorite_chip", "tally"]
