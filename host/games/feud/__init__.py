"""In Foto Feud, players collect the four quarters of one picture by drawing, stealing and swapping."""

from host.games.capabilities import Photos, Prizes, Settings, Talk, Tutorial
from host.games.contract import Game
from host.games.feud import bot, chapters, facts, intents, moves, rules, state, table, view

FEUD = Game(
    name="feud",
    package=__name__,
    seats=state.SEATS,
    state_type=state.Feud,
    move_types=moves.MOVE_TYPES,
    start=rules.start,
    apply=rules.apply,
    moves=moves.legal_moves,
    intents=intents.intents,
    prompt=moves.prompt,
    view=view.view,
    bot=bot.bot,
    undoable=rules.undoable,
    scores=table.scores,
    settings=Settings({"laps": ("thirty", "endless")}, any_time=("laps",), follow=table.with_settings),
    talk=Talk(facts=facts.FACTS, by_ear=facts.by_ear),
    photos=Photos("puzzle", in_use=lambda state: state.pictures, on_view=view.cards, memories=view.memories),
    prizes=Prizes(holdings=table.holdings, tallies=table.tallies),
    tutorial=Tutorial(chapters.CHAPTERS),
)
