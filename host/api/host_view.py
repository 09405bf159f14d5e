"""The host's own corner of every page: its caption, whether it is listening, and what it heard."""

from host.dialogue.host import Scene
from host.dialogue.wording import host_name
from host.games.game import View
from host.party.rights import may_hold
from host.party.state import Sender
from speech.status import SpeechStatus


def host_view(scene: Scene, sound: SpeechStatus, sender: Sender) -> View:
    pending = scene.pending
    return {
        "name": host_name(),
        "caption": scene.caption,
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
        "pending": pending and {"kind": pending.kind, "labels": pending.labels},
        "hold": sound.microphone and may_hold(scene.party, sender),
    }
