"""What a run has done, from the log in its folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _checks, _core
from ._checks import AnyPath
from ._records import record


@dataclass(frozen=True)
class Round:
    """Some self-play, and the training that followed it."""

    round: int
    generation: int
    games: int
    draws: int
    positions: int
    loss: float | None
    seconds: float
    """This and the next are the run's totals when the round ended."""
    cpu_seconds: float


@dataclass(frozen=True)
class Generation:
    """The gate that ended a generation: a match of the learner against the champion."""

    generation: int
    network: Path
    """The learner as it stood at the gate, promoted or not."""
    arch: str
    promoted: bool
    elo: float
    """Against the champion before it, with the shallow searches of self-play."""
    elo_error: float
    validation_loss: float | None
    """None if no game was held out."""
    seconds: float
    """This and the next are the run's totals when the gate ended."""
    cpu_seconds: float


@dataclass(frozen=True)
class Run:
    game: str
    seed: int
    start: str
    """The first champion: "random", "classical", "material", or a network's fingerprint."""
    rounds: list[Round]
    generations: list[Generation]


def _generation(folder: AnyPath, gate: dict[str, Any]) -> Generation:
    derived = {
        "network": Path(folder, _core.network_name(gate["generation"])),
        "promoted": gate["verdict"] == "accept",
        "validation_loss": gate["validation_loss"] or None,
    }
    return record(Generation, gate | derived)


def read_run(folder: AnyPath) -> Run:
    """The run in that folder, as far as it has come. It may still be going on."""
    start, *entries = map(json.loads, _core.read_log(_checks.path("folder", folder)).rstrip().split("\n"))
    return Run(
        game=start["game"],
        seed=start["seed"],
        start=start["start"],
        rounds=[record(Round, entry) for entry in entries if entry["event"] == "round"],
        generations=[_generation(folder, entry) for entry in entries if entry["event"] == "gate"],
    )
