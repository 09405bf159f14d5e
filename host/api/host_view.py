"""Every page shows the host's caption, whether it is listening, and what it heard."""

from msgspec import to_builtins

from host.api.running_party import PageState
from host.dialogue.wording import ENGLISH, host_name
from host.dialogue.wording.languages import translate
from host.games.game import View
from host.party.rights import may_hold
from host.party.state import Sender


def host_view(state: PageState, sender: Sender, language: str = ENGLISH) -> View:
    scene, sound = state.scene, state.sound
    pending = to_builtins(scene.pending, enc_hook=lambda text: translate(text, language))
    return {
        "name": host_name(),
        "caption": translate(scene.caption, language),
        "event": scene.event and {"id": scene.event[0], **to_builtins(scene.event[1])},
        "reactions": scene.reactions,
        "speaking": scene.speaking,
        "busy": scene.busy,
        "ready": sound.ready,
        "speaker": sound.speaker,
        "microphone": sound.microphone,
        "interruptible": sound.interruptible,
        "voices": sound.voices,
        "talking": sound.talking,
        "heard": scene.heard,
        "sound_checked": scene.sound_checked,
        "learns_names": scene.learns_names,
        "pending": pending,
        "hold": sound.microphone and may_hold(state.party, sender),
        "download": state.download,
    }
