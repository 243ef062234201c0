#!/usr/bin/env python3
"""Plots a run's strength against its CPU time: each of its champions plays a match with one opponent.

    bench/curve.py build/nihilo runs/chess cmd=/usr/games/ethereal-chess --name 'Ethereal 12' --out curve.svg

The matches need a quiet machine, and the picture needs gnuplot.
"""

import argparse
import subprocess
from pathlib import Path
from typing import Any

from program import match_text, nihilo, read_log

PLOT = """
set terminal svg size 720,400 font 'sans-serif,14' background 'white' noenhanced
set logscale x
set grid
set xzeroaxis linetype -1
set xrange [{first}:{last}]
set xlabel 'CPU-minutes from random weights'
set ylabel '{label}'
plot '-' with yerrorlines pointtype 7 linewidth 2 linecolor '#1f6fb2' notitle
{rows}
e
"""


def chosen_gates(log: list[dict[str, Any]], least_seconds: float, ratio: float) -> list[dict[str, Any]]:
    """The last champion, and earlier ones that each cost at most 1 / `ratio` of the one after."""
    chosen: list[dict[str, Any]] = []
    for entry in reversed(log):
        if entry.get("verdict") != "accept" or entry["cpu_seconds"] < least_seconds:
            continue
        if not chosen or entry["cpu_seconds"] * ratio <= chosen[0]["cpu_seconds"]:
            chosen.insert(0, entry)
    return chosen


def draw(points: list[tuple[float, float, float]], label: str, out: Path) -> None:
    script = PLOT.format(first=points[0][0] / 1.5, last=points[-1][0] * 1.5,
                         label=" ".join(label.split()).replace("'", "''"),
                         rows="\n".join(" ".join(map(str, point)) for point in points))
    picture = subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, text=True, check=True)
    out.write_text(picture.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("run", type=Path, help="the run folder")
    parser.add_argument("opponent", help="such as classical or cmd=PATH")
    parser.add_argument("--out", type=Path, required=True, help="the SVG file to write")
    parser.add_argument("--name", help="the opponent's name in the picture")
    parser.add_argument("--least", type=float, default=30, help="leave out networks of fewer CPU seconds")
    parser.add_argument("--ratio", type=float, default=2.5, help="the least ratio between two points' times")
    parser.add_argument("--movetime", type=int, default=10)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--book", help="openings; without it they are generated")
    arguments = parser.parse_args()

    log = read_log(arguments.run)
    gates = chosen_gates(log, arguments.least, arguments.ratio)
    if not gates:
        raise SystemExit(f"{arguments.run} has no champion of {arguments.least:.0f} CPU seconds or more")
    points = []
    for gate in gates:
        network = arguments.run / "networks" / f"generation-{gate['generation']:03}.nnue"
        match = nihilo(arguments.nihilo, "match", log[0]["game"], network, arguments.opponent, "--adjudicate",
                       "--pairs", arguments.pairs, "--movetime", arguments.movetime,
                       *(["--book", arguments.book] if arguments.book else []))
        minutes = gate["cpu_seconds"] / 60
        print(f"{minutes:.1f} CPU-minutes, {gate['arch']}: {match_text(match)}", flush=True)
        points.append((minutes, match["elo"], match["elo_error"]))
    draw(points, f"Elo against {arguments.name or arguments.opponent}", arguments.out)


if __name__ == "__main__":
    main()
