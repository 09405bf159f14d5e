"""Foto Feud, played by ear."""

import re
from collections import Counter

from tests.blindfolded.player import NAME, Player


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
            f"(Out with the|Away with the|Goodbye,|So long,) {card}",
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
