"""The family's own photos at the party, and the album."""

from contextlib import closing

import pytest

from host.app import checkup
from host.dialogue import wording
from host.party.store import Store
from host.photos.library import Library, index
from tests.hosting import FOUR, TABLE, Hosted, awkward_at
from tests.pictures import jpeg


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "photos")) as library:
        yield library


def upload(table, who, seed, name="IMG_0001.jpg"):
    assert table.get(who, f"/api/photos?name={name}", "POST", jpeg(seed)).json["ok"]
    return table.get(who, "/api/photos").json["photos"][0]["id"]


def can_see(table, photo):
    everyone = (*FOUR, TABLE, "stranger")
    return [who for who in everyone if table.get(who, f"/api/picture/{photo}/thumb").status_code == 200]


def test_own_photos_come_first_and_stay_hidden_until_played(library):
    table = Hosted(*FOUR, library=library)
    photos = {upload(table, "Tom", 1, "Walrus day.jpg"), upload(table, "Tom", 2, "Secret yacht.jpg")}
    table.do(TABLE, "start")
    (hidden,) = photos - {table.state.round.card}
    title = library.index.photo(hidden).title
    assert can_see(table, table.state.round.card) == [*FOUR, TABLE]
    assert can_see(table, hidden) == ["Tom"]
    assert hidden.encode() not in table.get("Maria").data
    assert title.encode() not in table.get("Maria").data + table.get("Maria", "/api/photos").data
    table.do(TABLE, "new_photo")
    assert can_see(table, hidden) == [*FOUR, TABLE]
    assert title in " ".join(table.said)


def test_a_photo_added_during_a_game_is_played_next_and_a_removed_one_never(library):
    table = awkward_at("roll", library=library)
    kept, removed = upload(table, "Tom", 1), upload(table, "Tom", 2)
    assert table.get("Jo", f"/api/photos/{removed}", "DELETE").status_code == 403
    assert table.get("Maria", f"/api/photos/{removed}", "PUT", "Mine now").status_code == 403
    assert table.get("Maria", f"/api/photos/{removed}", "DELETE").json["ok"]
    assert table.get("Tom", f"/api/photos/{kept}", "PUT", "<i>Our llama</i>").json["ok"]
    table.do(TABLE, "new_photo")
    assert table.view()["cards"][table.state.round.card]["caption"] == "<i>Our llama</i>"
    assert removed not in table.state.pile
    assert len(set(table.state.board)) == 62


def test_foto_feud_uses_own_photos_and_shows_none_that_is_still_in_the_deck(library):
    table = Hosted(*FOUR, library=library, game="feud")
    photos = {upload(table, "Tom", seed) for seed in range(12)}
    table.do(TABLE, "start")
    assert set(table.state.pictures) < photos
    unseen = [
        p for n, p in enumerate(table.state.pictures) if all(f"{n}-{q}" in table.state.deck for q in range(4))
    ]
    assert unseen
    assert not any(photo.encode() in table.get("Maria").data for photo in unseen)


def test_a_damaged_upload_is_named_with_the_reason(library):
    reply = Hosted("Tom", library=library).get("Tom", "/api/photos?name=broken.jpg", "POST", jpeg(1)[:900])
    assert reply.status_code == 422
    assert reply.json["message"].startswith("broken.jpg ")
    assert library.photos() == []


def test_a_short_file_of_questions_is_filled_up_from_the_classic_menu():
    classic = {question["text"] for question in wording.content()["awkward"]["menus"]["classic"]}
    menu = awkward_at("roll", questions=["Why?", "Who?"], menu="ours").state.menu
    assert (menu[:2], len(classic.intersection(menu[2:]))) == (("Why?", "Who?"), 18)
    many = [f"Question {n}?" for n in range(30)]
    assert len(set(awkward_at("roll", questions=many, menu="ours").state.menu) & set(many)) == 20
    assert Hosted("Tom").refused("Tom", "choose", setting="menu", choice="ours") == "no_such_choice"


def test_the_album_holds_revealed_rounds_only_with_players_text_as_text():
    table = awkward_at("write", people=("<b>Al</b>", "Tom", "Jo"))
    question = table.view()["match"]["game"]["question"]
    for name, text in zip(table.writers, ["<script>x</script>", "soup"], strict=True):
        table.do(name, "write", text=text)
    table.do(TABLE, "favorite", answer=1)
    table.do(TABLE, "guess", answer=1, author=table.state.round.answer(2).author)
    table.do(TABLE, "lock")
    table.do(TABLE, "roll")
    for name in table.writers:
        table.do(name, "write", text=f"never revealed {name}")
    assert table.get("Tom", "/api/album").status_code == 404
    table.do(TABLE, "end_game")
    album = table.get("Tom", "/api/album").text
    for part in (
        "&lt;script&gt;x",
        "soup",
        "★ Favorite",
        "Won by",
        "data:image/jpeg",
        question.split("'")[0],
    ):
        assert part in album
    for part in ("<script", "<b>Al", "never revealed", "http"):
        assert part not in album.replace("http-equiv", "").split("data:image")[0] + album.rsplit('" alt=')[-1]


@pytest.mark.parametrize(
    ("method", "path", "statuses"),
    [
        ("GET", "/", (200, 200, 200, 200)),
        ("GET", "/<string(length=4):code>", (200, 200, 200, 200)),
        ("GET", "/table/<token>", (200, 200, 200, 200)),
        ("GET", "/static/<path:filename>", (200, 200, 200, 200)),
        ("GET", "/api/help", (200, 200, 200, 200)),
        ("GET", "/api/labels", (200, 200, 200, 200)),
        ("GET", "/api/view", (200, 200, 200, 200)),
        ("GET", "/api/qr", (403, 200, 200, 200)),
        ("GET", "/api/album", (403, 200, 200, 200)),
        ("GET", "/api/picture/<card_id>/<size>", (403, 200, 200, 200)),
        ("GET", "/api/photos", (403, 200, 200, 200)),
        ("POST", "/api/photos", (403, 200, 200, 200)),
        ("PUT", "/api/photos/<photo_id>", (403, 403, 403, 403)),
        ("DELETE", "/api/photos/<photo_id>", (403, 200, 403, 200)),
        ("GET", "/api/sound", (403, 404, 403, 404)),
        ("PUT", "/api/sound", (403, 404, 403, 404)),
        ("POST", "/api/sound/scan", (403, 404, 403, 404)),
        ("POST", "/api/whisper", (403, 403, 400, 400)),  # A phone gets as far as its text being checked.
        ("POST", "/api/move", (403, 200, 409, 200)),
    ],
)
def test_every_route_gives_a_stranger_the_table_a_player_and_the_organizer_only_what_is_theirs(
    library, request, method, path, statuses
):
    table = awkward_at("place", library=library)
    table.do(TABLE, "end_game")
    app = table.web.application
    walked = {case[:2] for case in request.function.pytestmark[0].args[1]}
    assert walked == {
        (m, rule.rule) for rule in app.url_map.iter_rules() for m in rule.methods - {"HEAD", "OPTIONS"}
    }
    fills = {
        "<string(length=4):code>": "ZZZZ",
        "<token>": "guess",
        "<path:filename>": "app.js",
        "<size>": "thumb",
    }
    fills |= {
        "<card_id>": table.state.round.card,
        "<photo_id>": upload(table, "Jo", 1) if "photo_id" in path else "",
    }
    for blank, value in fills.items():
        path = path.replace(blank, value)
    for who, status in zip(("stranger", TABLE, "Tom", "Maria"), statuses, strict=True):
        if path == "/api/move":
            response = table.post(
                who, table.envelope(who, "move_up", seat=table.party.seats[-1].id) | {"code": ""}
            )
        else:
            response = table.get(who, path, method, jpeg(2) if path == "/api/photos" else "A title")
        with response:
            assert (who, response.status_code) == (who, status)
            assert who != "stranger" or b"Maria" not in response.data
            assert b"ACFH" not in response.data or who != "stranger"


def test_a_library_that_cannot_be_read_is_reported_plainly(library):
    table = awkward_at("roll", library=library)
    photo = upload(table, "Tom", 1)
    library.close()
    for path in ("/api/photos", f"/api/picture/{photo}/full"):
        assert table.get("Tom", path).json["reason"] == "disk_trouble"
    assert table.get("Tom", f"/api/picture/{table.state.round.card}/full").status_code == 200


def listed(table, who):
    return table.get(who, "/api/photos").json["photos"]


def test_a_photo_stays_its_owners_after_they_rejoin_and_never_becomes_a_new_guests(library):
    table = Hosted(*FOUR, library=library)
    photo = upload(table, "Tom", 1)
    table.do("Tom", "remove", person=table.person("Tom"))
    assert [(one["from"], "title" in one) for one in listed(table, "Maria")] == [("Tom", False)]
    table.do("Tom", "join", name="Tommy")
    assert [one["mine"] for one in listed(table, "Tom")] == [True]
    afresh = Hosted("Ann", "Bob", library=library, party=Store(None).party())
    assert listed(afresh, "Bob") == []
    assert afresh.get("Bob", f"/api/picture/{photo}/thumb").status_code == 404


def test_the_table_screen_can_title_what_it_added(library):
    table = Hosted(*FOUR, library=library)
    assert table.get(TABLE, f"/api/photos/{upload(table, TABLE, 1)}", "PUT", "The lake").json["ok"]


def test_a_new_photo_comes_next_however_many_are_waiting(library):
    table = Hosted(*FOUR, library=library)
    for seed in range(70):
        upload(table, "Tom", seed)
    table.do(TABLE, "start")
    newest = upload(table, "Jo", 100)
    table.do(TABLE, "new_photo")
    assert table.state.round.card == newest


def test_the_organizer_sees_played_photos_and_removing_one_takes_its_page(library):
    table = awkward_at("roll", library=library)
    photo = upload(table, "Tom", 1, "Walrus day.jpg")
    table.do(TABLE, "new_photo")
    table.play_round()
    table.listen()
    table.do(TABLE, "end_game")
    table.do(TABLE, "start")
    assert [(one["played"], one["title"]) for one in listed(table, "Maria")] == [(True, "Walrus day")]
    assert table.get("Maria", f"/api/picture/{photo}/thumb").status_code == 200
    assert "round 1 by" in table.get("Jo", "/api/album").text
    assert table.get("Maria", f"/api/photos/{photo}", "DELETE").json["ok"]
    assert "round 1 by" not in table.get("Jo", "/api/album").text


def test_a_very_long_file_name_is_cut_short(library):
    reply = Hosted("Tom", library=library).get(
        "Tom", f"/api/photos?name={'a.bc' * 3700}.jpg", "POST", jpeg(1)
    )
    assert reply.json["ok"]
    assert len(reply.json["message"]) < 300


def test_a_damaged_page_in_the_library_stops_no_game_and_the_doctor_finds_it(tmp_path):
    with closing(Library(tmp_path / "photos")) as library:
        table = Hosted(*FOUR, library=library, folder=tmp_path)
        upload(table, "Tom", 1)
        table.do(TABLE, "start")
        table.store.close()
    with (tmp_path / "photos" / index.FILE_NAME).open("r+b") as file:
        file.seek(4096)  # The second page is the table of photos.
        file.write(b"\xff" * 4096)
    with closing(Library(tmp_path / "photos")) as library:
        table = Hosted(library=library, folder=tmp_path)
        assert table.get("Tom").status_code == 200
        table.do(TABLE, "end_game")
        table.do(TABLE, "start")
    assert [finding.fine for finding in checkup._photos(tmp_path / "photos")] == [False]
