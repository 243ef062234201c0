#!/usr/bin/env python3
"""Checks that each folder of src includes only what lies below it, and that the runtime stays plain."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

RUNTIME: dict[str, set[str]] = {
    "core": set(),
    "games": {"core"},
    "nnue": {"core"},
    "search": {"core", "games", "nnue"},
    "capi": {"core", "games", "nnue", "search"},
}
# Each of these may also use the runtime and `system`.
WORKSHOP: dict[str, set[str]] = {
    "system": set(),
    "data": set(),
    "players": {"data"},
    "selfplay": {"data", "players"},
    "train": {"data"},
    "arena": {"data", "players", "selfplay"},
    "run": {"data", "players", "selfplay", "train", "arena"},
    "report": {"data", "run"},
    "tune": {"data", "players", "selfplay", "arena", "report"},
    "bootstrap": {"data", "players", "selfplay", "train", "arena", "run", "report"},
    "analysis": {"data"},
    "protocols": {"data", "players"},
}
WORKSHOP["cli"] = set(WORKSHOP)

NOT_IN_RUNTIME = re.compile(r"(io|[iofs])stream|cstdio|filesystem|thread|mutex|chrono|cmath|ranges|.*/.*")
SYSTEM_ONLY = re.compile(r"(unistd|fcntl|spawn|poll|sched|signal|uv|windows|io|malloc)\.h|csignal|sys/.*")
WHICH_SYSTEM = re.compile(r"\b(_WIN32|_WIN64|__MINGW32__|__APPLE__|__linux__|__unix__)\b|system/platform\.h")
INCLUDE = re.compile(r'^#include ([<"])(.+?)[>"]', re.MULTILINE)


def faults_in(folder: str, text: str) -> Iterator[str]:
    below = RUNTIME[folder] if folder in RUNTIME else WORKSHOP[folder] | set(RUNTIME) | {"system"}
    # The runtime cannot use `system`, and its kernels must ask Linux which instructions an ARM processor has.
    if folder not in ("system", "nnue") and (question := WHICH_SYSTEM.search(text)):
        yield f"only src/workshop/system may ask which system this is, as with {question[0]}"
    for bracket, header in INCLUDE.findall(text):
        parts = header.split("/")
        is_of_one_game = len(parts) > 2 and parts[1] != "definitions"
        if bracket == "<":
            if SYSTEM_ONLY.fullmatch(header):
                if folder != "system" and header != "sys/auxv.h":  # How ARM tells its instruction sets.
                    yield f"only src/workshop/system may include <{header}>"
            elif folder in RUNTIME and NOT_IN_RUNTIME.fullmatch(header):
                yield f"the runtime may not include <{header}>"
        elif len(parts) > 1 and parts[0] not in below | {folder}:
            yield f"{folder} may not include {header}"
        elif parts[0] == "games" and is_of_one_game and folder not in ("games", "data"):
            yield f"only the games, and other tools' formats in data, may include {header}"


def main() -> int:
    source = Path(__file__).resolve().parent.parent / "src"
    faults = [
        f"{path}: {fault}"
        for path in sorted(source.rglob("*"))
        if path.suffix in (".h", ".cpp")
        for fault in faults_in(path.relative_to(source).parts[1], path.read_text(encoding="utf-8"))
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
