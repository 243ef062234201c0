#!/usr/bin/env python3
"""Plays one whole game of each draughts variant through pydraughts' Hub client, which referees it.

    bench/hub_clients.py build/nihilo PYDRAUGHTS
"""

import argparse
import importlib
import logging
import sys
from typing import Any
from unittest.mock import Mock

# What pydraughts calls each variant, and what Hub does.
VARIANTS = {"standard": "normal", "english": "english", "brazilian": "brazilian", "russian": "russian",
            "turkish": "turkish"}


class FailOnWarning(logging.Handler):
    """pydraughts only logs a line that it did not expect."""

    def emit(self, record: logging.LogRecord) -> None:
        raise RuntimeError(record.getMessage())


def play_game(program: str, variant: str) -> str:
    draughts: Any = importlib.import_module("draughts")
    clients: Any = importlib.import_module("draughts.engine")
    limits = [clients.Limit(time=0.3, inc=0.02), clients.Limit(movetime=0.01), clients.Limit(depth=4),
              clients.Limit(nodes=500), clients.Limit(time=0.01, inc=0.02)]
    engine = clients.HubEngine([program, "hub"])
    try:
        engine.configure({"variant": VARIANTS[variant], "threads": 1, "ponder": False})
        engine.init()
        board = draughts.Board(variant)
        while not board.is_over():
            engine.ping()
            result = engine.play(board, limits[len(board.move_stack) % len(limits)], False)
            if result.move.steps_move not in [move.steps_move for move in board.legal_moves()]:
                raise RuntimeError(f"{result.move.hub_move} is not legal in {board.fen}")
            board.push(result.move)
    finally:
        engine.quit()
    engine.p.communicate()
    if engine.p.returncode != 0:
        raise RuntimeError(f"the engine exited with {engine.p.returncode}")
    return f"{len(board.move_stack)} plies, {'decided' if board.winner() else 'drawn'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", help="the nihilo program")
    parser.add_argument("pydraughts", help="the folder that holds the package `draughts`")
    arguments = parser.parse_args()
    sys.path.insert(0, arguments.pydraughts)
    # Its client for CheckerBoard's Windows libraries, which plays no part here, needs one more package.
    sys.modules["draughts.engines.checkerboard"] = Mock()
    logging.getLogger("pydraughts").addHandler(FailOnWarning(logging.WARNING))
    for variant in VARIANTS:
        print(f"{variant}: {play_game(arguments.program, variant)}", flush=True)


if __name__ == "__main__":
    main()
