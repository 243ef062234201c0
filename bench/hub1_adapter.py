#!/usr/bin/env python3
"""Lets an International engine that speaks Hub 1, such as Scan 2.0, play fixed-time matches in Hub 2.

    nihilo match international default cmd=bench/hub1_adapter.py,arg=PATH/TO/scan --movetime 50
"""

import shlex
import subprocess
import sys
from pathlib import Path


class Engine:
    def __init__(self, program: Path) -> None:
        self.process = subprocess.Popen([program, "hub"], cwd=program.parent, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, lines: list[str], answer: str) -> list[str]:
        """The words of the line that begins with `answer`."""
        assert self.process.stdout
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.split()[:1] == [answer]:
                return line.split()
        raise SystemExit(f"the engine ended before it said {answer}")


def main() -> None:
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    program = Path(sys.argv[1]).resolve()
    engine = Engine(program)
    position: list[str] = []
    milliseconds = 1000
    for line in sys.stdin:
        command, *words = shlex.split(line) or [""]
        fields = dict(word.partition("=")[::2] for word in words)
        if command == "hub":
            engine.ask(["hub"], "wait")
            print(f"id name={program.name}\nwait", flush=True)
        elif command == "init":
            engine.ask(["init"], "ready")
            print("ready", flush=True)
        elif command == "ping":
            print("pong", flush=True)
        elif command == "pos":
            position = [f"pos {fields['pos'][0].lower()}{fields['pos'][1:]}"]
            position += [f"move {move}" for move in fields.get("moves", "").split()]
        elif command == "level":
            milliseconds = round(1000 * float(fields["move-time"]))
        elif command == "go":  # A position resets the time, so the time comes second.
            move = engine.ask([*position, f"time {milliseconds}", "go"], "move")[1]
            print(f"done move={move}", flush=True)
        elif command == "quit":
            break
    engine.process.communicate("quit\n")


if __name__ == "__main__":
    main()
