"""What a blindfolded player does in any game."""

import re
from collections import Counter

NAME = "Maria"
TRIES = 3
MOST_STEPS = 400
SPACE = r"(?:apple|banana|cherry|donut|egg|fries|grape|honey) \d"
WON = r"(?:goes|go) to (.+)[!.]$|(?:finish|tie)! (.+) share the win|perfect! (.+) completed the"
# The host may add these when she asks whether she heard right.
FILLER = {"the", "your", "you", "is", "in", "from", "row", "s"}


def _words(text):
    return set(re.findall(r"[a-z]+|\d+", text.lower()))


class Player:
    """What both games share: getting started, being understood, and waiting for a turn."""

    title: str
    robots: int

    def __init__(self, table):
        self._table = table
        self._unread = []
        self.transcript, self.rivals = [], []
        self.did = Counter()
        self.sentences = self.repeats = self.confirmations = 0
        self.winners = None

    def play(self):
        """Returns the names of those who won, as the host announced them."""
        self._start()
        for _ in range(MOST_STEPS):
            if self.winners:
                return self.winners
            lines, self._unread = self._unread, []
            if not self.respond("\n".join(lines)):
                assert self._hear(self._table.wait()), self._stuck("The host fell silent")
        raise AssertionError(self._stuck("The game went on and on"))

    def respond(self, news):
        """Returns whether the news called for anything."""
        raise NotImplementedError

    def _start(self):
        self.ask("Pixie, none of us can see the screen.", "tell you all you need", "We can't see the screen.")
        for words in ("Can we have a robot to play with?", "Give us one more robot.")[: self.robots]:
            self.rivals.append(self.ask(words, r"(\w+) the robot is playing", "Add a robot.")[1])
        self.ask(f"We'd like to play {self.title}.", "Ready to start", f"Let's play {self.title}.")
        self.move("start", "Yes.", "goes first", "Start the game.")

    def _hear(self, lines):
        self._unread += lines
        self.transcript += [f"Pixie: {line}" for line in lines]
        for line in lines:
            if won := re.search(WON, line):
                self.winners = re.split(", | and ", won[won.lastindex])
        return "\n".join(lines)

    def _say(self, words):
        self.transcript.append(f"{NAME}: {words}")
        return self._hear(self._table.say(words))

    def _stuck(self, why):
        return "\n".join([f"{why}:", *self.transcript[-14:]])

    def ask(self, words, expected, plainly):
        """Like a person, she puts it plainly if she has to say it again."""
        self.sentences += 1
        for attempt in (words, *[plainly] * (TRIES - 1)):
            reply = self._say(attempt)
            for _ in range(TRIES):
                if not reply or re.search(expected, reply, re.MULTILINE):
                    break
                reply = self._follow_up(reply.rpartition("\n")[2], f"{words} {plainly}")
            if found := re.search(expected, reply, re.MULTILINE):
                return found
            self.repeats += 1
        raise AssertionError(self._stuck(f"{words!r} was not understood"))

    def _follow_up(self, line, meant):
        if doubt := re.fullmatch(r"Did you say (.+)\?", line):
            self.confirmations += 1
            heard = re.sub(rf"({SPACE}), the .+", r"\1", doubt[1])
            is_right = _words(heard) <= _words(meant) | FILLER
            return self._say("Yes, that's right." if is_right else "No, I didn't.")
        if choice := re.fullmatch(r"(?!Swap it for one)([^.!?]+ or [^.!?]+)\?", line):
            self.confirmations += 1
            best = max(re.split(", | or ", choice[1]), key=lambda one: len(_words(one) & _words(meant)))
            return self._say(f"{best.replace('your', 'my').capitalize()}.")
        return self._hear(self._table.wait())  # The host may have left a moment for "wait".

    def move(self, kind, words, expected, plainly):
        """Whatever was said before a move is old news after it."""
        self._unread = []
        return self.question(kind, words, expected, plainly)

    def question(self, kind, words, expected, plainly):
        found = self.ask(words, expected, plainly)
        self.did[kind] += 1
        return found

    def check_the_turn(self):
        if not self.did["ask whose turn"]:
            self.question(
                "ask whose turn", "Hang on, whose go is it now?", f"It's {NAME}'s turn", "Whose turn is it?"
            )

    def write(self, text):
        self.transcript.append(f"{NAME} types: {text}")
        self.did["write"] += 1
        self._hear(self._table.write(text))
