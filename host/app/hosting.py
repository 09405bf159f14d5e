"""Hosts the saved party until it is stopped."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

from host.app import data_folder, prefetch, serving
from host.app.application import Application
from host.app.resources import built_in_deck
from host.app.sound_choices import SoundChoices
from host.games import GAMES
from host.party import moves
from host.party.loop import Loop
from host.party.moves import Request
from host.party.state import HOST
from host.photos.decks import Decks
from host.photos.library import Library

NOBODY_JOINED_S, PHOTO_CHECK_S = 60.0, 5.0
NEW_EVENING_S, DATE_CHECK_S = 12 * 3600, 15.0


def host_party(
    folder: Path,
    listen: str,
    port: int | None,
    sound: SoundChoices | None,
    questions: Sequence[str],
    add_photos: Callable[[Library], object],
    *,
    offline: bool,
) -> None:
    with ExitStack() as stack:
        stack.enter_context(data_folder.claim(folder))
        store = stack.enter_context(closing(data_folder.open_store(folder)))
        library = stack.enter_context(closing(data_folder.open_library(folder)))
        listener = serving.bind(listen, port, store.links())
        add_photos(library)
        app = Application(Loop(), store, Decks(built_in_deck(), library), questions=questions)
        if sound:
            sound = sound._replace(voice_folder=folder / "voice")
            stack.enter_context(closing(app)).open_sound(sound, offline=offline, listen=True)
        else:
            print("Audio is off: captions and taps only.")
        app.loop.post(lambda: _greet(app))
        serving.serve_pages(app, listen, listener, library)
        threading.Thread(target=prefetch.draw_ahead, args=(app,), daemon=True).start()
        serving.run_until_stopped(app)


def _greet(app: Application) -> None:
    host = app.host

    def check_the_date() -> None:
        """A laptop may have slept all night, so this comes before every move, as well as on a timer."""
        if app.store.idle_seconds() > NEW_EVENING_S:
            host.submit(Request(HOST, moves.NewEvening(date.today().isoformat())))
        app.loop.set_timer("date", DATE_CHECK_S, check_the_date)

    def check_for_guests() -> None:
        if not host.party.people:
            print(
                host.teller.lines("talk.nobody_joined")[0].text,
                "A firewall on this machine can block it too.",
            )
            host.teller.announce("talk.nobody_joined")

    def check_the_photos() -> None:
        app.replace_removed_photos()
        app.loop.set_timer("photos", PHOTO_CHECK_S, check_the_photos)

    check_the_date()
    host.before_request = check_the_date
    host.narrator.hold(host.party.paused)
    check_the_photos()
    app.when_ready(host.teller.greet)
    for game in GAMES.values():
        if game.writing.own_questions:
            (setting, own), given = game.writing.own_questions, bool(app.resources.own_questions)
            if given != (host.party.settings_of(game)[setting] == own):
                host.submit(
                    Request(HOST, moves.Choose(setting, own if given else game.settings.choices[setting][0]))
                )
    app.loop.set_timer("nobody joined", NOBODY_JOINED_S, check_for_guests)
