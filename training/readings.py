"""The real ear hears every scene once. What it reported is kept, since hearing is most of the work."""

import pickle
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from host.dialogue.understanding.examples import examples
from speech.recognition.ear import STEP, Ear
from speech.recognition.grammar import Grammar
from speech.recognition.heard import EarReport
from training import corpus, tables
from training.scenes import Mixer, Scene

Reading = tuple[Scene, list[EarReport]]


def reports(ear: Ear, scene: Scene, grammar: Grammar) -> Iterator[EarReport]:
    ear.reset(new_room=True)
    for at in range(0, len(scene.sound), STEP):
        played = None if scene.played is None else scene.played[at : at + STEP, None].repeat(2, axis=1)
        yield ear.feed(scene.sound[at : at + STEP], grammar, played)


def _without_the_requests(grammar: Grammar) -> Grammar:
    """The transcripts must not lean toward the very sentences that are being said."""
    said = {
        text
        for pairs in examples().values()
        for as_written, text in pairs
        if corpus.part_of(as_written) == "decision"
    }
    kept = (
        line for line in grammar.expected.sentences.splitlines() if line.removeprefix("pixie ") not in said
    )
    return replace(grammar, expected=replace(grammar.expected, sentences="\n".join(kept)))


def readings(mixer: Mixer, engine: str, work: Path) -> list[Reading]:
    file = work / "readings" / f"{engine}-{mixer.table}-{mixer.seed}.pickle"
    if not file.exists():
        grammar = _without_the_requests(tables.table_at(mixer.table).host.listening().grammar)
        with closing(Ear(engine)) as ear:
            found = [
                (scene.without_sound(), [one for one in reports(ear, scene, grammar) if one.heard])
                for scene in mixer.scenes()
            ]
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(pickle.dumps(found))
    return pickle.loads(file.read_bytes())
