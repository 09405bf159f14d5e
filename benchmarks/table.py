"""How Pixie does at a table full of talk: `python -m benchmarks.table`. See training/README.md.

Nothing was fitted on these voices, names, rooms or lines of talk. The moves are fixed phrases.
Time passes as each scene plays, through the ear, the decision and a whole host.
"""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial

from msgspec import json

from host.dialogue.commands import Command
from speech.audio.samples import HEARING_RATE
from speech.recognition.ear import Ear
from training import sources, tables
from training.requests import as_json
from training.scenes import Mixer, Scene

SETTINGS = ["alone", "between turns", "over talk", "after a laugh"]


def outcome(scene: Scene, ear: Ear) -> str:
    table, standing = tables.table_at(scene.table), []
    context, on_decision = table.host.context(), table.host.on_decision
    explicit = {
        as_json(one): json.encode(context.moment.explicit(one.move)) for one in context.listening.offered
    }
    right = {explicit.get(move) for move in scene.request.right} if scene.request else set()

    def note(decision):
        del standing[len(standing) - decision.retracts :]
        for options in decision.moves if decision.verdict != "wait" else ():
            is_right = any(json.encode(context.moment.explicit(one.move)) in right for one in options)
            is_made = (
                decision.verdict == "act" and options[0].legal and not isinstance(options[0].move, Command)
            )
            standing.append(
                "understood" if is_right else "wrong move" if is_made and not options[1:] else "other"
            )
        on_decision(decision)

    table.host.on_decision = note
    said = table.overhears(ear, scene.sound)
    return next(
        (one for one in ("wrong move", "understood") if one in standing), "other" if said else "silent"
    )


def outcomes(mixer: Mixer, engine: str) -> list[tuple[str, str, float]]:
    # At these two moments a bystander's "yeah" would rightly count (T4), so they get no scenes of mere talk.
    takes_a_yes = tables.moment_of(mixer.table) in ("lock", "over")
    scenes = [
        one for one in mixer.scenes(SETTINGS) if one.request or (one.setting == "talk" and not takes_a_yes)
    ]
    with closing(Ear(engine)) as ear:
        return [(one.setting, outcome(one, ear), len(one.sound) / HEARING_RATE) for one in scenes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="whisper")
    given, engine = sources.from_arguments(None, parser), parser.parse_args().engine
    tally, seconds = defaultdict(Counter), Counter()
    with ProcessPoolExecutor() as pool:
        for results in pool.map(partial(outcomes, engine=engine), given.mixers("test")):
            for setting, result, length in results:
                tally[setting][result] += 1
                seconds[setting] += length
    for setting, counts in tally.items():
        butt_ins = (counts.total() - counts["silent"]) * 3600 / seconds[setting]
        share = f"{counts['understood'] / counts.total():.0%} understood"
        figure = (
            f"{butt_ins:.0f} butt-ins an hour in {seconds[setting] / 60:.0f} minutes"
            if setting == "talk"
            else share
        )
        print(f"{setting}: {counts.total()} scenes, {figure}, {counts['wrong move']} wrong moves")


if __name__ == "__main__":
    main()
