"""Parties at each moment of an evening, with names, answers and cards drawn by a seed."""

from functools import cache
from random import Random

from host.party.state import Party
from tests.hosting import TABLE, Hosted, awkward_at

# A moment is listed more often where more is said to the host.
MOMENTS = (
    *("lobby", "roll", "write", "favorite", "favorite", "guess", "guess", "guess", "lock", "place", "place"),
    *("turn", "turn", "hold", "hold", "paused", "over"),
)
NAMES = (
    "Abby|Ahmed|Aunt Bea|Ben|Carlos|Chloe|Dad|Daniel|Diego|Eli|Emma|Fatima|Frank|Grace|Grandma|Grandpa Lou|"
    "Hannah|Henry|Isaac|Jack|Jasmine|Kate|Kenji|Kwame|Leo|Lucy|Max|Mei|Mia|Mom|Nana|Noah|Olivia|Omar|Papa|"
    "Paul|Raj|Rosa|Sofia|Theo|Uncle Bob|Walter|Wendy|Yusuf|Zoe"
)
TEST_NAMES = (
    "Amara|Auntie Flo|Beatriz|Bronwyn|Cedric|Desmond|Farid|Gwen|Imani|Keiko|Leticia|Malik|Otto|Pop Pop|"
    "Ruthie|Santiago|Soren|Tariq|Vikram|Yolanda"
)
ANSWERS = (
    "My goat ate the invitation|Laundry day|We lost a bet|A brand new trampoline|Too much cheese|"
    "The dentist made me do it|Pancakes for dinner|Nobody fed the penguin|He forgot his pants|"
    "Tax season|The wig is alive|Three weeks without a shower|A haunted lawn mower|Free pizza|"
    "She swallowed a whistle|Blame the raccoons"
)
# At these the host has asked for one word: a number, a name, a "yes" or "no", or a "wait".
BRIEF_MOMENTS = ("favorite", "guess", "confirm", "favorite", "guess", "beat", "favorite", "confirm", "lock")
FIRST_BRIEF_TABLE, FIRST_TEST_TABLE = 100, 1000


def is_brief(number: int) -> bool:
    return FIRST_BRIEF_TABLE <= number < FIRST_TEST_TABLE


def moment_of(number: int) -> str:
    moments = BRIEF_MOMENTS if is_brief(number) else MOMENTS
    return moments[number % len(moments)]


def table_at(number: int) -> Hosted:
    """The host has just asked what the moment calls for."""
    table = Hosted(party=party_at(number))
    table.loop.post(table.host.teller.ask_again)
    table.listen()
    if moment_of(number) in ("confirm", "beat"):
        table.hears("lock it in", verdict="act" if moment_of(number) == "beat" else "confirm")
    return table


@cache
def party_at(number: int) -> Party:
    chance, moment = Random(number), moment_of(number)
    names = (TEST_NAMES if number >= FIRST_TEST_TABLE else NAMES).split("|")
    people = chance.sample(names, chance.randint(4, 6))
    if moment == "lobby":
        return Hosted(*people, seed=number).party
    if moment in ("turn", "hold"):
        table = Hosted(*people[:3], seed=number, game="feud")
        table.do(TABLE, "start")
        for _ in range(chance.randint(3, 9)):
            _let_a_robot_move(table)
        while table.state.phase != moment:
            _let_a_robot_move(table)
        return table.party
    table = awkward_at("roll" if moment == "roll" else "write", people, seed=number)
    if moment in ("roll", "write"):
        return table.party
    for name, text in zip(table.writers, chance.sample(ANSWERS.split("|"), 5), strict=False):
        table.do(name, "write", text=text)
    if moment != "favorite":
        table.do(TABLE, "favorite", answer=1)
    guessed = {"favorite": 0, "guess": chance.randint(0, 1), "paused": 0}.get(moment)
    for at, answer in enumerate(table.state.round.answers[:guessed], 1):
        table.do(TABLE, "guess", answer=at, author=answer.author)
    for move in {"place": ["lock"], "paused": ["pause"], "over": ["lock", "end_game"]}.get(moment, []):
        table.do(TABLE, move)
    return table.party


def _let_a_robot_move(table: Hosted) -> None:
    table.do(table.mover, table.party.match.game.bot(table.state, table.state.player, {}))
