#!/usr/bin/env python3
"""Compares International draughts with Scan, from the start position, in turns on one thread.

Scan has no perft command, so --perft names a program that takes a depth and counts with Scan's generator.
"""

import argparse
import json
import re
import subprocess
import time
from pathlib import Path

PERFT_DEPTH = 10
SEARCH_MILLISECONDS = 2000


def timed(*command: object) -> tuple[str, float]:
    start = time.perf_counter()
    output = subprocess.check_output([str(word) for word in command], text=True)
    return output, time.perf_counter() - start


def last_info(command: list[str], folder: Path, lines: str, ends: str) -> str:
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as engine:
        assert engine.stdout
        print(lines, file=engine.stdin, flush=True)
        info = ""
        while (line := engine.stdout.readline()) and not line.startswith(ends):
            info = line if line.startswith("info") else info
        engine.communicate("quit\n")
    return info


def our_speed(nihilo: Path, network: Path) -> float:
    start = "W" + "b" * 20 + "e" * 10 + "w" * 20
    lines = f"hub\ninit\npos pos={start}\nlevel move-time={SEARCH_MILLISECONDS / 1000}\ngo think"
    info = last_info([str(nihilo), "engine", "international", "--net", str(network)], Path(), lines, "done")
    fields = dict(re.findall(r"(\w+)=([\d.]+)", info))
    return float(fields["nodes"]) / float(fields["time"])


def scan_speed(scan: Path) -> float:
    """In Hub 1, whose info line is: depth, mean depth, score, nodes, seconds."""
    lines = f"hub\ninit\nstart\ntime {SEARCH_MILLISECONDS}\ngo"
    fields = last_info([str(scan), "hub"], scan.parent, lines, "move").split()
    return float(fields[4]) / float(fields[5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, meaning in [("nihilo", "the nihilo program"), ("network", "one for International"),
                          ("--scan", "Scan 2.0, with its book and bitbases off"), ("--perft", "see above")]:
        parser.add_argument(name, type=lambda path: Path(path).resolve(), help=meaning)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    for _ in range(arguments.rounds):
        if arguments.perft:
            answer, ours = timed(arguments.nihilo, "perft", "international", "--depth", PERFT_DEPTH, "--json")
            output, theirs = timed(arguments.perft, PERFT_DEPTH)
            if str(json.loads(answer)["nodes"]) not in output:
                raise SystemExit(f"the counts differ: {answer} and {output}")
            print(f"perft: Nihilo {ours:.2f} s, Scan {theirs:.2f} s: {theirs / ours:.2f} x")
        if arguments.scan:
            ours, theirs = our_speed(arguments.nihilo, arguments.network), scan_speed(arguments.scan)
            print(f"search: Nihilo {ours:,.0f} nodes a second, Scan {theirs:,.0f}: {ours / theirs:.2f} x")


if __name__ == "__main__":
    main()
