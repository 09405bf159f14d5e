"""What the host does about speech: act, ask "did you say?", ask which, or give a beat for "wait".

`step` looks up the state and the input in the table at the end of this file. The microphone cannot tell who
spoke, so a move that cannot be undone leaves only by way of `CountingDown`.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from host.dialogue import commands
from host.dialogue.conversation import signals as on
from host.dialogue.conversation.signals import Effect, Input, Options
from host.dialogue.conversation.states import (
    AwaitingAnswer,
    AwaitingName,
    AwaitingQuestion,
    Choosing,
    Confirming,
    Conversation,
    CountingDown,
    Idle,
    Pending,
    SpokenAct,
    Waiting,
)
from host.games.game import Move
from host.party import moves
from host.party.rules import UNDO_DEPTH

STRETCH_S, MOST_STRETCHES = 0.5, 6
STAND_BY_S = 5.0  # Told to wait, she leaves this long for what the speaker has to say.
# A phone that sleeps with its button down must not leave the microphone open.
HOLD_S = 10.0
# The recognizer finishes some time after the button is let go.
HOLD_GRACE_S = 1.5
# With fewer corrections, the offer of a stricter mode nags a table that merely changed its mind.
CORRECTIONS_BEFORE_OFFER, CORRECTIONS_WITHIN_S = 3, 180.0

Result = tuple[Conversation, list[Effect]]


def step(talk: Conversation, signal: Input) -> Result:
    if isinstance(signal, on.Speech) and not talk.is_open:
        return replace(talk, acts=()), []
    rule = TRANSITIONS[type(talk.state)].get(type(signal)) or IN_ANY_STATE.get(type(signal))
    return rule(talk, signal) if rule else (talk, [])


def input_for(move: Move) -> Input | None:
    """Returns what a command means to the conversation, whether it was spoken or tapped."""
    match move:
        case commands.Reply(True):
            return on.Yes()
        case commands.Reply(False):
            return on.No()
        case commands.Wait():
            return on.Wait()
        case commands.Question():
            return on.QuestionComing()
        case commands.LearnName(person):
            return on.NameComing(person)
        case commands.Hold(down):
            return on.TalkButton(down)
    return None


def _observe(talk: Conversation, now: on.Situation) -> Result:
    party, state = now.moment.party, talk.state
    acts = tuple(act if act.after else replace(act, after=party) for act in talk.acts)
    if acts != talk.acts and party.undo and party.undo[-1].match == acts[-1].before.match != party.match:
        talk = replace(talk, spoken_over=acts[-1].before.match)
    spoke_at = now.now if now.host_speaking or talk.situation.host_speaking else talk.spoke_at
    talk = replace(talk, situation=now, acts=acts, spoke_at=spoke_at)
    if talk.spoken_over and party.match == talk.spoken_over:
        talk = _corrected(replace(talk, spoken_over=None))
    if not isinstance(state, Waiting):
        return _offer_stricter_modes(talk)
    if state.prompt != now.moment.prompt:
        return step(talk, on.MovedOn())
    if state.deadline is None:
        return (talk, []) if now.host_speaking else step(talk, on.FinishedAsking())
    return step(talk, on.TimedOut()) if now.now >= state.deadline else (talk, [])


def _understand(talk: Conversation, heard: on.Understood | on.Doubted) -> Result:
    if isinstance(heard, on.Doubted):
        after, effects = _ask_back(talk, heard)
    else:
        after, effects = _consider(talk, heard.options) if heard.options else (talk, [])
    asked = after.pending.options if after.pending and after.pending != talk.pending else ()
    act = SpokenAct(talk.situation.moment.party, asked)
    return replace(after, acts=(*after.acts, act)[-UNDO_DEPTH:]), effects


def _consider(talk: Conversation, options: Options) -> Result:
    state, (first, *others) = talk.state, options
    talk = replace(talk, state=Idle() if isinstance(state, AwaitingQuestion) else state)
    if others:
        return _ask(talk, Choosing, options)
    if signal := input_for(first.move):
        is_stray = isinstance(signal, on.Yes | on.No) and type(signal) not in TRANSITIONS[type(talk.state)]
        return (talk, []) if is_stray else step(talk, signal)
    is_asked = isinstance(state, Confirming | CountingDown) and state.options[0].move == first.move
    if first.checked and not is_asked:
        return _check(talk, (first,))
    if not (first.legal and first.final):
        return replace(talk, state=Idle() if is_asked else talk.state), [
            on.Submit(first.move, first.intent.then)
        ]
    if isinstance(state, CountingDown) and state.options[0].move == first.move:
        return talk, []
    return _ask(talk, CountingDown, (first,))


def _ask(talk: Conversation, kind: type[Pending], options: Options) -> Result:
    state = kind(prompt=talk.situation.moment.prompt, options=options)
    return replace(talk, state=state), [on.PutQuestion()]


def _check(talk: Conversation, options: Options, more: Options = (), line: str = "") -> Result:
    state = Confirming(prompt=talk.situation.moment.prompt, options=options, more=more, line=line)
    return replace(talk, state=state), [on.PutQuestion()]


def _ask_back(talk: Conversation, heard: on.Doubted) -> Result:
    asked = [option.move for option in talk.pending.named] if talk.pending else []
    said_again = heard.options[0].move in (asked if isinstance(talk.state, Choosing) else asked[:1])
    said_again &= not heard.more
    if isinstance(talk.state, AwaitingAnswer) and input_for(heard.options[0].move) == on.Yes():
        return _check(talk, talk.state.yes) if talk.state.yes else (talk, [])
    # A reply cannot be asked about in its turn.
    if said_again or input_for(heard.options[0].move) in (on.Yes(), on.No(), on.Wait()):
        return _consider(talk, heard.options)
    if heard.options[1:]:
        return _ask(talk, Choosing, heard.options)
    more = tuple(option for option in heard.more if option.legal)
    return _check(talk, heard.options, more) if heard.options[0].legal else (talk, [])


def _go_ahead(talk: Conversation, _: on.Yes) -> Result:
    assert talk.pending
    every, effects = [talk.pending.options, *((option,) for option in talk.pending.more)], []
    talk = replace(talk, state=Idle())
    for options in every:
        talk, more = _consider(talk, tuple(replace(option, checked=False) for option in options))
        effects += more
    return talk, effects


def _await_answer(talk: Conversation, asked: on.Invited) -> Result:
    state = AwaitingAnswer(prompt=talk.situation.moment.prompt, yes=asked.yes, no=asked.no)
    return replace(talk, state=state) if asked.yes or asked.no else talk, []


def _take_answer(talk: Conversation, answer: on.Yes | on.No) -> Result:
    assert isinstance(talk.state, AwaitingAnswer)
    options, talk = talk.state.yes if answer == on.Yes() else talk.state.no, replace(talk, state=Idle())
    if options:
        return _consider(talk, options)
    return talk, [on.GiveHint() if answer == on.Yes() else on.Say("talk.no_hurry")]


def _never_mind(talk: Conversation, _: on.No) -> Result:
    assert talk.pending
    if not talk.pending.options[0].is_a_play:
        return replace(talk, state=Idle()), [on.Say("talk.declined")]
    return _corrected(replace(talk, state=Idle())), [on.Say("talk.never_mind")]


def _hold_off(talk: Conversation, _: on.No) -> Result:
    return _corrected(replace(talk, state=Idle())), [on.Say("talk.waiting")]


def _stand_by(talk: Conversation, _: on.Wait) -> Result:
    if talk.pending:
        return step(talk, on.No())
    return talk, [on.Say("talk.waiting") if talk.situation.host_idle else on.StandBy(STAND_BY_S)]


def _start_waiting(talk: Conversation, _: on.FinishedAsking) -> Result:
    state = talk.state
    assert isinstance(state, Waiting)
    deadline = talk.situation.now + state.patience_s
    return replace(talk, state=replace(state, deadline=deadline)), [on.WakeAfter(state.patience_s)]


def _make_final_move(talk: Conversation, _: on.TimedOut) -> Result:
    state = talk.state
    assert isinstance(state, CountingDown)
    if talk.situation.someone_talking and state.stretches < MOST_STRETCHES:
        state = replace(state, deadline=talk.situation.now + STRETCH_S, stretches=state.stretches + 1)
        return replace(talk, state=state), [on.WakeAfter(STRETCH_S)]
    return replace(talk, state=Idle()), [on.Submit(state.options[0].move, state.options[0].intent.then)]


def _retract(talk: Conversation, signal: on.Retracted) -> Result:
    """Takes back the last spoken act, unless something else has happened since."""
    if not talk.acts:
        return talk, []
    act, party = talk.acts[-1], talk.situation.moment.party
    talk = replace(talk, acts=talk.acts[:-1])
    if talk.pending and talk.pending.options == act.asked:
        return replace(talk, state=Idle()), [on.StopAsking()]
    if party.paused and not act.before.paused:
        return talk, [on.Submit(moves.Resume())]
    if (
        act.after
        and party.undo
        and (party.undo[-1].match, party.match) == (act.before.match, act.after.match)
    ):
        # The host's own second thoughts are no correction by the table.
        return replace(talk, spoken_over=None), [on.UndoSilently(), *[on.AskAgain()] * (not signal.replaced)]
    return talk, []


def _admit(talk: Conversation, _: on.Missed) -> Result:
    """Whoever speaks to the host by name gets a reply, if only to say what would work."""
    if talk.pending:
        return replace(talk, state=replace(talk.pending, deadline=None)), [on.PutQuestion()]
    return replace(talk, state=Idle()), [
        on.GiveHint("talk.not_understood" if talk.is_idle else "talk.no_answer")
    ]


def _corrected(talk: Conversation) -> Conversation:
    now = talk.situation.now
    return replace(
        talk, corrected_at=(*(t for t in talk.corrected_at if now - t < CORRECTIONS_WITHIN_S), now)
    )


def _offer_stricter_modes(talk: Conversation) -> Result:
    """An offer that was passed over takes twice the corrections to come again."""
    due = len(talk.corrected_at) >= CORRECTIONS_BEFORE_OFFER * 2**talk.stricter_offers
    if due and talk.situation.host_idle and talk.situation.moment.party.setting("hearing") == "open":
        return replace(talk, corrected_at=(), stricter_offers=talk.stricter_offers + 1), [
            on.Say("talk.rowdy")
        ]
    return talk, []


def _await_question(talk: Conversation, _: on.QuestionComing) -> Result:
    state = AwaitingQuestion(prompt=talk.situation.moment.prompt)
    return replace(talk, state=state), [on.Say("talk.go_ahead")]


def _await_name(talk: Conversation, coming: on.NameComing) -> Result:
    state = AwaitingName(prompt=talk.situation.moment.prompt, person=coming.person)
    return replace(talk, state=state), [on.Say("talk.say_the_name")]


def _learn_name(talk: Conversation, said: on.NameSaid) -> Result:
    assert isinstance(talk.state, AwaitingName)
    learn = on.Submit(moves.NameHeard(talk.state.person, said.sounds))
    return replace(talk, state=Idle()), [on.Say(said.problem) if said.problem else learn]


def _hold_button(talk: Conversation, button: on.TalkButton) -> Result:
    now = talk.situation
    seconds = HOLD_S if button.down else HOLD_GRACE_S * (now.now < talk.held_until)
    effects: list[Effect] = [on.SkipNarration()] if button.down and now.moment.caught_up else []
    return replace(talk, held_until=now.now + seconds), effects


def _go_idle(talk: Conversation, _: on.TimedOut) -> Result:
    return replace(talk, state=Idle()), []


Rules = dict[type[Input], Callable[[Conversation, Any], Result]]
IN_ANY_STATE: Rules = {
    on.Situation: _observe,
    on.Understood: _understand,
    on.Doubted: _understand,
    on.Missed: _admit,
    on.Retracted: _retract,
    on.TakeBack: lambda talk, _: (talk, [on.UndoSilently()]),
    on.Wait: _stand_by,
    on.QuestionComing: _await_question,
    on.NameComing: _await_name,
    on.TalkButton: _hold_button,
    on.FinishedAsking: _start_waiting,
    on.MovedOn: lambda talk, _: (replace(talk, state=Idle(), moved_at=talk.situation.now), []),
    on.Yes: lambda talk, _: (talk, [on.Refuse()]),
    on.No: lambda talk, _: (talk, [on.Refuse()]),
}
TRANSITIONS: dict[type, Rules] = {
    Idle: {
        on.Invited: _await_answer,
        on.Suggested: lambda talk, idea: _check(talk, (idea.option,), (), idea.line),
    },
    AwaitingAnswer: {
        on.Yes: _take_answer,
        on.No: _take_answer,
        on.Invited: _await_answer,
        on.TimedOut: _go_idle,
    },
    Confirming: {on.Yes: _go_ahead, on.No: _never_mind, on.TimedOut: _go_idle},
    Choosing: {on.No: _never_mind, on.TimedOut: _go_idle},
    CountingDown: {on.No: _hold_off, on.TimedOut: _make_final_move},
    AwaitingName: {
        on.NameSaid: _learn_name,
        on.TimedOut: lambda talk, _: (replace(talk, state=Idle()), [on.Say("talk.name_unclear")]),
    },
    AwaitingQuestion: {on.TimedOut: _go_idle},
}
