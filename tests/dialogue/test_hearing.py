"""What the host does with what it hears. Real speech is in tests/speech and tests/end_to_end."""

import pytest

from host.dialogue.narration.narrator import NoSpeech
from tests.hosting import FOUR, TABLE, Hosted, awkward_at, deck


def test_a_whole_round_can_be_spoken():
    table = Hosted(*FOUR)
    assert "loud and clear" in table.hears("hello Pixie")
    assert table.view()["host"]["sound_checked"]
    table.hears("start the game", then=60)
    table.hears("I rolled a seven")
    table.hears("a different question")
    assert table.state.round.question == 8
    for name in table.writers:
        table.do(name, "write", text=name)
    table.hears("I like the second one")
    table.hears("change my favorite to three")
    first, second, third = (table.name(answer.author) for answer in table.state.round.answers)
    assert "Who wrote number 2" in table.hears(second)
    assert f"1, {second}. 2, {first}. 3, {third}." in table.hears(f"number two is {first}")
    assert f"1, {first}. 2, {second}. 3, {third}." in table.hears(f"change number one to {first}")
    table.hears("lock it in", then=60)
    assert table.state.chips == {table.state.photo_space: table.seat(third)}
    roller = table.state.roller
    table.hears("you choose", then=30)
    assert roller in table.state.chips.values()
    assert f"{third}, one chip." in table.hears("what's the score")


@pytest.mark.parametrize("way", ["B 4", "banana four", "put it on the {}"])
def test_a_space_goes_by_its_letter_its_snack_or_its_photo(way):
    table = awkward_at("place")
    roller = table.state.roller
    table.hears(way.replace("4", "four").format(deck().card(table.state.card_on("B4")).name), then=10)
    assert table.state.chips["B4"] == roller


def test_a17_ar10_repeats_keep_the_numbers():
    table = awkward_at("favorite")
    readings = [f"Number {n}: “{answer.text}.”" for n, answer in enumerate(table.state.round.answers, 1)]
    assert " ".join(readings) in table.hears("repeat")
    assert table.hears("read number three again") == readings[2]
    table.hears("number one")
    assert " ".join(readings) in table.hears("repeat")


def test_an_illegal_spoken_move_is_refused_with_its_reason():
    table = awkward_at("favorite")
    assert table.hears(f"number one is {table.writers[0]}") == "Pick your favorite first."
    assert table.state.round.guesses == {}


def test_t4_the_lock_needs_its_own_phrase_and_a_beat_in_which_wait_cancels_it():
    table = awkward_at("lock")
    table.hears("yes", then=10)
    assert "wait" in table.hears("lock it in")
    table.loop.run(1.7)
    assert table.view()["host"]["pending"]["kind"] == "beat"
    table.hears("wait", verdict="confirm", then=30)
    assert table.state.phase == "guess"
    table.hears("lock it in")
    table.loop.run(2.1)
    assert table.state.phase == "place"


def test_t4_a_changed_guess_or_the_wait_button_also_stops_the_lock():
    for objection in (lambda t: t.hears(f"number one is {t.writers[0]}"), lambda t: t.do("Jo", "wait")):
        table = awkward_at("lock")
        table.hears("lock it in")
        objection(table)
        table.loop.run(30)
        assert table.state.phase == "guess"


@pytest.mark.parametrize(("reply", "favorite"), [("yes", 2), ("no", None), ("pass the salt", None)])
def test_an_unsure_hearing_is_checked_first(reply, favorite):
    table = awkward_at("favorite")
    assert table.hears("number two", verdict="confirm") == "Did you say number 2?"
    table.hears(reply, then=20)
    assert table.state.round.favorite == favorite
    assert table.view()["host"]["pending"] is None


def test_a_hint_comes_once_when_the_game_has_stalled_and_never_in_answer_to_talk():
    table = awkward_at("favorite")
    assert not any(table.says(talk) for talk in ("Mumble", "Wha", "Hmm bubba", "Flurb") * 2)
    assert "“number two,” or tap it" in table.decides(then=35)
    assert table.decides(then=35) == ""


def test_ar9_undo_takes_back_guesses_and_the_favorite_but_never_an_answer_or_the_reveal():
    table = awkward_at("guess")
    table.hears(table.writers[0])
    assert table.refused(table.writers[-1], "undo") == "not_yours_to_undo"
    table.hears("undo")
    table.hears("undo")
    assert (table.state.phase, table.state.round.guesses) == ("favorite", {})
    assert table.hears("undo") == awkward_at("place").hears("undo") == "There's nothing I can undo."


def test_a_pause_holds_the_story_and_the_moves_until_anyone_resumes():
    table = awkward_at("lock")
    table.send(TABLE, "lock")
    table.hears("pause", then=600)
    assert not any(answer["author"] for answer in table.view()["match"]["game"]["answers"])
    table.hears("resume")
    assert table.view()["match"]["game"]["phase"] == "place"
    table.do("Tom", "pause")
    assert table.refused(TABLE, "place") == "paused"
    assert "resume" in table.hears("help")


def test_t4_a_rowdy_table_can_require_the_hosts_name_except_for_wait():
    table = awkward_at("lock", hearing="name")
    assert table.says("Lock it in") == ""
    assert table.says("Pixie, lock it in").startswith("Locking in")
    table.says("Wait", then=30)
    assert table.state.phase == "guess"


def test_t4_or_a_button_held_on_the_movers_phone_which_lets_go_by_itself():
    table = awkward_at("favorite", hearing="hold")
    assert table.hears("number one") == ""
    assert table.refused(table.writers[0], "hold") == "not_now"
    table.do(table.mover, "hold")
    table.hears("number two")
    table.loop.run(10)
    table.hears("my favorite is number three")
    assert table.state.round.favorite == 2


def test_t4_t5_a_voice_can_call_the_last_round_and_take_it_back():
    table = awkward_at("roll")
    table.hears("last round")
    assert table.state.last_round
    table.hears("keep playing")
    assert not table.state.last_round


def hears_all(table, *phrases, verdict="act", retracts=0):
    """One utterance, with the narrator given no time to finish."""
    table.decides(table.decision(*phrases, verdict=verdict, retracts=retracts), then=0.3)


def test_a_retracted_guess_is_replaced_or_undone():
    table = awkward_at("guess")
    first, second, _ = table.writers
    hears_all(table, first)
    hears_all(table, f"it's {second}", retracts=1)
    assert table.state.round.guesses == {1: table.seat(second)}
    hears_all(table, retracts=1)
    assert (table.state.round.guesses, table.state.round.favorite) == ({}, 1)


def test_a_retraction_stops_a_beat_lifts_a_pause_and_spares_a_later_tap():
    table = awkward_at("lock")
    for phrase in ("lock it in", "pause"):
        hears_all(table, phrase)
        hears_all(table, retracts=1)
        table.loop.run(30)
        assert (table.state.phase, table.party.paused) == ("guess", False)
    table = awkward_at("favorite")
    hears_all(table, "number one")
    table.do(TABLE, "favorite", answer=3)
    hears_all(table, retracts=1)
    assert table.state.round.favorite == 3


@pytest.mark.parametrize("verdict", ["act", "confirm"])
def test_several_guesses_in_one_breath(verdict):
    table = awkward_at("guess")
    first, second, _ = table.writers
    hears_all(table, f"number one is {first}", f"number three is {second}", verdict=verdict)
    if verdict == "confirm":
        assert table.said[-1] == f"Did you say number 1 is {first} and number 3 is {second}?"
        table.hears("yes")
    assert [table.name(table.state.round.guesses[number]) for number in (1, 3)] == [first, second]


def test_an_answer_goes_by_the_words_that_only_it_has():
    table = awkward_at("write")
    for name, text in zip(table.writers, ["My goat ate it", "My hat", "A hat for Santa"], strict=True):
        table.do(name, "write", text=text)
    texts = [answer.text.lower() for answer in table.state.round.answers]
    assert not table.hears("the one about the hat")
    table.hears("the one about the goat")
    assert "goat" in texts[table.state.round.favorite - 1]
    table.hears(f"the Santa one is {table.writers[0]}")
    assert ["santa" in texts[number - 1] for number in table.state.round.guesses] == [True]


def test_a_player_can_be_called_by_a_command_or_a_number():
    table = awkward_at("guess", people=("Help", "Two", "Undo", "Pause"))
    for name in ("Undo", "Two"):
        table.hears(name)
    assert list(map(table.name, table.state.round.guesses.values())) == ["Undo", "Two", "Help"]


def test_names_that_sound_alike_are_noticed_until_one_is_changed():
    table = Hosted("John", "Maria", "Siobhan", "Nana Jo", "DJ")
    assert not any("nickname" in line for line in table.said)
    table.do("Jon", "join", name="Jon")
    assert "Jon and John sound alike" in table.said[-1]
    table.do("Jon", "rename", person=table.person("Jon"), name="Jonny B")
    assert sum("nickname" in line for line in table.said) == 1


@pytest.mark.parametrize(("reply", "verdict"), [("yes", "act"), ("lock it in", "confirm")])
def test_t4_a_doubtful_lock_is_asked_about_and_still_gets_its_beat(reply, verdict):
    table = awkward_at("lock")
    assert table.hears("lock it in", verdict="confirm") == "Did you say lock it in?"
    assert table.hears(reply, verdict=verdict).startswith("Locking in")
    assert table.state.phase == "guess"
    table.loop.run(2.1)
    assert table.state.phase == "place"


@pytest.mark.parametrize(("words", "mode"), [("name first", "name"), ("hold to talk", "hold")])
def test_t4_a_host_that_keeps_being_corrected_offers_the_stricter_modes(words, mode):
    table = awkward_at("favorite")
    table.hears("number one")
    table.hears("undo")
    table.hears("number two")
    table.do(TABLE, "undo")
    assert not any(words in line for line in table.said)
    table.hears("number three", verdict="confirm")
    assert words in table.hears("no")
    table.hears(words)
    assert table.party.setting("hearing") == mode


@pytest.mark.parametrize(("phase", "phrase"), [("favorite", "number two"), ("lock", "lock it in")])
def test_the_reply_to_a_likely_move_is_rendered_ahead(phase, phrase):
    table, mouth, prepared = awkward_at(phase), NoSpeech(), []
    mouth.prepare = lambda text, batch: prepared.append(text)
    table.host.narrator.speak_through(mouth)
    table.host.prepare_replies()
    ahead, told = list(prepared), len(table.said)
    table.hears(phrase)
    assert table.said[told] in ahead
