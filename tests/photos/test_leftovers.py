"""Folders as they really come: with trash, edits, previews and copies."""

import io
import json
import random
import sqlite3
import zipfile
from contextlib import closing

import pytest
from PIL import Image, ImageDraw

from tests.photos.files import encoded, scene, write

ID = "0A1B2C3D-1111-2222-3333-44445555666"


def picture(seed, size=(640, 480)):
    return encoded(scene(seed, size=(640, 480)).resize(size))


def kept(library, folder, files):
    for name, data in files.items():
        write(folder / name, data)
    results = library.add_all([folder])
    return [
        added.message.removeprefix(f"{folder}/").removesuffix(" was added.")
        for added in results
        if added.outcome == "added"
    ]


@pytest.mark.parametrize(
    "trash", ["#recycle", "@Recycle", "Trash", "Bin", "Recently Deleted", "$RECYCLE.BIN", "Papierkorb"]
)
def test_nothing_in_a_trash_folder_is_added(library, tmp_path, trash):
    files = {"cabin/a.jpg": picture(1), f"{trash}/b.jpg": picture(2)}
    assert kept(library, tmp_path / "in", files) == ["cabin/a.jpg"]


@pytest.mark.parametrize(
    ("photo", "sidecar"),
    [
        ("b.jpg", "b.jpg.json"),
        ("b.jpg", "b.jpg.supplemental-met.json"),
        ("b(1).jpg", "b.jpg.supplemental-metadata(1).json"),
        ("b-edited.jpg", "b.jpg.supplemental-metadata.json"),
        (f"{'long' * 14}.jpg", f"{('long' * 14)[:46]}.json"),
    ],
)
def test_a_sidecar_that_says_trashed_keeps_its_photo_out(library, tmp_path, photo, sidecar):
    files = {
        "a.jpg": picture(1),
        "a.jpg.json": b"{}",
        photo: picture(2),
        sidecar: json.dumps({"trashed": True}).encode(),
    }
    assert kept(library, tmp_path / "in", files) == ["a.jpg"]


@pytest.mark.parametrize(
    ("original", "edit"),
    [("lake.jpg", "lake-edited.jpg"), ("IMG_0007.JPG", "IMG_E0007.JPG"), ("See.png", "See-bearbeitet.jpg")],
)
def test_an_edit_replaces_its_original_in_every_album(library, tmp_path, original, edit):
    files = {f"2020/{original}": picture(1), f"2020/{edit}": picture(2), f"album/{original}": picture(1)}
    assert kept(library, tmp_path / "in", files) == [f"2020/{edit}"]


@pytest.mark.parametrize(
    ("edit", "data"),
    [
        ("wedding-Edit.psd", b"8BPS\0\1"),
        ("wedding-edited.png", b""),
        ("wedding_edited.jpg", picture(2)[:-900]),
        ("wedding (edited).mkv", b"\x1aE\xdf\xa3"),
        ("wedding-bearbeitet.dng", b"II*\0"),
    ],
    ids=range(5),
)
def test_a_photo_does_not_give_way_to_an_edit_that_was_not_added(library, tmp_path, edit, data):
    assert kept(library, tmp_path / "in", {"wedding.png": picture(1), edit: data}) == ["wedding.png"]


def test_of_several_edits_one_that_is_added_is_enough(library, tmp_path):
    files = {
        "a.jpg": picture(1),
        "a-edit.jpg": picture(2),
        "a-edit-edit.jpg": picture(3),
        "a-edited.jpg": b"",
    }
    assert kept(library, tmp_path / "in", files) == ["a-edit-edit.jpg"]
    assert library.add_all([tmp_path / "in"])[-1].message.endswith("a.jpg gave way to its edit, a-edit.jpg.")


def test_removing_an_edit_does_not_bring_its_original_in(library, tmp_path):
    kept(library, tmp_path / "in", {"a.jpg": picture(1), "a-edited.jpg": picture(2)})
    library.remove(library.photos()[0].id)
    library.add_all([tmp_path / "in"], restore=False)
    assert library.photos() == []


def test_a_photo_that_only_shares_a_name_is_no_original(library, tmp_path):
    names = ["FAMILY.JPG", "FAMILY~1.JPG", "a-edited.bmp", "a.png", "other/a.bmp", "x_20310102_101112~2.jpg"]
    originals = ["a.bmp", "x_20310102_101112.jpg"]
    files = {name: encoded(scene(seed), "BMP") for seed, name in enumerate(names + originals)}
    assert kept(library, tmp_path / "in", files) == names


def textured(size=(1200, 900)):
    grain = Image.frombytes("RGB", (200, 150), random.Random(0).randbytes(200 * 150 * 3))
    return Image.blend(scene(1, size), grain.resize(size, Image.Resampling.BICUBIC), 0.3)


@pytest.mark.parametrize("color", ["black", "white", "red"])
def test_two_shots_that_differ_in_a_speck_are_both_kept(library, upload, color):
    other = textured()
    ImageDraw.Draw(other).ellipse((500, 400, 510, 410), color)
    first, second = (upload(encoded(shot, quality=90)).photo for shot in (textured(), other))
    assert first != second
    copies = (upload(encoded(shot.resize((900, 675)))) for shot in (textured(), other))
    assert [(copy.outcome, copy.photo) for copy in copies] == [("duplicate", first), ("duplicate", second)]


def test_a_copy_is_the_same_picture_in_any_size_or_format(upload):
    upload(encoded(textured(), quality=95))
    copies = [
        ((1200, 900), "JPEG", 40),
        ((2400, 1800), "JPEG", 75),
        ((799, 599), "WEBP", 70),
        ((240, 180), "JPEG", 75),
    ]
    for size, kind, quality in copies:
        assert upload(encoded(textured().resize(size), kind, quality=quality)).outcome == "duplicate", size


def test_an_apple_library_gives_only_what_its_owner_sees(library, tmp_path):
    root = "Photos Library.photoslibrary"
    (database := tmp_path / "in" / root / "database").mkdir(parents=True)
    with closing(sqlite3.connect(database / "Photos.sqlite")) as db, db:
        db.execute("CREATE TABLE ZASSET (ZFILENAME, ZTRASHEDSTATE, ZHIDDEN)")
        db.executemany(
            "INSERT INTO ZASSET VALUES (?, ?, ?)", [(f"{ID}{n}.jpeg", n == 1, n == 2) for n in range(4)]
        )
    files = {f"{root}/originals/0/{ID}{n}.jpeg": picture(n) for n in range(4)}
    files[f"{root}/resources/derivatives/0/{ID}0_1_105_c.jpeg"] = picture(7)
    files[edit := f"{root}/resources/renders/0/{ID}3_1_201_a.jpeg"] = picture(8)
    assert kept(library, tmp_path / "in", files) == [f"{root}/originals/0/{ID}0.jpeg", edit]


def test_a_resized_copy_is_the_same_photo_and_the_larger_is_kept(library, tmp_path):
    blink = scene(1, size=(640, 480))
    ImageDraw.Draw(blink).ellipse((300, 200, 330, 230), "white", "black", 8)
    files = {"a.jpg": picture(1, (320, 240)), "b.jpg": picture(1), "c.jpg": encoded(blink)}
    assert kept(library, tmp_path / "in", files) == ["a.jpg", "c.jpg"]
    assert [photo.width for photo in library.photos()] == [640, 640]
    assert kept(library, tmp_path / "later", {"d.jpg": picture(1, (1280, 960))}) == []
    assert [photo.width for photo in library.photos()] == [640, 640]


def test_a_tall_pictures_thumbnail_shows_its_top_and_bottom(library):
    tall = Image.new("RGB", (300, 900), "gray")
    tall.paste("red", (0, 0, 300, 60))
    tall.paste("blue", (0, 840, 300, 900))
    photo = library.add(io.BytesIO(encoded(tall)), "tall.jpg", None).photo
    thumb = Image.open(io.BytesIO(library.index.picture(photo.id, "thumb")))
    assert (thumb.getpixel((120, 4))[0] > 200, thumb.getpixel((120, 176))[2] > 200) == (True, True)


def test_a_jpeg_is_added_if_it_lacks_only_its_end_marker_and_a_bmp_is_added(library, tmp_path):
    files = {"a.jpg": picture(1)[:-2], "b.jpg": picture(2)[:-900], "c.bmp": encoded(scene(3), "BMP")}
    assert kept(library, tmp_path / "in", files) == ["a.jpg", "c.bmp"]


def test_names_in_a_macs_zip_keep_their_letters(library, tmp_path):
    name = "Pin\u0303ata party.jpg".encode()
    with zipfile.ZipFile(file := tmp_path / "mac.zip", "w") as archive:
        archive.writestr("x" * len(name), picture(1))
    file.write_bytes(file.read_bytes().replace(b"x" * len(name), name))
    assert library.add_all([file])[0].photo.title == "Piñata party"
