#!/usr/bin/env python3
"""Makes two large chess books, and prints the CPU time and peak memory of a short match that opens each.

One has 2.6 million EPD lines, as the usual book for SPRT does, and the other is 15 MB of PGN. It needs Linux.
"""

import argparse
import itertools
import os
import subprocess
import tempfile
import time
from pathlib import Path

from program import nihilo

EPD_LINES = 2_600_000
PGN_BYTES = 15_000_000


def write_books(program: str, folder: Path) -> list[Path]:
    """Both repeat the openings of some quick games. A book keeps repeats, so that saves it nothing."""
    games, lines, pgn = folder / "a.games", folder / "a.txt", folder / "a.pgn"
    nihilo(program, "selfplay", "chess", "--net", "classical", "--nodes", 20, "--games", 100, "--seed", 1,
           "--out", games)
    nihilo(program, "convert", games, lines)
    nihilo(program, "convert", games, pgn)

    positions = [line.split(" | ")[0] + "\n" for line in lines.read_text().splitlines()]
    full_boards = [line for line in positions if int(line.split()[-1]) <= 12]
    with (folder / "book.epd").open("w") as book:
        book.writelines(itertools.islice(itertools.cycle(full_boards), EPD_LINES))

    openings = ""
    for tags, moves in zip(*[iter(pgn.read_text().split("\n\n"))] * 2):
        words = [word for word in moves.split() if not word.startswith("{")]
        tags = "\n".join(tag for tag in tags.splitlines() if not tag.startswith(("[Result", "[Termination")))
        openings += f"{tags}\n\n{' '.join(words[:24])} *\n\n"
    with (folder / "book.pgn").open("w") as book:
        book.writelines(itertools.repeat(openings, PGN_BYTES // len(openings) + 1))
    return [folder / "book.epd", folder / "book.pgn"]


def measure(program: str, book: Path | None) -> str:
    command = [program, "match", "chess", "material", "material", "--nodes", "1", "--pairs", "1"]
    command += ["--threads", "1", *(["--book", str(book)] if book else [])]
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as match:
        _, status, usage = os.wait4(match.pid, 0)
    if status != 0:
        raise SystemExit(f"the match ended with status {status}")
    return (f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {time.monotonic() - start:.1f} s in all, "
            f"{usage.ru_maxrss / 1024:.0f} MB at the peak")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    program = parser.parse_args().nihilo
    print("no book:", measure(program, None))
    with tempfile.TemporaryDirectory() as folder:
        for book in write_books(program, Path(folder)):
            print(f"{book.name}, {book.stat().st_size / 1e6:.0f} MB:", measure(program, book))


if __name__ == "__main__":
    main()
