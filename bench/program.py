"""Runs the nihilo program, and reads what it writes, for the scripts beside this one."""

import json
import subprocess
from pathlib import Path
from typing import Any


def nihilo(program: object, *words: object) -> dict[str, Any]:
    """The command's JSON answer. Its progress and errors go to standard error, and a failure exits."""
    done = subprocess.run([str(program), *map(str, words), "--json"], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise SystemExit(done.returncode)
    answer: dict[str, Any] = json.loads(done.stdout)
    return answer


def read_log(run: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (run / "log.jsonl").read_text().splitlines()]


def match_text(match: dict[str, Any]) -> str:
    text = (f"Elo {match['elo']:+.0f} ± {match['elo_error']:.0f} "
            f"(+{match['wins']} ={match['draws']} -{match['losses']}, {match['draw_rate']:.0%} drawn)")
    return "; ".join([text, *match["forfeits"]])
