"""Chooses the music, by what the table has been told and by the games' contract alone."""

from host.dialogue.conversation.states import Idle
from host.dialogue.host import Host


class MusicChooser:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._celebrated: int | None = None  # She has told the finale of the match with this number.

    def tune(self) -> str | None:
        """Call this after every job, so that it sees the finale end."""
        host, shown, talk = self._host, self._host.narrator.shown, self._host.conversation
        if shown and host.narrator.idle:
            self._celebrated = shown.number if shown.over else None
        needs_an_answer = not isinstance(talk.state, Idle) or talk.situation.now < talk.held_until
        if needs_an_answer or host.party.paused or host.party.setting("music") == "off":
            return None
        if shown is None:
            return "lobby"
        if shown.over:
            return "lobby" if shown.lesson or shown.number == self._celebrated else "finale"
        # She asks the mover aloud. Anyone else that a game waits for is busy with a phone.
        prompt = shown.prompt
        return (
            "writing" if prompt.waiting and prompt.mover not in prompt.waiting and not shown.lesson else None
        )
