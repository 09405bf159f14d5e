"""A phone that asks for Spanish reads the same party as everyone else, and nobody can tell that it does."""

import json
import re

import pytest

from host.dialogue import wording
from host.dialogue.wording import languages
from host.dialogue.wording.languages import translate
from tests.hosting import FOUR, TABLE, Hosted


def view(table, who):
    return table.get(who, "/api/view?lang=es-MX,en").json


def send(table, who, move, **fields):
    return table.get(who, "/api/move?lang=es", "POST", json.dumps(table.envelope(who, move, **fields))).json


def test_the_caption_the_question_and_the_photo_are_in_the_language_asked_for():
    table = Hosted(*FOUR)
    table.do(TABLE, "start")
    table.do(TABLE, "roll")
    english, spanish = table.view("Tom"), view(table, "Tom")
    question, card = (english["match"]["game"][field] for field in ("question", "card"))
    assert english["host"]["caption"].startswith("Everyone but")
    assert spanish["host"]["caption"].startswith("Todos menos")
    assert spanish["match"]["game"]["question"] == languages.questions("awkward", "es")[question]
    assert not set(spanish["match"]["game"]["menu"]) & set(english["match"]["game"]["menu"])
    assert spanish["cards"][card]["description"] == languages.cards("es")[card].description
    assert table.view("Tom") == english


def test_an_answer_stays_as_written_and_its_writers_language_shows_nowhere():
    def others_see(write):
        table = Hosted(*FOUR)
        table.do(TABLE, "start")
        table.do(TABLE, "roll")
        first, *rest = table.writers
        assert write(table, first, "write", text="El niño rompió la piñata")["ok"]
        for name in rest:
            table.do(name, "write", text=f"roll {len(name)}")
        assert "el niño rompió la piñata" in [
            one["text"] for one in view(table, first)["match"]["game"]["answers"]
        ]
        return [table.view(name) for name in (TABLE, *rest)], [line.spoken for line in table.lines]

    assert others_see(send) == others_see(Hosted.send)


def test_refusals_and_farewells_are_translated():
    table = Hosted(*FOUR)
    assert send(table, "Ana", "join", name="Tom" * 20)["message"].startswith("Ese nombre es muy largo.")
    assert send(table, "Tom", "juggle")["message"].startswith("No conozco esa jugada: ")
    assert table.get("Ana", "/api/photos?lang=es").json["message"] == "Primero entra en la fiesta."
    table.do(TABLE, "remove", person=table.view("Priya")["me"]["person"])
    assert view(table, "Priya")["why"].startswith("Te sacaron")


def test_a_warning_is_shown_and_accepted_in_spanish():
    table = Hosted(*FOUR)
    me = table.view("Priya")["me"]["person"]
    warning = send(table, "Priya", "remove", person=me, accepts="")
    assert (warning["message"], warning["label"]) == ("Saldrás de la fiesta.", "Sí, salir")
    assert not send(table, "Priya", "remove", person=me, accepts="Otra cosa.")["ok"]
    assert send(table, "Priya", "remove", person=me, accepts=warning["message"]) == {"ok": True}


def test_help_and_labels_need_no_seat():
    web = Hosted().web
    english, spanish = (web.get(f"/api/help{query}").json for query in ("", "?lang=es"))
    assert (english["feud"][0]["question"], spanish["feud"][0]["question"]) == (
        "How do I win?",
        "¿Cómo se gana?",
    )
    labels = web.get("/api/labels?lang=es-AR").json
    assert (labels["language"], labels["labels"]["language"]) == ("es", "Idioma")
    assert labels["languages"].items() >= {"en": "English", "es": "Español"}.items()


@pytest.mark.parametrize("screen", ["auto", "none"])
@pytest.mark.parametrize("game", ["awkward", "feud"])
def test_no_caption_of_a_whole_game_stays_english(game, screen):
    table = Hosted("Tom", game=game, screen=screen)
    for _ in range(3):
        table.do(TABLE, "add_bot")
    table.do(TABLE, "start")
    while not table.party.match.over:
        match, seat = table.party.match, table.seat("Tom")
        if seat in match.prompt.waiting:
            table.send("Tom", match.game.bot(match.state, seat, wording.content()[game]))
        table.loop.run(2)
        table.listen()
    # What is left without answers, names and numbers must have changed.
    own_words = re.compile(rf"“.*”|{'|'.join(person.name for person in table.party.people)}|Foto Feud|banana")
    same = [said for said in table.said if translate(said, "es") == said]
    assert len(table.said) > 40
    assert [said for said in same if re.search("[a-z]", own_words.sub("", said))] == []
