from tests.hosting import TABLE, awkward_at

ANSWERS = ["the firefighters were very kind", "soup in a pocket", "my hamster drives a tractor"]


def with_answers(phase="favorite"):
    table = awkward_at("write")
    for name, text in zip(table.writers, ANSWERS, strict=True):
        table.do(name, "write", text=text)
    if phase == "guess":
        table.do(TABLE, "favorite", answer=1)
    return table


def guesses(table):
    return {number: table.name(seat) for number, seat in table.state.round.guesses.items()}
