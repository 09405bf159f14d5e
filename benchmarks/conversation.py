"""How well Pixie follows a family that has read no manual: `python -m benchmarks.conversation`.

Each sentence in conversation.toml is heard afresh by `partyhost hear --at`, at one moment of an evening. The
sentences are model-written and model-labelled, and the voices are synthetic. The set is held out, so nothing
may be tuned on it.
"""

import argparse
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

import msgspec

from benchmarks.conversation_clips import VOICES, record
from benchmarks.conversation_moments import moments, names_in, save
from benchmarks.conversation_scoring import Outcome, Reply, Right, judge

HEAR = [sys.executable, "-m", "host", "hear", "--offline"]


class Case(NamedTuple):
    set_name: str
    moment: str
    text: str
    rights: list[Right]


def cases() -> Iterator[Case]:
    for set_name, by_moment in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        for moment, sentences in by_moment.items():
            for text in sentences:
                yield Case(set_name, moment, text, sentences[text] if isinstance(sentences, dict) else [])


def hear(folder: Path, inputs: list[str], *, text: bool) -> list[Reply]:
    command = [*HEAR, "--at", str(folder), *["--text"] * text, *inputs]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    lines = done.stdout.splitlines()
    # A failed command is not shown, since it would give the held-out sentences away.
    if done.returncode or len(lines) != len(inputs):
        sys.exit(f"At {folder.name}, {len(lines)} of {len(inputs)} inputs were heard.\n{done.stderr}")
    return [msgspec.json.decode(line, type=Reply) for line in lines]


def results(folder: Path, *, text: bool) -> Iterator[tuple[Case, Reply, Outcome]]:
    parties, by_moment = moments(), defaultdict(list)
    for number, case in enumerate(cases()):
        by_moment[case.moment].append((case, case.text if text else str(record(case.text, number, folder))))
    for moment, spoken in by_moment.items():
        save(parties[moment], folder / moment)
        replies = hear(folder / moment, [given for _, given in spoken], text=text)
        for (case, _), reply in zip(spoken, replies, strict=True):
            yield case, reply, judge(reply, case.rights, names_in(parties[moment]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", action="store_true", help="give the words instead of the sound")
    parser.add_argument("--misses", action="store_true", help="show the sentences that were not understood")
    args = parser.parse_args()
    if not args.text and not VOICES:
        parser.error("neither a Piper voice nor Flite is installed, so only --text can run")
    tally: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for case, reply, outcome in results(Path(folder), text=args.text):
            tally[case.set_name][outcome] += 1
            if args.misses and outcome != "understood":
                print(f"{case.set_name}, {case.moment}, {outcome}: {case.text!r} got {reply}", flush=True)
    print("Words only." if args.text else f"Voices: {', '.join(VOICES)}.", "Silence is right for table talk.")
    print("\n| set | cases |", " | ".join(get_args(Outcome)), "|")
    for set_name, counts in tally.items():
        shares = " | ".join(f"{counts[outcome] / counts.total():.1%}" for outcome in get_args(Outcome))
        print(f"| {set_name} | {counts.total()} | {shares} |")


if __name__ == "__main__":
    main()
