"""Held to a grammar, Vosk is sure of a move in much other talk.

So it is given decoys, and a move is sure only if Vosk hears much the same without the grammar.
"""

import contextlib
import functools
import json
from typing import Any

import numpy as np
import vosk

from speech.audio.samples import HEARING_RATE, Samples, to_pcm
from speech.recognition import pronounce
from speech.recognition.engines import ACT, CONFIRM, Engine, Recognition
from speech.recognition.phrasebook import Phrasebook, Tokens
from speech.recognition.sound_index import likeness
from speech.recognition.utterances import speech_seconds

# These limits are for the least sure word. Wrong words often get 1.0, so they only catch near ties.
# With higher limits the host asks more often, and with lower it acts on a toss-up between two names.
SURE_WORD, DOUBTFUL_WORD = 0.8, 0.4
BREATH_S = 0.2  # An unknown sound this short is asked about. Allowing longer would let other talk through.
COVERAGE = 0.45  # Words that explain less of the speech are asked about. An echo lowers the share.
FEWEST_PHONES = 3  # A shorter move is always asked about, since with an echo "one" and "five" fit "why".
FREE_LIKENESS = 0.6  # A higher limit asks about every rare name, which a free reading spells as other words.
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
        self._following: Any = None

    def spell(self, word: str, is_name: bool) -> Tokens | None:
        if self._knows(word.lower()):  # Vosk would drop any other word without a sign.
            # Homophones such as "two" and "too" would split the confidence between them.
            sound = pronounce.pronunciations(word.lower())[:1]
            return (self._tokens.setdefault(sound, word.lower()) if sound else word.lower(),)
        sounds = pronounce.pronunciations(word, is_name)
        return next(filter(None, map(self._stand_in, sounds)), None) if sounds else ()

    def prepare(self, book: Phrasebook) -> None:
        self._sentences(book)

    def follow(self, sound: Samples, book: Phrasebook, *, afresh: bool) -> Tokens:
        if afresh:
            self._following = vosk.KaldiRecognizer(self._model, HEARING_RATE, self._sentences(book))
        self._following.AcceptWaveform(to_pcm(sound))
        return tuple(json.loads(self._following.PartialResult())["partial"].split())

    def read(self, sound: Samples, book: Phrasebook) -> Recognition:
        # Changing a recognizer's grammar can crash it, and a used one has adapted, so none is reused.
        recognizer = vosk.KaldiRecognizer(self._model, HEARING_RATE, self._sentences(book))
        recognizer.SetWords(True)
        recognizer.AcceptWaveform(to_pcm(sound))
        heard = json.loads(recognizer.FinalResult()).get("result", [])
        words = [w for w in heard if w["word"] not in self._unknown or w["end"] - w["start"] > BREATH_S]
        weakest = min((word["conf"] for word in words), default=0)
        confidence = float(np.interp(weakest, [0, DOUBTFUL_WORD, SURE_WORD, 1], [0, CONFIRM, ACT, 1]))
        tokens = tuple(word["word"] for word in words)
        speech_s = speech_seconds(sound)
        gaps = len(words) < len(heard) or sum(w["end"] - w["start"] for w in words) < COVERAGE * speech_s
        contested = gaps or bool(
            confidence >= ACT and book.parse(tokens) and self._is_doubtful(tokens, sound)
        )
        return Recognition(tokens, confidence, contested, unfinished=book.begins(tokens))

    def _is_doubtful(self, tokens: Tokens, sound: Samples) -> bool:
        if sum(len(way) for token in tokens for way in pronounce.pronunciations(token)[:1]) < FEWEST_PHONES:
            return True
        free = vosk.KaldiRecognizer(self._model, HEARING_RATE)
        free.AcceptWaveform(to_pcm(sound))
        return likeness(json.loads(free.FinalResult())["text"], " ".join(tokens)) < FREE_LIKENESS

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _list_sentences(self, book: Phrasebook) -> str:
        parts = list(book.pieces)
        words = {word for part in parts for word in part}
        decoys = [
            decoy
            for decoy in filter(self._knows, DECOYS.split())
            if all(pronounce.distance(decoy, word) >= DECOY_DISTANCE for word in words)
        ]
        return json.dumps([*map(" ".join, parts), *decoys, *self._unknown], ensure_ascii=False)
