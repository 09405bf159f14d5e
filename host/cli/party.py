"""`partyhost`: hosts a party."""

import threading
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from host.app import data_folder, prefetch, serving
from host.app.application import Application, built_in_deck
from host.app.question_file import read_questions
from host.cli import options
from host.cli.photos import import_photos
from host.party import moves
from host.party.loop import Loop
from host.party.moves import Request
from host.party.state import HOST
from host.photos.decks import Decks

NOBODY_JOINED_S = 60.0
NEW_EVENING_S = 12 * 3600


def party(
    context: typer.Context,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    photos: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Add the photos in this folder or zip first.")
    ] = None,
    questions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own questions, one per line.")
    ] = None,
    voice: options.VoiceName = None,
    engine: options.Engine = None,
    speaker: options.Speaker = None,
    microphone: options.Microphone = None,
    no_audio: options.NoAudio = False,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Host a party: a talking host for family photo games. Ctrl-C stops it, and nothing is lost."""
    common = options.common(context, data_dir, offline)
    if context.invoked_subcommand:
        return
    own_questions = read_questions(questions.expanduser()) if questions else []
    with ExitStack() as stack:
        stack.enter_context(data_folder.claim(common.data_dir))
        store = stack.enter_context(closing(data_folder.open_store(common.data_dir)))
        library = stack.enter_context(closing(data_folder.open_library(common.data_dir)))
        listener = serving.bind(listen, port, store.links())
        if photos:
            import_photos(library, photos)
        decks = Decks(built_in_deck(), library)
        app = Application(Loop(), store, decks, questions=own_questions)
        if no_audio:
            print("Audio is off: captions and taps only.")
        else:
            sound = options.SoundChoices(voice, engine, speaker, microphone)
            stack.enter_context(serving.open_room(app, sound, offline=common.offline, listen=True))
        app.loop.post(lambda: _greet(app, own_questions=bool(own_questions)))
        serving.open_doors(app, listen, listener, library)
        threading.Thread(target=prefetch.keep_ahead, args=(app, decks), daemon=True).start()
        serving.run_until_stopped(app)


def _greet(app: Application, *, own_questions: bool) -> None:
    host = app.host

    def check_the_date() -> None:
        """Again and again, for a Raspberry Pi that is never switched off."""
        if app.store.idle_seconds() > NEW_EVENING_S:
            host.submit(Request(HOST, moves.NewEvening(date.today().isoformat())))
        app.loop.set_timer("date", 600, check_the_date)

    def check_for_guests() -> None:
        if not host.party.people:
            print(host.lines("talk.nobody_joined")[0].text, "A firewall on this machine can block it too.")
            host.announce("talk.nobody_joined")

    check_the_date()
    host.greet()
    if own_questions != (host.party.setting("menu") == "ours"):
        host.submit(Request(HOST, moves.Choose("menu", "ours" if own_questions else "classic")))
    app.loop.set_timer("nobody joined", NOBODY_JOINED_S, check_for_guests)
