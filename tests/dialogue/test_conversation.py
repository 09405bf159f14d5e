"""Properties of the conversation's state machine, under any inputs in any order."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from host.dialogue import commands
from host.dialogue.conversation import signals as on
from host.dialogue.conversation.machine import MOST_STRETCHES, STRETCH_S, TRANSITIONS, step
from host.dialogue.conversation.states import AwaitingAnswer, Confirming, Conversation, CountingDown, Idle
from host.games.awkward.moves import Favorite, Lock, Place
from host.games.game import Intent
from host.party import moves
from host.party.state import Moment, Party

CHECKED = [moves.EndGame(), moves.Skip("s2")]
FINAL = [Lock(), Place("B4"), moves.Start(), *CHECKED]
UNDOABLE = [Favorite(1), Favorite(2), moves.Pause(), commands.Repeat(), commands.Question()]
REPLIES = [commands.Reply(True), commands.Reply(False), commands.Wait()]
START = on.Situation(0.0, Moment(Party(seed=0), None))

option = st.sampled_from(FINAL + UNDOABLE + REPLIES).map(
    lambda m: on.Option(Intent("", m), final=m in FINAL, checked=m in CHECKED)
)
options = st.lists(option, min_size=1, max_size=3).map(tuple)
time_passing = st.tuples(st.sampled_from([0, 0.4, 1.9, 2, 9]), st.booleans(), st.booleans())
scripts = st.lists(
    st.one_of(
        time_passing,
        time_passing,
        time_passing,
        option.map(lambda one: on.Understood((one,))),
        st.builds(on.Understood, options),
        st.builds(on.Doubted, options, st.just(()) | options),
        st.just(on.Missed()),
        st.builds(on.NameSaid, st.just("shiv on"), st.sampled_from(["", "talk.name_unclear"])),
        st.builds(on.NameComing, st.just("p1")),
        st.builds(on.Invited, options, options),
        st.builds(on.Suggested, option, st.just("talk.stall")),
        st.builds(on.Retracted, st.booleans()),
        st.builds(on.TalkButton, st.booleans()),
        st.sampled_from([on.Yes(), on.No(), on.MovedOn(), on.QuestionComing(), on.TakeBack()]),
    ),
    min_size=8,
    max_size=40,
)


def later(talk, seconds, speaking=False, talking=False):
    now = talk.situation
    return replace(now, now=now.now + seconds, host_speaking=speaking, someone_talking=talking)


def run(script):
    talk = Conversation(START)
    for signal in script:
        signal = later(talk, *signal) if isinstance(signal, tuple) else signal
        talk, effects = step(talk, signal)
        yield signal, talk, effects


def test_every_state_but_idle_has_a_row_for_running_out_of_time():
    assert all(on.TimedOut in row for state, row in TRANSITIONS.items() if state is not Idle)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(scripts)
def test_every_state_has_a_way_out_even_if_the_table_never_stops_talking(script):
    for _, talk, _ in run(script):
        for _ in range(int(AwaitingAnswer.patience_s / STRETCH_S) + MOST_STRETCHES + 1):
            talk, _ = step(talk, later(talk, STRETCH_S, talking=True))
        assert talk.state == Idle()


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(scripts)
def test_t4_nothing_final_happens_without_its_beat(script):
    """The move is said back, the host falls silent, and two seconds pass in which nobody objects."""
    announced = silent_since = None
    for signal, talk, effects in run(script):
        for effect in effects:
            if effect == on.PutQuestion():
                announced = talk.state.options[0].move if isinstance(talk.state, CountingDown) else None
                silent_since = None
            elif isinstance(effect, on.Submit) and effect.move in FINAL:
                assert effect.move == announced
                assert talk.situation.now >= silent_since + 2
                announced = None
        if isinstance(signal, on.No | on.MovedOn):
            announced = None
        if isinstance(signal, on.Situation) and not signal.host_speaking and silent_since is None:
            silent_since = signal.now


@settings(max_examples=100, derandomize=True, deadline=None)
@given(scripts)
def test_from_anywhere_a_final_move_that_nobody_objects_to_is_made(script):
    *_, (_, talk, _) = run(script)
    made = []
    for signal in (on.Understood((on.Option(Intent("", Lock()), final=True),)), 0, 2):
        talk, effects = step(talk, later(talk, signal) if isinstance(signal, int) else signal)
        made += effects
    assert made.count(on.Submit(Lock())) == 1


@settings(max_examples=500, derandomize=True, deadline=None)
@given(scripts)
def test_t4_skipping_and_ending_are_asked_about_before_their_beat(script):
    before = Idle()
    for _, talk, _ in run(script):
        now = talk.state
        if isinstance(now, CountingDown) and now.options[0].move in CHECKED:
            assert isinstance(before, Confirming | CountingDown)
            assert now.options[0].move in [option.move for option in (*before.options, *before.more)]
        before = now
