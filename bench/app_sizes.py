#!/usr/bin/env python3
"""Prints what one game adds to an app: the library built for it alone, its network, and the memory in use.

    bench/app_sizes.py chess shogi international

The memory is the resident peak of a small C program that loads the shipped network and searches with it.
It needs Linux, and GNU time.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEPTH = 6


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], stdout=subprocess.DEVNULL, check=True)


def stripped_library(game: str, folder: Path) -> Path:
    run("cmake", "-S", ROOT, "-B", folder, "-DNIHILO_WORKSHOP=OFF", "-DCMAKE_BUILD_TYPE=MinSizeRel",
        f"-DNIHILO_GAMES={game}")
    run("cmake", "--build", folder, "--target", "nihilo_shared")
    library = (folder / "libnihilo.so").resolve()
    run("strip", library)
    return library


def peak_kibibytes(library: Path) -> int:
    program, answer = library.with_name("bench"), library.with_name("peak.txt")
    run("cc", ROOT / "tests/capi/tools/bench.c", "-I", ROOT / "include", library,
        f"-Wl,-rpath,{library.parent}", "-o", program)
    run("/usr/bin/time", "--format=%M", f"--output={answer}", program, ROOT / "nets", DEPTH)
    return int(answer.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="+", metavar="GAME", choices=[
        network.stem for network in sorted((ROOT / "nets").glob("*.nnue"))])
    arguments = parser.parse_args()
    print("| Game | Library | With its network | Memory |\n|---|---|---|---|", flush=True)
    for game in arguments.games:
        with tempfile.TemporaryDirectory() as scratch:
            library = stripped_library(game, Path(scratch))
            code = library.stat().st_size
            network = (ROOT / "nets" / f"{game}.nnue").stat().st_size
            print(f"| {game} | {code / 1e3:,.0f} KB | {(code + network) / 1e3:,.0f} KB "
                  f"| {peak_kibibytes(library) * 1024 / 1e6:.1f} MB |", flush=True)


if __name__ == "__main__":
    main()
