import struct

import pytest
from PIL import ExifTags, Image, ImageCms, ImageStat

from host.photos.limits import LARGEST_FILE
from tests.photos.files import difference, encoded, opened, png_claiming, scene, stored, write

KINDS = ["JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF", "GIF"]
UNDOING = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_90",
           7: "TRANSVERSE", 8: "ROTATE_270"}  # fmt: skip


@pytest.fixture
def imported(library, upload):
    def imported(data, size="full"):
        added = upload(data)
        assert added.outcome == "added", added.message
        return opened(library.index.picture(added.photo.id, size))

    return imported


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_is_recognized_by_content(library, upload, kind):
    photo = upload(encoded(scene(), kind), "misleading.mov").photo
    assert (photo.width, photo.height) == (320, 240)
    assert difference(opened(library.index.picture(photo.id, "full")), scene()) < 10


@pytest.mark.parametrize(("kind", "turn"), [*(("JPEG", n) for n in UNDOING), *((k, 6) for k in KINDS[1:-1])])
def test_photos_come_out_upright(imported, kind, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    sideways = scene().transpose(Image.Transpose[UNDOING[turn]])
    assert difference(imported(encoded(sideways, kind, exif=exif.tobytes())), scene()) < 10


@pytest.mark.parametrize(
    ("mode", "color", "kind", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 128), "PNG", (127, 127, 127)),
        ("I;16", 16448, "PNG", (64, 64, 64)),
        ("I;16B", 16448, "TIFF", (64, 64, 64)),
        ("F", 0.25, "TIFF", (64, 64, 64)),
        ("1", 1, "TIFF", (255, 255, 255)),
    ],
)
def test_colors_are_sane(imported, mode, color, kind, expected):
    picture = imported(encoded(Image.new(mode, (40, 30), color), kind))
    assert picture.getpixel((5, 5)) == pytest.approx(expected, abs=3)


def test_a_color_profile_is_applied_and_a_broken_one_ignored(imported):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    red = Image.new("RGB", (40, 30), "red")
    for profile, expected in ((swapped, (0, 0, 255)), (b"nonsense", (255, 0, 0))):
        assert imported(encoded(red, icc_profile=profile)).getpixel((5, 5)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_no_metadata_is_stored(library, upload, tmp_path, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "SECRET"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "SECRET"}
    data = encoded(scene(), kind, exif=exif.tobytes(), comment="SECRET", xmp=b"<x>SECRET</x>")
    assert b"SECRET" in data
    photo = upload(data).photo
    assert b"SECRET" not in stored(tmp_path / "library")
    for size in ("full", "thumb", "puzzle"):
        assert [name for name, _ in opened(library.index.picture(photo.id, size)).applist] == ["APP0"]


@pytest.mark.parametrize(
    ("size", "kept"),
    [((1, 1), (1, 1)), ((3, 900), (3, 900)), ((6400, 2), (3200, 1)), ((2400, 1800), (1600, 1200))],
)
def test_any_shape_is_kept_whole_and_gets_the_other_sizes(library, upload, size, kept):
    photo = upload(encoded(scene(size=size))).photo
    sizes = [opened(library.index.picture(photo.id, name)).size for name in ("full", "thumb", "puzzle")]
    assert sizes == [kept, (240, 180), (800, 600)]


@pytest.mark.parametrize("place", [(0, 500), (450, 250), (700, 0)])
def test_a_puzzle_is_cropped_to_where_there_is_something_to_see(imported, place):
    sky = Image.new("RGB", (1200, 900), "skyblue")
    sky.paste(scene(size=(500, 400)), place)
    puzzle = imported(encoded(sky), "puzzle").convert("L")
    for x, y in ((0, 0), (400, 0), (0, 300), (400, 300)):
        assert ImageStat.Stat(puzzle.crop((x, y, x + 400, y + 300))).stddev[0] > 20


def test_a_busy_picture_is_its_own_puzzle(imported):
    assert difference(imported(encoded(scene()), "puzzle"), scene(size=(800, 600))) < 10


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_cut_short_is_refused(library, upload, kind):
    data = encoded(scene(), kind)
    added = upload(data[: len(data) * 2 // 3], "half.jpg")
    assert (added.outcome, added.message) == ("refused", "half.jpg is damaged or cut short.")
    assert library.photos() == []


def progressive_claiming(side):
    jpeg = encoded(scene(), progressive=True)
    return jpeg.replace(struct.pack(">BHH", 8, 240, 320), struct.pack(">BHH", 8, side, side), 1)


@pytest.mark.parametrize(
    ("label", "data", "outcome", "reason"),
    [
        ("a.jpg", b"", "refused", "is empty"),
        ("a.jpg", b"<html>", "refused", "is not a JPEG"),
        ("a.png", png_claiming(10_000, 10_000), "refused", "is too large: 100 megapixels"),
        ("a.png", png_claiming(90_000, 90_000), "refused", "is too large"),
        ("a.jpg", progressive_claiming(10_000), "refused", "is too large: 100 megapixels"),
        ("a.jpg", b"\0\0\0\x14ftypqt  ", "skipped", "is a video"),
        ("a.jpg.json", b"{}", "skipped", "is not a photo"),
        ("a.dng", b"II*\0", "skipped", "is a camera's raw file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_added_is_named_with_the_reason(upload, label, data, outcome, reason):
    added = upload(data, label)
    assert (added.outcome, added.photo) == (outcome, None)
    assert added.message.startswith(f"{label} {reason}")


def test_an_oversized_file_is_refused(library, tmp_path):
    with write(tmp_path / "big", encoded(scene())).open("ab") as file:
        file.truncate(LARGEST_FILE + 1)
    with (tmp_path / "big").open("rb") as file:
        assert library.add(file, "big.jpg", None).message.startswith("big.jpg is too large: 121 MB")


@pytest.mark.full
def test_a_200_megapixel_jpeg_fits(imported):
    assert difference(imported(encoded(scene(size=(16320, 12240))), "thumb"), scene(size=(240, 180))) < 15


@pytest.mark.full
def test_a_63_megapixel_heic_panorama_fits(imported):
    heic = encoded(scene(size=(16382, 3852)), "HEIF", quality=30, enc_params={"preset": "ultrafast"})
    panorama = imported(heic)
    assert difference(panorama, scene(size=panorama.size)) < 10
    assert panorama.width / panorama.height == pytest.approx(16382 / 3852, abs=0.01)
