#!/usr/bin/env python3
"""Compares Nihilo's trainer with other CPU trainers on the same chess positions, in one run.

A peer's width is fixed when it is compiled, so each peer is a path in which {width} stands for it.
docs/training.md says how the peers must be configured. Speeds are the best of the rounds, since
whatever else the machine does can only slow a trainer down.
"""

import argparse
import array
import json
import math
import random
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from operator import mul
from pathlib import Path

BATCH = 16384
POSITIONS = 64 * BATCH
EPOCHS = 4
HELD_OUT = 20000
SCALE = 400
OUTCOME_WEIGHT = 0.25

# bullet's settings, for the comparison of losses.
LIKE_BULLET = [
    "train.target=blend", f"train.outcome_weight={OUTCOME_WEIGHT}",
    f"train.final_outcome_weight={OUTCOME_WEIGHT}", "train.rate=0.001", "train.schedule=constant",
    "train.square_share=1", "train.line_share=0", "train.piece_share=0",
    "train.weight_decay=0.01", "train.validation_share=0", f"network.score_scale={SCALE}",
]


def run(folder: Path, *command: object) -> str:
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} ended with status {done.returncode}: {done.stderr.strip()}")
    return re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", done.stdout)


def speeds_in(output: str, pattern: str) -> list[float]:
    found = re.findall(pattern, output)
    if not found:
        raise SystemExit(f"a peer printed no speed:\n{output}")
    return [float(speed) for speed in found]


def prepare(nihilo: Path, games: Path, folder: Path) -> list[str]:
    """Writes the peers' training files, and returns held-out lines, which come from other games."""
    run(folder, nihilo, "convert", games, "all.txt", "--to", "bullet-text", "--quiet-only")
    lines = (folder / "all.txt").read_text().splitlines()
    held_out_span = 10 * HELD_OUT
    needed = POSITIONS + held_out_span + 1000
    if len(lines) < needed:
        raise SystemExit(f"{games} has {len(lines)} quiet positions, and {needed} are needed")
    training = lines[:POSITIONS]
    random.Random(1).shuffle(training)
    (folder / "train.txt").write_text("".join(f"{line}\n" for line in training))
    fields = (line.split(" | ") for line in training)
    for_berserk = (f"{fen} [{result}] {score}\n" for fen, score, result in fields)
    (folder / "berserk.txt").write_text("".join(for_berserk))
    run(folder, nihilo, "convert", "train.txt", "data/baseline.data", "--to", "bulletformat")
    return random.Random(2).sample(lines[-held_out_span:], HELD_OUT)


def bullet_speed(program: Path, folder: Path) -> float:
    return max(speeds_in(run(folder, program), r"\| (\d+) pos/sec"))


def carbon_speed(program: Path, folder: Path) -> float:
    output = run(folder, program, "--dataset", "train.txt", "--epochs", 1, "--savepath", ".")
    return speeds_in(output, r"speed:\[ *(\d+)\]")[-1]


def berserk_speed(program: Path, folder: Path) -> float:
    (folder / "experiments" / "run").mkdir(parents=True, exist_ok=True)
    run(folder, program, "-d", "berserk.txt", "-w", "berserk.bin", "-c", POSITIONS)
    output = run(folder, program, "-d", "berserk.bin", "-c", POSITIONS,
                 "-v", "berserk.bin", "-z", 1, "-r", "run")
    return speeds_in(output, r"Batch:.*?Speed: \[ *(\d+) pos")[-1]


PEERS: dict[str, Callable[[Path, Path], float]] = {
    "bullet": bullet_speed, "carbon": carbon_speed, "berserk": berserk_speed,
}


def train(nihilo: Path, folder: Path, data: Path, width: int, epochs: int, threads: int, *more: str) -> float:
    output = run(folder, nihilo, "train", data, "--arch", f"psq-{width}", "--epochs", epochs,
                 "--batch", BATCH, "--threads", threads, "--seed", 1, "--memory", "512M",
                 "--out", "trained.nnue", "--force", "--json", *more)
    return float(json.loads(output)["positions_per_second"])


def inputs_of(fen: str) -> tuple[list[int], list[int]]:
    """The mover's active inputs, and the other side's."""
    white: list[int] = []
    black: list[int] = []
    board = re.sub(r"\d", lambda run_of: "." * int(run_of[0]), fen.split()[0].replace("/", ""))
    for seen_by_black, letter in enumerate(board):
        if letter != ".":
            plane = "PNBRQKpnbrqk".index(letter)
            white.append(64 * plane + (seen_by_black ^ 56))
            black.append(64 * ((plane + 6) % 12) + seen_by_black)
    return (white, black) if fen.split()[1] == "w" else (black, white)


def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def validation_loss(weights: Sequence[float], width: int, lines: list[str]) -> float:
    """Of weights in bullet's order. A row is one long integer, 32 bits a unit, so that sums are quick."""
    one, offset = 1 << 16, 8 << 16
    fixed = array.array("I", (round(weight * one) + offset for weight in weights[:769 * width]))
    rows = [int.from_bytes(fixed[row * width:(row + 1) * width], "little") for row in range(769)]
    outputs = weights[769 * width:771 * width]
    total = 0.0
    for line in lines:
        fen, score, result = line.split(" | ")
        squares: list[int] = []
        for inputs in inputs_of(fen):
            packed = sum((rows[row] for row in inputs), rows[768])
            sums = array.array("I", packed.to_bytes(4 * width, "little"))
            zero = offset * (len(inputs) + 1)
            squares += [0 if unit <= zero else min(unit - zero, one) ** 2 for unit in sums]
        chance = sigmoid(sum(map(mul, squares, outputs)) / one ** 2 + weights[771 * width])
        target = OUTCOME_WEIGHT * float(result) + (1 - OUTCOME_WEIGHT) * sigmoid(int(score) / SCALE)
        total += (chance - (target if fen.split()[1] == "w" else 1 - target)) ** 2
    return total / len(lines)


def compare_losses(nihilo: Path, folder: Path, width: int, held_out: list[str]) -> None:
    """After bullet has run. It is judged by its floats, and Nihilo by its quantised network."""
    settings = [word for setting in LIKE_BULLET for word in ("--set", setting)]
    # bullet takes the scale as given, so Nihilo must not fit one.
    train(nihilo, folder, folder / "data" / "baseline.data", width, EPOCHS, 1, *settings,
          "--score-scale", str(SCALE))
    run(folder, nihilo, "convert", "trained.nnue", "quantised.bin", "--force")
    integers = array.array("h", (folder / "quantised.bin").read_bytes())
    scales = [255] * (769 * width) + [64] * (2 * width) + [255 * 64]
    ours = validation_loss([integer / scale for integer, scale in zip(integers, scales)], width, held_out)
    floats = array.array("f", (folder / "checkpoints" / f"legacy-{EPOCHS}" / "network.bin").read_bytes())
    theirs = validation_loss(floats, width, held_out)
    print(f"  validation loss after {EPOCHS * POSITIONS:,} positions: Nihilo {ours:.6f}, bullet {theirs:.6f}")


def compare_speeds(arguments: argparse.Namespace, folder: Path, width: int) -> None:
    peers = {name: Path(path.format(width=width)).resolve()
             for name in PEERS if (path := getattr(arguments, name))}
    own = {"Nihilo, first epoch": (1, 1), "Nihilo": (EPOCHS, 1), "Nihilo, two threads": (EPOCHS, 2)}
    best = dict.fromkeys([*peers, *own], 0.0)
    for _ in range(arguments.rounds):
        for name, program in peers.items():
            best[name] = max(best[name], PEERS[name](program, folder))
        for name, (epochs, threads) in own.items():
            speed = train(arguments.nihilo, folder, arguments.games, width, epochs, threads)
            best[name] = max(best[name], speed)

    print(f"psq-{width}, batch {BATCH:,}, positions a second")
    fastest = max(peers, key=lambda name: best[name], default="Nihilo")
    for name, speed in best.items():
        base = "Nihilo" if name == "Nihilo, two threads" else fastest
        print(f"  {name:<20} {speed:>10,.0f}  {speed / best[base]:5.2f} x {base}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", type=lambda path: Path(path).resolve(), help="the nihilo program")
    parser.add_argument("games", type=lambda path: Path(path).resolve(), help="some 20,000 chess games")
    for name in PEERS:
        parser.add_argument(f"--{name}", metavar="PATH", help="such as peers/" + name + "-{width}")
    parser.add_argument("--widths", type=int, nargs="+", default=[256, 1024])
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        held_out = prepare(arguments.nihilo, arguments.games, folder)
        for width in arguments.widths:
            compare_speeds(arguments, folder, width)
            if arguments.bullet:
                compare_losses(arguments.nihilo, folder, width, held_out)


if __name__ == "__main__":
    main()
