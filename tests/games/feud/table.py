from host.games.feud import FEUD
from host.games.feud.cards import full_deck
from tests.games.table import PLAYERS, Table


class FeudTable(Table):
    """Laid out by hand, with Maria to move. Puzzles read "0-0 0-1 take-0 | 1-0": a bar starts the second.

    Unless told otherwise there is one discard, so that nobody's turn is forced.
    """

    game = FEUD

    def __init__(
        self,
        maria="0-0 1-0 2-0 3-0",
        tom="0-1 1-1 2-1 3-1",
        priya="4-0 5-0 6-0 7-0",
        deck="",
        row="8-3",
        **settings,
    ):
        super().__init__(3, **settings)
        puzzles = {
            seat: tuple(tuple(puzzle.split()) for puzzle in text.split("|"))
            for seat, text in zip(PLAYERS, (maria, tom, priya), strict=False)
        }
        placed = " ".join([maria, tom, priya, deck, row]).split()
        rest = [card for card in full_deck(3) if card not in placed]
        self.set(
            seats=PLAYERS[:3], to_go=PLAYERS[:3], puzzles=puzzles, lap=1, phase="turn", held=None, met=()
        )
        self.set(deck=(*deck.split(), *rest), row=tuple(row.split()), pile=(), aside=())

    def play(self, *moves):
        for move in moves:
            self.move(self.state.player, move)

    def cards(self, seat):
        return " | ".join(" ".join(sorted(puzzle)) for puzzle in self.state.puzzles[seat]).strip()
