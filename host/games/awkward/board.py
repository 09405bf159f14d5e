"""The board is eight by eight less two holes, with spaces named as they are spoken ("B4")."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from host.games.game import SeatId

Space = str
Chips = Mapping[Space, SeatId]

CHIPS_PER_SEAT = 5
COLUMNS = "ABCDEFGH"
_HOLES = {(3, 3), (3, 4)}
_GRID = {
    (row, column): f"{letter}{row + 1}"
    for row in range(8)
    for column, letter in enumerate(COLUMNS)
    if (row, column) not in _HOLES
}
SPACES = tuple(_GRID.values())
HOLES = tuple(f"{COLUMNS[column]}{row + 1}" for row, column in sorted(_HOLES))
_RUNS = [
    [(row + down * step, column + across * step) for step in range(3)]
    for row, column in _GRID
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
]
LINES = tuple(tuple(_GRID[cell] for cell in run) for run in _RUNS if all(cell in _GRID for cell in run))
_LINES_THROUGH = {space: [line for line in LINES if space in line] for space in SPACES}
REGIONS = {
    **{"top_left": ["A1"], "top_right": ["H1"], "bottom_left": ["A8"], "bottom_right": ["H8"]},
    "corner": ["A1", "H1", "A8", "H8"],
    "middle": ["D5", "E5", "D3", "E3", "C4", "F4"],
    **{side: [space for space in SPACES if space[1] == row] for side, row in (("top", "1"), ("bottom", "8"))},
    **{side: [space for space in SPACES if space[0] == col] for side, col in (("left", "A"), ("right", "H"))},
}
DIRECTIONS = {"above": (-1, 0), "below": (1, 0), "left": (0, -1), "right": (0, 1)}


def chips_of(chips: Chips, seat: SeatId) -> int:
    return sum(owner == seat for owner in chips.values())


def line_of(chips: Chips, seat: SeatId) -> tuple[Space, ...]:
    own = {space for space, owner in chips.items() if owner == seat}
    return next(filter(own.issuperset, LINES), ())


def has_won(chips: Chips, seat: SeatId) -> bool:
    return chips_of(chips, seat) == CHIPS_PER_SEAT or bool(line_of(chips, seat))


class GoodSpace(NamedTuple):
    space: Space
    reason: Literal["wins", "blocks", "builds", "open"]
    rival: SeatId | None


def _others_in_line(chips: Chips, space: Space) -> list[list[SeatId | None]]:
    return [[chips.get(other) for other in line if other != space] for line in _LINES_THROUGH[space]]


def completes(chips: Chips, seat: SeatId, space: Space) -> bool:
    return [seat, seat] in _others_in_line(chips, space)


def threats(chips: Chips) -> list[dict[str, object]]:
    """Returns each line that lacks one chip, with its seat and the space that is still free."""
    found = sorted({line for space in chips for line in _LINES_THROUGH[space]})
    return [
        {"seat": owners.pop(), "line": line, "free": free[0]}
        for line in found
        if len(free := [space for space in line if space not in chips]) == 1
        and len(owners := {chips[space] for space in line if space in chips}) == 1
    ]


def beside(chips: Chips, seat: SeatId) -> list[Space]:
    own = [cell for cell, space in _GRID.items() if chips.get(space) == seat]
    return [s for (row, col), s in _GRID.items() if any(max(abs(row - r), abs(col - c)) == 1 for r, c in own)]


def toward(chips: Chips, seat: SeatId, direction: str) -> list[Space]:
    down, across = DIRECTIONS[direction]
    cells = ((row + down, col + across) for (row, col), space in _GRID.items() if chips.get(space) == seat)
    return [_GRID[cell] for cell in cells if cell in _GRID]


def best_space(chips: Chips, seat: SeatId, vacant: Sequence[Space]) -> Space:
    """The best space wins if it can, or else blocks, or else builds."""

    def promise(space: Space) -> tuple[int, ...]:
        rest = _others_in_line(chips, space)
        blocks = sum(first is not None and first == second for first, second in rest)
        builds = rest.count([seat, None]) + rest.count([None, seat])
        return rest.count([seat, seat]), blocks, builds, rest.count([None, None])

    return max(vacant, key=promise)


def good_spaces(chips: Chips, seat: SeatId, vacant: Sequence[Space]) -> list[GoodSpace]:
    """Returns the three best spaces, each with what it is good for."""
    found: list[GoodSpace] = []
    for _ in range(3):
        space = best_space(chips, seat, [one for one in vacant if all(one != good.space for good in found)])
        rival = next((other for other in chips.values() if completes(chips, other, space)), None)
        if has_won({**chips, space: seat}, seat):
            found.append(GoodSpace(space, "wins", None))
        elif rival:
            found.append(GoodSpace(space, "blocks", rival))
        else:
            builds = any(seat in line and None in line for line in _others_in_line(chips, space))
            found.append(GoodSpace(space, "builds" if builds else "open", None))
    return found
