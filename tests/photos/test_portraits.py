import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pocketsphinx
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat
from rapidfuzz.distance import Levenshtein

from host.photos import portraits
from host.photos.deck import Deck, Side, Size
from host.photos.portraits import Portraits, render_worker
from host.photos.portraits.artwork import pieces
from host.photos.portraits.layout import compose
from host.photos.portraits.scene import ART, Person, Prop, find, scenes

SIDES: tuple[Side, ...] = ("blue", "red")
DECK: Deck = Portraits()
CARDS = [card for side in SIDES for card in DECK.cards(side)]
PUZZLES = 19
SAID_AT_THE_TABLE = (
    "card puzzle last swap take draw bonus photo roll score apple banana cherry donut egg fries grape honey "
    "mom mommy dad daddy grandma grandpa nana papa one two three four five six first second third"
)


@pytest.fixture(scope="module")
def thumbs() -> dict[str, Image.Image]:
    """Asked for all at once, as a page does."""
    with ThreadPoolExecutor(8) as pool:
        jpegs = pool.map(lambda card: DECK.picture(card.id, "thumb"), CARDS)
        return {card.id: Image.open(BytesIO(jpeg)) for card, jpeg in zip(CARDS, jpegs, strict=True)}


@pytest.fixture
def drawn(monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """The cards that were really drawn, and not read from the cache."""
    card_ids = []

    def draw(card_id: str, size: Size) -> bytes:
        card_ids.append(card_id)
        return render_worker.draw(card_id, size)

    monkeypatch.setattr(portraits, "draw", draw)
    return card_ids


def test_each_side_has_62_cards_with_words_of_their_own() -> None:
    assert [len(DECK.cards(side)) for side in SIDES] == [62, 62]
    for field in ("id", "name", "caption", "description"):
        assert len({getattr(card, field) for card in CARDS}) == 124
    for card in CARDS:
        assert re.fullmatch(r"(blue|red)-[a-z0-9-]+", card.id)
        assert re.fullmatch(r"[a-z]+( [a-z]+)?", card.name)
        assert len(card.caption.split()) <= 8
        assert not card.caption.endswith(".")
        assert DECK.card(card.id) == card


def test_no_name_sounds_like_another_or_like_a_command() -> None:
    lines = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")).read_text("utf-8").splitlines()
    sounds = dict(line.split(maxsplit=1) for line in lines)
    names = [card.name for card in CARDS]
    spoken = [
        (phrase, [phone for word in phrase.split() for phone in sounds[word].split()])
        for phrase in names + SAID_AT_THE_TABLE.split()
    ]
    alike = [
        (name, other)
        for (name, phones), (other, other_phones) in combinations(spoken, 2)
        if name in names and Levenshtein.normalized_distance(phones, other_phones) <= 0.4
    ]
    assert alike == []


@pytest.mark.parametrize("card_id", ["blue-unicorn", "red-goat", "goat", "", "../cast"])
def test_an_unknown_card_is_a_key_error(card_id: str) -> None:
    with pytest.raises(KeyError):
        DECK.card(card_id)
    with pytest.raises(KeyError):
        DECK.picture(card_id, "thumb")


def test_pictures_are_jpegs_of_the_promised_sizes(thumbs: dict[str, Image.Image]) -> None:
    assert {(thumb.format, thumb.size) for thumb in thumbs.values()} == {("JPEG", (240, 180))}
    full = Image.open(BytesIO(DECK.picture("blue-goat", "full")))
    assert (full.format, full.size) == ("JPEG", (1200, 900))
    assert difference(full.reduce(5), thumbs["blue-goat"]) < 10


def difference(one: Image.Image, other: Image.Image) -> float:
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) / 3


def test_no_two_pictures_look_alike(thumbs: dict[str, Image.Image]) -> None:
    glimpses = {card_id: thumb.reduce(10) for card_id, thumb in thumbs.items()}
    assert [(a, b) for a, b in combinations(glimpses, 2) if difference(glimpses[a], glimpses[b]) < 20] == []


@pytest.mark.parametrize("side", SIDES)
def test_puzzles_have_one_word_names_and_no_blank_quarter(side: Side, thumbs: dict[str, Image.Image]) -> None:
    for card in DECK.cards(side)[:PUZZLES]:
        assert " " not in card.name
        for x, y in ((0, 0), (120, 0), (0, 90), (120, 90)):
            quarter = thumbs[card.id].crop((x, y, x + 120, y + 90)).convert("L")
            assert ImageStat.Stat(quarter).stddev[0] > 20, (card.id, x, y)


def test_the_art_that_ships_is_the_art_that_scenes_use() -> None:
    every_scene = [scene for side in SIDES for scene in scenes(side).values()]
    layers = [layer for scene in every_scene for layer in scene.resolved()]
    people = [layer for layer in layers if isinstance(layer, Person)]
    props = {layer.prop for layer in layers if isinstance(layer, Prop)}
    props |= {person.holds[0] for person in people if person.holds}
    props |= {person.head for person in people if person.animal}
    assert props == {file.stem for file in ART.glob("props/*.svg")} | set(pieces("drawings"))
    assert {scene.setting for scene in every_scene} == {file.stem for file in ART.glob("backdrops/*.svg")}


def test_every_pattern_and_piece_of_scenery_is_defined() -> None:
    # resvg leaves out what it cannot find, without a word.
    for card in CARDS:
        svg = compose(find(card.id))
        wanted = set(re.findall(r'(?:url\(|href=")#([^")]+)', svg))
        assert wanted <= set(re.findall(r' id="([^"]+)"', svg)), card.id


def test_a_picture_is_drawn_once_and_then_read_from_the_cache(tmp_path: Path, drawn: list[str]) -> None:
    first = Portraits(tmp_path / "new").picture("blue-goat", "thumb")
    assert Portraits(tmp_path / "new").picture("blue-goat", "thumb") == first
    assert drawn == ["blue-goat"]


def test_a_changed_scene_or_renderer_replaces_the_cached_picture(
    tmp_path: Path, drawn: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    deck = Portraits(tmp_path)
    deck.picture("blue-goat", "thumb")
    monkeypatch.setitem(scenes("blue"), "blue-goat", replace(find("blue-goat"), effects=("sepia",)))
    deck.picture("blue-goat", "thumb")
    monkeypatch.setattr(portraits, "_renderer_digest", lambda: b"a newer renderer")
    deck.picture("blue-goat", "thumb")
    assert len(drawn) == 3
    assert len(list(tmp_path.iterdir())) == 1


def test_a_cached_picture_that_was_cut_short_is_drawn_again(tmp_path: Path) -> None:
    whole = Portraits(tmp_path).picture("red-frog", "thumb")
    (file,) = tmp_path.iterdir()
    file.write_bytes(whole[:500])
    assert Portraits(tmp_path).picture("red-frog", "thumb") == whole


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    assert Portraits(tmp_path / "file" / "cache").picture("red-frog", "thumb") == DECK.picture(
        "red-frog", "thumb"
    )


def test_a_dead_worker_is_replaced() -> None:
    before = DECK.picture("red-frog", "thumb")
    render_worker._workers.all[0].start().kill()
    assert DECK.picture("red-frog", "thumb") == before


def test_the_host_never_loads_the_drawing_libraries() -> None:
    program = (
        "import sys; from host.photos.portraits import Portraits; deck = Portraits();"
        "deck.picture(deck.cards('red')[0].id, 'thumb'); print({'PIL', 'resvg_py'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=ART.parents[2], capture_output=True, text=True)
    assert (run.stdout.strip(), run.stderr) == ("set()", "")
