"""An evening in people's own words, through the real sentence model. Real sound is in tests/end_to_end."""

import pytest
from msgspec.structs import replace

from host.dialogue.understanding.costs import verdict_on
from host.party.state import Party
from tests.dialogue.answering import guesses, with_answers
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, deck


def placing(**chips):
    """The roller is about to place a chip. `mine` and `rivals` list the spaces that hold one already."""
    table = awkward_at("place")
    owners = {"mine": table.state.roller, "rivals": table.seat(table.writers[0])}
    state = replace(
        table.state, chips={s: owners[who] for who, spaces in chips.items() for s in spaces.split()}
    )
    table = Hosted(party=replace(table.party, match=replace(table.party.match, state=state)))
    return table, table.state.roller, table.writers[0]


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


@pytest.mark.parametrize(
    ("said", "word"),
    [("I like the one with the fire brigade", "firefighters"), ("The rodent one is my favorite", "hamster")],
)
def test_an_answer_goes_by_its_gist(said, word):
    table = with_answers()
    table.says(said)
    assert word in table.state.round.answer(table.state.round.favorite).text


def test_a_guess_names_an_answer_by_its_subject_alone():
    table = with_answers("guess")
    number = next(n for n, one in enumerate(table.state.round.answers, 1) if "hamster" in one.text)
    table.says(f"Hmm, the hamster has to be {table.writers[0]}")
    assert guesses(table) == {number: table.writers[0]}


def test_an_exclamation_is_no_reply_to_her_question():
    table = awkward_at("roll")
    table.says("Pixie, end the game")
    assert table.says("Oh no, the gravy has gone everywhere", then=0.5) == ""
    assert table.host.conversation.pending


def test_the_last_thing_is_not_the_last_answer():
    asked, plain = with_answers(), with_answers()
    assert asked.says("Sorry, what was the last thing you said?") == plain.says("Say that again")


def test_an_answer_that_is_only_repeated_with_a_laugh_is_no_pick():
    table = with_answers()
    table.says("My hamster drives a tractor!", then=30)
    assert table.state.round.favorite is None


@pytest.mark.parametrize("people", [FOUR, (*FOUR, "Nana", "Theo")])
def test_two_guesses_are_switched(people):
    table = awkward_at("guess", people=people)
    first, second, *_ = table.writers
    table.says(first)
    table.says(second)
    table.says(f"Could you swap {first} with {second}?")
    assert (guesses(table)[1], guesses(table)[2]) == (second, first)


@pytest.mark.parametrize(
    ("said", "spaces"),
    [
        ("Put mine in the bottom right corner", "H8"),
        ("Right beside my other chip", "A1 B1 C1 A2 C2 A3 B3 C3"),
        ("I want to stop {rival} from winning", "H3"),
        ("Straight underneath my own chip", "B3"),
        ("It goes to the left of mine", "A2"),
        ("Put it in the donut column, seventh row", "D7"),
        ("Row 5, column F, please", "F5"),
    ],
)
def test_a_space_is_described(said, spaces):
    table, roller, rival = placing(mine="B2", rivals="H1 H2")
    table.says(said.format(rival=rival), then=10)
    (new,) = table.state.chips.keys() - {"B2", "H1", "H2"}
    assert (new in spaces.split(), table.state.chips[new]) == (True, roller)


def test_a_space_is_described_by_a_rivals_chip():
    table, _, rival = placing(mine="B2", rivals="H1 H2")
    assert "honey 3" in table.says(f"Stick it below {rival}'s chips", then=1).lower()


def test_her_advice_is_in_words_that_she_takes_and_confirms_with():
    table, roller, rival = placing(rivals="H1 H2")
    assert table.says("Where's a good spot?").startswith(f"Try honey 3, to block {rival}. Or there's ")
    assert table.says("Honey three", then=0.1).startswith("Honey 3, the ")
    table.loop.run(10)
    assert table.state.chips["H3"] == roller


@pytest.mark.parametrize(
    "said",
    ["No, I meant {}", "Sorry, I said {}!", "No no, that one was by {}, I believe", "Hang on, I meant {}"],
)
def test_a_correction_changes_the_guess_just_made(said):
    table = with_answers("guess")
    first, second, _ = table.writers
    table.says(first)
    assert "Undone" not in table.says(said.format(second))
    assert guesses(table) == {1: second}


def test_a_correction_that_names_another_answer_or_comes_much_later_leaves_the_last_guess():
    for wait, said in [(0, "No, number two is {}"), (40, "No, I think it was {}")]:
        table = with_answers("guess")
        first, second, _ = table.writers
        table.says(first)
        table.loop.run(wait)
        table.says(said.format(second))
        assert (guesses(table)[1], guesses(table)[2]) == (first, second)


def test_a_correction_changes_a_favorite_a_roll_and_a_discard_too():
    table = with_answers()
    table.says("Number one")
    table.says("No wait, I meant the third one")
    assert table.state.round.favorite == 3
    table = awkward_at("roll")
    table.says("I rolled a four")
    table.says("Sorry, I rolled a fourteen")
    assert table.state.round.question == 14
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0"))
    table.do("Maria", "take_last")
    names = [deck().card(picture).name for picture in table.state.pictures]
    table.says(f"Swap it for the {names[1]}")
    table.says(f"No, I meant the {names[2]}")
    kept = table.state.puzzles[table.seat("Maria")][0]
    assert ("1-0" in kept, "2-0" in kept) == (True, False)


@pytest.mark.parametrize("said", ["That's not what I said", "You heard me wrong", "You misunderstood me"])
def test_being_told_that_she_misheard_takes_the_move_back(said):
    table = with_answers("guess")
    table.says(table.writers[0])
    table.says(said)
    assert guesses(table) == {}


@pytest.mark.parametrize(
    "said",
    [
        "{}, was that you?",
        "{}, do you want some tea?",
        "Not the first one",
        "It isn't {}",
        "I'd like two sugars",
    ],
)
@pytest.mark.parametrize("phase", ["favorite", "guess"])
def test_table_talk_draws_no_move_and_no_reply(said, phase):
    table = with_answers(phase)
    before = table.party
    assert [table.says(said.format(table.writers[0])) for _ in range(3)] == [""] * 3
    assert table.party == before


def test_t4_yes_locks_straight_after_her_question_and_no_later():
    for wait, phase in [(1, "place"), (15, "guess")]:
        table = with_answers("guess")
        for answer in table.state.round.answers[:2]:
            table.says(table.name(answer.author))
        table.loop.run(wait)
        table.says("Yes", then=40)
        assert table.state.phase == phase


def test_she_never_asks_about_something_harmless():
    table = awkward_at("roll")
    (option,), context = table.decision("help").moves[0], table.host.context()
    verdicts = {
        verdict_on(p / 20, option, context, named=False, amid_talk=0, may_act=True, may_wait=False)
        for p in range(21)
    }
    assert verdicts == {"ignore", "act"}


def test_choosing_a_game_leads_on_to_it():
    table = Hosted(*FOUR)
    assert table.says("Pixie, let's play Foto Feud") == "Foto Feud it is. Ready to start?"
    table.says("Yes please", then=5)
    assert table.party.playing.name == "feud"


def test_switching_games_ends_this_one_and_offers_the_other():
    table = awkward_at("roll")
    assert table.says("Can we play Foto Feud instead?") == "Shall I end this game, and switch to Foto Feud?"
    table.says("Yes", then=6)
    table.listen()
    assert table.said[-2:] == ["Foto Feud it is.", "Ready to start?"]
    assert not any("Want another" in line for line in table.said)
    table.says("Sure", then=5)
    assert table.party.playing.name == "feud"


def test_people_are_added_and_teamed_up_by_voice():
    table = Hosted("Maria", "Tom")
    assert table.says("Can you add Uncle Dmitri?") == "Shall I add Uncle Dmitri?"
    table.says("Yes")
    table.says("Pixie, Tom will play together with Maria")
    assert table.seating() == ["Maria & Tom", "Uncle Dmitri"]
    assert table.says("Who has joined?") == "We have Maria & Tom and Uncle Dmitri."


@pytest.mark.parametrize("said", ["Pixie, end the game", "Tom has to go home now", "Let's go on without {}"])
@pytest.mark.parametrize("objection", [None, "silence", "no", "wait", "the organizer's button"])
def test_t4_ending_removing_and_skipping_are_asked_about_and_get_a_beat(said, objection):
    table = awkward_at("roll")
    before = table.party
    assert table.says(said.format(table.mover)).startswith("Shall I ")
    if objection != "silence":
        table.says("no" if objection == "no" else "yes")
    assert table.party == before
    if objection == "wait":
        table.says("wait")
    elif objection == "the organizer's button":
        assert table.view("Maria")["host"]["pending"]["kind"] == "beat"
        table.do("Maria", "wait")
    table.loop.run(30)
    assert (table.party == before) == bool(objection)


@pytest.mark.parametrize(
    ("said", "setting", "value"),
    [
        ("You're a little too quiet", "volume", "1.25"),
        ("You're a little too loud", "volume", "0.7"),
        ("You're talking much too fast", "speed", "0.85"),
        ("You're talking much too slowly", "speed", "1.15"),
        ("Softer", "volume", "0.7"),
        ("Less chatter, please", "talk", "brief"),
        ("Can we have the children's questions?", "menu", "kids"),
    ],
)
def test_settings_are_changed_in_the_right_direction(said, setting, value):
    table = Hosted(*FOUR)
    table.says(f"Pixie, {said}")
    assert table.view()["settings"][setting] == value


def test_addressed_by_name_she_says_what_would_work():
    table = awkward_at("roll")
    assert table.says("How far away is the moon?") == ""
    assert table.says("Pixie, how far away is the moon?").endswith(
        f"{table.mover}, say “roll,” or tap the die."
    )
    assert table.says("Pixie?") == "Go ahead."


def test_with_her_name_required_a_question_without_it_is_table_talk():
    table = awkward_at("roll", hearing="name")
    assert table.says("Who's supposed to go now?") == ""
    assert table.says("Who's supposed to go now, Pixie?") == f"It's {table.mover}'s turn."


def test_without_a_transcript_she_says_that_she_keeps_to_fixed_phrases():
    table = Hosted(party=Party(seed=1))
    assert "only know set phrases" in table.hears("help")
    assert "only know set phrases" not in Hosted().says("help")


def test_t4_a_doubtful_yes_to_her_question_is_asked_about():
    table = with_answers("guess")
    for name in table.writers[:2]:
        table.says(name)
    assert table.hears("yes", verdict="confirm") == "Did you say lock it in?"


def test_on_a_robots_turn_i_is_the_person_and_no_hint_is_given_to_the_robot():
    table = Hosted("Maria", game="feud")
    table.send(TABLE, "start")
    while not (table.host.narrator.idle and table.mover == "Robo"):
        if table.host.narrator.idle:
            table.send("Maria", table.party.match.game.bot(table.state, table.state.player, {}))
        table.loop.run(0.1)
    assert table.party.sole_mover is None
    assert table.says("Which cards am I holding?", then=0).startswith("Maria has ")


def test_a_long_list_of_choices_is_not_read_out():
    table = Hosted(party=feud_party(maria="0-0 1-0 2-0 3-0 | 4-1 5-1 6-1 7-1", deck="8-0"))
    table.do(TABLE, "draw")
    assert table.says("I'll keep it", then=2) == "Which one?"
    table.says(f"The {deck().card(table.state.pictures[5]).name}")
    assert table.state.row[-1] == "5-1"


def test_a_sentence_that_names_a_card_never_plays_another():
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 bring-0", row="2-2 8-3"))
    table.says("Let me have the picnic from the discards")
    assert "8-3" in table.state.row
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0", deck="0-2"))
    table.do("Maria", "draw")
    assert table.says("I'm going to keep the beach") == "The wedding or the picnic?"


def test_keeping_one_picture_and_dropping_another_needs_no_question():
    table = Hosted(party=feud_party(maria="0-0 0-1 1-0 2-0", deck="0-2"))
    table.do("Maria", "draw")
    table.says("Keep the beach, ditch the picnic")
    assert table.state.row[-1] == "2-0"


def test_asking_how_the_game_works_starts_the_lesson_but_asking_its_length_chooses_nothing():
    table = Hosted(*FOUR)
    assert "minutes" in table.says("How long does photo feud take?")
    assert table.party.next_game.name == "awkward"
    table.says("How does this game work?", then=1)
    assert table.party.match.lesson


@pytest.mark.parametrize("said", ["Let's keep on playing", "Where were we?", "We're ready to get started"])
def test_in_a_pause_any_wish_to_play_resumes(said):
    table = awkward_at("roll")
    table.do(TABLE, "pause")
    table.says(said)
    assert not table.party.paused
    assert table.party.playing


def test_a_word_of_the_game_is_not_taken_for_the_start_of_a_photos_name():
    table, _, rival = placing(rivals="B2 C3")
    state = replace(table.state, board=tuple(card.id for card in deck().cards("blue")))
    table = Hosted(party=replace(table.party, match=replace(table.party.match, state=state)))
    assert "banana 2" in table.says(f"Which spaces does {rival} have?")


def test_a_question_is_answered_though_most_of_its_words_make_a_move():
    table = with_answers("guess")
    assert "umber 1" in table.says("Which one was my favorite?")
    assert not table.host.conversation.pending


def test_the_tail_of_other_talk_is_no_yes():
    table = awkward_at("roll")
    table.says("Pixie, end the game", then=4)
    assert table.host.conversation.pending
    table.says("We have to phone the plumber, I think.", then=10)
    assert not table.party.match.over
