"""A player who sees no screen, and knows only what the host has said aloud.

She plays at a `table`, which can do three things:

- `say(words)` speaks, and returns the host's lines up to her next silence.
- `write(text)` types an answer on the player's phone, and returns the same.
- `wait()` returns the host's next lines, or none if she stays silent.
"""

import itertools
import re
from collections import Counter

NAME = "Maria"
TRIES = 3
MOST_STEPS = 400
SPACE = r"(?:apple|banana|cherry|donut|egg|fries|grape|honey) \d"
WON = r"(?:goes|go) to (.+)[!.]$|(?:finish|tie)! (.+) share the win|perfect! (.+) completed the"
# The host may add these when she asks whether she heard right.
FILLER = {"the", "your", "you", "is", "in", "from", "row", "s"}
ANSWERS = [
    *["the dog ate my birthday cake", "nobody told us about the police", "we are never going back there"],
    *["somebody call the fire department", "it was a very long summer", "this is why we moved to canada"],
]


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
            self.move("roll", "Go on then, roll the dice for me.", r"^\d+(!|\?| again)", "Roll the die.")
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


def _cards(listing):
    """Reads "two of the goat and the tent"."""
    found = re.findall(r"(?:(two|three) of )?the (.+?)(?:, | and |$)", listing)
    return Counter({card: {"": 1, "two": 2, "three": 3}[count] for count, card in found})


class FeudPlayer(Player):
    title, robots = "Foto Feud", 1
    HAND = rf"^{NAME} has ((?:(?:two|three) of )?the .+)\.$"
    TURN = rf"^({NAME}, say “draw|{NAME}, you're up|Your go, {NAME}|(And )?{NAME}\?|(Now|To) {NAME}\.)"

    def __init__(self, table):
        super().__init__(table)
        self._has_two_puzzles = False

    def respond(self, news):
        self._has_two_puzzles |= f"{NAME} draws a Bonus" in news
        if re.search(self.TURN, news, re.MULTILINE):
            self._take_a_turn(news)
        elif re.search(r"Swap it for (one|what)", news):
            self._choose_a_card(news)
        elif re.search(r"Which puzzle\?|Swap with anyone\?|Say “swap with", news):
            self._follow_advice(news)
        else:
            return False
        return True

    def _take_a_turn(self, news):
        self.check_the_turn()
        if not self.did["ask what she holds"]:
            self.question("ask what she holds", "What cards am I holding?", self.HAND, "What do I have?")
        useful = re.search(rf"last discard is the (.+), and {NAME} has (\w+) of those", news)
        if "You could" in news or self._has_two_puzzles or not self.did["ask advice"]:
            self._follow_advice(news)
        elif useful and (useful[2] != "one" or not self.did["pick up"]):
            self._pick_up(useful[1])
        else:
            self._draw()

    def _choose_a_card(self, news):
        """She keeps a card that matches or steals, for one that matches nothing."""
        hand = re.search(self.HAND, news, re.MULTILINE)
        assert hand, self._stuck("The hand was not read")
        new = re.findall(rf"{NAME} (?:draws|gets|picks up) the (.+)\.", news)[-1]
        odd = [card for card, count in _cards(hand[1]).items() if count == 1 and card != new]
        odd = [card for card in odd if not card.endswith(" card")]
        is_wanted = re.search(r"makes (a pair|three|all four)|Swap it for what", news) or new.endswith(
            " card"
        )
        if self._has_two_puzzles or (is_wanted and not odd):
            self._follow_advice(news)
        elif is_wanted:
            self._give_up(odd[0])
        else:
            self._discard()

    def _follow_advice(self, news):
        pattern = r"^(?:I'd|I wouldn't|You could) .+"
        advice = (
            re.search(pattern, news, re.MULTILINE)
            or self.question("ask advice", "What would you do in my place?", pattern, "What should I do?")
        )[0]
        if found := re.search(r"steal (\w+)'s (.+)\.", advice):
            victim, card = found.groups()
            self.move(
                "steal",
                f"I'm going to steal the {card} off {victim}.",
                f"(steals|takes|swipes|grabs|has) (the|{victim}'s) {card}",
                f"Take {victim}'s {card}.",
            )
        elif found := re.search(r"bring back the (.+)\.", advice):
            card = found[1]
            self.move(
                "bring back",
                f"I want the {card} back from the pile.",
                f"(brings back|picks up) the {card}",
                f"Bring back the {card}.",
            )
        elif found := re.search(r"last discard, the (.+)\.", advice):
            self._pick_up(found[1])
        elif found := re.search(r"give up the (.+)\.", advice):
            self._give_up(found[1])
        elif found := re.search(r"trade (the .+ for the .+)\.", advice):
            self.move("shift", f"Let's trade {found[1]}.", f"{NAME} moves the", f"Trade {found[1]}.")
        elif found := re.search(r"move the (.+) to your", advice):
            self.move(
                "shift",
                f"Let's move the {found[1]} across.",
                f"{NAME} moves the",
                f"Move the {found[1]} to my other puzzle.",
            )
        elif found := re.search(r"swap (?:your (\w+) puzzle )?for (\w+'s \w+)", advice):
            words = f"Swap my {found[1]} puzzle for {found[2]}." if found[1] else f"Swap for {found[2]}."
            self.move("swap puzzles", words, f"{NAME} swaps|Switcheroo|All that work", words)
        elif found := re.search(r"your (\w+) puzzle", advice):
            self.move(
                "keep",
                f"It can go in my {found[1]} puzzle.",
                "fills the empty|In it goes",
                f"The {found[1]} puzzle.",
            )
        elif found := re.search(r"swap with (\w+)", advice):
            self.move(
                "swap puzzles",
                f"I'd like to trade puzzles with {found[1]}.",
                f"{NAME} swaps|Switcheroo|All that work",
                f"Swap with {found[1]}.",
            )
        elif "wouldn't swap" in advice:
            self.move("no swap", "I'll stick with what I have.", "No swap", "No swap.")
        elif "discard it" in advice:
            self._discard()
        else:
            self._draw()

    def _draw(self):
        words = ("Give me a card off the top.", "I'll have a new card, please.", "Let me draw one.")
        self.move(
            "draw", words[self.did["draw"] % 3], f"{NAME} (draws|gets|drew|has a Foto Swap)", "Draw a card."
        )

    def _pick_up(self, card):
        self.move("pick up", f"I'll grab that {card}.", f"{NAME} picks up the {card}", "Take the last one.")

    def _give_up(self, card):
        self.move(
            "swap",
            f"I'll keep it and get rid of the {card}.",
            f"(Out goes the|Goodbye,|So long,) {card}|The {card} is out",
            f"Swap it for the {card}.",
        )

    def _discard(self):
        words = ("That's no use to me, throw it away.", "I don't need that one.")
        self.move(
            "discard",
            words[self.did["discard"] % 2],
            "^(Discarded|Tossed|Thrown out|Away it goes|Out it goes)",
            "Discard it.",
        )


PLAYERS = {"awkward": AwkwardPlayer, "feud": FeudPlayer}
