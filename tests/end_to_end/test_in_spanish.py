"""A Spanish phone shows no English label, and no word is cut on the narrowest screen."""

import re

import pytest
from playwright.sync_api import expect

from host.dialogue.wording import ENGLISH, languages
from tests.end_to_end.pages import cut_words, inspect, keep_picture, reload, tap
from tests.end_to_end.stills import Still, frozen
from tests.games.feud.hosted import feud_party
from tests.hosting import FOUR, TABLE, Hosted, awkward_at

ALL_WORDS = """() => [...document.querySelectorAll("body *:not(noscript)")].flatMap((element) => [
    [...element.childNodes].map((node) => node.data ?? "\\n").join(""),
    ...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
]).join("\\n")"""
TOO_WIDE = "() => document.documentElement.scrollWidth > innerWidth"


def runs_of_words(language):
    forms = (one.values() if isinstance(one, dict) else [one] for one in languages.labels(language).values())
    return {run.strip() for texts in forms for text in texts for run in re.split(r"\{\w+\}", text)}


def english_in(text):
    """Finds English labels, and keys that are shown in place of their labels."""
    spanish = "\n".join(runs_of_words("es"))
    runs = {run for run in runs_of_words(ENGLISH) if run not in spanish and re.search(r"\w", run)}
    found = [run for run in runs if re.search(rf"(?<!\w){re.escape(run)}(?!\w)", text)]
    return found + re.findall(r"\b[a-z_]+\.[a-z_]+\.\w+|\{\w+\}", text)


class SpanishPhone(Still):
    def __init__(self, pages, who, switch):
        self.switch = switch
        super().__init__(pages, Hosted(*FOUR), who, 320, 568)
        for button in ("Menu", "Español", "Cerrar"):
            self.press(button)

    def show(self, table=None, who=None):
        self.table, self.who = table or self.table, who or self.who
        if self.switch:
            self.table.send(self.who, "prefer", **dict.fromkeys(self.switch.split(), True))
        self.table.loop.call(lambda: None)
        self.page.evaluate("(json) => showView(json)", self.table.get(self.who, "/api/view?lang=es").text)

    def look(self, name, wanted):
        expect(self.page.locator("body")).to_contain_text(wanted)
        keep_picture(self.page, f"es-{self.switch.partition(' ')[0]}-{name}")
        slips = [*english_in(self.page.evaluate(ALL_WORDS)), *cut_words(self.page)]
        self.page.faults += [(name, slip) for slip in slips + ["too wide"] * self.page.evaluate(TOO_WIDE)]

    def press(self, name):
        self.page.get_by_role("button", name=name).first.dispatch_event("click")

    def look_in(self, button, wanted):
        self.press(button)
        self.look(button, wanted)
        self.page.get_by_role("button", name="Cerrar").last.dispatch_event("click")


@pytest.fixture(params=["", "large_text descriptions"])
def phone(request, pages):
    return SpanishPhone(pages, "Maria", request.param)


def test_the_check_finds_english_and_bare_keys():
    text = "Menú\nSend it\nfeud.gain.lost\nParty Host"
    assert english_in(text) == ["Send it", "feud.gain.lost"]


def test_the_lobby_and_a_round_of_awkward_family_photos(phone):
    phone.look("lobby", "Empezar la partida")
    phone.look_in("Cambiar juego", "Filtro familiar")
    phone.look_in("Más fácil", "Letra grande")
    phone.look_in("Agregar tus preguntas", "Tu pregunta")
    phone.look_in("Maria", "Salir de la fiesta")

    table = awkward_at("roll")
    phone.show(table, table.mover)
    phone.look("roll", "¡Tirar!")
    phone.look_in("Menú", "Describir la foto")
    table.do(TABLE, "roll")
    roller, writer = table.mover, table.writers[0]
    phone.show(who=writer)
    phone.look("write", "Enviar")
    for number, name in enumerate(table.writers):
        table.do(name, "write", text=f"un gato, o {number}")
    phone.show()
    phone.look("watch", "está eligiendo su favorita")
    phone.press("Adivina también")
    phone.look("hunch", "¿Quién escribió esto?")
    table.do(TABLE, "favorite", answer=1)
    phone.show(who=roller)
    phone.look("guess", "¿Quién la escribió?")
    for number, answer in enumerate(table.state.round.answers, 1):
        table.do(TABLE, "guess", answer=number, author=answer.author)
    table.send(TABLE, "lock")
    while not any(answer["author"] for answer in table.view()["match"]["game"]["answers"]):
        table.loop.run(0.2)
    phone.show()
    phone.look("reveal", "Sí, fue")
    table.listen()
    phone.show()
    phone.look("place", "Elige tú")
    table.do(TABLE, "place")
    phone.show()
    phone.look("result", "La ronda anterior")
    table.do(TABLE, "end_game")
    phone.show()
    phone.look("over", "Jugar otra vez")


def test_a_turn_of_foto_feud(phone):
    table = Hosted(party=feud_party(maria="0-0 0-2 2-0 take-0", deck="5-1 swap-0"))
    table.listen()
    phone.show(table)
    phone.look("feud-turn", "¡Te toca!")
    phone.look_in("Cartas", "Foto Cambio")
    phone.press("Jugar Me la llevo")
    phone.look("feud-steal", "Toca la carta que vas a robar")
    table.do("Maria", "draw")
    phone.show()
    phone.look("feud-hold", "Descartar")
    table.do("Maria", "discard")
    phone.show()
    phone.look("feud-wait", "Le toca a Tom")


def test_the_language_is_changed_at_the_door_and_in_the_menu_on_one_phone_alone(pages):
    table = awkward_at("write")
    with frozen(table) as host:
        door = pages.open(host.base, 320, 568, locale="es-AR")
        expect(door.get_by_label("Tu nombre")).to_be_visible()
        expect(door.get_by_role("button", name="English")).to_be_in_viewport()
        inspect(door, "es-door")
        tap(door, "English")
        expect(door.get_by_label("Your name")).to_be_visible()

        phone, other = (pages.seated(host, name) for name in table.writers[:2])
        question = table.view()["match"]["game"]["question"]
        phone.get_by_role("textbox").fill("un gato")
        tap(phone, "Menu")
        tap(phone, "Español")
        tap(phone, "Cerrar")
        for _ in ("at once", "after a reload"):
            expect(phone.locator(".question")).to_contain_text(languages.questions("awkward", "es")[question])
            expect(phone.get_by_label("Tu respuesta")).to_have_value("un gato")
            reload(phone)
        expect(other.locator(".question")).to_contain_text(question)


def test_a_browser_that_is_too_old_is_told_so_in_its_language(pages):
    def make_old(page):
        page.add_init_script("delete window.HTMLDialogElement")

    with frozen(Hosted()) as host:
        page = pages.open(host.base, prepare=make_old, locale="es-ES")
        expect(page.get_by_role("heading")).to_contain_text("demasiado antiguo")
        assert english_in(page.locator("main").inner_text()) == []
