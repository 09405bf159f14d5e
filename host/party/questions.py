"""Guests write questions of their own between games. The party keeps them from evening to evening."""

import unicodedata

from msgspec.structs import replace

from host.games import GAMES
from host.games.game import NotAllowed, View, require
from host.party import moves
from host.party.change import Change, Resources
from host.party.state import OwnQuestion, Party, Person, Sender, organizes

LONGEST_QUESTION = 160  # A phone shows this much whole, and it takes about ten seconds to say.
MOST_EACH = 20
MOST_QUESTIONS = 200
_UNSEEN = ("Cc", "Cf", "Cs", "Co")


def apply(change: Change, move: moves.AddQuestion | moves.EditQuestion | moves.RemoveQuestion) -> None:
    party, me = change.party, change.me
    require(not party.playing, "between_games_only")
    if isinstance(move, moves.AddQuestion):
        if me is None:
            raise NotAllowed("not_seated")
        mine = [question for question in party.questions if _is_by(question, me)]
        require(len(mine) < MOST_EACH, "too_many_of_your_questions", most=MOST_EACH)
        require(len(party.questions) < MOST_QUESTIONS, "too_many_questions", most=MOST_QUESTIONS)
        new = OwnQuestion(f"q{change.new_id()}", _checked(change, move.text), me.id, me.phone)
        change.set(questions=(*party.questions, new))
        return
    if (old := next((one for one in party.questions if one.id == move.question), None)) is None:
        raise NotAllowed("question_gone")
    if isinstance(move, moves.EditQuestion):
        require(_is_by(old, me), "not_your_question")
        new = replace(old, text=_checked(change, move.text, replacing=old))
        change.set(questions=tuple(new if one == old else one for one in party.questions))
    else:
        require(_is_by(old, me) or organizes(party, change.sender), "not_your_question")
        change.set(questions=tuple(one for one in party.questions if one != old))


def _is_by(question: OwnQuestion, person: Person | None) -> bool:
    """A person's id lasts through a change of phones, and their phone from one evening to the next."""
    return person is not None and (question.author == person.id or question.phone == person.phone)


def gist(text: str) -> str:
    return "".join(c for c in text.casefold() if c.isalnum())


def _checked(change: Change, text: str, replacing: OwnQuestion | None = None) -> str:
    # Joiners stay, because emoji and several scripts are spelled with them.
    seen = (c for c in text if c.isspace() or c in "\u200c\u200d" or unicodedata.category(c) not in _UNSEEN)
    text = " ".join(unicodedata.normalize("NFC", "".join(seen)).split())
    require(len(text) <= LONGEST_QUESTION, "long_question", most=LONGEST_QUESTION)
    require(any(c.isalpha() for c in text), "blank_question")
    others = (one for one in change.party.questions if one != replacing)
    require(all(gist(one.text) != gist(text) for one in others), "known_question")
    require(passes(text, change.party, change.resources), "rude_question")
    return text


def passes(text: str, party: Party, resources: Resources) -> bool:
    """Tells whether the family filter lets a question be asked."""
    games = (game for game in GAMES.values() if game.writing.own_questions)
    return all(
        g.writing.passes(text, party.settings_of(g), resources.content[g.name], resources.aloud)
        for g in games
    )


def view(party: Party, sender: Sender, resources: Resources) -> View:
    """The organizer sees everyone's, so as to remove any."""
    me, sees_all = party.owner(sender.phone), organizes(party, sender)
    listed = [
        {
            "id": one.id,
            "text": one.text,
            "mine": _is_by(one, me),
            "held": not passes(one.text, party, resources),
        }
        for one in party.questions
        if sees_all or _is_by(one, me)
    ]
    return {"count": len(party.questions), "most": MOST_EACH, "longest": LONGEST_QUESTION, "listed": listed}
