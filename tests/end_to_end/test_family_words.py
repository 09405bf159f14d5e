"""A phone adds a question, and names a photo."""

from contextlib import closing

from playwright.sync_api import expect

from host.photos.library import Library
from tests.end_to_end.pages import inspect, tap
from tests.end_to_end.stills import Still
from tests.hosting import FOUR, Hosted
from tests.photos.files import encoded, scene


def test_a_guest_adds_changes_and_removes_a_question(pages):
    tom = Still(pages, table := Hosted(*FOUR), "Tom", 320, 568)
    page = tom.page
    tap(page, "Add your own questions")
    page.get_by_label("Your question", exact=True).fill("Who <b>did</b> it?")
    tap(page, "Add it")
    expect(page.get_by_label("Your question", exact=True)).to_have_value("")
    expect(tom.show().locator(".own-question")).to_contain_text("Who <b>did</b> it?")
    inspect(page, "own-questions")
    tap(page, "Change it")
    page.get_by_label("Change your question").fill("Why the hat?")
    tap(page, "Save")
    expect(page.get_by_label("Change your question")).to_have_count(0)
    assert [question.text for question in table.party.questions] == ["Why the hat?"]
    tap(page, "Remove")
    with page.expect_response("**/api/move"):
        tap(page, "Yes, remove it")
    assert table.party.questions == ()


def test_a_new_photo_is_named_or_skipped_in_one_step(pages, tmp_path):
    with closing(Library(tmp_path)) as library:
        tom = Still(pages, table := Hosted(*FOUR, library=library), "Tom", 320, 568)
        with tom.page.expect_response("**/api/photos"):
            tap(tom.page, "Add your own photos")
        for seed in range(2):
            table.get("Tom", "/api/photos?name=IMG_1.jpg", "POST", encoded(scene(seed)))
        name = tom.show().get_by_label("What shall we call this one?")
        name.fill("The big splash")
        inspect(tom.page, "naming-a-photo")
        tap(tom.page, "Save")
        expect(name).to_have_value("")
        tap(tom.page, "Skip")
        expect(name).to_have_count(0)
        assert [photo.caption for photo in library.photos()] == ["The big splash", "Tom's number two photo"]
