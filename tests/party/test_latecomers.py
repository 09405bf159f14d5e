from tests.hosting import FOUR, TABLE, Hosted, awkward_at
from tests.party.test_playing_along import lock_all_wrong


def offered(table, who):
    moves = table.view(who)["party_moves"]
    return {table.name(move["seat"]) for move in moves if move["type"] == "take_seat"}


def take(table, who, seat_of):
    table.do(who, "take_seat", person=table.person(who), seat=table.seat(seat_of))


def feud_with_a_robot():
    table = Hosted("Maria", "Tom", game="feud")
    table.do(TABLE, "add_bot")
    table.do(TABLE, "start")
    table.do("Zed", "join", name="Zed")
    return table


def test_in_foto_feud_a_latecomer_takes_a_robots_cards_at_once():
    table = feud_with_a_robot()
    assert "You're in the next game." in " ".join(table.said[-3:])
    assert table.view("Zed")["latecomer"] == {"when": "next_game", "at_once": True, "wish": None}
    assert (offered(table, "Zed"), offered(table, "Tom")) == ({"Maria", "Tom", "Robo"}, set())
    robots = table.seat("Robo")
    cards = table.state.puzzles[robots]
    take(table, "Zed", "Robo")
    assert table.seating() == ["Maria", "Tom", "Zed"]
    assert (table.state.puzzles[table.seat("Zed")], table.view("Zed")["latecomer"]) == (cards, None)
    table.pass_over("Maria", "Tom")
    table.loop.run(10)
    assert table.mover == "Zed"
    move = dict(table.view("Zed")["game_moves"][robots][0])
    table.do("Zed", move.pop("type"), **move)


def test_in_foto_feud_a_latecomer_joins_a_team_at_once_and_a_player_cannot_change_seats():
    table = feud_with_a_robot()
    take(table, "Zed", "Tom")
    assert table.seating() == ["Maria", "Tom & Zed", "Robo"]
    assert (
        table.refused("Maria", "take_seat", person=table.person("Maria"), seat=table.seat("Robo"))
        == "not_now"
    )


def finish_the_round(table):
    table.do(TABLE, "favorite", answer=1)
    return lock_all_wrong(table)


def test_a_team_forms_with_the_next_round_so_that_no_answer_or_chip_changes_hands():
    table = awkward_at("favorite")
    favorite = table.name(table.state.round.answers[0].author)
    table.do("Zed", "join", name="Zed")
    assert table.said[-1] == "You're in from the next round."
    take(table, "Zed", favorite)
    assert table.view("Zed")["latecomer"]["wish"] == table.seat(favorite)
    assert table.seating() == [*FOUR, "Zed"]
    assert finish_the_round(table).partition(" are a team")[0].count("Zed") == 1
    assert f"{favorite} & Zed" in table.seating()
    assert list(table.party.match.owners.values()) == [(table.person(favorite),)]
    assert table.party.wishes == {}


def test_a_robot_gives_up_its_seat_with_the_next_round_and_takes_its_chips_along():
    table = Hosted("Maria", "Tom")
    table.do(TABLE, "start")
    table.pass_over("Robo")
    table.do(TABLE, "roll")
    table.do(next(name for name in table.writers if name != "Robo"), "write", text="soup")
    table.loop.run(60)
    table.do("Zed", "join", name="Zed")
    table.do("Ada", "join", name="Ada")
    take(table, "Zed", "Robo")
    assert offered(table, "Ada") == {"Maria", "Tom"}
    authors = [answer.author for answer in table.state.round.answers]
    table.do(TABLE, "favorite", answer=authors.index(table.seat("Robo")) + 1)
    table.do(TABLE, "guess", answer=1, author=authors[1])
    table.do(TABLE, "lock")
    assert table.seating() == ["Maria", "Tom", "Zed", "Ada"]
    assert (len(table.state.seats), table.state.chips) == (4, {})


def test_in_the_last_round_nobody_is_promised_a_next():
    table = awkward_at("write")
    table.do(TABLE, "last_round")
    table.do("Zed", "join", name="Zed")
    assert (table.said[-1], offered(table, "Zed")) == ("You're in the next game.", set())
