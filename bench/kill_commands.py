#!/usr/bin/env python3
"""Kills `selfplay` and `match` at random moments, and compares what they end with to an unbroken run."""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

COMMANDS = {
    "selfplay": "selfplay {game} --net classical --nodes 50 --games 400 --seed 7",
    "match": "match {game} classical material --nodes 300 --pairs 100",
    "match --sprt": "match {game} classical material --nodes 300 --sprt 0,10",
}
TIMES = ("seconds", "milliseconds_per_move")


def attempt(command: list[str], out: Path, seconds: float | None = None) -> dict[str, object] | None:
    """The answer without its times, or None if SIGKILL came before the work was done."""
    with subprocess.Popen([*command, "--out", str(out), "--json"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as process:
        try:
            printed = process.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            printed = process.communicate()[0]
    if process.returncode > 0:
        raise SystemExit(f"{' '.join(command)} failed: {printed.decode()}")
    if not printed or Path(f"{out}.journal").exists():
        return None
    return {key: value for key, value in json.loads(printed).items() if key not in TIMES}


def content(file: Path) -> bytes:
    """Without the dates of games, since midnight may fall between two runs."""
    return re.sub(rb'(Date "|START_TIME:)[0-9./]+', b"", file.read_bytes())


def check(command: list[str], wanted_kills: int, folder: Path) -> str:
    chance = random.Random(1)
    start = time.perf_counter()
    expected = attempt(command, folder / "0")
    length = time.perf_counter() - start
    kills = runs = 0
    while kills < wanted_kills:
        runs += 1
        out = folder / str(runs)
        while (answer := attempt(command, out, chance.uniform(0, length / 4))) is None:
            kills += 1
        if answer != expected or content(out) != content(folder / "0"):
            raise SystemExit(f"{' '.join(command)}: run {runs} ended otherwise than the unbroken one")
    if len(list(folder.iterdir())) != runs + 1:
        raise SystemExit(f"{' '.join(command)}: it left other files behind")
    return f"{kills} kills over {runs} runs, each with the unbroken run's file and answer"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("--game", default="chess")
    parser.add_argument("--kills", type=int, default=30, help="at least so many for each command")
    arguments = parser.parse_args()

    for name, words in COMMANDS.items():
        command = [arguments.nihilo, *words.format(game=arguments.game).split()]
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {check(command, arguments.kills, Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
