#!/usr/bin/env python3
"""Plays Nihilo against another chess engine, with both set to the same UCI_Elo.

    bench/rating.py build/nihilo /usr/games/stockfish

It fails unless every match is within the tolerance of level. A limit in time needs a quiet machine.
"""

import argparse

from program import match_text, nihilo


def is_near_level(arguments: argparse.Namespace, rating: int) -> bool:
    players = [f"cmd={engine},option.UCI_LimitStrength=true,option.UCI_Elo={rating}"
               for engine in (arguments.program, arguments.peer)]
    limit = ["--nodes", arguments.nodes] if arguments.nodes else ["--movetime", arguments.movetime]
    match = nihilo(arguments.program, "match", "chess", *players, *limit, "--pairs", arguments.pairs,
                   "--threads", arguments.threads, "--adjudicate")
    print(f"UCI_Elo {rating}: {match_text(match)}", flush=True)
    return abs(match["elo"]) <= arguments.tolerance and not match["forfeits"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", help="the nihilo program")
    parser.add_argument("peer", help="an engine that has UCI_Elo")
    parser.add_argument("--ratings", type=int, nargs="+", default=[1400, 1800, 2200, 2600])
    parser.add_argument("--pairs", type=int, default=50, help="of games, at each rating")
    parser.add_argument("--movetime", type=int, default=50, help="in milliseconds")
    parser.add_argument("--nodes", help="a limit for each move, in place of the time")
    parser.add_argument("--threads", type=int, default=2, help="games at once")
    parser.add_argument("--tolerance", type=int, default=150, help="in Elo")
    arguments = parser.parse_args()
    missed = [rating for rating in arguments.ratings if not is_near_level(arguments, rating)]
    if missed:
        raise SystemExit(f"forfeits, or more than {arguments.tolerance} Elo from level, at {missed}")


if __name__ == "__main__":
    main()
