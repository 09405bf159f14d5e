"""The first words of the host's answer to a spoken move, so that they can be rendered before it is made."""

from collections import Counter
from collections.abc import Iterable, Iterator

from host.dialogue import commands
from host.dialogue.story import Story
from host.dialogue.wording import Line, spoken_list
from host.games.game import Move, NotAllowed, Saying
from host.party import moves, rules
from host.party.change import Supplies
from host.party.moves import Request
from host.party.state import VOICE, Match, Party, prompt_id

PER_KIND = 6  # of move; more keeps the voice busy with replies that will never be wanted


def is_final(party: Party, move: Move, supplies: Supplies) -> bool:
    """Whether a legal move cannot be undone."""
    if isinstance(move, commands.Command | moves.PartyMove):
        return move in (moves.Start(), moves.StartFresh())
    return not rules.apply(party, Request(VOICE, move, prompt_id(party.match)), supplies)[0].undo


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
    story: Story, party: Party, supplies: Supplies, sayings: Iterable[Saying]
) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for saying in sayings:
        if isinstance(saying.move, commands.Command) or seen[saying.key] >= PER_KIND:
            continue
        try:
            after, steps = rules.apply(party, Request(VOICE, saying.move, prompt_id(party.match)), supplies)
        except NotAllowed:
            continue
        seen[saying.key] += 1
        rehearsal = story.rehearsal()
        if is_final(party, saying.move, supplies):
            label = rehearsal.label(party, party.match, saying)
            lines = asking(rehearsal, party, party.match, "beat", (label,), saying.key)
        else:
            lines = [beat.line for beat in rehearsal.beats(after, steps[:1]) if beat.line]
        yield from (line.text for line in lines[:1])
