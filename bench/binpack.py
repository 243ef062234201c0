#!/usr/bin/env python3
"""Checks Nihilo's reading of a Stockfish binpack, and compares its CPU time with the trainer's.

The plain text is what another reader makes of the same file, as Stockfish's `convert` tool does.
It needs Linux.
"""

import argparse
import itertools
import resource
import tempfile
from collections.abc import Iterator
from pathlib import Path

from program import nihilo

TIMED_POSITIONS = 8_000_000


def lines_of(plain: Path) -> Iterator[str]:
    """Without the FENs' move numbers, which a binpack does not store and readers derive differently."""
    with plain.open() as lines:
        for line in lines:
            yield line.rsplit(" ", 1)[0] if line.startswith("fen ") else line


def timed(program: str, *arguments: object) -> tuple[int, float]:
    """The command's positions, and its seconds of CPU."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    positions = int(nihilo(program, *arguments)["positions"])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return positions, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("binpack", type=Path, help="a small one, such as nnue-pytorch's .pgo/small.binpack")
    parser.add_argument("plain", type=Path, help="the same positions as plain text")
    parser.add_argument("--arch", default="psq-256")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        positions, _ = timed(options.nihilo, "convert", options.binpack, folder / "a.plain")
        pairs = itertools.zip_longest(lines_of(folder / "a.plain"), lines_of(options.plain))
        print(f"{positions} positions, {sum(ours != theirs for ours, theirs in pairs)} lines differ")
        nihilo(options.nihilo, "convert", options.binpack, folder / "a.binpack")
        same = (folder / "a.binpack").read_bytes() == options.binpack.read_bytes()
        print("written again, it has", "the same bytes" if same else "other bytes")

        large, games = folder / "large.binpack", folder / "large.games"
        large.write_bytes(options.binpack.read_bytes() * (TIMED_POSITIONS // positions + 1))
        positions, seconds = timed(options.nihilo, "convert", large, games)
        print(f"convert to .games: {positions / seconds / 1e6:.2f}M positions a CPU second")
        for data in games, large:
            _, seconds = timed(options.nihilo, "train", data, "--arch", options.arch, "--epochs", 1,
                               "--threads", 1, "--out", data.with_suffix(data.suffix + ".nnue"))
            print(f"an epoch on {data.suffix}: {positions / seconds / 1e6:.2f}M positions a CPU second")


if __name__ == "__main__":
    main()
