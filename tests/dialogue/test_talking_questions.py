"""She answers questions that are put in people's own words."""

import pytest

from tests.dialogue.answering import with_answers
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, deck


def test_she_says_whose_turn_it_is_who_is_next_and_who_is_still_writing():
    table = awkward_at("roll")
    roller, seats = table.mover, table.state.seats
    assert table.says("Who's supposed to go now?") == f"It's {roller}'s turn."
    following = table.name(seats[(seats.index(table.state.roller) + 1) % 4])
    assert table.says("And who goes after that?").startswith(f"{following} is next")
    table.do(TABLE, "roll")
    done, slow, slower = table.writers
    table.do(done, "write", text="soup")
    assert table.says("Who still needs to answer?") == f"We're waiting for {slow} and {slower}."
    assert table.says(f"Has {done} sent one in?").startswith(f"Yes, {done} is done.")


def test_she_tells_the_guesses_and_the_names_left_but_never_an_author():
    table = with_answers("guess")
    first, second, third = table.writers
    table.says(first)
    assert table.says("Which guesses have I made?") == f"So far: 1, {first}."
    assert table.says("Which names haven't I used?") == f"That leaves {second} and {third}."
    assert "until the guesses are locked" in table.says("Pixie, just tell me who wrote it")


def test_she_explains_a_missing_chip():
    table = awkward_at("guess")
    roller, authors = table.mover, [answer.author for answer in table.state.round.answers]
    for number, author in enumerate([authors[0], authors[2]], 1):
        table.do(TABLE, "guess", answer=number, author=author)
    table.do(TABLE, "lock")
    assert table.says("How come I didn't get a chip?") == (
        f"Only the favorite's author gets a chip, and that was {table.name(authors[0])}. "
        f"{roller} guessed 1 right, but needed 3."
    )


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Which cards am I holding?", "Maria has two of the {0}, the {1} and the I'll Take That card."),
        ("What am I missing?", "Maria needs two more of the {0}."),
        ("What's on top of the discard pile?", "The last discard is the {4}."),
        ("Is the deck nearly empty?", "The deck has {deck} cards left."),
        ("Am I allowed to skip my turn?", "There's no passing."),
    ],
)
def test_she_answers_questions_about_foto_feud(question, reply):
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 take-0"))
    names = [deck().card(picture).name for picture in table.state.pictures]
    names[4] = deck().card(table.state.face(table.state.row[-1])).name
    assert table.says(question).startswith(reply.format(*names, deck=len(table.state.deck)))


def test_the_last_thing_is_not_the_last_answer():
    asked, plain = with_answers(), with_answers()
    assert asked.says("Sorry, what was the last thing you said?") == plain.says("Say that again")


def test_on_a_robots_turn_i_is_the_person_and_no_hint_is_given_to_the_robot():
    table = Hosted("Maria", game="feud")
    table.send(TABLE, "start")
    while not (table.host.narrator.idle and table.mover == "Robo"):
        if table.host.narrator.idle:
            table.send("Maria", table.party.match.game.bot(table.state, table.state.player, {}))
        table.loop.run(0.1)
    assert table.party.sole_mover is None
    assert table.says("Which cards am I holding?", then=0).startswith("Maria has ")


def test_a_question_is_answered_though_most_of_its_words_make_a_move():
    table = with_answers("guess")
    assert "umber 1" in table.says("Which one was my favorite?")
    assert not table.host.conversation.pending


@pytest.mark.parametrize(
    ("chosen", "words", "reply"),
    [
        ("awkward", "What does a Foto Swap do?", "That's about Foto Feud. You may trade one whole puzzle"),
        (
            "awkward",
            "Pixie, how do bonus cards work?",
            "That's about Foto Feud. It gives you a second puzzle",
        ),
        ("feud", "Pixie, do diagonals count?", "That's about Awkward Family Photos. Three of your chips"),
        ("feud", "Pixie, how do I win?", "Be first to have all four pieces"),
        ("awkward", "Pixie, how long does Foto Feud take?", "Awkward Family Photos takes about"),
    ],
)
def test_no_games_rule_is_passed_off_as_the_others(chosen, words, reply):
    assert Hosted(*FOUR, game=chosen).says(words).startswith(reply)
