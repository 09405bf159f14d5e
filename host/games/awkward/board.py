"""The board is eight by eight less two holes, with spaces named as they are spoken ("B4")."""

from collections.abc import Mapping, Sequence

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
_RUNS = [
    [(row + down * step, column + across * step) for step in range(3)]
    for row, column in _GRID
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
]
LINES = tuple(tuple(_GRID[cell] for cell in run) for run in _RUNS if all(cell in _GRID for cell in run))


def chips_of(chips: Chips, seat: SeatId) -> int:
    return sum(owner == seat for owner in chips.values())


def line_of(chips: Chips, seat: SeatId) -> tuple[Space, ...]:
    return next((line for line in LINES if all(chips.get(space) == seat for space in line)), ())


def has_won(chips: Chips, seat: SeatId) -> bool:
    return chips_of(chips, seat) == CHIPS_PER_SEAT or bool(line_of(chips, seat))


def best_space(chips: Chips, seat: SeatId, vacant: Sequence[Space]) -> Space:
    """The best space wins if it can, or else blocks, or else builds."""

    def promise(space: Space) -> tuple[int, ...]:
        rest = [[chips.get(other) for other in line if other != space] for line in LINES if space in line]
        blocks = sum(first is not None and first == second for first, second in rest)
        builds = rest.count([seat, None]) + rest.count([None, seat])
        return rest.count([seat, seat]), blocks, builds, rest.count([None, None])

    return max(vacant, key=promise)
