#!/usr/bin/env python3
"""Plays whole games through the game loop and engine wrapper of lichess-bot or lidraughts-bot.

    bench/bots.py build/nihilo lichess-bot FOLDER
    bench/bots.py build/nihilo lidraughts-bot FOLDER

FOLDER holds the bot, whose requirements must be installed. Its configuration is read from docs/bots.md. An
object in this process stands in for the site, so nothing uses the network.
"""

import argparse
import contextlib
import importlib
import inspect
import json
import logging
import os
import queue
import random
import re
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import Mock

PROFILE = {"username": "Nihilo"}
CLOCK = {"initial": 4000, "increment": 150}
SHUFFLED_START = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1"
LICHESS_VARIANTS = ["Standard", "Chess960", "Crazyhouse", "Atomic", "Three-check", "King of the Hill",
                    "Antichess", "Horde", "Racing Kings"]
LIDRAUGHTS_VARIANTS = ["Standard", "Russian", "Brazilian", "Frisian", "Antidraughts", "Frysk!"]


class Site(ABC):
    """One game, as the site's Bot API gives it. The site keeps the bot's clock and checks its moves.

    The opponent plays the reply that the bot expects, or else a random one, so that pondering both hits and
    misses. The methods that the bot calls have the names of its own client's.
    """

    baseUrl = "http://stand-in.invalid/"

    def __init__(self, variant: str, start: str, bot_is_white: bool) -> None:
        self.variant, self.start, self.bot_is_white = variant, start, bot_is_white
        self.moves: list[str] = []
        self.plies = self.ponder_hits = 0
        self.remaining = CLOCK["initial"]
        self.answer: Any = None
        self.random = random.Random(1)

    @abstractmethod
    def legal_moves(self) -> list[Any]: ...

    @abstractmethod
    def move_from(self, bots_move: Any) -> Any:
        """In the form of `legal_moves`."""

    @abstractmethod
    def push(self, move: Any) -> list[str]:
        """Plays the move, and gives the site's words for it."""

    @abstractmethod
    def result(self) -> str | None:
        """The winner's colour, "draw", or None while the game goes on."""

    def state(self) -> dict[str, Any]:
        ending = {None: {"status": "started"}, "draw": {"status": "draw"}}
        return {"type": "gameState", "moves": " ".join(self.moves), "wtime": self.remaining,
                "btime": self.remaining, "winc": CLOCK["increment"], "binc": CLOCK["increment"],
                **ending.get(self.result(), {"status": "mate", "winner": self.result()})}

    def play(self, move: Any) -> None:
        if move not in self.legal_moves():
            raise RuntimeError(f"{move} is not legal after {' '.join(self.moves)}")
        self.moves += self.push(move)
        self.plies += 1

    def reply(self) -> None:
        expected = self.answer.ponder if self.answer and self.random.random() < 0.5 else None
        self.ponder_hits += expected is not None
        self.play(self.move_from(expected) if expected else self.random.choice(self.legal_moves()))
        self.answer = None

    def take_answer(self, seconds: float) -> None:
        if self.answer is None:
            raise RuntimeError(f"the bot gave no move after {' '.join(self.moves)}")
        if self.plies >= 2:  # The clocks start after each side's first move.
            self.remaining -= round(seconds * 1000)
            if self.remaining < 0:
                raise RuntimeError("the bot lost on time")
            self.remaining += CLOCK["increment"]
        self.play(self.move_from(self.answer.move))

    def events(self) -> Iterator[dict[str, Any]]:
        white, black = ("Nihilo", "Guest") if self.bot_is_white else ("Guest", "Nihilo")
        yield {"type": "gameFull", "id": "standin1", "speed": "bullet", "perf": {"name": "Bullet"},
               "variant": {"name": self.variant}, "initialFen": self.start, "clock": CLOCK, "createdAt": 0,
               "white": {"name": white}, "black": {"name": black}, "state": self.state()}
        seconds = 0.0
        while not self.result():
            if (self.plies % 2 == 0) == self.bot_is_white:
                self.take_answer(seconds)
            else:
                self.reply()
            sent = time.monotonic()
            yield self.state()
            seconds = time.monotonic() - sent

    def summary(self) -> str:
        if not self.result():
            raise RuntimeError("the bot left the game unfinished")
        return (f"{self.variant}, as {'white' if self.bot_is_white else 'black'}: {self.plies} plies, "
                f"{self.ponder_hits} expected replies, result: {self.result()}")

    def get_game_stream(self, game_id: str) -> "Site":
        return self

    def __enter__(self) -> "Site":
        return self

    def __exit__(self, *exception: object) -> None:
        """There is no connection to close."""

    def iter_lines(self) -> Iterator[bytes]:
        return (json.dumps(event).encode() for event in self.events())

    def make_move(self, game_id: str, answer: Any) -> None:
        self.answer = answer

    def chat(self, game_id: str, room: str, text: str) -> None:
        """Nobody is listening."""


class Lichess(Site):
    def __init__(self, variant: str, start: str, bot_is_white: bool) -> None:
        super().__init__(variant, start, bot_is_white)
        board = importlib.import_module("chess.variant").find_variant(variant.removesuffix("960"))
        self.board = board() if start == "startpos" else board(start, chess960=True)

    def legal_moves(self) -> list[Any]:
        return list(self.board.legal_moves)

    def move_from(self, bots_move: Any) -> Any:
        return bots_move

    def push(self, move: Any) -> list[str]:
        self.board.push(move)
        return [move.uci()]

    def result(self) -> str | None:
        outcome = self.board.outcome(claim_draw=True)
        return {True: "white", False: "black", None: "draw"}[outcome.winner] if outcome else None


class Lidraughts(Site):
    def __init__(self, variant: str, start: str, bot_is_white: bool) -> None:
        super().__init__(variant, start, bot_is_white)
        self.draughts = importlib.import_module("draughts")
        self.board = self.draughts.Game(variant.lower(), start)

    def legal_moves(self) -> list[Any]:
        return list(self.board.legal_moves()[0])

    def move_from(self, bots_move: Any) -> Any:
        return bots_move.board_move

    def push(self, move: Any) -> list[str]:
        self.board.push(move)
        return [f"{origin:02}{target:02}" for origin, target in move]

    def result(self) -> str | None:
        names = {self.draughts.WHITE: "white", self.draughts.BLACK: "black", 0: "draw"}
        return names.get(self.board.get_winner())


class Complaints(logging.Handler):
    """The bots only log a line or a move that they did not expect."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def game_loop_of(module: str) -> Any:
    """Without its decorator, which would answer a failure by trying again for ten minutes."""
    return inspect.unwrap(importlib.import_module(module).play_game)


def lichess_games(variants: list[str]) -> Iterator[Site]:
    play_game = game_loop_of("lib.lichess_bot")
    config = importlib.import_module("lib.config").load_config("config.yml")
    for number, variant in enumerate(variants or LICHESS_VARIANTS):
        site = Lichess(variant, SHUFFLED_START if variant == "Chess960" else "startpos", number % 2 == 0)
        play_game(site, "standin1", queue.Queue(), PROFILE, config, [], queue.Queue(), queue.Queue(),
                  queue.Queue())
        yield site


def lidraughts_games(variants: list[str]) -> Iterator[Site]:
    # The client for CheckerBoard's Windows libraries, which plays no part here, needs one more package.
    sys.modules["draughts.engines.checkerboard"] = Mock()
    play_game = game_loop_of("lidraughts-bot")
    config = importlib.import_module("config").load_config("config.yml")
    for number, variant in enumerate(variants or LIDRAUGHTS_VARIANTS):
        site = Lidraughts(variant, "startpos", number % 2 == 0)
        play_game(site, "standin1", queue.Queue(), PROFILE, config, [], queue.Queue(), queue.Queue(),
                  lambda *logging_setup: None, logging.WARNING)
        yield site


def documented_config(bot: str) -> str:
    """The first block of YAML under the bot's heading."""
    page = (Path(__file__).parent.parent / "docs" / "bots.md").read_text(encoding="utf-8")
    block = re.search(rf"^## {bot}$.*?^```yaml\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    if not block:
        raise SystemExit(f"docs/bots.md has no configuration for {bot}")
    return block[1]


def main() -> None:
    games = {"lichess-bot": lichess_games, "lidraughts-bot": lidraughts_games}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path, help="the nihilo program")
    parser.add_argument("bot", choices=games)
    parser.add_argument("folder", type=Path)
    parser.add_argument("variants", nargs="*", help="as the site names them (default: a game of each)")
    arguments = parser.parse_args()
    program, folder = arguments.program.resolve(), arguments.folder.resolve()
    config = documented_config(arguments.bot)

    complaints = Complaints()
    for name in ("chess", "lib", "pydraughts", "lidraughts-bot"):
        logging.getLogger(name).addHandler(complaints)
    sys.path.insert(0, str(folder))
    # The bots read their files from the working folder. A scratch one leaves FOLDER as it was.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.mkdir("engines")
        os.symlink(program, "engines/nihilo")
        os.symlink(folder / "lib", "lib")
        Path("config.yml").write_text(config, encoding="utf-8")
        for site in games[arguments.bot](arguments.variants):
            print(site.summary(), flush=True)
    if complaints.messages:
        raise SystemExit("\n".join(complaints.messages))


if __name__ == "__main__":
    main()
