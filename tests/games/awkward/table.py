from host.games.awkward import AWKWARD
from host.games.awkward.board import SPACES, chips_of
from host.games.awkward.moves import Favorite, Guess, Lock, Place, Roll, Write
from tests.games.table import Table


class AwkwardTable(Table):
    """Maria rolls first. The photo in play is kept on H8 and later ones beside it, out of the way."""

    game = AWKWARD

    def __init__(self, seats=4, seed=1):
        super().__init__(seats, seed)
        self.set(roller="Maria", board=(self.state.round.card, *self.state.pile)[::-1])

    @property
    def roller(self):
        return self.state.roller

    @property
    def photo(self):
        return self.state.photo_space

    def park(self, seat, *spaces):
        assert set(spaces) <= set(SPACES)
        self.set(chips=self.state.chips | dict.fromkeys(spaces, seat))

    def chips(self, seat):
        return chips_of(self.state.chips, seat)

    def roll(self, number=None):
        self.move(self.roller, Roll(number))

    def write(self, **texts):
        if self.state.phase == "roll":
            self.roll()
        for seat in self.state.still_writing:
            self.move(seat, Write(texts.get(seat, f"by {seat}")))

    def number_of(self, author):
        return next(n for n in self.state.round.numbers if self.state.round.answer(n).author == author)

    def pick(self, author):
        self.move(self.roller, Favorite(self.number_of(author)))

    def guess(self, right):
        """Gets that many right, and passes the other authors round."""
        authors = [answer.author for answer in self.state.round.answers]
        wrong = authors[right:]
        assert len(wrong) != 1
        for number, author in enumerate(authors[:right] + wrong[1:] + wrong[:1], 1):
            self.move(self.roller, Guess(author, number))

    def lock(self):
        self.move(self.roller, Lock())

    def play_round(self, favorite, right=0, place=None, **texts):
        self.write(**texts)
        self.pick(favorite)
        self.guess(right)
        self.lock()
        if place:
            self.move(self.roller, Place(place))
