"""What `demo` and `tutorial` share: a party that is never saved, with its transcript printed."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from host.app import serving
from host.app.application import Application
from host.app.errors import Mistake
from host.app.music import MusicChooser
from host.app.recording import recorder
from host.app.resources import built_in_deck
from host.app.sound_choices import SoundChoices
from host.dialogue.narration.script import Line
from host.dialogue.wording import spoken_list
from host.games import GAMES
from host.party.loop import InstantLoop, Loop
from host.party.state import Party
from host.party.store import Store


class ShowOptions(NamedTuple):
    fast: bool
    record: Path | None
    listen: str
    port: int | None
    sound: SoundChoices
    no_audio: bool
    offline: bool


def require_game(game: str) -> None:
    if game not in GAMES:
        raise Mistake(f"There is no game called {game!r}: choose {spoken_list(list(GAMES), 'or')}.")


def show(party: Party, options: ShowOptions, begin: Callable[[Application], None], *, listens: bool) -> Party:
    """Runs until whatever `begin` starts has been played and told."""
    store = Store(None)
    store.save(party)
    with ExitStack() as stack:
        keep = stack.enter_context(recorder(options.record, options.sound.voice, offline=options.offline))

        def on_line(line: Line) -> None:
            if line.text:
                print(line.text)
            keep(line, music.tune())

        app = Application(InstantLoop() if options.fast else Loop(), store, built_in_deck(), on_line)
        music = MusicChooser(app.host)
        app.loop.post(lambda: begin(app))
        app.loop.post(lambda: _stop_when_told(app, begun=False))
        if options.fast:
            app.loop.run()
        else:
            listener = serving.bind(options.listen, options.port, store.links())
            app.host.on_microphone(listens and not options.no_audio)
            if not options.no_audio:
                stack.callback(app.close)
                app.open_sound(options.sound, offline=options.offline, listen=listens)
            serving.serve_pages(app, options.listen, listener)
            serving.run_until_stopped(app)
    return app.host.party


def _stop_when_told(app: Application, *, begun: bool) -> None:
    playing = app.host.party.playing is not None
    if begun and not playing and app.host.narrator.idle:
        app.loop.stop()
    else:
        app.loop.set_timer("showing", 0.5, lambda: _stop_when_told(app, begun=begun or playing))
