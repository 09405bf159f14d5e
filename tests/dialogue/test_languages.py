"""Each language is checked against the English, so a new one needs no test of its own."""

from string import Formatter

import pytest

from host.dialogue import wording
from host.dialogue.narration.script import Script, has_words
from host.dialogue.wording import ENGLISH, languages
from host.dialogue.wording.languages import translate
from host.dialogue.wording.schema import Entry, as_list
from host.games import GAMES
from host.games.awkward.answers import has_word
from tests.hosting import BOXED, deck

NAMES = ("host", "bots")  # They are the same in every language.
FIELDS = ("first", "note", "by_ear", "in_lesson", "why")


def shape(texts):
    """A translation must have the same placeholders, and as many captions."""
    fields = {f"{name}:{form}" for text in texts for _, name, form, _ in Formatter().parse(text) if name}
    return sorted(fields), texts[0].count("\n")


def line_texts(entries):
    found = {}
    for key, entry in entries.items():
        found[key] = as_list(entry.say) if entry.say else entry.flavor[:1] or [""]
        found |= {f"{key} ({field})": [text] for field in FIELDS if (text := getattr(entry, field))}
    return found


def label_texts(labels):
    return {key: list(one.values()) if isinstance(one, dict) else [one] for key, one in labels.items()}


def differences(english, translated, optional=()):
    missing = [f"{key} is missing" for key in english if key not in translated and key not in optional]
    extra = [f"{key} is not in the English" for key in translated if key not in english]
    return [
        *missing,
        *extra,
        *(
            f"{key} has {shape(translated[key])}, and the English has {shape(english[key])}"
            for key in english
            if key in translated and shape(english[key]) != shape(translated[key])
        ),
    ]


def line_differences(english, translated):
    def needs_words(entry):
        texts = (*as_list(entry.say), *as_list(entry.brief), *as_list(entry.on_screen), *entry.flavor)
        return any(has_words(text or "") for text in (*texts, *(getattr(entry, field) for field in FIELDS)))

    optional = [key for key, entry in english.items() if key in NAMES or not needs_words(entry)]
    return differences(line_texts(english), line_texts(translated), optional)


def keys(names):
    return {name: [""] for name in names}


@pytest.mark.parametrize("game", [None, *GAMES])
@pytest.mark.parametrize("language", languages.codes()[1:])
def test_a_language_has_all_that_the_english_has_and_no_more(language, game):
    if game not in (None, *BOXED) and not wording.folder(game, language).is_dir():
        pytest.skip("This game has not been translated, so it stays English.")
    labels = (label_texts(languages.own_labels(game, code)) for code in (ENGLISH, language))
    found = {
        "lines": line_differences(wording.lines(game), wording.lines(game, language)),
        "labels": differences(*labels),
    }
    if game:
        menus = wording.content()[game].get("menus", {}).values()
        questions = keys(question["text"] for menu in menus for question in menu)
        found["questions"] = differences(questions, keys(languages.questions(game, language)))
        topics = keys(topic.id for topic in wording.topics(game))
        found["topics"] = differences(topics, keys(languages.topic_words(game, language)))
    else:
        cards = keys(card.id for side in ("blue", "red") for card in deck().cards(side))
        found["cards"] = differences(cards, keys(languages.cards(language)))
    slips = [f"{file}.toml: {slip}" for file in found for slip in found[file]]
    assert not slips, "\n".join([f"In {wording.folder(game, language)}:", *slips])


def test_the_check_names_each_kind_of_slip():
    english = {"hi": Entry("Hi, {seat:name}!"), "bye": Entry("Bye.", why="It's late."), "go": Entry("Go!")}
    spanish = {"hi": Entry("¡Hola, {asiento:name}!"), "bye": Entry("Adiós."), "ya": Entry("¡Ya!")}
    assert line_differences(english, spanish) == [
        "bye (why) is missing",
        "go is missing",
        "ya is not in the English",
        "hi has (['asiento:name'], 0), and the English has (['seat:name'], 0)",
    ]


def test_what_a_language_lacks_stays_english(monkeypatch):
    monkeypatch.delitem(wording.lines(None, "es"), "losses.leave")
    monkeypatch.delitem(languages.own_labels(None, "es"), "language")
    warning = Script(deck()).text("losses.leave", {"people": ["Ana", "Tom"]})
    assert translate(warning, "es") == "Ana and Tom will leave the party."
    assert languages.labels("es")["language"] == "Language"


@pytest.mark.parametrize(
    ("last", "said"), [("Tom", "Ana y Tom"), ("Inés", "Ana e Inés"), ("Hielo", "Ana y Hielo")]
)
def test_a_spanish_list_is_joined_by_the_sound_of_its_last_word(last, said):
    assert wording.spoken_list(["Ana", last], language="es") == said


@pytest.mark.parametrize(
    ("wanted", "chosen"), [("es-MX,en", "es"), ("ca,ES", "es"), ("en-GB,es", "en"), ("fr", "en"), ("", "en")]
)
def test_a_browser_gets_the_first_of_its_languages_that_there_is(wanted, chosen):
    assert languages.best(wanted) == chosen


@pytest.mark.parametrize(
    ("answer", "is_rude"),
    [
        ("¡qué cabrón", True),
        ("una mieeeerda", True),
        ("coño", True),
        ("oh shit", True),
        ("un cono de helado", False),
        ("feliz año", False),
        ("la computadora en disputa", False),
        ("grandma pinches cheeks", False),
        ("pollo con penne", False),
    ],
)
def test_the_family_filter_knows_both_languages(answer, is_rude):
    content = wording.content()["awkward"]
    assert has_word(answer, content["rude"], content["innocent"]) == is_rude
