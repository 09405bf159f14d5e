from itertools import islice

import pytest

from host.photos.library import LONGEST_TITLE, PhotoError, naming
from speech.language import dictionary
from speech.language.words import split
from tests.photos.files import encoded, scene


@pytest.mark.parametrize(
    "label",
    [
        "IMG_5195.HEIC",
        "holidays/DSCN0010.jpg",
        "PXL_20240102_123456789.PORTRAIT.jpg",
        "IMG-20240102-WA0003 (1).jpeg",
        "WhatsApp Image 2024-01-02 at 10.11.12.jpeg",
        "Screenshot 2024-01-02 at 9.41.00\u202fAM.png",
        "FullSizeRender-edited.jpg",
        "0FACE123-BEEF-4BAD-ACED-0123456789AB.jpeg",
        "3fade7bed9a1.jpg",
        "xkqzt.jpg",
        "",
    ],
)
def test_a_machines_file_name_is_no_title(label):
    assert naming.title_from(label) == ""


@pytest.mark.parametrize(
    ("label", "title", "name"),
    [
        ("C:\\fakepath\\grandma_at_the_beach_1987.JPG", "Grandma at the beach 1987", "grandma beach"),
        ("IMG_0042 LakeTahoe copy.jpg", "Lake Tahoe", "lake tahoe"),
        ("The first day of school.png", "The first day of school", "first day school"),
        ("Our new dog.png", "Our new dog", "new dog"),
        ("Prom night.jpg", "Prom night", "prom night"),
        ("Zoë\u2019s 5th birthday.jpg", "Zoë\u2019s 5th birthday", "zoe's birthday"),
        ("goat.jpg", "Goat", "other goat"),
        ("奶奶的生日.jpg", "奶奶的生日", "number one photo"),
    ],
)
def test_a_persons_file_name_gives_the_title_and_the_name(upload, label, title, name):
    photo = upload(encoded(scene()), label).photo
    assert (photo.title, photo.name) == (title, name)


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("ramon_y_el_pavo.jpg", "ramon pavo"),
        ("Mamie et le chat à la plage.jpg", "mamie chat plage"),
        ("Oma mit dem Hund.jpg", "oma hund"),
        ("nonna con il gatto.jpg", "nonna gatto"),
        ("festa na casa da vovó.jpg", "festa casa vovo"),
        ("opa van de bakker.jpg", "opa bakker"),
        ("babcia z psem w parku.jpg", "babcia psem parku"),
        ("feliz año nuevo.jpg", "feliz año nuevo"),
        ("trip to Los Angeles.jpg", "trip los angeles"),
        ("Las Vegas.jpg", "las vegas"),
        ("our rusty old camper van.jpg", "old camper van"),
        ("grandma asleep under the big tree.jpg", "grandma asleep"),
        ("aunt mary surprise birthday party.jpg", "surprise birthday party"),
    ],
)
def test_a_name_is_not_cut_in_mid_phrase(label, name):
    assert next(naming.names(naming.title_from(label), 0)) == name


def test_a_long_title_does_not_end_on_a_small_word():
    label = "grandma and grandpa dancing at the golden wedding of the neighbors.jpg"
    assert naming.title_from(label) == "Grandma and grandpa dancing at the golden wedding"


def test_numbered_names_are_plenty_and_in_the_dictionary():
    names = list(islice(naming.names("", 0), 5000))
    assert len(set(names)) == 5000
    words = {word for name in names for word in split(name)}
    assert not any(word.endswith("teen") for word in words)
    assert [word for word in words if not dictionary.has(word)] == []


def test_the_name_follows_the_title_and_stays_unique(library, upload):
    first, second = (upload(encoded(scene(seed))).photo for seed in range(2))
    for photo in (first, second, first):
        library.retitle(photo.id, "  The  Big Splash! ")
    assert [photo.name for photo in library.photos()] == ["big splash", "other big splash"]
    library.retitle(second.id, "")
    assert [photo.title for photo in library.photos()] == ["The Big Splash!", ""]
    assert library.photos()[1] == second


@pytest.mark.parametrize(
    "title", ["two\nlines", "\x1b[31m", "\u202eback", "\ud800", "a" * (LONGEST_TITLE + 1)]
)
def test_a_bad_title_changes_nothing(library, upload, title):
    photo = upload(encoded(scene())).photo
    with pytest.raises(PhotoError, match=r"^A title"):
        library.retitle(photo.id, title)
    assert library.photos() == [photo]


def test_a_photo_that_is_gone_cannot_be_retitled(library):
    with pytest.raises(PhotoError, match="no longer here"):
        library.retitle("own-0123456789abcdef", "Too late")
