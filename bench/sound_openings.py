"""Openings for the chess-like variants, chosen by Fairy-Stockfish.

A few random moves decide many games of atomic or antichess. So each move here is one that Fairy-Stockfish
rates close to its best.
"""

import functools
import random
import subprocess
from pathlib import Path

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


def write_book(book: Path, fairy_stockfish: str, game: str, count: int, seed: int) -> bool:
    """False if that version of the program does not play the game."""
    with subprocess.Popen([fairy_stockfish], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as process:
        judge = Judge(process)
        if game not in judge.variants:
            return False
        lines = openings(judge, game, count, seed)
    book.write_text("".join(f"startpos moves {' '.join(line)}\n" for line in lines))
    return True
