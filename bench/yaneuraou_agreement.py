#!/usr/bin/env python3
"""Checks that YaneuraOu scores positions exactly as Nihilo does, with the same network.

    bench/yaneuraou_agreement.py build/nihilo path/to/YaneuraOu best.nnue

A .nnue file is exported, and an nn.bin is imported. YaneuraOu must be built for the network's shape;
its usual build reads halfkp-256-32-32.
"""
import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from program import nihilo as ask

# Nihilo clamps its evaluations to this, and YaneuraOu a little further out.
MAX_SCORE = 20000
USUAL_FV_SCALE = 16
# Self-play never loses a piece from the set, and missing pieces have an input of their own.
HANDICAPS = [
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
]


def sample_positions(nihilo: Path, folder: Path, count: int) -> list[str]:
    """Distinct positions from all phases of quick games."""
    games, lines = folder / "sample.games", folder / "sample.txt"
    ask(nihilo, "selfplay", "shogi", "--net", "classical", "--games", count // 10 + 1, "--nodes", 200,
        "--threads", 1, "--seed", 1, "--out", games)
    ask(nihilo, "convert", games, lines)
    played = sorted({line.split("|")[0].strip() for line in lines.read_text().splitlines()})
    random.Random(1).shuffle(played)
    return (HANDICAPS + played)[:count]


def yaneuraou_scores(program: Path, folder: Path, fv_scale: int, positions: list[str]) -> list[int]:
    options = {"EvalDir": folder, "FV_SCALE": fv_scale, "Threads": 1, "USI_Hash": 16, "USI_OwnBook": "false"}
    settings = [f"setoption name {name} value {value}" for name, value in options.items()]
    commands = ["usi", *settings, "isready"]
    for position in positions:
        commands += [f"position sfen {position}", "e", "eval"]  # Each version answers just one of them.
    output = subprocess.run([str(program.resolve())], input="\n".join([*commands, "quit", ""]), cwd=folder,
                            stdout=subprocess.PIPE, text=True, errors="replace", timeout=300).stdout
    scores = [int(score) for score in re.findall(r"^(?:eval = )?(-?\d+)$", output, re.MULTILINE)]
    if len(scores) != len(positions) or re.search("warning|mismatch", output, re.IGNORECASE):
        sys.exit(f"YaneuraOu did not accept the network or score every position:\n{output[-2000:]}")
    return [max(-MAX_SCORE, min(MAX_SCORE, score)) for score in scores]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", type=Path)
    parser.add_argument("yaneuraou", type=Path)
    parser.add_argument("network", type=Path)
    parser.add_argument("--positions", type=int, default=1000)
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        network, fv_scale = given.network, USUAL_FV_SCALE
        if network.suffix == ".nnue":
            fv_scale = ask(given.nihilo, "convert", network, folder / "nn.bin")["fv_scale"]
        else:
            network = folder / "imported.nnue"
            ask(given.nihilo, "convert", shutil.copy(given.network, folder / "nn.bin"), network)
        positions = sample_positions(given.nihilo, folder, given.positions)
        listing = folder / "positions.sfen"
        listing.write_text("\n".join(positions))
        ours = ask(given.nihilo, "eval", "shogi", "--net", network, "--positions", listing)["scores"]
        theirs = yaneuraou_scores(given.yaneuraou, folder, fv_scale, positions)

    differences = [row for row in zip(positions, ours, theirs) if row[1] != row[2]]
    for position, our_score, their_score in differences[:10]:
        print(f"{position}: Nihilo {our_score}, YaneuraOu {their_score}")
    print(f"{len(positions) - len(differences)} of {len(positions)} positions agree "
          f"({len(set(ours))} distinct scores, from {min(ours)} to {max(ours)})")
    if len(set(ours)) < len(ours) // 10:
        sys.exit("so few distinct scores show nothing: use a network that has learned")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
