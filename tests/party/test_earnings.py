"""T1: chips, awards and wins stay with the people who earned them."""

from random import Random

import pytest

from host.games.game import NotAllowed
from host.party import earnings, moves, offers, rules
from host.party.moves import Request
from host.party.state import HOST, Party, Sender, prompt_id
from tests.hosting import FOUR, TABLE, Hosted, awkward_at
from tests.sizes import in_full

FIVE = (*FOUR, "Ray")


def chips(table):
    view = table.view()
    names = {seat["id"]: seat["name"] for seat in view["seats"]}
    return {names[seat]: count for seat, count in view["match"]["scores"].items() if count}


def pair(table, person, partner):
    return table.warned(person, "pair", person=table.person(person), partner=table.person(partner))


def solo(table, person):
    return table.warned(person, "unpair", person=table.person(person))


def finale(table):
    """Returns the winners as an outside program would work them out, which must be as the pages say."""
    view = table.view()
    people = {seat["id"]: seat["people"] for seat in view["seats"] + view["former"]}
    winners = [person["name"] for seat in view["match"]["winners"] for person in people[seat]]
    assert winners == view["match"]["winner_names"]
    return winners, view["match"]["award_names"]


@pytest.mark.parametrize("leaver", ["Tom", "Maria"])
@pytest.mark.parametrize("team", [("Tom", "Maria"), ("Maria", "Tom")])
def test_a_team_that_splits_gives_each_their_own_chips_back(team, leaver):
    table = awkward_at("roll", FIVE)
    table.earn("Tom", "Maria", "Tom")
    board = {space: table.name(seat) for space, seat in table.state.chips.items()}
    assert "Maria will set one chip aside" in pair(table, *team)
    assert list(chips(table).values()) == [2]
    solo(table, leaver)
    assert {space: table.name(seat) for space, seat in table.state.chips.items()} == board
    assert {"Tom has 2 chips.", "Maria has one chip."} <= set(table.said)


def test_chips_won_together_stay_with_the_team_and_whoever_leaves_is_told_first():
    table = awkward_at("roll", FIVE)
    table.earn("Tom")
    pair(table, "Tom", "Maria")
    table.earn("Maria")
    assert solo(table, "Tom") == "Tom will leave one chip behind with Maria."
    assert chips(table) == {"Tom": 1, "Maria": 1}


def test_moving_to_another_team_takes_ones_chips_and_award_along():
    table = awkward_at("roll", FIVE)
    table.earn("Tom", "Tom", "Jo")
    pair(table, "Maria", "Tom")
    assert "Jo will set one chip aside" in pair(table, "Tom", "Jo")
    assert chips(table) == {"Jo & Tom": 2}
    table.do(TABLE, "end_game")
    winners, awards = finale(table)
    assert (winners, awards["favorite"]) == (["Tom"], ["Tom"])
    assert "Most favorites: Tom." in table.said


def test_a_finished_game_keeps_its_winner_whoever_teams_up_afterwards():
    table = awkward_at("roll")
    table.earn("Tom")
    table.do(TABLE, "end_game")
    result = finale(table)
    table.do("Zed", "join", name="Zed")
    pair(table, "Zed", "Tom")
    assert finale(table) == result
    solo(table, "Tom")
    assert finale(table) == result
    assert result[0] == ["Tom"]


def test_a_latecomer_is_credited_only_with_what_comes_after():
    table = awkward_at("write", (*FIVE, "Ann"))
    table.do("Zed", "join", name="Zed")
    for name in table.writers:
        table.do(name, "write", text=f"by {name}")
    authors = [answer.author for answer in table.state.round.answers]
    table.do(TABLE, "favorite", answer=authors.index(table.seat("Ann")) + 1)
    for number in range(1, len(authors)):
        table.do(TABLE, "guess", answer=number, author=authors[number])
    told = len(table.said)
    table.send(TABLE, "lock")
    assert table.seat("Zed") == table.seat("Ann")
    assert not any("Zed" in seat["name"] for seat in table.view()["seats"])
    table.listen()
    assert next(line for line in table.said[told:] if "Zed" in line) == "Ann & Zed are a team."
    table.do(TABLE, "end_game")
    assert finale(table)[0] == ["Ann"]
    assert "Zed" not in str([finale(table), table.store.keepsakes()])
    assert table.store.keepsakes()[0].winners == ("Ann",)


def test_a_team_wins_together_once_it_has_played_together():
    table = awkward_at("roll", FIVE)
    table.earn("Tom")
    pair(table, "Maria", "Tom")
    table.earn("Maria", "Jo")
    table.do(TABLE, "end_game")
    assert finale(table)[0] == ["Tom", "Maria"]


@pytest.mark.parametrize("roller_asks", [True, False])
@pytest.mark.parametrize("roller_has_more", [True, False])
def test_teaming_up_costs_the_roller_neither_the_turn_nor_the_photo(roller_asks, roller_has_more):
    table = awkward_at("roll", FIVE)
    table.earn("Tom", "Maria", "Tom")
    roller, other = ("Tom", "Maria") if roller_has_more else ("Maria", "Tom")
    table.pass_over(*(name for name in FIVE if name != roller))
    card = table.state.round.card
    pair(table, *((roller, other) if roller_asks else (other, roller)))
    assert (table.state.roller, table.state.round.card) == (table.seat(roller), card)
    assert list(chips(table).values()) == [2]
    solo(table, other)
    assert chips(table) == {"Tom": 2, "Maria": 1}


def test_a_team_that_has_split_is_not_asked_to_roll():
    table = awkward_at("roll", FIVE)
    roller, other = table.mover, table.writers[0]
    pair(table, other, roller)
    solo(table, other)
    assert roller in table.view()["host"]["caption"]
    assert other not in table.view()["host"]["caption"]


def past(party):
    """Returns who wrote, rolled, was suspected and stole, by people and not by seats."""
    state, people = party.match.state, lambda seat: party.seat(seat).ids
    rounds = [
        (people(one.roller), [people(a.author) for a in one.answers], [*map(people, one.guesses.values())])
        for one in getattr(state, "scored", ())
    ]
    return rounds + [[*map(people, theft)] for theft in getattr(state, "thefts", ())]


def result(party):
    awards = {
        name: [one.id for one in got.people] for name, got in earnings.awards(party, party.match).items()
    }
    scores = {
        party.seat(seat).ids: score for seat, score in party.match.game.scores(party.match.state).items()
    }
    return [one.id for one in earnings.winners(party, party.match)], awards, scores


def every_chip(party):
    match = party.match
    return sorted([*match.holdings, *(holding for lot in match.set_aside for holding in lot.holdings)])


@pytest.mark.parametrize("seed", [*range(12), *in_full(*range(12, 60))])
def test_nobodys_past_changes_and_a_finished_game_never_does(seed):
    chance, resources = Random(seed), offers.for_rehearsal(Hosted().app.resources)
    party = Party(seed=seed, settings={"game": "feud" if seed % 4 == 0 else "awkward"})

    def made(move, seat=None, phone=None):
        sender = HOST if phone is None else Sender("phone", phone)
        return rules.apply(party, Request(sender, move, prompt_id(party.match), seat), resources)[0]

    for number in range(chance.randint(4, 13)):
        party = made(moves.Join(f"Guest {number}"), phone=f"phone {number}")
    party, regroupings = made(moves.Start()), 0
    for number in range(13, 400):
        before, match = party, party.match
        if party.playing and match.prompt.waiting and chance.random() < 0.75:
            seat = match.prompt.waiting[0]
            party = made(match.game.bot(match.state, seat, resources.content[match.name]), seat)
            assert past(party)[: len(past(before))] == past(before)
            continue
        one, other = (chance.choice(party.people).id for _ in range(2))
        changes = [
            moves.Join(f"Guest {number}"),
            moves.Remove(one),
            moves.Pair(one, other),
            moves.Unpair(one),
        ]
        move = chance.choices(changes, [1, 0.5 * (len(party.people) > 4), 5, 5])[0]
        try:
            party = made(move, phone=f"phone {number}" if isinstance(move, moves.Join) else None)
        except NotAllowed:
            continue
        if party.match is None:  # Everyone who played has gone home.
            break
        regroupings += 1
        assert past(party) == past(before)
        if match.over:
            assert result(party) == result(before)
        elif match.name == "awkward":
            assert every_chip(party) == every_chip(before)
            for space, seat in party.match.holdings.items():
                owners = {*match.owners.get(space, ())}
                owners.update(one for lot in match.set_aside if space in lot.holdings for one in lot.owners)
                assert owners >= set(party.match.owners[space]) <= set(party.seat(seat).ids)
    assert regroupings > 5
