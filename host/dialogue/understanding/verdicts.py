"""The likeliest candidate of a stretch gets its verdict: from the costs, and from whatever disputes it."""

from functools import partial
from typing import NamedTuple

from host.dialogue import commands, wording
from host.dialogue.understanding import sentence
from host.dialogue.understanding.candidates import Candidate
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.costs import stakes_of, verdict_on
from host.dialogue.understanding.decision import Verdict
from host.dialogue.understanding.grammar import Meaning
from host.dialogue.understanding.proposals import words_of
from speech.recognition.heard import Heard
from speech.segmenting.stretches import Stretch

COMMA_S = 0.4  # Speech that resumes this soon has only paused.
SAME_WORDS = 0.8  # A transcript that sounds this much like a phrase is the same words, spelled another way.


class Weighed(NamedTuple):
    """This is one look at one stretch, with its candidates and their probabilities, the likeliest first."""

    heard: Heard[Meaning]
    context: Context
    named: bool
    candidates: list[tuple[float, Candidate]]
    verdict: Verdict = "ignore"
    chosen: Candidate | None = None


def with_verdict(weighed: Weighed) -> Weighed:
    heard, stretch, ((chance, best), *others) = weighed.heard, weighed.heard.stretch, weighed.candidates
    option, evidence, context = best.moves[0][0], best.evidence, weighed.context
    if not says_more_than_her_name(heard) and (heard.transcribes or not stretch.is_settled):
        return weighed  # Her name alone may be the start of a request.
    if _is_cut_short(best, context):
        return weighed
    verdict = partial(verdict_on, option=option, context=context, named=weighed.named)
    # Whoever calls over the table what sounds like her answer has left its talk, and would sooner be asked.
    amid_talk = stretch.amid_talk * (1 - stretch.raised * evidence.answers_her)
    verdict = partial(verdict, amid_talk=amid_talk, may_wait=not stretch.is_settled)
    alike = (one for one in others if one[1].moves[0][0].intent.key == option.intent.key)
    rivals = (one for one in alike if _first_choices(one[1]) != _first_choices(best))
    other_chance, other = next(rivals, (0, None))
    if other and other_chance > 0.5 and other.evidence.coverage >= evidence.coverage:
        chance /= chance + other_chance  # The two cannot both be right.
    # A move that the transcript contradicts is never made at once.
    is_disputed = evidence.unsupported and evidence.sound_similarity < SAME_WORDS and evidence.legal
    is_disputed &= not evidence.is_question
    # An engine that knows only the phrases has nothing to check a move against, so it risks nothing lasting.
    is_lasting = stakes_of(option, context) in ("final", "party") and option.move != commands.Reply(True)
    is_unchecked = is_lasting and not heard.transcribes
    may_act = not (best.ambiguous or is_disputed or is_unchecked)
    found = verdict(chance, may_act=may_act)
    is_alone = stretch.stands_alone and stretch.breaks_a_silence
    if is_alone and verdict(chance, may_act=may_act, may_wait=False) == "act":
        found = "act"  # More silence would tell little, and the move is taken back if the speaker goes on.
    is_one_of_two = evidence.is_play and other and sum(map(len, best.moves + other.moves)) == 2
    if other and is_one_of_two and (found == "ignore" or best.ambiguous):
        # It may be clear that a move was meant, though not which: "Maria or Marvin?".
        best = best._replace(moves=((option, *other.moves[0]),))
        found = verdict(min(1, chance + other_chance), may_act=False)
    if found == "confirm" and _has_only_paused(stretch):  # A question would cut in on the speaker.
        if stretch.is_settled:
            return weighed
        found = "wait" if evidence.words == 1 else found
    # Only the transcript can vouch for her name, and it may yet save a question.
    is_too_soon = heard.transcribes and not heard.transcript and (weighed.named or found == "confirm")
    return weighed._replace(verdict="wait" if is_too_soon and found != "ignore" else found, chosen=best)


def _has_only_paused(stretch: Stretch) -> bool:
    """In a quiet room, speech that goes on is the same person's."""
    return stretch.breaks_a_silence and stretch.silence_after < COMMA_S


def _is_cut_short(candidate: Candidate, context: Context) -> bool:
    """The turn seems unfinished, and the same voice goes on."""
    stretch, is_urgent = candidate.evidence.stretch, candidate.moves[0][0].move == commands.Wait()
    return stretch.seems_unfinished and (
        (_has_only_paused(stretch) and stretch.look > 1 and not is_urgent)
        or (stretch.is_followed_as_loudly and _may_be_half(candidate, context))
    )


def _may_be_half(candidate: Candidate, context: Context) -> bool:
    """The classifier finds a request in any half of one, and "let's play" also opens the choice of a game."""
    if not (candidate.evidence.written or candidate.evidence.searched):
        return True
    option, start = candidate.moves[0][0], f"{candidate.words} "
    longer = (
        meaning for phrase, meaning in context.listening.grammar.phrases.items() if phrase.startswith(start)
    )
    return option.final and any(option.intent.deed not in meaning for meaning in longer)


def unless_disputed(weighed: Weighed, group: list[Weighed]) -> Weighed:
    """The same words, cut another way, may have been read as another move. Then neither is made at once."""
    own = weighed.chosen
    if not own or weighed.verdict != "act" or not own.evidence.is_play:
        return weighed
    at_once = (one for one in group if one.context is weighed.context)  # Others hold an earlier move.
    others = (one.chosen for one in at_once if one.chosen and one.verdict != "ignore")
    rivals = (one for one in others if one.evidence.is_play and one.key != own.key)
    if all(one.evidence.words < own.evidence.words for one in rivals):
        return weighed
    return weighed._replace(verdict="confirm" if weighed.heard.stretch.is_settled else "wait")


def _first_choices(candidate: Candidate) -> list[object]:
    return [options[0].move for options in candidate.moves]


def says_more_than_her_name(heard: Heard[Meaning]) -> bool:
    return bool(sentence.bare(words_of(heard), wording.phrases(None)))
