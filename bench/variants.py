#!/usr/bin/env python3
"""Plays the network of each built-in variant: chess-like games against Fairy-Stockfish, and draughts against
`material`.

    bench/variants.py build/nihilo /usr/games/fairy-stockfish

Each player has one thread. A few random moves decide many games of atomic or antichess, so Fairy-Stockfish
chooses the openings of the chess-like games: each move is one that it rates close to its best. Every opening
is played from both sides. Timed matches need a quiet machine. The exit status is 1 if a game was forfeited.
"""

import argparse
import functools
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from program import match_text, nihilo

CHESS_LIKE = ["crazyhouse", "atomic", "3check", "kingofthehill", "antichess", "horde", "racingkings",
              "minishogi", "capablanca", "losalamos"]
DRAUGHTS = ["italian", "spanish", "pool", "frisian", "antidraughts"]

OPENING_PLIES = 6
CANDIDATES = 5
JUDGING_NODES = 20_000
TOLERANCE = 60  # In hundredths of a pawn below the best move.

Line = tuple[str, ...]


class Judge:
    """Fairy-Stockfish, asked which moves are sound. A limit in nodes makes its answers repeatable."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        greeting = self.ask("uci", "uciok")
        self.name = next(" ".join(words[2:]) for words in greeting if words[:2] == ["id", "name"])
        self.variants = [word for words in greeting if "UCI_Variant" in words for word in words]
        self.ask(f"setoption name MultiPV value {CANDIDATES}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> list[list[str]]:
        """The words of each line, up to the one that begins with `last`."""
        print(commands, file=self.input, flush=True)
        lines: list[list[str]] = []
        for line in self.output:
            if line.startswith(last):
                return lines
            lines.append(line.split())
        raise SystemExit(f"Fairy-Stockfish ended instead of answering {commands!r}")

    def sound_moves(self, game: str, line: Line) -> list[str]:
        """There are none if either side has a forced win."""
        answer = self.ask(f"setoption name UCI_Variant value {game}\nucinewgame\n"
                          f"position startpos moves {' '.join(line)}\ngo nodes {JUDGING_NODES}", "bestmove")
        latest = {words[words.index("multipv") + 1]: words for words in answer if "pv" in words}
        scores = {words[words.index("pv") + 1]: int(words[words.index("cp") + 1])
                  for words in latest.values() if "cp" in words}
        if "cp" not in latest.get("1", []):
            return []
        return [move for move, score in scores.items() if score >= max(scores.values()) - TOLERANCE]


def openings(judge: Judge, game: str, count: int, seed: int) -> list[Line]:
    """No two have the same moves, in any order. Where sound moves are few, the lines grow longer."""
    chooser = random.Random(seed)
    sound_moves = functools.cache(functools.partial(judge.sound_moves, game))
    found: dict[Line, Line] = {}
    for attempt in range(20 * count):
        line: Line = ()
        while len(line) < OPENING_PLIES + attempt // (2 * count) and sound_moves(line):
            line += (chooser.choice(sound_moves(line)),)
        if sound_moves(line):
            found.setdefault(tuple(sorted(line)), line)
        if len(found) == count:
            return list(found.values())
    raise SystemExit(f"{game}: found only {len(found)} sound openings")


def play(arguments: argparse.Namespace, game: str, opponent: str, *more: object) -> dict[str, Any]:
    limit = ["--nodes", arguments.nodes] if arguments.nodes else ["--movetime", arguments.movetime]
    record = game + (".pdn" if game in DRAUGHTS else ".pgn")
    saved = ["--out", arguments.out / record] if arguments.out else []
    match = nihilo(arguments.nihilo, "match", game, arguments.net.replace("{game}", game), opponent, *limit,
                   "--pairs", arguments.pairs, "--threads", arguments.threads, "--seed", arguments.seed,
                   *saved, *more)
    print(f"{game} against {match['players'][1]}: {match_text(match)}", flush=True)
    return match


def play_chess_like(arguments: argparse.Namespace, games: list[str]) -> list[dict[str, Any]]:
    matches = []
    with (subprocess.Popen([arguments.fairy_stockfish], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                           text=True) as process, tempfile.TemporaryDirectory() as scratch):
        judge = Judge(process)
        for game in games:
            if game not in judge.variants:
                print(f"{game}: {judge.name} does not play it", flush=True)
                continue
            book = Path(scratch) / f"{game}.txt"
            book.write_text("".join(f"startpos moves {' '.join(line)}\n"
                                    for line in openings(judge, game, arguments.pairs, arguments.seed)))
            opponent = "cmd=" + arguments.fairy_stockfish.replace(",", "\\,")
            matches.append(play(arguments, game, opponent, "--book", book, "--strict"))
    won = sum(match["wins"] > match["losses"] for match in matches)
    print(f"Ahead of {judge.name} in {won} of the {len(matches)} games that it plays")
    return matches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("fairy_stockfish", help="the Fairy-Stockfish program")
    parser.add_argument("--games", nargs="+", choices=CHESS_LIKE + DRAUGHTS, default=CHESS_LIKE + DRAUGHTS,
                        metavar="GAME", help="default: all fifteen")
    parser.add_argument("--net", default="default", help="such as runs/{game}/best.nnue (default: shipped)")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--movetime", type=int, default=50)
    parser.add_argument("--nodes", type=int, help="a limit in place of the time, for a quick check")
    parser.add_argument("--threads", type=int, default=1, help="games at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder for the games")
    arguments = parser.parse_args()

    chess_like = [game for game in arguments.games if game in CHESS_LIKE]
    matches = play_chess_like(arguments, chess_like) if chess_like else []
    matches += [play(arguments, game, "material") for game in arguments.games if game in DRAUGHTS]
    if any(match["forfeits"] for match in matches):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
