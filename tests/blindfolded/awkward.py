"""Awkward Family Photos, played by ear."""

import itertools
import re
from collections import Counter

from tests.blindfolded.player import NAME, SPACE, Player

ANSWERS = [
    *["the dog ate my birthday cake", "nobody told us about the police", "we are never going back there"],
    *["somebody call the fire department", "it was a very long summer", "this is why we moved to canada"],
]


class AwkwardPlayer(Player):
    title, robots = "Awkward Family Photos", 2

    def __init__(self, table):
        super().__init__(table)
        self._ideas = itertools.cycle(ANSWERS)
        self._answers = {}

    def respond(self, news):
        self._answers |= dict(re.findall(r"^Number (\d)\.\n“(.+)\.”", news, re.MULTILINE))
        last = news.rpartition("\n")[2]
        if re.search(
            rf"{NAME}, (you're the roller|your roll|give it a roll)|"
            rf"(Your roll|Roll away|have a roll), {NAME}|{NAME} rolls next",
            last,
        ):
            self.check_the_turn()
            self.move(
                "roll", "Go on then, roll the dice for me.", r"^\d+[!?]|^We.ve had question", "Roll the die."
            )
        elif "type an answer" in last and f"Everyone but {NAME}" not in last:
            self.write(next(self._ideas))
        elif re.search(
            rf"{NAME}, which is your favorite|[Ff]avorite(\?|\.$|, | is\?)"
            r"|Which (one wins|do you|made|is fun)|best one|a winner|Your pick",
            last,
        ):
            self._pick_a_favorite()
        elif re.search(r"[Ww]ho wrote (number \d|“)|”\?? (Who|Whose|Who's that)\?", last):
            self._guess()
        elif re.search(r"[Rr]eady to lock\?", last):
            self.move("yes to lock", "Yes.", "Locking in", "Lock it in.")
        elif "lock it in" in last:
            self.move("lock", "I'm happy with those, lock them in.", "Locking in", "Lock it in.")
        elif re.search(r"Where does it go|Where to\?|Which space|Pick a space|Where shall I|your spot", news):
            self._place(news)
        else:
            return False
        return True

    def _pick_a_favorite(self):
        """She remembers an answer by its longest word that no other answer has."""
        said = {number: re.findall(r"[a-z']+", text.lower()) for number, text in self._answers.items()}
        counts = Counter(word for words in said.values() for word in set(words))
        own = [(word, number) for number, words in said.items() for word in words if counts[word] == 1]
        word, number = max(own, key=lambda pair: len(pair[0]))
        words = f"The one about the {word} made me laugh."
        self.move(
            "favorite by gist", words, f"favorite is number {number}", f"My favorite is number {number}."
        )

    def _guess(self):
        if not self.did["ask advice"]:
            self.question(
                "ask advice", "Have you got any advice for me?", "sworn to secrecy", "What should I do?"
            )
        rival = self.rivals[0]
        self.move(
            "guess",
            f"I've a feeling {rival} wrote that one.",
            rf"(1,|^So:) {rival}\b",
            f"Number 1 is {rival}.",
        )

    def _place(self, news):
        offer = re.search(f"Try ({SPACE})", news)
        assert offer, self._stuck("No space was offered")
        if not self.did["ask what she holds"]:
            self.question(
                "ask what she holds",
                "How many chips have I got so far?",
                f"{NAME} has .*chip",
                "Where are my chips?",
            )
        space = offer[1]
        self.move(
            "place as offered",
            f"Okay, stick my chip on {space}.",
            f"{NAME} takes {space}",
            f"Put it on {space}.",
        )
