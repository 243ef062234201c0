"""Training data as NumPy arrays, and as games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _checks, _core
from ._boards import Board, core_board
from ._checks import AnyPath
from ._commands import Knobs, OnLine
from ._core import InputError
from ._games import core_game
from ._networks import Network
from ._options import command_values, listed
from ._tasks import finish

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Features:
    """How the positions of a game become the inputs of a network."""

    input_count: int
    """How many inputs each of the two perspectives has."""
    max_active: int
    """The most of them that a position can turn on."""

    def __init__(self, game: str, arch: str | Network = "psq") -> None:
        """`arch` is a feature set such as "psqhm", a whole architecture, or a network to take it from."""
        self._adopt(core_game(game), arch)

    def _adopt(self, game: _core.Game, arch: str | Network) -> None:
        if isinstance(arch, Network):
            self._encoder = _core.encoder_of(game, arch._network)
        else:
            self._encoder = _core.encoder_named(game, _checks.text("arch", arch))
        self.input_count = self._encoder.input_count()
        self.max_active = self._encoder.max_active()

    def encode(self, board: Board) -> tuple[NDArray[np.int32], int]:
        """The board's inputs and its output bucket, as one row of a Batch has them."""
        import numpy as np

        inputs, bucket = self._encoder.encode(core_board(board))
        return np.frombuffer(inputs, np.int32).reshape(2, self.max_active), bucket


@dataclass(frozen=True, eq=False)
class Batch:
    """Positions, and what a network should say of them. All values are for the side to move."""

    inputs: NDArray[np.int32]
    """[position, perspective, slot]: the numbers of the active inputs, and then -1 in the spare slots.
    Perspective 0 is the mover's."""
    targets: NDArray[np.float32]
    """The chance to win, from 0 to 1, that Nihilo's trainer would aim for."""
    scores: NDArray[np.float32]
    """The search's score, or NaN where the data has none."""
    results: NDArray[np.float32]
    """How the game ended: 0, 0.5 or 1."""
    buckets: NDArray[np.int32]
    """The output bucket, which is 0 unless the architecture has several."""
    movers: NDArray[np.uint8]
    """Side 0 or 1."""
    input_count: int

    def __len__(self) -> int:
        return len(self.targets)

    def dense(self) -> NDArray[np.float32]:
        """[position, perspective, input]: how often the input is active, which is nearly always 0 or 1."""
        import numpy as np

        dense = np.zeros((len(self), 2, self.input_count), np.float32)
        position, perspective, slot = np.nonzero(self.inputs >= 0)
        np.add.at(dense, (position, perspective, self.inputs[position, perspective, slot]), 1)
        return dense


@dataclass(frozen=True)
class GameRecord:
    """A game of a data file."""

    game: str
    start: str
    """Its first position."""
    moves: list[str]
    scores: list[int | None]
    """For each position that a move was played from, the search's score for the mover."""
    result: float
    """Side 0's points: 0, 0.5 or 1."""
    lone: bool
    """It is one position out of some game, with one score and perhaps no move."""


class Dataset:
    """Data files, opened as `train` opens them. Any number of passes and threads may read them at once."""

    game: str
    positions: int
    """How many the files hold, before any filter."""
    features: Features

    def __init__(
        self,
        files: AnyPath | Iterable[AnyPath],
        arch: str | Network = "psq",
        *,
        recipe: AnyPath | None = None,
        set: Knobs | None = None,
        game: str | None = None,
        from_: str | None = None,
        score_scale: int | Sequence[int] | None = None,
        score_view: str | None = None,
        strict: bool = False,
        log: OnLine = None,
    ) -> None:
        """
        `arch` is as for Features. The rest is as for `train`: the recipe's knobs choose the targets and the
        filters, as in set={"train.target": "score", "train.skip_noisy": False}, and the other options
        describe other tools' files.
        """
        on_line = _checks.callback("log", log)
        options = dict(recipe=recipe, set=set, game=game, from_=from_, strict=strict)
        reading = dict(score_scale=score_scale, score_view=score_view)
        values = command_values("train", listed(files), options | reading, whole=False)
        self._dataset = finish(_core.open_dataset(values), line=on_line)
        self.game = self._dataset.game().name()
        self.positions = self._dataset.position_count()
        self.features = object.__new__(Features)
        self.features._adopt(self._dataset.game(), arch)

    def batches(
        self,
        size: int = 2048,
        *,
        shuffle: bool = True,
        seed: int = 1,
        split: Literal["all", "training", "validation"] = "all",
    ) -> Iterator[Batch]:
        """One pass: each position that the filters keep comes once, and only the last batch is smaller.

        The order depends on `seed` alone, so give each epoch its own. The splits are those of `train`.
        """
        splits = {"all": None, "training": False, "validation": True}
        if split not in splits:
            raise InputError(f"split: {split!r} is not one of {', '.join(splits)}")
        size = _checks.integer("size", size, 1, 1 << 24)
        seed = _checks.integer("seed", seed, 0, _checks.MAX_SEED)
        one_pass = self._dataset.begin_pass(self.features._encoder, splits[split], seed if shuffle else None)
        return self._batches(one_pass, size)

    def _batches(self, one_pass: _core.Pass, size: int) -> Iterator[Batch]:
        import numpy as np

        while True:
            inputs, buckets, movers, targets, scores, results = finish(one_pass.next(size))
            if not targets:
                return
            yield Batch(
                inputs=np.frombuffer(inputs, np.int32).reshape(len(movers), 2, -1),
                targets=np.frombuffer(targets, np.float32),
                scores=np.frombuffer(scores, np.float32),
                results=np.frombuffer(results, np.float32),
                buckets=np.frombuffer(buckets, np.int32),
                movers=np.frombuffer(movers, np.uint8),
                input_count=self.features.input_count,
            )

    def games(self) -> Iterator[GameRecord]:
        """All of them, in the files' order and without a filter."""
        for block in range(self._dataset.block_count()):
            game, records = finish(self._dataset.games(block))
            for start, moves, scores, half_points, lone in records:
                yield GameRecord(game, start, moves, scores, half_points / 2, lone)

    def __repr__(self) -> str:
        return f"<Dataset of {self.game} with {self.positions} positions>"
