#!/usr/bin/env python3
"""Runs `nihilo bootstrap`, and prints its resident memory in each twelfth of the run. It needs Linux."""

import argparse
import re
import subprocess
import time
from pathlib import Path

SPANS = 12


def resident_megabytes(pid: int) -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("more", nargs=argparse.REMAINDER, help="the game, and bootstrap's options")
    arguments = parser.parse_args()

    samples: list[float] = []
    with subprocess.Popen([arguments.nihilo, "bootstrap", *arguments.more]) as run:
        while run.poll() is None:
            samples.append(resident_megabytes(run.pid))
            time.sleep(1)
    if run.returncode != 0 or len(samples) < SPANS:
        raise SystemExit(f"the run ended with status {run.returncode} after {len(samples)} s")
    for span in range(SPANS):
        first, end = (len(samples) * edge // SPANS for edge in (span, span + 1))
        print(f"to minute {end / 60:.0f}: at most {max(samples[first:end]):.0f} MB")


if __name__ == "__main__":
    main()
