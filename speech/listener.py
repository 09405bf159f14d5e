"""The whole path from sound to verdict, as it runs inside the ear's worker."""

from pathlib import Path

import numpy as np

from speech.grammar import Grammar, Heard
from speech.phrasebook import Phrasebook
from speech.pronounce import distance
from speech.recognizers import ACT, CONFIRM, Recognizer
from speech.samples import Samples
from speech.utterances import Utterance, UtteranceFinder

# Speech that is already under way as the host falls silent may be its own: the room's echo, or a Bluetooth
# speaker running late. It may as well be a prompt answer, so it is dropped only if it is a mere scrap, or
# ends on the host's last word. Larger values cover slower speakers, and swallow more prompt answers.
ECHO_STARTS_WITHIN_S = 0.1
ECHO_SCRAP_S, ECHO_ENDS_WITHIN_S = 0.25, 1.0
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
        self._own_words: tuple[str, ...] = ()

    def listen(self, grammar: Grammar | None) -> None:
        self._book = Phrasebook(grammar, self._recognizer.spell) if grammar else None

    def reset(self, own_words: tuple[str, ...]) -> None:
        self._finder.reset()
        self._own_words = own_words

    def feed(self, sound: Samples) -> tuple[list[Heard], bool]:
        """The utterances that ended within this sound, and whether someone is still talking."""
        found = self._finder.feed(sound)
        judged = [(utterance, self._judge(utterance, self._book)) for utterance in found if self._book]
        return [heard for one, heard in judged if not self._is_echo(one, heard)], self._finder.talking

    def _is_echo(self, utterance: Utterance, heard: Heard) -> bool:
        end = utterance.start + utterance.seconds
        if not self._own_words or utterance.start > ECHO_STARTS_WITHIN_S or end > ECHO_ENDS_WITHIN_S:
            return False
        if end < ECHO_SCRAP_S or heard.verdict == "ignore":
            return True
        return any(distance(heard.words.split()[-1], word) <= 1 for word in self._own_words)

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
