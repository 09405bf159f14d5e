"""Outside scripts rely on docs/surface.md, so it must list exactly what the commands and the API do."""

import re
from pathlib import Path

import pytest
import typer.main
from msgspec.structs import fields

from host.cli.program import app
from host.dialogue.commands import COMMANDS
from host.games import GAMES
from host.party.moves import PARTY_MOVES
from tests.hosting import BOXED, FOUR, Hosted

SURFACE = (Path(__file__).parents[2] / "docs" / "surface.md").read_text(encoding="utf-8")


def table_rows(heading):
    """Returns the first two cells of each row under the heading, as the names in backticks."""
    section = SURFACE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [re.split(r"(?<!\\)\|", line)[1:3] for line in section.splitlines() if line.startswith("| ")]
    return [[re.findall(r"`([^`]+)`", cell) for cell in row] for row in rows]


def signature(move_type):
    names = ", ".join(field.name + ("" if field.required else "?") for field in fields(move_type))
    return move_type.__struct_config__.tag + (f"({names})" if names else "")


def flags_taken(command, name="partyhost"):
    flags = {flag for option in command.params for flag in option.opts if flag.startswith("--")}
    yield name, flags - {"--data-dir", "--offline"}
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags_taken(inner, f"{name} {word}")


def test_every_command_is_listed_with_its_flags():
    taken, listed = dict(flags_taken(typer.main.get_command(app))), {}
    for (first, *others), _ in (row for row in table_rows("Commands") if row[0]):
        group = " ".join(first.split()[:2])
        for usage in (first, *(f"{group} {one.removeprefix(group.split()[-1] + ' ')}" for one in others)):
            if words := re.match(r"partyhost( \[?[a-z]+\]?(?= |$))*", usage):
                name = re.sub(r"[][]", "", words[0])
                listed.setdefault(name, set()).update(re.findall(r"--[a-z-]+", usage))
                listed.setdefault(name.rpartition(" ")[0] or name, set())
    assert listed == taken


def test_every_route_is_listed():
    rules = [rule for rule in Hosted().web.application.url_map.iter_rules() if rule.rule.startswith("/api/")]
    served = {f"{method} {rule.rule}" for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert {route for routes, _ in table_rows("Routes") for route in routes} == served


def test_every_move_is_listed_with_its_fields():
    def signatures(games):
        own = (kind for game in games for kind in GAMES[game].move_types)
        return set(map(signature, [*PARTY_MOVES, *COMMANDS, *own]))

    listed = {move for _, moves in table_rows("Moves") for move in moves}
    assert signatures(BOXED) <= listed <= signatures(GAMES)


@pytest.mark.parametrize("game", BOXED)
def test_every_field_of_the_view_is_listed(game):
    table = Hosted(*FOUR, game=game)
    table.do(FOUR[0], "start")
    view = table.view(FOUR[0])
    listed = {name: set(inner) for names, inner in table_rows("The view") for name in names}
    assert listed.keys() - {"match.game", *GAMES} == view.keys()
    for name in ("me", "join", "host", "match"):
        assert view[name].keys() <= listed[name]
    assert view["match"]["game"].keys() <= listed[game]
