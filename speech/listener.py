"""The whole path from sound to verdict, as it runs inside the ear's worker."""

from pathlib import Path

import numpy as np

from speech.grammar import Grammar, Heard
from speech.phrasebook import Phrasebook
from speech.recognizers import ACT, CONFIRM, Recognizer
from speech.samples import Samples
from speech.utterances import Utterance, UtteranceFinder

# Speech that is already under way as the host falls silent, and is soon over, is the host's own: the
# room's echo, or a Bluetooth speaker running late. Larger values also swallow a very prompt "yes".
ECHO_STARTS_WITHIN_S, ECHO_ENDS_WITHIN_S = 0.1, 0.5
PEAK = 0.5  # each utterance is brought to this level, so a far seat sounds like a near one


class Listener:
    def __init__(self, vosk_model: Path | None) -> None:
        self._recognizer: Recognizer
        if vosk_model:
            from speech.recognizers.kaldi import Vosk  # late, so that a broken Vosk spares the other

            self._recognizer = Vosk(vosk_model)
        else:
            from speech.recognizers.sphinx import Sphinx

            self._recognizer = Sphinx()
        self._finder = UtteranceFinder()
        self._book: Phrasebook | None = None
        self._after_own_voice = False

    def listen(self, grammar: Grammar | None) -> None:
        self._book = Phrasebook(grammar, self._recognizer.spell) if grammar else None

    def reset(self, after_own_voice: bool) -> None:
        self._finder.reset()
        self._after_own_voice = after_own_voice

    def feed(self, sound: Samples) -> tuple[list[Heard], bool]:
        """The utterances that ended within this sound, and whether someone is still talking."""
        found = [utterance for utterance in self._finder.feed(sound) if not self._is_echo(utterance)]
        return [self._judge(one, self._book) for one in found if self._book], self._finder.talking

    def _is_echo(self, utterance: Utterance) -> bool:
        return (
            self._after_own_voice
            and utterance.start < ECHO_STARTS_WITHIN_S
            and utterance.start + utterance.seconds < ECHO_ENDS_WITHIN_S
        )

    def _judge(self, utterance: Utterance, book: Phrasebook) -> Heard:
        ignored = Heard(verdict="ignore", seconds=utterance.seconds)
        if not utterance.whole or not book.phrases:  # an empty grammar can crash a recognizer
            return ignored
        level = np.abs(utterance.sound).max(initial=1e-4)
        reading = self._recognizer.read(utterance.sound * np.float32(PEAK / level), book)
        match = book.parse(reading.tokens)
        if match is None or reading.confidence < CONFIRM:
            return ignored
        return Heard(
            verdict="act" if reading.confidence >= ACT and not match.ambiguous else "confirm",
            meanings=match.meanings,
            words=match.words,
            seconds=utterance.seconds,
        )
