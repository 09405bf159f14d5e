"""The pages' labels come in the phone's language."""

from host.dialogue.wording import languages
from tests.end_to_end.stills import Still
from tests.hosting import FOUR, Hosted

USE = """async (code) => {
    const { chooseLanguage, loadLabels, t } = await import("/static/labels.js");
    await (code ? chooseLanguage(code) : loadLabels());
    const sent = (names) => t("test.sent", { names, count: names.length });
    const element = { type: "bdi" };
    return [
        document.documentElement.lang, t("language"), sent(["Ana"]), sent(["{count}", "Inés"]),
        t("test.sent", { names: element, count: 1 }).includes(element),
    ];
}"""


def test_a_phone_starts_in_its_browsers_language_and_remembers_another_choice(pages, monkeypatch):
    for code, one, other in (("en", "is", "are"), ("es", "está", "están")):
        plural = {"one": f"{{names}} {one}", "other": f"{{names}} {other}"}
        monkeypatch.setitem(languages.own_labels(None, code), "test.sent", plural)
    page = Still(pages, Hosted(*FOUR), "Tom", 390, 664).page
    page.evaluate("Object.defineProperty(navigator, 'languages', { value: ['ca', 'es-MX', 'en'] })")
    assert page.evaluate(USE) == ["es", "Idioma", "Ana está", "{count} e Inés están", True]
    english = ["en", "Language", "Ana is", "{count} and Inés are", True]
    assert page.evaluate(USE, "en") == english
    assert page.evaluate(USE) == english
