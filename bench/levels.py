#!/usr/bin/env python3
"""Plays each level against the one below it, and prints the margins as a Markdown table.

    bench/levels.py build/nihilo chess international shogi --pairs 50
"""

import argparse

from program import nihilo


def margin(arguments: argparse.Namespace, game: str, level: int) -> str:
    players = [f"cmd={arguments.program},arg=engine,arg={game},arg=--net={arguments.net},arg=--level={each}"
               for each in (level, level - 1)]
    # The lower levels often throw a won game away, so theirs are played out.
    ending = ["--adjudicate"] if level >= 7 else []
    match = nihilo(arguments.program, "match", game, *players, "--pairs", arguments.pairs,
                   "--nodes", arguments.nodes, "--threads", arguments.threads, *ending)
    return f"{match['elo']:+.0f} ± {match['elo_error']:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", help="the nihilo program")
    parser.add_argument("games", nargs="+")
    parser.add_argument("--net", default="default")
    parser.add_argument("--pairs", type=int, default=20)
    parser.add_argument("--levels", type=int, nargs="+", default=range(2, 10),
                        help="each against the one below")
    parser.add_argument("--nodes", default="500k", help="the most a move, which holds back level 10")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    print(f"| Levels | {' | '.join(arguments.games)} |\n|---|{'---|' * len(arguments.games)}")
    for level in arguments.levels:
        margins = [margin(arguments, game, level) for game in arguments.games]
        print(f"| {level} against {level - 1} | {' | '.join(margins)} |", flush=True)


if __name__ == "__main__":
    main()
