"""`partyhost`: hosts a party."""

from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import typer

from host.cli import options, serving
from host.cli.evening import Evening, built_in_deck
from host.party.loop import Loop
from host.party.store import Store

NOBODY_JOINED_S = 60.0


def party(
    context: typer.Context,
    listen: options.Listen = options.EVERY_ADDRESS,
    port: options.Port = None,
    voice: options.VoiceName = None,
    engine: options.Engine = None,
    no_audio: options.NoAudio = False,
    data_dir: options.DataDir = None,
    offline: options.Offline = False,
) -> None:
    """Host a party: a talking host for family photo games. Ctrl-C stops it, and nothing is lost."""
    common = options.common(context, data_dir, offline)
    if context.invoked_subcommand:
        return
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(common.data_dir)))
        store.claim()
        listener = serving.bind(listen, port, store.links())
        evening = Evening(Loop(), store, built_in_deck())
        if no_audio:
            print("Audio is off: captions and taps only.")
        else:
            stack.enter_context(
                serving.open_room(evening, voice, engine, offline=common.offline, listen=True)
            )
        serving.open_doors(evening, store, listen, listener)
        evening.loop.post(lambda: _greet(evening))
        serving.run_until_stopped(evening)


def _greet(evening: Evening) -> None:
    host = evening.host

    def check_for_guests() -> None:
        if not host.party.people:
            print(host.lines("talk.nobody_joined")[0].text, "A firewall on this machine can block it too.")
            host.announce("talk.nobody_joined")

    host.greet()
    if not serving.has_display() and not host.party.people:
        link = urlsplit(evening.join_url)
        host.announce("talk.address", address=link.netloc, code=" ".join(link.path[1:]))
    evening.loop.set_timer("nobody joined", NOBODY_JOINED_S, check_for_guests)
