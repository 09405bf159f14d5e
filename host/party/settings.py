"""Most settings wait for the next game. A few reach into the game in play, such as its family filter."""

from typing import Any

from msgspec.structs import replace

from host.games import GAMES
from host.games.game import require
from host.party.change import Change, Resources
from host.party.moves import Choice, Notice
from host.party.state import (
    ANY_TIME_SETTINGS,
    HOST,
    VOICE,
    Match,
    Party,
    organizes,
    party_settings,
    prompt_id,
)

GAMES_ANY_TIME_SETTINGS = {name for game in GAMES.values() for name in game.settings.any_time}


def choose(change: Change, setting: str, choice: str) -> None:
    """Two games may each have a setting of one name, and then the move is about the next game's."""
    party = change.party
    games = () if setting in party_settings() else (party.next_game, *GAMES.values())
    game = next((game for game in games if setting in game.settings.choices), None)
    choices = (game.settings.choices if game else party_settings()).get(setting, ())
    require(choice in choices and setting not in ("speed", "volume"), "no_such_choice")
    require(not game or change.resources.can_play(party, game, setting, choice), "no_such_choice")
    require(setting != "side" or party.next_game.has_photos, "no_such_choice")
    any_time = game.settings.any_time if game else ANY_TIME_SETTINGS
    require(setting in any_time or change.sender == HOST or not party.playing, "between_games_only")
    if game:
        old = party.settings_of(game)
        require(
            not game.settings.loosens(old, old | {setting: choice}) or organizes(party, change.sender),
            "organizer_taps" if change.sender == VOICE else "organizer_only",
        )
        # Only what was chosen is saved, so that the rest follows its default.
        chosen = party.game_settings.get(game.name, {}) | {setting: choice}
        change.set(game_settings=party.game_settings | {game.name: chosen})
        change.party = in_force(change.party, change.resources)
    else:
        change.set(settings=party.settings | {setting: choice})
    change.tell(Choice(f"{setting}.{choice}", game.name if game else choice if setting == "game" else None))
    if change.party.sent_back != party.sent_back:
        change.tell(Notice("sent_back"))


def in_match(party: Party, match: Match, resources: Resources) -> Match:
    game = GAMES[match.name]

    def settled(state: Any) -> Any:
        return game.settings.follow(
            state, party.settings_of(game), resources.content[game.name], resources.aloud
        )

    if not match.lesson:
        return replace(match, state=settled(match.state))
    lesson = match.state
    return replace(
        match, state=replace(lesson, game=settled(lesson.game), stages=tuple(map(settled, lesson.stages)))
    )


def in_force(party: Party, resources: Resources) -> Party:
    """Returns the party with its match under the settings as they are now, whatever is undone later."""
    if party.match is None:
        return party
    match = in_match(party, party.match, resources)
    sent_back = (seat for seat in party.match.prompt.answered if seat not in match.prompt.answered)
    return replace(
        party,
        match=match,
        undo=tuple(replace(step, match=in_match(party, step.match, resources)) for step in party.undo),
        sent_back=party.sent_back | dict.fromkeys(sent_back, prompt_id(match)),
    )
