"""The pages ask for no label that the wording lacks, and the wording has none that they never ask for."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

import companion_web
from host.dialogue import wording
from host.dialogue.wording import ENGLISH, languages
from host.games import GAMES
from host.games.awkward import pieces
from host.party.state import SETTINGS

PAGES = Path(companion_web.__file__).parent
LABELS = languages.labels(ENGLISH)
ASKING = re.compile(r"""(?:\bt\(\s*|data-label=)(?:"([^"]+)"|`([^`]+)`)""")
# The shell builds a setting's whole key, so the tests below check those against the settings themselves.
BUILT = {"*.*": ["settings.*", "*.settings.*"]}


def keys_in(source):
    """A part of a key that is worked out on the page becomes a star."""
    return {plain or re.sub(r"\$\{.*?\}", "*", built) for plain, built in ASKING.findall(source)}


def slips(asked, labels):
    missing = [f"{key} is missing" for key in asked if not any(fnmatchcase(one, key) for one in labels)]
    unused = [f"{one} is unused" for one in labels if not any(fnmatchcase(one, key) for key in asked)]
    return sorted(missing + unused)


def test_the_pages_and_the_wording_have_the_same_labels():
    files = [*PAGES.rglob("*.js"), *PAGES.rglob("*.html")]
    found = keys_in("".join(file.read_text(encoding="utf-8") for file in files if "vendor" not in file.parts))
    assert slips({key for one in found for key in BUILT.get(one, [one])}, LABELS) == []


def test_the_check_names_both_kinds_of_slip():
    asked = keys_in('t("hi") + t("bye", { name }) + t(`face.${face}`) + t(`card.${kind}`) + split("x")')
    assert slips(asked, ["hi", "face.cry", "go"]) == ["bye is missing", "card.* is missing", "go is unused"]


def of_settings(settings):
    return {f"settings.{name}.{key}" for name, choices in settings.items() for key in ("label", *choices)}


def test_each_of_the_partys_settings_has_its_labels():
    listed = {name: choices for name, choices in SETTINGS.items() if name not in ("speed", "volume")}
    assert of_settings(listed) == {key for key in LABELS if key.startswith("settings.")}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_what_the_shell_asks_for(name):
    folder = PAGES / "static/games" / name
    assert (folder / "style.css").is_file()
    awards = {
        key.removeprefix("events.award.") for key in wording.lines(name) if key.startswith("events.award.")
    }
    wanted = {
        "title",
        "tagline",
        *of_settings(GAMES[name].settings.choices),
        *(f"awards.{one}" for one in awards),
    }
    if "Glance" in (folder / "index.js").read_text(encoding="utf-8"):
        wanted.add("glance")
    own = set(languages.own_labels(name, ENGLISH))
    assert wanted - own == set()
    assert {key for key in own if key.startswith(("settings.", "awards."))} - wanted == set()


def test_each_tray_of_pictures_has_its_label():
    asked = {"_".join(re.findall(r"\w+", kind.label.lower())) for kind in pieces.stock().kinds.values()}
    assert {f"awkward.tray.{one}" for one in asked} == {key for key in LABELS if ".tray." in key}
