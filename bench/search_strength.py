#!/usr/bin/env python3
"""Plays Nihilo's search against another in timed games, with the same network on both sides.

    bench/search_strength.py build/nihilo chess --peer PROGRAM --book OPENINGS.epd
    bench/search_strength.py build/nihilo shogi --net kp.nnue --peer PROGRAM,option.Threads=1 --pairs 100
    bench/search_strength.py build/nihilo chess --threads 2 --pairs 100

Giving the peer that network is up to you. Without a peer, Nihilo plays itself on one thread. It needs a
quiet machine, and fails if a game is forfeited.
"""

import argparse

from program import match_text, nihilo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("game")
    parser.add_argument("--peer", help="a program's path, then any ,arg=A or ,option.NAME=VALUE")
    parser.add_argument("--net", default="default", help="Nihilo's network")
    parser.add_argument("--threads", type=int, default=1, help="of Nihilo's search")
    parser.add_argument("--cores", type=int, default=2, help="for all the games that are played at once")
    parser.add_argument("--movetime", type=int, default=50, help="in milliseconds")
    parser.add_argument("--tc", help="a clock instead, such as 8+0.08")
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--book", help="openings; without it they are generated")
    parser.add_argument("--out", help="a file for the games, with which a stopped match resumes")
    arguments = parser.parse_args()

    engine = f"cmd={arguments.nihilo},arg=engine,arg={arguments.game},arg=--net,arg={arguments.net}"
    player = arguments.net if arguments.threads == 1 else f"{engine},option.Threads={arguments.threads}"
    opponent = f"cmd={arguments.peer}" if arguments.peer else engine
    limit = ["--tc", arguments.tc] if arguments.tc else ["--movetime", arguments.movetime]
    more = ["--book", arguments.book] if arguments.book else []
    more += ["--out", arguments.out] if arguments.out else []
    match = nihilo(arguments.nihilo, "match", arguments.game, player, opponent, *limit, *more, "--adjudicate",
                   "--pairs", arguments.pairs, "--threads", max(arguments.cores // arguments.threads, 1))
    print(match_text(match))
    if match["forfeits"]:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
