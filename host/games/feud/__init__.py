"""Foto Feud: collect the four quarters of one picture, by drawing, stealing and swapping."""

from host.games.feud import bot, intents, moves, rules, state, table, view
from host.games.game import Game

FEUD = Game(
    name="feud",
    seats=state.SEATS,
    takes_latecomers=False,
    picture_size="puzzle",
    state_type=state.Feud,
    move_types=moves.MOVE_TYPES,
    settings={"laps": ("thirty", "endless")},
    start=rules.start,
    apply=rules.apply,
    moves=moves.legal_moves,
    intents=intents.intents,
    prompt=moves.prompt,
    view=view.view,
    bot=bot.bot,
    undoable=rules.undoable,
    between_rounds=lambda state: True,  # nothing is secret, so a partner can sit down at any time
    scores=table.scores,
    cards=view.cards,
    memories=view.memories,
    awards=table.awards,
    readings=lambda state: [],
)
