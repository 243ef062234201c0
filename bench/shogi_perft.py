#!/usr/bin/env python3
"""Compares shogi perft with YaneuraOu's, in turns on one thread. Each is timed by its own clock."""

import argparse
import re
import subprocess

from program import nihilo

POSITIONS = [
    ("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", 6),
    ("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1", 4),
]


def peer_perft(arguments: argparse.Namespace, position: str, depth: int) -> tuple[int, float]:
    options = {"EvalDir": arguments.eval_dir, "Threads": 1, "USI_Hash": 16, "USI_OwnBook": "false"}
    lines = [f"setoption name {name} value {value}" for name, value in options.items()]
    lines += ["isready", f"position sfen {position}", f"go perft {depth}", "quit", ""]
    output = subprocess.check_output([arguments.yaneuraou], input="\n".join(lines), text=True)
    nodes = re.search(r"Nodes searched: (\d+)", output)
    milliseconds = re.search(r"Elapsed Time = (\d+)", output)
    if not nodes or not milliseconds:
        raise SystemExit(f"YaneuraOu gave no count and time:\n{output}")
    return int(nodes[1]), int(milliseconds[1]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nihilo", help="the nihilo program")
    parser.add_argument("yaneuraou")
    parser.add_argument("eval_dir", help="a folder with an nn.bin, without which YaneuraOu does not start")
    arguments = parser.parse_args()

    for position, depth in POSITIONS:
        ours = nihilo(arguments.nihilo, "perft", "shogi", "--fen", position, "--depth", depth)
        nodes, seconds = peer_perft(arguments, position, depth)
        if nodes != ours["nodes"]:
            raise SystemExit(f"{position}: Nihilo counts {ours['nodes']}, and YaneuraOu {nodes}")
        print(f"{nodes:,} nodes: Nihilo {ours['seconds']:.2f} s, YaneuraOu {seconds:.2f} s: "
              f"{seconds / ours['seconds']:.2f} x")


if __name__ == "__main__":
    main()
