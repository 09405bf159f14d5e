"""The first words of the host's answer to a spoken move, so that they can be rendered before it is made."""

from collections import Counter
from collections.abc import Iterable, Iterator

from host.dialogue import commands
from host.dialogue.narration.story import Story
from host.dialogue.wording import Line, spoken_list
from host.games.game import Intent, Move, NotAllowed
from host.party import moves, rules
from host.party.change import Resources
from host.party.moves import Request
from host.party.state import VOICE, Match, Party, prompt_id

PER_KIND = 6  # of move; more keeps the voice busy with replies that will never be wanted


def is_final(party: Party, move: Move, resources: Resources) -> bool:
    """Whether a legal move cannot be undone."""
    if isinstance(move, commands.Command | moves.PartyMove):
        return move in (moves.Start(), moves.StartFresh())
    return not rules.apply(party, Request(VOICE, move, prompt_id(party.match)), resources)[0].undo


def asking(
    story: Story, party: Party, shown: Match | None, kind: str, labels: tuple[str, ...], key: str
) -> list[Line]:
    """What the host says before it makes a move: `kind` names a line under `talk`."""
    script = story.script(party, shown)
    if kind == "beat" and script.has(f"beats.{key}"):
        return script.lines(f"beats.{key}", {"label": labels[0]})
    label = spoken_list(labels, "or" if kind == "which" else "and")
    return script.lines(f"talk.{kind}", {"label": label, "Label": label[0].upper() + label[1:]})


def likely_replies(
    story: Story, party: Party, resources: Resources, intents: Iterable[Intent]
) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for intent in intents:
        if isinstance(intent.move, commands.Command) or seen[intent.key] >= PER_KIND:
            continue
        try:
            after, steps = rules.apply(party, Request(VOICE, intent.move, prompt_id(party.match)), resources)
        except NotAllowed:
            continue
        seen[intent.key] += 1
        rehearsal = story.rehearsal()
        if is_final(party, intent.move, resources):
            label = rehearsal.label(party, party.match, intent)
            lines = asking(rehearsal, party, party.match, "beat", (label,), intent.key)
        else:
            lines = [beat.line for beat in rehearsal.beats(after, steps[:1]) if beat.line]
        yield from (line.text for line in lines[:1])
