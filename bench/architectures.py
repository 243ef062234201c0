#!/usr/bin/env python3
"""Trains several networks on the newest of one run's games, and plays each against the first.

    bench/architectures.py build/nihilo chess runs/chess psqhm-256 psqhm-512 psqhm-256,train.lambda=0.9

Each is an architecture, and then any knobs of its own. --set gives a knob to them all.
The matches are adjudicated.
"""

import argparse
import tempfile
from pathlib import Path

from program import match_text, nihilo


def newest_games(run: Path, share: float) -> list[Path]:
    files = sorted(run.glob("data/*.games"))
    total = sum(file.stat().st_size for file in files)
    newer: list[Path] = []
    while sum(file.stat().st_size for file in newer) < share * total:
        newer.append(files.pop())
    return newer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("game")
    parser.add_argument("run", type=Path, help="a run folder")
    parser.add_argument("architectures", nargs="+", help="the first is the opponent of the others")
    parser.add_argument("--set", nargs="+", default=[], metavar="KNOB=VALUE")
    parser.add_argument("--share", type=float, default=0.5, help="of the run's games, from 0 to 1")
    parser.add_argument("--book", help="openings for the matches; without it they are generated")
    parser.add_argument("--out", type=Path, help="a folder in which to keep the networks")
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--limit", default="--nodes=1000", help="such as --limit=--movetime=2")
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    if not 0 < arguments.share <= 1:
        parser.error("--share must be above 0 and at most 1")
    games = newest_games(arguments.run, arguments.share)
    book = ["--book", arguments.book] if arguments.book else []

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        networks = [folder / f"{number}.nnue" for number in range(len(arguments.architectures))]
        for name, network in zip(arguments.architectures, networks):
            architecture, *own_knobs = name.split(",")
            knobs = [f"--set={knob}" for knob in arguments.set + own_knobs]
            fit = nihilo(arguments.nihilo, "train", *games, "--arch", architecture,
                         *knobs, "--epochs", arguments.epochs, "--threads", arguments.threads, "--seed", 1,
                         "--out", network)
            speed = nihilo(arguments.nihilo, "bench", arguments.game, "--net", network)["nps"]
            line = (f"{arguments.game} {name}: validation loss {fit['validation_loss']:.5f}, "
                    f"{speed:,} nodes a second")
            if network != networks[0]:
                line += ", " + match_text(nihilo(
                    arguments.nihilo, "match", arguments.game, network, networks[0], arguments.limit,
                    "--pairs", arguments.pairs, "--adjudicate", *book, "--threads", arguments.threads))
            print(line, flush=True)


if __name__ == "__main__":
    main()
