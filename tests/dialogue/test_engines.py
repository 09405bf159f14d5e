"""Real speech goes through each engine and the one decision, into a real host."""

from contextlib import closing

import pytest

from speech.recognition.ear import Ear
from tests.audio import shared_ear, spoken
from tests.chatter import TALK, chatter, in_turn, laugh, over, said, with_hiss
from tests.dialogue.answering import guesses
from tests.hosting import TABLE, Hosted, awkward_at
from tests.speech.recognition.test_ear import KOREAN, KOREAN_MODEL

PEOPLE = ("Maria", "Tom", "Grandma", "Henry")


@pytest.fixture(scope="module", params=["whisper", "pocketsphinx", "vosk"])
def ear(request):
    return shared_ear(request.param)


@pytest.fixture(scope="module")
def whisper():
    return shared_ear("whisper")


def understood(table, ear, sound):
    """Like a person, the speaker says yes if she asks."""
    table.overhears(ear, sound, then=0)
    if table.host.conversation.pending:
        table.hears("yes")
    return guesses(table)


SCENES = {
    "alone": lambda move: move,
    "between turns": lambda move: in_turn(said(TALK[0], 1), move, said(TALK[2], 2)),
    "over talk": lambda move: over(chatter(-10, laughs=False), move, 3),
    "after a laugh": lambda move: in_turn(laugh(), move, gap_s=0),
}


@pytest.mark.parametrize("scene", SCENES)
def test_a_move_is_heard_with_no_silence_around_it(whisper, scene):
    table = awkward_at("guess", PEOPLE)
    name = table.writers[1]
    table.overhears(whisper, with_hiss(SCENES[scene](said(f"Number two is {name}"))))
    assert guesses(table) == {2: name}


def test_a_name_that_the_transcript_mangles_is_understood(whisper):
    table = awkward_at("guess", ("Xiomara", "Tom", "Siobhan", "Henry"))
    table.overhears(whisper, with_hiss(spoken("Number one is Xiomara's")), then=0)
    if pending := table.host.conversation.pending:
        assert pending.options[0].move.author == table.seat("Xiomara")
        table.hears("yes" if pending.kind == "confirm" else "Xiomara")
    assert guesses(table) == {1: "Xiomara"}


def test_every_engine_understands_a_clear_move(ear):
    table = awkward_at("guess", PEOPLE)
    name = table.writers[1]
    assert understood(table, ear, with_hiss(spoken(f"Number two is {name}"))) == {2: name}


def test_every_engine_stays_out_of_talk_and_laughter(ear):
    table = awkward_at("guess", PEOPLE)
    assert table.overhears(ear, with_hiss(chatter())) == ""
    assert sum(one.heard.stretch.is_settled for one in table.weighed) >= len(TALK)


def test_without_a_transcript_a_move_that_cannot_be_undone_is_asked_about(ear):
    table = Hosted(*PEOPLE)
    table.overhears(ear, with_hiss(spoken("Start the game")), then=0)
    if not ear.transcribes:
        assert table.party.match is None
        assert table.host.conversation.pending.kind == "confirm"
        table.hears("yes")
    table.loop.run(5)
    assert table.party.playing


def test_a_laugh_is_no_move(whisper):
    for sound in (laugh(), spoken("Ha ha ha ha ha"), spoken("Ho ho ho ho", "en-us+m3")):
        assert awkward_at("lock").overhears(whisper, with_hiss(sound), then=5) == ""


def test_a_name_that_opens_a_remark_is_no_guess(whisper):
    table = awkward_at("guess", PEOPLE)
    table.overhears(whisper, with_hiss(in_turn(said(f"{table.writers[0]},"), said("do you want decaf?"))))
    assert (guesses(table), table.host.conversation.pending) == ({}, None)


def test_a_pause_in_mid_sentence_and_a_correction_after_one(whisper):
    table = awkward_at("guess", PEOPLE)
    first, second, _ = table.writers
    table.overhears(whisper, with_hiss(in_turn(said("Number three is"), said(first), gap_s=0.8)))
    assert guesses(table) == {3: first}
    table = awkward_at("guess", PEOPLE)
    corrected = in_turn(said(f"Number two is {first}"), said(f"No, {second}"), gap_s=0.8)
    assert understood(table, whisper, with_hiss(corrected)) == {2: second}


def test_her_name_counts_for_what_follows_a_pause_and_gets_one_reply(whisper):
    for seat, gap_s in ((0, 0.3), (1, 0.7)):
        table, sound = (
            awkward_at("roll"),
            in_turn(said("Pixie,", seat), said("pause the game", seat), gap_s=gap_s),
        )
        table.overhears(whisper, with_hiss(sound))
        assert table.party.paused
        assert "Go ahead." not in table.said
    assert awkward_at("roll").overhears(whisper, with_hiss(said("Pixie!", 1))).startswith("Go ahead.")
    story = "Pixie, my aunt once told me that on the night before the wedding somebody hid all of the shoes"
    reply = awkward_at("roll").overhears(
        whisper, with_hiss(said(f"{story} in the oven and nobody ever found out who"))
    )
    assert reply.count("Sorry") == 1


def test_vosk_goes_through_the_same_decision():
    """Its Korean model knows none of the English phrases, so the players have Korean words for names."""
    party = awkward_at("guess", ("아버지", "라디오", "토마토", "고양이")).party
    with closing(Ear("vosk", vosk_model=KOREAN_MODEL)) as ear:
        sound = with_hiss(spoken("라디오", KOREAN.voice))
        assert understood(Hosted(party=party), ear, sound) == {1: "라디오"}
        for text in ("도마도", "고양시", "아저씨", "비디오", "엄마", *KOREAN.chatter):
            (table := Hosted(party=party)).overhears(ear, with_hiss(spoken(text, KOREAN.voice)))
            assert guesses(table) == {}


def test_nothing_is_heard_for_a_move_that_has_since_been_made_by_tap():
    table = awkward_at("roll")
    decision = table.decision("roll")
    table.do(TABLE, "roll")
    assert table.decides(decision) == ""


def test_what_was_said_to_her_does_not_make_a_quiet_room_sound_full_of_talk(whisper):
    table = awkward_at("guess", PEOPLE[:3])
    guess = spoken(f"I've a feeling {table.writers[0]} wrote that one.")
    table.overhears(whisper, in_turn(guess, spoken("Yes."), gap_s=4.3), then=10)
    assert table.weighed[-1].heard.stretch.breaks_a_silence
    assert table.state.scored
