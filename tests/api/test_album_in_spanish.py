from host.dialogue.wording import languages
from tests.hosting import FOUR, TABLE, Hosted


def test_the_album_is_in_the_language_of_the_phone_that_saves_it():
    table = Hosted(*FOUR)
    table.do(TABLE, "start")
    table.earn("Tom")
    table.do(TABLE, "end_game")
    played = table.view()["match"]["game"]["rounds"][0]
    english, spanish = (table.get("Tom", f"/api/album?lang={code}").text for code in ("en", "es"))
    assert "Our evening" in english
    assert "Our evening" not in spanish
    assert "Nuestra noche" in spanish
    assert languages.questions("awkward", "es")[played["question"]] in spanish
    assert languages.cards("es")[played["card"]].caption in spanish
