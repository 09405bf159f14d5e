"""In Foto Feud, players collect the four quarters of one picture by drawing, stealing and swapping."""

from host.games.feud import bot, chapters, facts, intents, moves, rules, state, table, view
from host.games.game import Game

FEUD = Game(
    name="feud",
    package=__name__,
    seats=state.SEATS,
    picture_size="puzzle",
    state_type=state.Feud,
    move_types=moves.MOVE_TYPES,
    settings={"laps": ("thirty", "endless")},
    facts=facts.FACTS,
    by_ear=facts.by_ear,
    chapters=chapters.CHAPTERS,
    start=rules.start,
    apply=rules.apply,
    moves=moves.legal_moves,
    intents=intents.intents,
    prompt=moves.prompt,
    view=view.view,
    bot=bot.bot,
    undoable=rules.undoable,
    scores=table.scores,
    cards=view.cards,
    memories=view.memories,
    tallies=table.tallies,
    holdings=table.holdings,
    pictures=lambda state: state.pictures,
)
