#!/usr/bin/env python3
"""Compares ways to learn a game at equal CPU time. Each gets one thread, and plays the first in a match.

    bench/recipes.py --out runs -- build/nihilo chess '' '--start classical' '--set train.lambda=0.7'

A way is more arguments for `nihilo bootstrap`. Run folders are kept, so a later call reuses them. With
several seeds, networks of the same seed meet, and the pairs of all their matches are counted together.
A run that has not beaten its hand-written start plays with its last candidate.
"""

import argparse
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from program import nihilo


def learn(arguments: argparse.Namespace, way: str, seed: int) -> dict[str, Any]:
    name = "-".join([arguments.game, arguments.time, *re.findall(r"[\w.]+", way), f"seed{seed}"])
    folder = arguments.out / name
    run = nihilo(arguments.nihilo, "bootstrap", arguments.game, "--time", arguments.time, "--threads", 1,
                 "--seed", seed, "--out", folder, *shlex.split(way))
    return run | {"best": run["best"] or max(folder.glob("networks/*.nnue"))}


def compare(arguments: argparse.Namespace, runs: list[dict[str, Any]], rivals: list[dict[str, Any]]) -> str:
    matches = [nihilo(arguments.nihilo, "match", arguments.game, run["best"], rival["best"], arguments.limit,
                      "--pairs", arguments.pairs, "--threads", arguments.threads, "--seed", seed,
                      "--adjudicate")
               for seed, run, rival in zip(arguments.seeds, runs, rivals)]
    pairs = [sum(counts) for counts in zip(*(match["pairs"] for match in matches))]
    total = nihilo(arguments.nihilo, "sprt", "--pairs", ",".join(map(str, pairs)), "--elo0", 0, "--elo1", 1)
    games = 2 * sum(pairs)
    drawn = sum(match["draws"] for match in matches) / games
    by_seed = ", ".join(f"{match['elo']:+.0f}" for match in matches)
    return (f"Elo {total['elo']:+.0f} ± {total['elo_error']:.0f} "
            f"({games} games, {drawn:.0%} drawn; by seed {by_seed})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("game")
    parser.add_argument("ways", nargs="+", help="the first is the opponent of the others")
    parser.add_argument("--out", type=Path, required=True, help="for the run folders")
    parser.add_argument("--time", default="3m")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--limit", default="--movetime=3", help="such as --limit=--nodes=1000")
    parser.add_argument("--pairs", type=int, default=150, help="for each seed")
    parser.add_argument("--threads", type=int, default=2, help="runs, and then games, at once")
    arguments = parser.parse_args()

    with ThreadPoolExecutor(arguments.threads) as pool:
        started = [[pool.submit(learn, arguments, way, seed) for seed in arguments.seeds]
                   for way in arguments.ways]
    results = [[run.result() for run in runs] for runs in started]
    for way, runs in zip(arguments.ways, results):
        costs = ", ".join(f"{run['positions']:,} positions and {run['generations']} generations "
                          f"in {run['cpu_seconds']:.0f} CPU s" for run in runs)
        verdict = "the opponent" if runs is results[0] else compare(arguments, runs, results[0])
        print(f"{way or 'default'}: {verdict}; {costs}", flush=True)


if __name__ == "__main__":
    main()
