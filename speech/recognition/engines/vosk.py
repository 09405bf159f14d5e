"""Held to a grammar, Vosk is sure of a move in much other talk.

So it is given decoys, and each phrase is scored against what it hears without the grammar.
"""

import contextlib
import functools
import json

import vosk

from speech.audio.samples import HEARING_RATE, Samples, to_pcm
from speech.language import pronounce
from speech.recognition.engines import Engine, Reading
from speech.recognition.phrasebook import Phrasebook, Tokens

# Wrong words often get a confidence of 1, so the shortfall also goes by the free reading. It is this if
# that has nothing of the phrase in it, which is about what PocketSphinx gives for other talk.
NOTHING_ALIKE = 7.0
ALL_ALIKE = (
    1.2  # Vosk scores a rhyme as well as the word itself, so only a perfect match is acted on unasked.
)
BREATH_S = 0.2  # An unknown sound this short is left out, since it would spoil a whole phrase.
DECOY_DISTANCE = 2  # A decoy fewer phones away from a word that is listened for steals real moves.
DECOYS = (
    "about actually after all always and any anybody are baby because been before but can come could did "
    "dinner does dog don't down drink eat even ever family funny get give going good got had happy have "
    "he her here him home house how just know laugh let little look love make many maybe me more much "
    "my need never not now off only our out over pass people picture really remember said school see she "
    "should some something sorry still take tell thank their them there they thing this time tomorrow "
    "up very want water we well went were what when where which who why will with would year you your"
)


class Vosk:
    def __init__(self, engine: Engine) -> None:
        assert engine.model
        vosk.SetLogLevel(-1)
        # On Windows, Vosk cannot open a path outside ASCII.
        with contextlib.chdir(engine.model):
            self._model = vosk.Model(".")
        self._unknown = list(filter(self._knows, ["[unk]", "<UNK>", "<unk>"]))
        self._sound_alikes = functools.cache(lambda: pronounce.SoundAlikes(self._knows))
        self._stand_in = functools.cache(lambda phones: self._sound_alikes().spell(phones))
        self._sentences = functools.lru_cache(1)(self._list_sentences)
        self._tokens: dict[tuple[pronounce.Phones, ...], str] = {}

    def spell(self, word: str, is_name: bool) -> Tokens | None:
        if self._knows(word.lower()):  # Vosk would drop any other word without a sign.
            # Homophones such as "two" and "too" would split the confidence between them.
            sound = pronounce.pronunciations(word.lower())[:1]
            return (self._tokens.setdefault(sound, word.lower()) if sound else word.lower(),)
        sounds = pronounce.pronunciations(word, is_name)
        return next(filter(None, map(self._stand_in, sounds)), None) if sounds else ()

    def prepare(self, book: Phrasebook[int]) -> None:
        self._sentences(book)

    def read(self, sound: Samples, book: Phrasebook[int]) -> list[Reading]:
        # Changing a recognizer's grammar can crash it, and a used one has adapted, so none is reused.
        recognizer = vosk.KaldiRecognizer(self._model, HEARING_RATE, self._sentences(book))
        recognizer.SetWords(True)
        recognizer.AcceptWaveform(to_pcm(sound))
        heard = json.loads(recognizer.FinalResult()).get("result", [])
        words = [w for w in heard if w["word"] not in self._unknown or w["end"] - w["start"] > BREATH_S]
        if not book.parse(tokens := tuple(word["word"] for word in words)):
            return [Reading(tokens, 0, 0)] if tokens else []
        free = vosk.KaldiRecognizer(self._model, HEARING_RATE)
        free.AcceptWaveform(to_pcm(sound))
        alike = pronounce.sound_similarity(json.loads(free.FinalResult())["text"], " ".join(tokens))
        weakest = min(word["conf"] for word in words)
        shortfall = ALL_ALIKE + NOTHING_ALIKE * (1 - alike * weakest * len(words) / len(heard)) ** 2
        return [Reading(tokens, -shortfall, shortfall)]

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _list_sentences(self, book: Phrasebook[int]) -> str:
        parts = list(book.pieces)
        words = {word for part in parts for word in part}
        decoys = [
            decoy
            for decoy in filter(self._knows, DECOYS.split())
            if all(pronounce.distance(decoy, word) >= DECOY_DISTANCE for word in words)
        ]
        return json.dumps([*map(" ".join, parts), *decoys, *self._unknown], ensure_ascii=False)
