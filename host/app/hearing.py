"""Recordings and typed words go through the ear and the decider of a live game, with no device."""

from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from host.dialogue.understanding.context import Context
from host.dialogue.understanding.decider import Decider
from host.dialogue.understanding.decision import Decision
from host.dialogue.understanding.grammar import Meaning
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.proposals import typed, words_of
from host.dialogue.understanding.verdicts import Weighed
from speech.language.embedder import Embedder
from speech.recognition.ear import Ear
from speech.recognition.heard import EarReport
from speech.worker import Worker


class Hearing:
    """With no ear, it takes only typed words."""

    def __init__(self, ear: Ear | None) -> None:
        self._ear, self._idle = ear, Worker("MiniLM", "builtins:object")
        self.embedder = Embedder(ear.worker if ear else lambda: self._idle)
        self._weighed: list[Weighed] = []
        self._decider = Decider(Classifier(self.embedder), self._weighed.append)

    @property
    def transcribes(self) -> bool:
        return self._ear is None or self._ear.transcribes

    def of_text(self, text: str, context: Context, now: float) -> list[Decision]:
        self._weighed.clear()
        return self._decider.decide(EarReport([typed(text)]), context, now)

    def of_recording(
        self, path: Path, context: Callable[[], Context], began: float = 0, played: Path | None = None
    ) -> Iterator[tuple[EarReport[Meaning], list[Decision]]]:
        """The context is asked for at each step, so the grammar follows the game."""
        assert self._ear
        self._weighed.clear()
        self._decider.reset()
        for sound, output in self._ear.start_recording(path, played):
            now = context()
            report = self._ear.feed(sound, now.listening.grammar, output)
            yield report, self._decider.decide(report, now, began + report.now)

    def why(self) -> list[dict[str, object]]:
        """Returns each look at each stretch of the last input."""
        return list(map(_explained, self._weighed))

    def close(self) -> None:
        self._idle.close()


def _explained(weighed: Weighed) -> dict[str, object]:
    def rounded(figures: dict[str, object]) -> dict[str, object]:
        return {
            name: round(value, 2) if isinstance(value, float) else value for name, value in figures.items()
        }

    candidates = [
        {
            "moves": msgspec.to_builtins([[option.move for option in options] for options in one.moves]),
            "words": one.words,
            "probability": round(probability, 3),
            "evidence": rounded({k: v for k, v in one.evidence._asdict().items() if k != "stretch"}),
        }
        for probability, one in weighed.candidates
    ]
    found = {"words": words_of(weighed.heard), "decision": weighed.verdict, "candidates": candidates}
    return rounded(msgspec.structs.asdict(weighed.heard.stretch)) | found
