#!/usr/bin/env python3
"""Compares nodes a second with another engine: the same positions, time and table size, on one thread.

The two take turns position by position, so that a change in the machine's speed reaches both.
"""

import argparse
import re
import shlex
import subprocess
import time
from pathlib import Path


class Engine:
    """A UCI or USI engine."""

    def __init__(self, command: list[str], protocol: str, options: list[str]) -> None:
        self.protocol = protocol
        self.nodes = 0
        self.seconds = 0.0
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask(protocol, protocol + "ok")
        for option in ["Threads=1", "Hash=16" if protocol == "uci" else "USI_Hash=16", *options]:
            self.send("setoption name {} value {}".format(*option.split("=", 1)))

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, last: str) -> list[tuple[str, float]]:
        """The answer's lines, each with the seconds it took to arrive."""
        assert self.process.stdout
        start = time.perf_counter()
        self.send(line)
        lines: list[tuple[str, float]] = []
        while not lines or not lines[-1][0].startswith(last):
            lines.append((self.process.stdout.readline(), time.perf_counter() - start))
            if not lines[-1][0]:
                raise SystemExit(f"{self.process.args!r} ended before it said {last}")
        return lines

    def search(self, position: str, milliseconds: int) -> None:
        """Takes the last node count that the engine gives, at the time it gave it."""
        self.send(self.protocol + "newgame")
        self.ask("isready", "readyok")
        self.send(f"position {'fen' if self.protocol == 'uci' else 'sfen'} {position}")
        lines = self.ask(f"go movetime {milliseconds}", "bestmove")
        counts = [(int(found[1]), at) for line, at in lines if (found := re.search(r" nodes (\d+)", line))]
        self.nodes += counts[-1][0]
        self.seconds += counts[-1][1]

    def close(self) -> float:
        self.process.communicate("quit\n")
        return self.nodes / self.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("network")
    parser.add_argument("peer", help="the other engine's command")
    parser.add_argument("positions", type=Path, help="a FEN or SFEN on each line")
    parser.add_argument("--game", choices=["chess", "shogi"], default="chess")
    parser.add_argument("--option", action="append", default=[], help="NAME=VALUE, for the peer")
    parser.add_argument("--movetime", type=int, default=300)
    arguments = parser.parse_args()

    protocol = "uci" if arguments.game == "chess" else "usi"
    ours = Engine([arguments.nihilo, "engine", arguments.game, "--net", arguments.network], protocol, [])
    peer = Engine(shlex.split(arguments.peer), protocol, arguments.option)
    positions: list[str] = arguments.positions.read_text().splitlines()
    for position in filter(None, positions):
        ours.search(position, arguments.movetime)
        peer.search(position, arguments.movetime)
    our_speed, peer_speed = ours.close(), peer.close()
    print(f"Nihilo {our_speed:,.0f} nodes a second, the peer {peer_speed:,.0f}: "
          f"{our_speed / peer_speed:.2f} x")


if __name__ == "__main__":
    main()
