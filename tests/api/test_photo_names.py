"""A photo with no title is called only by what is true of it."""

from contextlib import closing

import pytest
from PIL import ExifTags, Image

from host.photos.library import Library
from tests.hosting import FOUR, TABLE, Hosted
from tests.photos.files import encoded, scene


@pytest.fixture
def table(tmp_path):
    with closing(Library(tmp_path / "photos")) as library:
        table = Hosted(*FOUR, library=library, game="feud")
        table.library = library
        yield table


def upload(table, image, taken=None):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: taken} if taken else {}
    assert table.get("Tom", "/api/photos?name=IMG_1.jpg", "POST", encoded(image, exif=exif)).json["ok"]
    return table.library.photos()[-1]


def test_a_camera_photo_goes_by_its_owner_its_date_and_its_look(table):
    june = "2009:06:14 10:00:00"
    photos = [
        upload(table, scene(1), june),
        upload(table, scene(2), june),
        upload(table, Image.new("RGB", (300, 400), "forestgreen"), june),
        upload(table, scene(3), "2000:01:01 00:00:07"),
        upload(table, scene(4), "not a date"),
    ]
    assert [(photo.name, photo.caption) for photo in photos] == [
        ("june photo", "Tom's June photo from 2009"),
        ("number two photo", "Tom's number two photo from 2009"),
        ("green photo", "Tom's green photo from 2009"),
        ("number four photo", "Tom's number four photo"),
        ("number five photo", "Tom's number five photo"),
    ]
    assert photos[2].description.endswith("It is dated June 2009. It is a tall picture. Much of it is green.")


def test_each_can_be_asked_for_by_name(table):
    for seed in range(11):
        upload(table, scene(seed), f"2009:0{seed % 3 + 5}:14 10:00:00")
    table.do(TABLE, "start")
    for card in table.party.match.played:
        name = table.view()["cards"][card]["name"]
        assert name in table.says(f"Pixie, who has the {name.replace('seven', '7')}?")
