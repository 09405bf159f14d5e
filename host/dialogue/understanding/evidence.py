"""All that speaks for or against a candidate. A fitted network weighs it, so no figure has a threshold."""

import math
from typing import NamedTuple

from speech.segmenting.stretches import Stretch


def logit(probability: float) -> float:
    return math.log((probability + 1e-5) / (1 - probability + 1e-5))


class Evidence(NamedTuple):
    stretch: Stretch

    # This is how well the sound fits the phrase, in the closed search.
    transcribes: bool  # The search was Whisper's. The other engines' figures mean something else.
    searched: bool
    log_probability: float
    shortfall: float
    margin: float  # It leads the best other meaning by this much.
    phrase_words: int
    filler_words: int

    # This is whether the transcript agrees.
    transcribed: bool
    transcript_log_probability: float
    ends_a_sentence: bool
    written: bool  # The transcript is the phrase, word for word.
    understood: bool  # The classifier and the words of the transcript give the same moves.
    sound_similarity: float
    name_similarity: float
    coverage: float  # The request is this share of the transcript.
    words: int

    # This is how the words read.
    embedded: bool
    kind: float  # If they are a request, this is the probability that they are of this kind.
    talk: float  # This is the probability that they are talk between people.
    whole_talk: float  # This is the same for all of the transcript.
    mentions_used: int
    mentions_unused: int
    negated: bool
    calls_a_name: bool
    asks: bool
    only_quotes: bool

    # This is the moment.
    named: bool
    answers_her: bool
    is_play: bool
    is_reply: bool
    is_question: bool
    legal: bool
    since_host_s: float

    @property
    def unsupported(self) -> bool:
        """The transcript does not bear it out, so the search's own figures are all that there is."""
        return self.transcribed and not (self.written or (self.understood and self.kind > 0.5))

    def inputs(self) -> list[float]:
        """Returns it as the network takes it: each figure on a scale where a step matters about equally."""
        sound = [
            max(self.log_probability, -15) / 5,
            min(self.shortfall, 12) / 4,
            min(max(self.margin, -6), 6) / 3,
        ]
        sound += [math.exp(min(self.log_probability, 0)), math.exp(-max(self.shortfall, 0) / 2)]
        sound = [figure * self.searched for figure in sound]
        one, is_sound = self.stretch, self.stretch.end > 0
        pace = math.log((one.speech_s + 0.1) / (0.3 + 0.22 * self.words))
        phrase_pace = math.log((one.speech_s + 0.1) / (0.3 + 0.22 * (self.phrase_words + self.filler_words)))
        # A clear transcript that sounds unlike the phrase shows that something else was said.
        contradiction = math.exp(2 * self.transcript_log_probability) * (1 - self.sound_similarity) ** 2 * 3
        contradiction *= self.transcribed and bool(self.phrase_words) and not self.understood
        is_alone = min(one.silence_before, 0.6) * one.silence_after * 4 * (one.talk_share < 0.05)
        # People say a name or a number to each other all evening, but seldom just when she has asked for one.
        is_exact = self.answers_her and self.coverage == 1 and (self.written or not self.transcribed)
        exact = is_exact * (math.exp(min(self.log_probability, 0) / 2) if self.searched else not is_sound)
        heard = [
            *(figure * self.unsupported * 2 for figure in (*sound[:2], sound[3], self.searched)),
            *(exact * is_alone, exact * 2 * (one.talk_share < 0.05), exact * 2 * one.opens * one.closes),
            *(
                is_alone,
                is_alone * self.answers_her * self.searched * math.exp(min(self.log_probability, 0) / 3),
            ),
            *(contradiction, contradiction * math.log1p(self.words), max(phrase_pace, 0) * self.searched * 2),
            *(
                logit(one.opens * 0.99) / 3,
                logit(one.closes * 0.99) / 3,
                one.crosses,
                one.look / 3,
                pace,
                abs(pace),
            ),
            *(min(one.silence_before, 0.6) * 2, one.silence_after * 2, min(one.signal_to_noise_db, 40) / 15),
            *(
                min(max(one.over_table_db, -12), 12) / 6,
                one.talk_share * 2,
                math.log1p(one.talk_since_host_s),
            ),
            *(one.laughter, one.over_host, math.log1p(self.since_host_s) / 2, self.transcribed),
            *(max(self.transcript_log_probability, -2), self.ends_a_sentence),
        ]
        return [
            *(figure * (self.transcribes and is_sound) for figure in (*sound, self.searched)),
            *(figure * (not self.transcribes) for figure in (*sound, 1)),
            *(figure * is_sound for figure in (*heard, 1)),
            *(math.log1p(self.phrase_words), math.log1p(self.filler_words), math.log1p(self.words)),
            *(logit(self.kind) / 3, self.kind, logit(self.talk) / 3, self.talk, logit(self.whole_talk) / 3),
            *(self.written, self.understood, self.sound_similarity, self.name_similarity, self.coverage),
            *(self.embedded, min(self.mentions_used, 2), min(self.mentions_unused, 2), self.negated),
            *(self.calls_a_name, self.asks, self.only_quotes, self.named * 2, self.answers_her, self.is_play),
            *(
                self.is_reply,
                self.is_question,
                self.legal,
                exact * logit(self.talk) / 3,
                exact * 3 * (not is_sound),
            ),
        ]
