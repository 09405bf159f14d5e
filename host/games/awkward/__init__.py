"""In Awkward Family Photos, players write funny answers about a photo and guess who wrote what."""

from host.games.awkward import bot, chapters, moves, remarks, rounds, rules, slots, state, view
from host.games.game import Game

AWKWARD = Game(
    name="awkward",
    package=__name__,
    seats=state.SEATS,
    takes_latecomers=True,
    state_type=state.Awkward,
    move_types=moves.MOVE_TYPES,
    settings={"menu": ("classic", "kids", "cheeky", "ours"), "filter": ("with_kids", "on", "off")},
    own_questions=("menu", "ours"),
    content_type=state.AwkwardContent,
    slots={"about": slots.about, "numbered": slots.numbered, "space": slots.space},
    respellings={"space": slots.respell_space},
    chapters=chapters.CHAPTERS,
    start=rules.start,
    apply=rules.apply,
    moves=moves.legal_moves,
    intents=moves.intents,
    prompt=moves.prompt,
    view=view.view,
    bot=bot.bot,
    idea=bot.idea,
    awards=remarks.awards,
    undoable=rules.undoable,
    between_rounds=rules.between_rounds,
    scores=rounds.scores,
    cards=view.cards,
    memories=view.memories,
    readings=view.readings,
)
