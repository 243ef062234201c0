#!/usr/bin/env python3
"""Trains several architectures on the newer half of one run's games, and plays each against the first."""

import argparse
import tempfile
from pathlib import Path

from program import match_text, nihilo


def newer_half(run: Path) -> list[Path]:
    files = sorted(run.glob("data/*.games"))
    total = sum(file.stat().st_size for file in files)
    newer: list[Path] = []
    while 2 * sum(file.stat().st_size for file in newer) < total:
        newer.append(files.pop())
    return newer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("game")
    parser.add_argument("run", type=Path, help="a run folder")
    parser.add_argument("architectures", nargs="+", help="the first is the opponent of the others")
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--limit", default="--nodes=1000", help="such as --limit=--movetime=2")
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        networks = [Path(folder, f"{name}.nnue") for name in arguments.architectures]
        for network in networks:
            fit = nihilo(arguments.nihilo, "train", *newer_half(arguments.run), "--arch", network.stem,
                         "--epochs", arguments.epochs, "--threads", arguments.threads, "--out", network)
            speed = nihilo(arguments.nihilo, "bench", arguments.game, "--net", network)["nps"]
            line = (f"{arguments.game} {network.stem}: validation loss {fit['validation_loss']:.5f}, "
                    f"{speed:,} nodes a second")
            if network != networks[0]:
                line += ", " + match_text(nihilo(
                    arguments.nihilo, "match", arguments.game, network, networks[0], arguments.limit,
                    "--pairs", arguments.pairs, "--threads", arguments.threads))
            print(line, flush=True)


if __name__ == "__main__":
    main()
