#!/usr/bin/env python3
"""Learns a game from zero with `nihilo bootstrap`, then measures the result in timed matches.

The run folder is kept. Given a finished one, it goes straight to the matches, so the two halves can be
run at different times. The matches need a quiet machine.
"""

import argparse
import resource

from program import match_text, nihilo


def learn(arguments: argparse.Namespace) -> str:
    run = nihilo(arguments.nihilo, "bootstrap", arguments.game, "--time", arguments.time,
                 "--threads", arguments.threads, "--seed", arguments.seed, "--out", arguments.out)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{arguments.game}, seed {arguments.seed}: {run['seconds']:.0f} s, {run['cpu_seconds']:.0f} CPU s, "
          f"{run['positions']:,} positions, {run['promoted']} of {run['generations']} generations promoted; "
          f"this call peaked at {megabytes:.0f} MB", flush=True)
    return str(run["best"])


def measure(arguments: argparse.Namespace, network: str, opponent: str) -> None:
    more = ["--book", arguments.book] if arguments.book else []
    more += ["--adjudicate"] if arguments.adjudicate else []
    match = nihilo(arguments.nihilo, "match", arguments.game, network, opponent, "--pairs", arguments.pairs,
                   "--movetime", arguments.movetime, "--threads", arguments.threads, *more)
    print(f"{network} against {opponent} at {arguments.movetime} ms: {match_text(match)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("game")
    parser.add_argument("--out", required=True, help="the run folder")
    parser.add_argument("--time", default="10m")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2, help="for learning, and games at once in a match")
    parser.add_argument("--against", action="append", default=[], help="such as classical or cmd=PATH")
    parser.add_argument("--movetime", type=int, default=50)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--book", help="openings; without it they are generated")
    parser.add_argument("--adjudicate", action="store_true")
    arguments = parser.parse_args()

    network = learn(arguments)
    for opponent in arguments.against:
        measure(arguments, network, opponent)


if __name__ == "__main__":
    main()
