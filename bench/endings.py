#!/usr/bin/env python3
"""Counts how many won chess endings a network wins against itself.

    bench/endings.py build/nihilo [--net NET]

The positions are random, but from a fixed seed. White moves first, and no piece attacks one of the other
side, so all but a rare queen against rook are won with best play.
"""

import argparse
import random
import tempfile
from pathlib import Path

from program import nihilo

ENDINGS = {"bishop and knight": "KBNk", "two bishops": "KBBk", "queen against rook": "KQkr"}


def reaches(piece: str, origin: int, target: int) -> bool:
    """On an otherwise empty board."""
    near, far = sorted([abs(origin % 8 - target % 8), abs(origin // 8 - target // 8)])
    return {"K": far == 1, "N": (near, far) == (1, 2), "B": near == far, "R": near == 0,
            "Q": near in (0, far)}[piece.upper()]


def random_position(pieces: str, chance: random.Random) -> str:
    while True:
        board = dict(zip(chance.sample(range(64), len(pieces)), pieces))
        bishops = [(square + square // 8) % 2 for square, piece in board.items() if piece == "B"]
        attack = any(reaches(board[a], a, b) for a in board for b in board
                     if board[a].isupper() != board[b].isupper())
        if len(set(bishops)) == len(bishops) and not attack:
            break
    text = "/".join("".join(board.get(8 * rank + file, "1") for file in range(8)) for rank in range(8))
    for empty in range(8, 1, -1):
        text = text.replace("1" * empty, str(empty))
    return f"{text} w - - 0 1"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("--net", default="default")
    parser.add_argument("--positions", type=int, default=20, help="of each ending")
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for name, pieces in ENDINGS.items():
            book, games = Path(folder, f"{pieces}.epd"), Path(folder, f"{pieces}.pgn")
            positions = [random_position(pieces, chance) for _ in range(arguments.positions)]
            book.write_text("\n".join(positions))
            nihilo(arguments.nihilo, "match", "chess", arguments.net, arguments.net, "--book", book,
                   "--pairs", arguments.positions, "--nodes", arguments.nodes,
                   "--threads", arguments.threads, "--out", games)
            # A pair is the same game twice, since both players are the same.
            won = games.read_text().count('[Result "1-0"]') / 2
            print(f"{name}: {won:g} of {arguments.positions} won", flush=True)


if __name__ == "__main__":
    main()
