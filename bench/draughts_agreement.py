#!/usr/bin/env python3
"""Compares moves, positions and verdicts with pydraughts' along random games of the defined variants.

    bench/draughts_agreement.py build/libnihilo.so PYDRAUGHTS [--games N]
"""

import argparse
import ctypes
import importlib
import random
import re
import sys
from typing import Any

# Two variants that pydraughts has and Nihilo has not built in.
RULES = b"""
[frysk:frisian]
menRows = 1
[breakthrough:international]
goal = firstKing
"""
VARIANTS = ["italian", "frisian", "antidraughts", "frysk", "breakthrough"]
# From pydraughts' winner to nihilo_outcome.
OUTCOMES = {None: 0, 2: 1, 1: 2, 0: 3}

# The origin, the target and the victims, by their numbers.
Move = tuple[int, int, frozenset[int]]


class MoveInfo(ctypes.Structure):
    _fields_ = [("text", ctypes.c_char_p), ("record_text", ctypes.c_char_p),
                ("path", ctypes.POINTER(ctypes.c_int)), ("path_length", ctypes.c_int),
                ("captures", ctypes.POINTER(ctypes.c_int)), ("capture_count", ctypes.c_int),
                ("promotion", ctypes.c_char_p), ("drop", ctypes.c_char_p), ("castling", ctypes.c_void_p)]


class Game:
    """One game in Nihilo's C library."""

    def __init__(self, library: Any, variant: str) -> None:
        self.library = library
        self.engine = ctypes.c_void_p()
        if library.nihilo_create(variant.encode(), ctypes.c_size_t(0), ctypes.byref(self.engine)) != 0:
            library.nihilo_create_from_rules(RULES, variant.encode(), ctypes.c_size_t(0),
                                             ctypes.byref(self.engine), None, ctypes.c_size_t(0))
        if not self.engine:
            raise SystemExit(f"the library has no {variant}")

    def close(self) -> None:
        self.library.nihilo_destroy(self.engine)

    def fen(self) -> str:
        return str(self.library.nihilo_position(self.engine).decode())

    def outcome(self) -> int:
        return int(self.library.nihilo_verdict(self.engine, None))

    def moves(self) -> dict[Move, int]:
        """All these games number the dark squares like a page, so a cell's number is about half its index."""
        codes = ctypes.POINTER(ctypes.c_uint16)()
        count = self.library.nihilo_legal_moves(self.engine, ctypes.byref(codes))
        found = {}
        for code in codes[:count]:
            info = MoveInfo()
            self.library.nihilo_describe_move(self.engine, code, ctypes.byref(info))
            path = [cell // 2 + 1 for cell in info.path[:info.path_length]]
            victims = frozenset(cell // 2 + 1 for cell in info.captures[:info.capture_count])
            found[path[0], path[-1], victims] = code
        return found

    def play(self, code: int) -> None:
        self.library.nihilo_play(self.engine, code)


def content(fen: str) -> list[set[str]]:
    """The mover and each side's pieces, in any order and without leading zeros."""
    mover, white, black = re.sub(r"(?<!\d)0", "", fen).split(":")[:3]
    return [{mover}, set(white[1:].split(",")), set(black[1:].split(","))]


def first_difference(game: Game, peer: Any, dice: random.Random) -> str:
    """Plays one game. Empty if the two agree to its end."""
    while True:
        if content(game.fen()) != content(peer.fen):
            return f"pydraughts has the position {peer.fen}"
        if game.outcome() != OUTCOMES[peer.winner()]:
            return f"the outcome is {game.outcome()}, and for pydraughts {OUTCOMES[peer.winner()]}"
        if game.outcome() != 0:
            return ""
        ours = game.moves()
        theirs: dict[Move, Any] = {}
        for each in peer.legal_moves():
            victims: frozenset[int] = frozenset(filter(None, each.captures or []))
            theirs[each.steps_move[0], each.steps_move[-1], victims] = each
        if ours.keys() != theirs.keys():
            return f"only Nihilo has {ours.keys() - theirs}, and only pydraughts {theirs.keys() - ours}"
        move = dice.choice(list(ours))
        game.play(ours[move])
        peer.push(theirs[move])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("library", help="libnihilo.so")
    parser.add_argument("pydraughts", help="the folder that holds the package `draughts`")
    parser.add_argument("--games", type=int, default=100, help="of each variant")
    parser.add_argument("--variants", nargs="+", default=VARIANTS, choices=VARIANTS)
    arguments = parser.parse_args()

    sys.path.insert(0, arguments.pydraughts)
    draughts: Any = importlib.import_module("draughts")
    library = ctypes.CDLL(arguments.library)
    library.nihilo_position.restype = ctypes.c_char_p
    all_agree = True
    for variant in arguments.variants:
        agreed = plies = 0
        for seed in range(arguments.games):
            game, peer = Game(library, variant), draughts.Board(variant)
            if difference := first_difference(game, peer, random.Random(seed)):
                print(f"{variant}, game {seed}, in {game.fen()}: {difference}")
            agreed += not difference
            plies += len(peer.move_stack)
            game.close()
        print(f"{variant}: {agreed} of {arguments.games} games agree, over {plies} plies", flush=True)
        all_agree &= agreed == arguments.games
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
