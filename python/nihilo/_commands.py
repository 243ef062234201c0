"""The program's commands as functions. They run the commands' own code, in this process.

Any option of a command is a keyword: `--random-plies 4` is `random_plies=4`, and `--force` is `force=True`.
`rules=FILE` adds a rules file's games, as `load_rules` does. What is left out, or is None,
has the command's default.
"""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from . import _checks, _core
from ._checks import AnyPath
from ._networks import Network
from ._options import command_values, listed
from ._program import program
from ._records import record
from ._tasks import Progress, finish

Count: TypeAlias = int | str  # Such as 20_000 or "20k".
Knobs: TypeAlias = Mapping[str, object] | Sequence[str]
Player: TypeAlias = Network | AnyPath
OnProgress: TypeAlias = Callable[[Progress], object] | None
OnLine: TypeAlias = Callable[[str], object] | None


@dataclass(frozen=True)
class Result:
    """A command's answer. As a str, it is what the command prints."""

    details: dict[str, Any] = field(repr=False)
    """Everything that the command gives with `--json`."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


@dataclass(frozen=True)
class BootstrapResult(Result):
    """The totals of the run folder."""

    folder: Path
    best: Path | None
    """The champion's file. None while no network has beaten a hand-written start."""
    report: Path
    generations: int
    promoted: int
    positions: int
    seconds: float
    cpu_seconds: float
    seed: int


@dataclass(frozen=True)
class SelfplayResult(Result):
    path: Path
    games: int
    draws: int
    positions: int
    seconds: float
    seed: int


@dataclass(frozen=True)
class TrainResult(Result):
    path: Path
    loss: float
    validation_loss: float
    positions: int
    """Trained on by this call, over all epochs."""
    seconds: float


@dataclass(frozen=True)
class MatchResult(Result):
    """From the first player's side."""

    players: list[str]
    wins: int
    draws: int
    losses: int
    pairs: list[int]
    """The pentanomial counts: how many pairs of games scored 0, 0.5, 1, 1.5 and 2 points."""
    elo: float
    elo_error: float
    """Half of the 95% interval."""
    llr: float | None
    """With `sprt`, the log-likelihood ratio."""
    verdict: str | None
    """With `sprt`: "accept", "reject" or "continue"."""
    seconds: float


@dataclass(frozen=True)
class Rating:
    player: str
    elo: float
    """Relative to the players' average, or to the `anchor`."""
    elo_error: float
    """Half of the 95% interval."""
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class TournamentResult(Result):
    players: list[str]
    """In the order given."""
    ratings: list[Rating]
    """The strongest first."""
    games: int
    seconds: float


R = TypeVar("R", bound=Result)


def _run(command: str, positional: Sequence[object], keywords: dict[str, Any]) -> Result:
    on_progress: Callable[[Progress], object] = _checks.callback("progress", keywords.pop("progress"))
    on_line: Callable[[str], object] = _checks.callback("log", keywords.pop("log"))
    values = command_values(command, positional, keywords)
    latest = Progress(command, 0, 1, "", 0, "")

    def report(fields: tuple[str, float, float, str, float, str]) -> None:
        nonlocal latest
        latest = Progress(*fields)
        on_progress(latest)

    def report_end(_: None) -> None:
        on_progress(Progress(latest.title, latest.total, latest.total, "", 0, "finished"))

    _core.set_program(os.fsencode(program()))
    task = _core.start_command(command, values | {"--json": [b"true"]})
    answer, text = finish(task, progress=report, line=on_line, finding=report_end)
    return Result(json.loads(answer), text)


def _typed(kind: type[R], result: Result, **fields: object) -> R:
    return record(kind, result.details | vars(result) | fields)


def bootstrap(
    game: str,
    *,
    time: float | str | timedelta | None = None,
    generations: int | None = None,
    out: AnyPath | None = None,
    start: Player | None = None,
    recipe: AnyPath | None = None,
    set: Knobs | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: OnProgress = None,
    log: OnLine = None,
    **options: object,
) -> BootstrapResult:
    """Learns a game from its rules: self-play, train, gate, and again.

    The run is in the folder `out`, by default runs/GAME, and is resumed if it is there already. `time`, in
    seconds or as "10m", and `generations` are totals for the folder. With neither, it is ten minutes.
    `set` changes knobs of the recipe, as in {"train.lambda": 0.7}.
    """
    options |= dict(time=time, generations=generations, out=out, start=start, recipe=recipe, set=set)
    options |= dict(seed=seed, threads=threads, progress=progress, log=log)
    result = _run("bootstrap", [game], options)
    folder = Path("runs", game) if out is None else Path(out)
    best = folder / Path(result.details["best"]).name if result.details["best"] else None
    report = folder / Path(result.details["report"]).name
    return _typed(BootstrapResult, result, folder=folder, best=best, report=report)


def selfplay(
    game: str,
    *,
    net: Player,
    games: Count,
    out: AnyPath,
    nodes: Count | None = None,
    depth: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    force: bool = False,
    progress: OnProgress = None,
    log: OnLine = None,
    **options: object,
) -> SelfplayResult:
    """Lets `net` play itself, to `nodes` or `depth` a move, and saves the games as training data."""
    options |= dict(net=net, games=games, out=out, nodes=nodes, depth=depth, seed=seed, threads=threads)
    options |= dict(force=force, progress=progress, log=log)
    return _typed(SelfplayResult, _run("selfplay", [game], options), path=Path(out))


def train(
    files: AnyPath | Iterable[AnyPath],
    *,
    arch: str,
    out: AnyPath,
    epochs: int | None = None,
    start: Player | None = None,
    recipe: AnyPath | None = None,
    set: Knobs | None = None,
    seed: int | None = None,
    threads: int | None = None,
    force: bool = False,
    progress: OnProgress = None,
    log: OnLine = None,
    **options: object,
) -> TrainResult:
    """Fits a network of the architecture `arch`, such as "psq-256", to the data, and writes it to `out`."""
    options |= dict(arch=arch, out=out, epochs=epochs, start=start, recipe=recipe, set=set, seed=seed)
    options |= dict(threads=threads, force=force, progress=progress, log=log)
    return _typed(TrainResult, _run("train", listed(files), options), path=Path(out))


def match(
    game: str,
    a: Player,
    b: Player,
    *,
    pairs: Count | None = None,
    nodes: Count | None = None,
    depth: int | None = None,
    movetime: int | timedelta | None = None,
    tc: str | None = None,
    sprt: tuple[float, float] | None = None,
    out: AnyPath | None = None,
    seed: int | None = None,
    threads: int | None = None,
    force: bool = False,
    progress: OnProgress = None,
    log: OnLine = None,
    **options: object,
) -> MatchResult:
    """Plays `a` against `b`, and measures the difference.

    A player is a network, its file, "default", "classical", "material", "random" or "cmd=PROGRAM,...". Give
    one of `nodes`, `depth`, `movetime` in milliseconds, and `tc` as in "8+0.08". `sprt` ends the match once a
    sequential test decides between those two gains in Elo. `out` saves the games.
    """
    if options.keys() & {"gauntlet", "anchor"}:
        raise TypeError("gauntlet and anchor are options of tournament()")
    options |= dict(pairs=pairs, nodes=nodes, depth=depth, movetime=movetime, tc=tc, sprt=sprt, out=out)
    options |= dict(seed=seed, threads=threads, force=force, progress=progress, log=log)
    result = _run("match", [game, a, b], options)
    return _typed(MatchResult, result, llr=result.details.get("llr"), verdict=result.details.get("verdict"))


def tournament(
    game: str,
    players: Iterable[Player],
    *,
    gauntlet: bool = False,
    progress: OnProgress = None,
    log: OnLine = None,
    **options: object,
) -> TournamentResult:
    """Rates three or more players by a round robin, or by a `gauntlet` of the first against each other one.

    The options are those of `match`, and `pairs` counts for each two players that meet.
    """
    entrants = listed(players)
    if len(entrants) < 3:
        raise _core.InputError("a tournament takes three or more players; for two, call match()")
    result = _run("match", [game, *entrants], options | dict(gauntlet=gauntlet, progress=progress, log=log))
    ratings = [record(Rating, row) for row in result.details["ratings"]]
    return _typed(TournamentResult, result, ratings=ratings)


def analyse(file: AnyPath, *, progress: OnProgress = None, log: OnLine = None, **options: object) -> Result:
    """Judges each move of the games in a PGN, PDN or CSA file, to `nodes`, `depth` or `movetime`."""
    return _run("analyse", [file], options | dict(progress=progress, log=log))


def convert(
    source: Network | AnyPath,
    out: AnyPath,
    *,
    force: bool = False,
    progress: OnProgress = None,
    log: OnLine = None,
    **options: object,
) -> Result:
    """Writes data or a network in another format, which the name of `out` or the option `to` gives."""
    return _run("convert", [source, out], options | dict(force=force, progress=progress, log=log))


def inspect(file: AnyPath, *, progress: OnProgress = None, log: OnLine = None, **options: object) -> Result:
    """Checks a network or a data file, and describes it."""
    return _run("inspect", [file], options | dict(progress=progress, log=log))
